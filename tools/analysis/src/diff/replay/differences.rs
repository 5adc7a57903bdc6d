//! Where one object is stored differently by the two forms of its CRD.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crdc_core::support::Shape;
use crdc_document::{Node, Tag};

use crate::diff::finding::Harm;
use crate::diff::logic::{Key, Path};
use crate::diff::server::{field_of, is_item, shape_of, way_to};

pub(super) struct Difference<'d> {
    /// `Pruned` or `Default`.
    pub harm: Harm,
    pub field: Path,
    pub before: Option<Node<'d>>,
    pub after: Option<Node<'d>>,
    /// The nearest in the manifest.
    pub offset: usize,
    /// The old schema pruned it.
    pub is_new_field: bool,
    /// How many later values, in other items or entries, come to the same harm at the same field.
    pub more: usize,
}

/// A value of the manifest, if it has one, and the nearest offset.
#[derive(Clone, Copy)]
pub(super) struct Written<'w> {
    pub value: Option<Node<'w>>,
    pub offset: usize,
}

impl<'w> Written<'w> {
    pub fn whole(object: Node<'w>) -> Self {
        Self { value: Some(object), offset: object.offset() }
    }

    pub fn below(self, value: Option<Node<'w>>) -> Self {
        Self { value, offset: value.map_or(self.offset, Node::key_offset) }
    }
}

/// One place in the manifest, and in what each side stores.
struct Triple<'w, 'd> {
    written: Written<'w>,
    before: Option<Node<'d>>,
    after: Option<Node<'d>>,
}

/// `root` is the old shape.
pub(super) fn differences<'d>(
    root: &'static Shape,
    written: Node<'_>,
    before: Node<'d>,
    after: Node<'d>,
) -> Vec<Difference<'d>> {
    let mut all: Vec<Difference<'d>> = Vec::new();
    let mut positions = HashMap::<_, usize>::new();
    let mut open = members(Written::whole(written), before, after);
    // A kind that is renamed is reported once, and no schema prunes or defaults the object's own metadata.
    open.retain(|triple| !triple.before.is_some_and(|member| matches!(member.key(), "kind" | "metadata")));
    open.reverse();
    while let Some(triple) = open.pop() {
        if let Some(children) = triple.children() {
            open.extend(children.into_iter().rev());
        } else if let Some(difference) = triple.difference(root) {
            match positions.entry((difference.harm, difference.field.clone())) {
                Entry::Occupied(known) => all[*known.get()].more += 1,
                Entry::Vacant(vacant) => {
                    vacant.insert(all.len());
                    all.push(difference);
                }
            }
        }
    }
    all
}

impl<'w, 'd> Triple<'w, 'd> {
    /// `None` unless both sides hold objects, or lists of one length.
    fn children(&self) -> Option<Vec<Self>> {
        let (before, after) = self.before.zip(self.after)?;
        match (before.tag(), after.tag()) {
            (Tag::Object, Tag::Object) => Some(members(self.written, before, after)),
            (Tag::List, Tag::List) if before.len() == after.len() => {
                let mut written = self.written.value.into_iter().flat_map(Node::children);
                let mut items = Vec::new();
                for (before, after) in before.children().zip(after.children()) {
                    items.push(Self {
                        written: self.written.below(written.next()),
                        before: Some(before),
                        after: Some(after),
                    });
                }
                Some(items)
            }
            _ => None,
        }
    }

    fn difference(&self, root: &'static Shape) -> Option<Difference<'d>> {
        let Self { written, before, after } = *self;
        if before.zip(after).is_some_and(|(before, after)| before.to_go_json() == after.to_go_json()) {
            return None;
        }
        let harm = if after.is_none() && written.value.is_some() { Harm::Pruned } else { Harm::Default };
        let node = before.or(after)?;
        let mut field = Path::OBJECT;
        let mut shape = Some(root);
        let mut is_new_field = false;
        for step in way_to(node) {
            let is_added = before.is_none() && step.id() == node.id();
            let is_named = shape.is_some_and(|shape| shape.resource || field_of(shape, step.key()).is_some());
            field.keys.push(if !is_item(step) && (is_named || is_added) {
                Key::name(step.key())
            } else {
                Key::Witness(0)
            });
            let below = shape.and_then(|shape| shape_of(shape, step));
            is_new_field = is_added && below.is_none() && shape.is_some_and(|shape| !shape.preserve);
            shape = below;
        }
        Some(Difference { harm, field, before, after, offset: written.offset, is_new_field, more: 0 })
    }
}

/// Those of `before`, and then those that only `after` has.
fn members<'w, 'd>(written: Written<'w>, before: Node<'d>, after: Node<'d>) -> Vec<Triple<'w, 'd>> {
    let in_manifest = written.value.map(by_name).unwrap_or_default();
    let mut unpaired = by_name(after);
    let mut pairs = Vec::new();
    for member in before.children() {
        pairs.push((member.key(), Some(member), unpaired.remove(member.key())));
    }
    for member in after.children().filter(|member| unpaired.contains_key(member.key())) {
        pairs.push((member.key(), None, Some(member)));
    }
    let mut triples = Vec::new();
    for (name, before, after) in pairs {
        triples.push(Triple { written: written.below(in_manifest.get(name).copied()), before, after });
    }
    triples
}

fn by_name(object: Node<'_>) -> HashMap<&str, Node<'_>> {
    let members = object.children().filter(|_| object.tag() == Tag::Object);
    members.map(|member| (member.key(), member)).collect()
}
