//! The values that `--set` and `--set-from` give.

use std::io;

use crdc_document::Document;
use crdc_document::files::is_manifest_name;
use crdc_manifests::secrets::Secrets;
use crdc_manifests::variables::{Assignment, Substitution, Values};

use super::flags::Rendering;
use crate::input::{self, Input, Manifest, Origin};

#[derive(Default)]
pub(super) struct Variables {
    is_asked_for: bool,
    /// From lines, ConfigMaps and Secrets. A later one wins.
    pub pooled: Values,
    /// The ConfigMaps and Secrets.
    pub sources: Vec<Manifest>,
    pub kustomizations: Vec<Manifest>,
    pub lines: Vec<Assignment>,
    pub set: Vec<Assignment>,
}

impl Variables {
    pub fn read(flags: &Rendering) -> io::Result<Self> {
        let is_asked_for = flags.substitute || !flags.set.is_empty() || !flags.set_from.is_empty();
        let mut variables = Self { is_asked_for, set: flags.set.clone(), ..Self::default() };
        for file in &flags.set_from {
            let add = if is_manifest_name(file) { Self::add_objects } else { Self::add_lines };
            add(&mut variables, &Input::new(file.clone(), Origin::Named)).map_err(with_flag)?;
        }
        Ok(variables)
    }

    /// For what no Flux Kustomization applies. As in Flux, a Kustomization's own values win over those of its sources.
    pub fn substitution(&self, keeps_unset: bool) -> io::Result<Option<Substitution>> {
        if !self.is_asked_for {
            return Ok(None);
        }
        let mut values = self.pooled.clone();
        for kustomization in &self.kustomizations {
            add_object(&mut values, kustomization).map_err(with_flag)?;
        }
        self.set.iter().for_each(|assignment| values.assign(assignment));
        Ok(Some(Substitution { values, keeps_unset }))
    }

    /// `NAME=VALUE` on each line.
    fn add_lines(&mut self, input: &Input) -> Result<(), String> {
        let file = input.path.display();
        let source = input::read(input, Vec::new()).map_err(|error| format!("{file}: {}", error.message))?;
        for (number, line) in (1..).zip(source.text.lines().map(str::trim_start)) {
            if !line.is_empty() && !line.starts_with('#') {
                let assignment = Assignment::from_line(line).map_err(|why| format!("{file}:{number}: {why}"))?;
                self.pooled.assign(&assignment);
                self.lines.push(assignment);
            }
        }
        Ok(())
    }

    fn add_objects(&mut self, input: &Input) -> Result<(), String> {
        let before = self.sources.len() + self.kustomizations.len();
        let mut doc = Document::new();
        for manifest in input::objects_in([input]) {
            let manifest = manifest.map_err(|error| error.to_string())?;
            doc.clear();
            let root = doc.parse_json_str(&manifest.json).map_err(|error| error.message)?;
            if doc.text_at(root, "kind") == "Kustomization" {
                self.kustomizations.push(manifest);
            } else if add_object(&mut self.pooled, &manifest)? {
                self.sources.push(manifest);
            }
        }
        if self.sources.len() + self.kustomizations.len() == before {
            return Err(format!("{} has no ConfigMap, Secret or Kustomization", input.path.display()));
        }
        Ok(())
    }
}

fn add_object(values: &mut Values, manifest: &Manifest) -> Result<bool, String> {
    let mut doc = Document::new();
    let root = doc.parse_json_str(&manifest.json).map_err(|error| error.message)?;
    values.add_object(doc.node(root), &Secrets::default()).map_err(|why| format!("{}: {why}", manifest.place))
}

fn with_flag(why: String) -> io::Error {
    io::Error::other(format!("--set-from: {why}"))
}
