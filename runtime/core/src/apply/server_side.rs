//! Server-side apply: merging by the schema's list and map types, and removing what only the applier owned.

use std::collections::{HashMap, HashSet};

use crdc_document::{Document, Id, Node};

use super::children::{Child, children, is_granular};
use super::order::{ItemOrigin, interleave};
use super::ownership::{ChildName, Ownership};
use crate::shape::Shape;

/// A list or an object of the result, whose children are not settled yet.
struct Unsettled {
    /// The manifest's own value, or a new empty one where the manifest has none.
    merged: Id,
    live: Id,
    shape: &'static Shape,
    ownership: Ownership,
}

struct Merger<'d> {
    doc: &'d mut Document,
    waiting: Vec<Unsettled>,
    /// The values that the manifest leaves out but that may lose children, parents first.
    thinned: Vec<Id>,
}

/// Adds to `applied` what a manager that owns nothing yet would leave of `live`.
pub fn merge_applied(doc: &mut Document, shape: &'static Shape, applied: Id, live: Id) {
    merge(doc, shape, applied, live, Ownership::default());
}

pub(super) fn merge(doc: &mut Document, shape: &'static Shape, manifest: Id, live: Id, ownership: Ownership) {
    let root = Unsettled { merged: manifest, live, shape, ownership };
    let mut merger = Merger { doc, waiting: vec![root], thinned: Vec::new() };
    while let Some(place) = merger.waiting.pop() {
        merger.settle(place);
    }
    merger.drop_emptied();
}

impl Merger<'_> {
    fn settle(&mut self, place: Unsettled) {
        let wanted = children(self.doc.node(place.merged), place.shape);
        let live = children(self.doc.node(place.live), place.shape);
        let mut positions: HashMap<&ChildName, usize> = live.iter().map(|child| &child.name).zip(0..).collect();
        let partners: Vec<_> = wanted.iter().map(|child| positions.remove(&child.name)).collect();
        let mut owners = place.ownership.below(self.doc);
        let mut merged = Vec::new();
        for source in interleave(&partners, live.len()) {
            match source {
                ItemOrigin::Manifest(position) => {
                    let child = &wanted[position];
                    if let Some(partner) = partners[position] {
                        self.descend(child, live[partner].id, owners.remove(&child.name).unwrap_or_default());
                    }
                    merged.push(child.id);
                }
                ItemOrigin::Live(position) => {
                    let child = &live[position];
                    if let Some(kept) = self.keep(child, owners.remove(&child.name).unwrap_or_default()) {
                        merged.push(kept);
                    }
                }
            }
        }
        self.doc.set_children(place.merged, &merged);
    }

    /// Merges a child of the manifest with its `live` value, unless it replaces that whole.
    fn descend(&mut self, child: &Child, live: Id, ownership: Ownership) {
        let stored = self.doc.node(live);
        if !is_granular(stored, child.shape) {
            return;
        }
        let tag = stored.tag();
        if self.doc.node(child.id).is_null() && !stored.is_empty() {
            // Null says nothing about the children, so others' stay.
            let empty = self.doc.push(tag, 0, 0);
            self.doc.replace(child.id, empty);
            self.thinned.push(child.id);
        }
        if self.doc.node(child.id).tag() == tag {
            self.waiting.push(Unsettled { merged: child.id, live, shape: child.shape, ownership });
        }
    }

    /// What remains of a live child that the manifest leaves out.
    fn keep(&mut self, child: &Child, ownership: Ownership) -> Option<Id> {
        if ownership.is_appliers_alone(self.doc, child.is_declared) {
            return None;
        }
        let stored = self.doc.node(child.id);
        if !ownership.involves_applier() || !is_granular(stored, child.shape) || stored.is_empty() {
            return Some(self.doc.copy_member(child.id));
        }
        let merged = self.doc.copy_member_alone(child.id);
        self.thinned.push(merged);
        self.waiting.push(Unsettled { merged, live: child.id, shape: child.shape, ownership });
        Some(merged)
    }

    /// What has lost its last child goes too.
    fn drop_emptied(&mut self) {
        let thinned: HashSet<Id> = self.thinned.iter().copied().collect();
        let mut swept = HashSet::new();
        let parent_of = |&id: &Id| Some(self.doc.node(id).parent()?.id());
        let mut parents: Vec<Id> = self.thinned.iter().filter_map(parent_of).collect();
        parents.retain(|&parent| swept.insert(parent));
        for parent in parents.into_iter().rev() {
            let remaining =
                self.doc.node(parent).children().filter(|child| !(child.is_empty() && thinned.contains(&child.id())));
            let remaining: Vec<Id> = remaining.map(Node::id).collect();
            self.doc.set_children(parent, &remaining);
        }
    }
}
