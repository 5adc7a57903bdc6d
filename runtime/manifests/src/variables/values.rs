//! The values of variables.

use std::collections::HashMap;
use std::str::FromStr;

use crdc_document::go::text::decode_base64;
use crdc_document::{Node, path};

use crate::placeholders::{is_encrypted, is_placeholder};
use crate::secrets::Secrets;

#[derive(Clone, Default)]
pub struct Values(HashMap<String, Value>);

#[derive(Clone)]
pub(super) struct Value {
    pub text: String,
    pub secrecy: Secrecy,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrecy {
    Public,
    /// It comes from a Secret.
    Secret,
    /// The cluster has a value, but the files do not say which: it is encrypted, or made from such a one.
    Withheld,
}

impl Values {
    pub(super) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether some variables will stay as they are written.
    pub fn has_withheld(&self) -> bool {
        self.0.values().any(|value| value.secrecy == Secrecy::Withheld)
    }

    /// Flux drops line breaks.
    fn set(&mut self, name: &str, value: &str, secrecy: Secrecy) {
        let secrecy = if is_encrypted(value) { Secrecy::Withheld } else { secrecy };
        let text = if secrecy == Secrecy::Withheld { String::new() } else { value.replace('\n', "") };
        self.0.insert(name.to_owned(), Value { text, secrecy });
    }

    /// A later value wins.
    pub fn assign(&mut self, assignment: &Assignment) {
        self.set(&assignment.name, &assignment.value, Secrecy::Public);
    }

    /// Takes the values of a ConfigMap, a Secret or a Flux Kustomization, and says whether `object` is one of those.
    /// `secrets` have gone into it.
    pub fn add_object(&mut self, object: Node<'_>, secrets: &Secrets) -> Result<bool, String> {
        let kind = object.get_str("kind").unwrap_or_default();
        let maps: &[&str] = match kind {
            "ConfigMap" => &["data"],
            "Secret" => &["data", "stringData"],
            "Kustomization" => &["spec.postBuild.substitute"],
            _ => return Ok(false),
        };
        for &map in maps {
            for entry in path::follow(object, map).into_iter().flat_map(Node::children) {
                let secrecy = if is_placeholder(entry) {
                    Secrecy::Withheld
                } else if kind == "Secret" || secrets.are_within(entry) {
                    Secrecy::Secret
                } else {
                    Secrecy::Public
                };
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
    let text = if entry.is_null() { "" } else { entry.as_str().ok_or("must be a string")? };
    if !is_base64 || is_placeholder(entry) {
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

impl Assignment {
    /// From a file, in which a shell would take `export` and quotes away, and Flux would not.
    pub fn from_line(line: &str) -> Result<Self, &'static str> {
        if line.split_once(char::is_whitespace).is_some_and(|(first, _)| first == "export") {
            return Err("a line is NAME=VALUE; take away `export`");
        }
        let assignment: Self = line.parse()?;
        let is_quoted = |quote| assignment.value.strip_prefix(quote).is_some_and(|rest: &str| rest.contains(quote));
        if is_quoted('"') || is_quoted('\'') {
            return Err("the quotes would be part of the value; take them away or, if they are meant, use --set");
        }
        Ok(assignment)
    }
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
