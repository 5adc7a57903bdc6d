//! `managedFields`: who owns what.

use std::collections::HashMap;

use crdc_document::path::follow;
use crdc_document::{Document, Id, Node};

use super::last_applied::LAST_APPLIED;

/// What the managers' field sets hold at one place in an object.
#[derive(Default)]
pub(super) struct Ownership {
    applier: Vec<Id>,
    others: Vec<Id>,
}

/// How a field set names a child of a place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ChildName {
    Member(String),
    /// The item's keys as an object, or its value in a set, as JSON with sorted names.
    Item(String),
}

fn entries(live: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    follow(live, "metadata.managedFields").into_iter().flat_map(Node::children)
}

fn is_apply_by(entry: Node<'_>, manager: &str) -> bool {
    let is_whole_object = entry.get_str("subresource").is_none_or(str::is_empty);
    entry.get_str("operation") == Some("Apply") && entry.get_str("manager") == Some(manager) && is_whole_object
}

/// On a change to server-side apply, kubectl hands the fields of such an entry to the new manager.
fn is_client_side_apply(entry: Node<'_>) -> bool {
    let annotations = follow(entry, "fieldsV1[f:metadata][f:annotations]");
    let wrote_annotation = annotations.is_some_and(|owned| owned.get(&format!("f:{LAST_APPLIED}")).is_some());
    entry.get_str("operation") == Some("Update") && wrote_annotation
}

/// Whether `manager` has applied the object server-side.
pub(super) fn has_applied(live: Node<'_>, manager: &str) -> bool {
    entries(live).any(|entry| is_apply_by(entry, manager))
}

impl Ownership {
    /// At the root of `live`.
    pub fn of(live: Node<'_>, manager: &str) -> Self {
        let mut ownership = Self::default();
        for entry in entries(live) {
            let Some(fields) = entry.get("fieldsV1") else { continue };
            if is_apply_by(entry, manager) || is_client_side_apply(entry) {
                ownership.applier.push(fields.id());
            } else {
                ownership.others.push(fields.id());
            }
        }
        ownership
    }

    /// Whether the applier owns anything here or below.
    pub fn involves_applier(&self) -> bool {
        !self.applier.is_empty()
    }

    /// Whether the value here goes once the applier leaves it out. A field that the schema declares belongs to whoever
    /// owns anything in it; an item or a map's value, only to whoever owns the thing itself.
    pub fn is_appliers_alone(&self, doc: &Document, is_declared: bool) -> bool {
        let owns = |&set: &Id| is_declared || doc.node(set).is_empty() || doc.node(set).get(".").is_some();
        self.applier.iter().any(owns) && !self.others.iter().any(owns)
    }

    /// For each child in which the applier has a share.
    pub fn below(&self, doc: &Document) -> HashMap<ChildName, Ownership> {
        let mut below: HashMap<ChildName, Ownership> = HashMap::new();
        for (name, child) in self.applier.iter().flat_map(|&set| owned_children(doc.node(set))) {
            below.entry(name).or_default().applier.push(child);
        }
        if below.is_empty() {
            return below;
        }
        for (name, child) in self.others.iter().flat_map(|&set| owned_children(doc.node(set))) {
            if let Some(ownership) = below.get_mut(&name) {
                ownership.others.push(child);
            }
        }
        below
    }
}

/// The children that a field set names, each with its own set.
pub(super) fn owned_children(set: Node<'_>) -> impl Iterator<Item = (ChildName, Id)> {
    let mut scratch = Document::new();
    set.children().filter_map(move |child| Some((child_name(child.key(), &mut scratch)?, child.id())))
}

/// Reads `f:name`, `k:{"port":80}` or `v:"value"`.
fn child_name(written: &str, scratch: &mut Document) -> Option<ChildName> {
    match written.split_once(':')? {
        ("f", name) => Some(ChildName::Member(name.to_owned())),
        ("k" | "v", json) => {
            scratch.clear();
            let root = scratch.parse_json_str(json).ok()?;
            Some(ChildName::Item(scratch.node(root).to_go_json()))
        }
        _ => None,
    }
}
