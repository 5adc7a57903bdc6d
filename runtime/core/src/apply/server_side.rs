//! Server-side apply: merging by the schema's list and map types, and removing what only the applier owned.

use std::collections::{HashMap, HashSet};

use super::order::{Source, interleave};
use super::ownership::{ChildName, Ownership};
use crate::document::{Document, Id, Node, Tag, write_string};
use crate::shape::{ANY, ListType, Shape};

static METADATA: Shape = Shape::OBJECT;
static FINALIZERS: Shape = Shape { list: ListType::Set, ..Shape::ARRAY };
static OWNER: Shape = Shape { atomic: true, ..Shape::OBJECT };
static OWNERS: Shape = Shape { list: ListType::Map(&["uid"]), items: Some(&OWNER), ..Shape::ARRAY };

/// A list or an object of the result, whose children are not settled yet.
struct Place {
    /// The manifest's own value, or a new empty one where the manifest has none.
    merged: Id,
    live: Id,
    shape: &'static Shape,
    ownership: Ownership,
}

/// A child of a list or an object.
struct Child {
    id: Id,
    name: ChildName,
    shape: &'static Shape,
    /// It is a field that the schema names.
    is_declared: bool,
}

struct Merger<'d> {
    doc: &'d mut Document,
    waiting: Vec<Place>,
    /// The values that the manifest leaves out but that may lose children, parents first.
    thinned: Vec<Id>,
}

pub(super) fn merge(doc: &mut Document, shape: &'static Shape, manifest: Id, live: Id, ownership: Ownership) {
    let root = Place { merged: manifest, live, shape, ownership };
    let mut merger = Merger { doc, waiting: vec![root], thinned: Vec::new() };
    while let Some(place) = merger.waiting.pop() {
        merger.settle(place);
    }
    merger.drop_emptied();
}

impl Merger<'_> {
    fn settle(&mut self, place: Place) {
        let wanted = children(self.doc.node(place.merged), place.shape);
        let live = children(self.doc.node(place.live), place.shape);
        let mut positions: HashMap<&ChildName, usize> = live.iter().map(|child| &child.name).zip(0..).collect();
        let partners: Vec<_> = wanted.iter().map(|child| positions.remove(&child.name)).collect();
        let mut owners = place.ownership.below(self.doc);
        let mut merged = Vec::new();
        for source in interleave(&partners, live.len()) {
            match source {
                Source::Manifest(position) => {
                    let child = &wanted[position];
                    if let Some(partner) = partners[position] {
                        self.descend(child, live[partner].id, owners.remove(&child.name).unwrap_or_default());
                    }
                    merged.push(child.id);
                }
                Source::Live(position) => {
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
            self.waiting.push(Place { merged: child.id, live, shape: child.shape, ownership });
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
        self.waiting.push(Place { merged, live: child.id, shape: child.shape, ownership });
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

/// Whether its children are owned one by one.
fn is_granular(value: Node<'_>, shape: &Shape) -> bool {
    match value.tag() {
        Tag::Object => !shape.atomic,
        Tag::List => !matches!(shape.list, ListType::Atomic),
        _ => false,
    }
}

fn children(parent: Node<'_>, shape: &'static Shape) -> Vec<Child> {
    if parent.tag() == Tag::List {
        return parent.children().map(|node| item(node, shape)).collect();
    }
    parent.children().map(|node| member(node, shape)).collect()
}

fn member(node: Node<'_>, object: &'static Shape) -> Child {
    let declared = match node.key() {
        "metadata" if object.resource => Some(&METADATA),
        "finalizers" if std::ptr::eq(object, &METADATA) => Some(&FINALIZERS),
        "ownerReferences" if std::ptr::eq(object, &METADATA) => Some(&OWNERS),
        _ if std::ptr::eq(object, &METADATA) => Some(&ANY),
        name => object.field(name),
    };
    Child {
        id: node.id(),
        name: ChildName::Member(node.key().to_owned()),
        shape: declared.or(object.values).unwrap_or(&ANY),
        is_declared: declared.is_some(),
    }
}

fn item(node: Node<'_>, list: &'static Shape) -> Child {
    let shape = list.items.unwrap_or(&ANY);
    let name = match list.list {
        ListType::Map(keys) => keys_of(node, keys, shape),
        ListType::Set | ListType::Atomic => node.to_go_json(),
    };
    Child { id: node.id(), name: ChildName::Item(name), shape, is_declared: false }
}

/// As a JSON object with sorted names. A key that is left out has its default.
fn keys_of(item: Node<'_>, keys: &[&str], shape: &Shape) -> String {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    let mut members = Vec::new();
    for key in keys {
        let default = || Some(shape.field(key)?.default?.to_owned());
        if let Some(value) = item.get(key).map(Node::to_go_json).or_else(default) {
            let mut name = String::new();
            write_string(&mut name, key);
            members.push(format!("{name}:{value}"));
        }
    }
    format!("{{{}}}", members.join(","))
}
