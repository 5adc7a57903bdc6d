//! The values of variables.

use std::collections::HashMap;
use std::str::FromStr;

use crdc_document::go::text::decode_base64;
use crdc_document::{Node, path};

use crate::placeholders::is_encrypted;

#[derive(Default)]
pub struct Values(HashMap<String, Value>);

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

    /// A later value wins.
    pub fn assign(&mut self, assignment: &Assignment) {
        self.set(&assignment.name, &assignment.value, Secrecy::Public);
    }

    /// Takes the values of a ConfigMap, a Secret or a Flux Kustomization, and says whether `object` is one of those.
    pub fn add_object(&mut self, object: Node<'_>) -> Result<bool, String> {
        let kind = object.get_str("kind").unwrap_or_default();
        let maps: &[&str] = match kind {
            "ConfigMap" => &["data"],
            "Secret" => &["data", "stringData"],
            "Kustomization" => &["spec.postBuild.substitute"],
            _ => return Ok(false),
        };
        let secrecy = if kind == "Secret" { Secrecy::Secret } else { Secrecy::Public };
        for &map in maps {
            for entry in path::follow(object, map).into_iter().flat_map(Node::children) {
                let value = text_of(entry, kind == "Secret" && map == "data");
                // A name with other characters may be a name and its value, with the space left out.
                let shown = entry.key().split([':', '=']).next().unwrap_or_default();
                self.set(entry.key(), &value.map_err(|why| format!("{map}.{shown} {why}"))?, secrecy);
            }
        }
        Ok(true)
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

/// `NAME=VALUE`.
#[derive(Clone)]
pub struct Assignment {
    name: String,
    value: String,
}

impl FromStr for Assignment {
    /// It quotes nothing, since a value may be secret.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
        let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_name {
            return Err("a variable's name has only letters, digits and `_`, and does not start with a digit");
        }
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}
