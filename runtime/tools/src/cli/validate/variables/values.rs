//! The values of variables, from flags and files.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crdc_core::tooling::go::decode_base64;
use crdc_core::tooling::{Document, Node, path};

use crate::check::placeholders::is_encrypted;
use crate::cli::input::{self, Input, Origin};

#[derive(Default)]
pub(in crate::cli::validate) struct Values(HashMap<String, Value>);

pub(super) struct Value {
    pub text: String,
    pub secrecy: Secrecy,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrecy {
    Public,
    /// It comes from a Secret.
    Secret,
}

impl Values {
    /// A later file wins over an earlier one, and `assigned` over all of them.
    pub fn load(files: &[PathBuf], assigned: &[(String, String)]) -> io::Result<Self> {
        let mut values = Self::default();
        for file in files {
            let added = if input::is_manifest_name(file) { values.add_objects(file) } else { values.add_lines(file) };
            added.map_err(|why| io::Error::other(format!("--set-from: {why}")))?;
        }
        for (name, value) in assigned {
            values.set(name, value, Secrecy::Public);
        }
        Ok(values)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Flux drops line breaks. What SOPS has encrypted is not known.
    fn set(&mut self, name: &str, value: &str, secrecy: Secrecy) {
        if is_encrypted(value) {
            self.0.remove(name);
        } else {
            self.0.insert(name.to_owned(), Value { text: value.replace('\n', ""), secrecy });
        }
    }

    /// `NAME=VALUE` on each line.
    fn add_lines(&mut self, file: &Path) -> Result<(), String> {
        let source = input::read(&Input { path: file.to_owned(), origin: Origin::Named }, Vec::new());
        let source = source.map_err(|error| format!("{}: {}", file.display(), error.message))?;
        for (number, line) in (1..).zip(source.text.lines().map(str::trim_start)) {
            if !line.is_empty() && !line.starts_with('#') {
                let (name, value) =
                    parse_assignment(line).map_err(|why| format!("{}:{number}: {why}", file.display()))?;
                self.set(&name, &value, Secrecy::Public);
            }
        }
        Ok(())
    }

    /// ConfigMaps, Secrets, and the `postBuild.substitute` of Flux's Kustomizations.
    fn add_objects(&mut self, file: &Path) -> Result<(), String> {
        let mut doc = Document::new();
        let mut has_source = false;
        for manifest in input::objects_in(&[Input { path: file.to_owned(), origin: Origin::Named }]) {
            let manifest = manifest.map_err(|error| error.to_string())?;
            doc.clear();
            let root = doc.parse_json_str(&manifest.json).map_err(|error| error.message)?;
            let object = doc.node(root);
            let kind = object.get_str("kind").unwrap_or_default();
            let maps: &[&str] = match kind {
                "ConfigMap" => &["data"],
                "Secret" => &["data", "stringData"],
                "Kustomization" => &["spec.postBuild.substitute"],
                _ => continue,
            };
            has_source = true;
            let secrecy = if kind == "Secret" { Secrecy::Secret } else { Secrecy::Public };
            for &map in maps {
                for entry in path::follow(object, map).into_iter().flat_map(Node::children) {
                    let value = text_of(entry, kind == "Secret" && map == "data");
                    // A name with other characters may be a name and its value, with the space left out.
                    let shown = entry.key().split([':', '=']).next().unwrap_or_default();
                    let value = value.map_err(|why| format!("{}: {map}.{shown} {why}", manifest.place))?;
                    self.set(entry.key(), &value, secrecy);
                }
            }
        }
        if has_source { Ok(()) } else { Err(format!("{} has no ConfigMap, Secret or Kustomization", file.display())) }
    }
}

fn text_of(entry: Node<'_>, is_base64: bool) -> Result<String, &'static str> {
    let text = entry.as_str().ok_or("must be a string")?;
    if !is_base64 || is_encrypted(text) {
        return Ok(text.to_owned());
    }
    let mut bytes = Vec::new();
    decode_base64(text, *b"+/", |decoded| bytes.extend_from_slice(decoded)).map_err(|_| "is not base64")?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// `NAME=VALUE`. The error quotes neither, since a value may be secret.
pub(in crate::cli::validate) fn parse_assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if !is_name {
        return Err("a variable's name has only letters, digits and `_`, and does not start with a digit");
    }
    Ok((name.to_owned(), value.to_owned()))
}
