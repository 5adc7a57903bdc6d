//! The secret texts that have gone into one object. Its outcome passes through here on its way to any report.
//!
//! A Secret's own values are known by where they stand. These have been carried elsewhere, by a variable.

use std::borrow::Cow;
use std::collections::HashSet;

use crdc_document::go::text;
use crdc_document::secret::is_secret_object;
use crdc_document::{Node, Tag};
use crdc_report::{Diagnostic, Identity};

use super::redaction::Redaction;

#[derive(Clone, Default)]
pub struct Secrets {
    values: HashSet<String>,
    /// Those that have become the name of a member, and so a part of paths.
    names: HashSet<String>,
}

impl Secrets {
    pub fn add_text(&mut self, text: String) {
        self.values.insert(text);
    }

    /// All that a secret text was read as, which may be a number or a whole list.
    pub fn add_value(&mut self, value: Node<'_>) {
        for node in value.descendants() {
            self.values.extend(text_of(node).map(Cow::into_owned));
            if node.tag() == Tag::Float {
                self.values.extend(node.as_f64().map(text::float));
            }
            if node.tag() == Tag::Object {
                node.children().for_each(|member| self.add_name(member.key()));
            }
        }
    }

    pub fn add_name(&mut self, name: &str) {
        self.names.insert(name.to_owned());
    }

    pub fn add_all(&mut self, others: &Self) {
        self.values.extend(others.values.iter().cloned());
        self.names.extend(others.names.iter().cloned());
    }

    pub fn redaction(&self) -> Redaction {
        Redaction::of(self.values.iter().chain(&self.names))
    }

    /// Without a space, `{password:hunter2}` in a Secret is a name that has no value.
    pub(super) fn add_merged_entries(&mut self, object: Node<'_>) {
        let maps = ["data", "stringData"].into_iter().filter(|_| is_secret_object(object));
        for entry in maps.filter_map(|map| object.get(map)).flat_map(Node::children) {
            if entry.key().contains([':', '=']) {
                self.add_name(entry.key());
            }
        }
    }

    pub(super) fn are_within(&self, value: Node<'_>) -> bool {
        if self.values.is_empty() && self.names.is_empty() {
            return false;
        }
        let is_secret_value = |node| text_of(node).is_some_and(|text| self.values.contains(&*text));
        value.descendants().any(|node| is_secret_value(node) || self.names.contains(node.key()))
    }

    pub(super) fn hide_in_problems(&self, problems: &mut [Diagnostic]) {
        if problems.is_empty() {
            return;
        }
        let in_paths = Redaction::of(&self.names);
        let in_words = self.redaction();
        for problem in problems {
            in_paths.apply(&mut problem.field);
            in_words.apply(&mut problem.message);
            if let Some(help) = &mut problem.help {
                in_words.apply(help);
            }
        }
    }

    pub(super) fn hide_in_identity(&self, mut identity: Identity) -> Identity {
        let redaction = Redaction::of(&self.values);
        redaction.apply(&mut identity.namespace);
        redaction.apply(&mut identity.name);
        identity
    }
}

fn text_of(scalar: Node<'_>) -> Option<Cow<'_, str>> {
    match scalar.tag() {
        Tag::String => scalar.as_str().map(Cow::Borrowed),
        Tag::Bool | Tag::Int | Tag::Float => Some(scalar.to_go_json().into()),
        Tag::Null | Tag::List | Tag::Object => None,
    }
}
