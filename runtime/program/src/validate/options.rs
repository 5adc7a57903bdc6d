//! What the flags of `validate` come to, once they are checked against each other and their files are read.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use crdc_document::Document;
use crdc_document::files::is_manifest_name;
use crdc_manifests::policy::Policy;
use crdc_manifests::variables::{Substitution, Values};

use super::flags::Flags;
use crate::input::{self, Input, Origin};

pub(super) struct Options {
    pub flags: Flags,
    pub policy: Policy,
    pub substitution: Option<Substitution>,
    pub threads: usize,
}

impl Options {
    pub fn new(mut flags: Flags) -> io::Result<Self> {
        if flags.rendering.enable_helm && !flags.rendering.kustomize {
            return Err(io::Error::other("--enable-helm needs --kustomize"));
        }
        if flags.updates.old_git.is_some() && !flags.updates.old.is_empty() {
            return Err(io::Error::other("--old-git cannot be used with --old"));
        }
        if flags.paths.is_empty() {
            // Otherwise it would sit waiting for someone to type a manifest.
            if io::stdin().is_terminal() {
                return Err(io::Error::other("name a PATH of manifests, or `-` for standard input"));
            }
            flags.paths.push("-".into());
        }
        let threads = match flags.checking.jobs {
            Some(jobs) => jobs.into(),
            None => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        };
        Ok(Self { policy: flags.policy(), substitution: substitution(&flags)?, threads, flags })
    }

    pub fn ignores(&self, path: &Path) -> bool {
        self.flags.skipping.ignore_filename_pattern.iter().any(|pattern| pattern.is_match(&path.to_string_lossy()))
    }

    pub fn confinement(&self) -> Option<&Path> {
        self.flags.rendering.confinement.as_deref()
    }
}

/// A later file wins over an earlier one, and `--set` over all of them.
fn substitution(flags: &Flags) -> io::Result<Option<Substitution>> {
    let rendering = &flags.rendering;
    if !rendering.substitute && rendering.set.is_empty() && rendering.set_from.is_empty() {
        return Ok(None);
    }
    let mut values = Values::default();
    for file in &rendering.set_from {
        let input = Input { path: file.clone(), origin: Origin::Named };
        let add = if is_manifest_name(file) { add_objects } else { add_lines };
        add(&input, &mut values).map_err(|why| io::Error::other(format!("--set-from: {why}")))?;
    }
    for assignment in &rendering.set {
        values.assign(assignment);
    }
    Ok(Some(Substitution { values, keeps_unset: flags.skipping.skip_placeholders }))
}

/// `NAME=VALUE` on each line.
fn add_lines(input: &Input, values: &mut Values) -> Result<(), String> {
    let file = input.path.display();
    let source = input::read(input, Vec::new()).map_err(|error| format!("{file}: {}", error.message))?;
    for (number, line) in (1..).zip(source.text.lines().map(str::trim_start)) {
        if !line.is_empty() && !line.starts_with('#') {
            values.assign(&line.parse().map_err(|why| format!("{file}:{number}: {why}"))?);
        }
    }
    Ok(())
}

fn add_objects(input: &Input, values: &mut Values) -> Result<(), String> {
    let mut doc = Document::new();
    let mut has_source = false;
    for manifest in input::objects_in([input]) {
        let manifest = manifest.map_err(|error| error.to_string())?;
        doc.clear();
        let root = doc.parse_json_str(&manifest.json).map_err(|error| error.message)?;
        has_source |= values.add_object(doc.node(root)).map_err(|why| format!("{}: {why}", manifest.place))?;
    }
    if has_source { Ok(()) } else { Err(format!("{} has no ConfigMap, Secret or Kustomization", input.path.display())) }
}
