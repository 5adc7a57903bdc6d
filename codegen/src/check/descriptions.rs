//! Says in a plain CRD's descriptions what is immutable, so that `kubectl explain` does.

use std::collections::{HashMap, HashSet};

use crdc_core::support::Forbid;

use crate::model::{Crd, Immutable, Schema, Step, spell};
use crate::tree::Tree;

pub(super) fn add(crd: &mut Crd) {
    let mut plain = std::mem::replace(&mut crd.plain, Tree::list([], crd.at));
    for tree in plain.path_mut("spec.versions").map(Tree::items_mut).unwrap_or_default() {
        let Some(version) = crd.versions.iter().find(|version| version.name == tree.text("name")) else { continue };
        let Some(root) = tree.path_mut("schema.openAPIV3Schema") else { continue };
        for marked in std::iter::once(version).chain(crd.siblings(version)) {
            describe(root, &marked.schema, "This field");
            describe_metadata(root, &marked.schema);
        }
    }
    crd.plain = plain;
}

/// `schema` has the marks for `tree`, which a sentence calls `subject`.
fn describe(tree: &mut Tree, schema: &Schema, subject: &str) {
    let mut sentences = Vec::new();
    if let Some(rule) = &schema.immutable
        && !says_so(tree.text("description"), rule)
    {
        sentences.push(format!("{subject} {}.", predicate(rule)));
    }
    for group in schema.exclusive.iter().filter(|group| group.fixed) {
        sentences.push(format!("The choice among {} is immutable.", group.fields.join(", ")));
    }
    append(tree, sentences);

    let properties: HashMap<_, _> = schema.properties.iter().map(|(name, below)| (name.as_str(), below)).collect();
    for entry in tree.get_mut("properties").map(Tree::entries_mut).unwrap_or_default() {
        if let Some(below) = properties.get(entry.key.as_str())
            && !(schema.resource && entry.key == "metadata")
        {
            describe(&mut entry.value, below, "This field");
        }
    }
    if let Some((tree, items)) = tree.get_mut("items").zip(schema.items.as_deref()) {
        describe(tree, items, "Each item");
    }
    if let Some((tree, values)) = tree.get_mut("additionalProperties").zip(schema.values()) {
        describe(tree, values, "Each value");
    }
}

/// The server refuses a description of `metadata`, so the kind's own stands in.
fn describe_metadata(tree: &mut Tree, root: &Schema) {
    let Some(metadata) = root.property("metadata") else { return };
    let mut sentences = Vec::new();
    metadata.walk(&mut |below, schema| {
        if let Some(rule) = &schema.immutable {
            let path = [&[Step::Property("metadata")], below].concat();
            sentences.push(format!("The field {} {}.", spell(&path), predicate(rule)));
        }
    });
    append(tree, sentences);
}

/// Whether the author's description has the sentence "Immutable." already.
fn says_so(description: &str, rule: &Immutable) -> bool {
    rule.forbid == Forbid::WHOLE && description.split('.').any(|sentence| sentence.trim() == "Immutable")
}

fn predicate(rule: &Immutable) -> String {
    let mut acts = Vec::new();
    for forbid in &rule.forbid {
        acts.push(match forbid {
            Forbid::Set => "set it",
            Forbid::Unset => "remove it",
            Forbid::Change => "change it",
            Forbid::AddItem => "add items",
            Forbid::RemoveItem => "remove items",
        });
    }
    let acts = acts.join(" or ");
    if rule.warn {
        format!("should be treated as immutable: an update gets a warning if it tries to {acts}")
    } else if rule.forbid == Forbid::WHOLE {
        "is immutable".to_owned()
    } else {
        format!("is partly immutable: an update may not {acts}")
    }
}

/// Each sentence becomes a paragraph, unless it is one already.
fn append(schema: &mut Tree, sentences: Vec<String>) {
    if sentences.is_empty() {
        return;
    }
    let at = schema.at;
    let Some(description) = schema.get_or_insert("description", || Tree::string("", at)) else { return };
    let written = description.as_str().unwrap_or_default().trim_end();
    let known: HashSet<_> = written.lines().collect();
    let mut paragraphs = if written.is_empty() { Vec::new() } else { vec![written.to_owned()] };
    paragraphs.extend(sentences.into_iter().filter(|sentence| !known.contains(sentence.as_str())));
    *description = Tree::string(paragraphs.join("\n\n"), description.at);
}
