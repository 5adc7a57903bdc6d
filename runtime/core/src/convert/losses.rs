//! What an object has that its round trip lacks, as a tree in JSON. Clusters store this, so its form is fixed.
//!
//! - A *leaf* is `[SEEN, VALUE]`, or `[SEEN]` where the object has no value. `SEEN` is the digest of what the round trip
//!   has there, or `null` for nothing. The value comes back while that is still so.
//! - A *branch* is an object, with a tree for some members of an object.
//! - For a list, it has a tree for some items, each under its [`Label`]. `by` has the list's keys, and `order` the
//!   labels of all items, if the round trip has them in another. Without keys, `like` has the
//!   [features](super::likeness) of the items that have a tree, under the same labels.

use std::collections::{BTreeSet, HashMap};

use crdc_document::{Document, Node, Numbers, Tag, path, write_string};

use super::digest::{Digest, Label};
use super::strays::is_void;
use super::{IDENTITY, Leg, has_parts, likeness, shape_of};
use crate::shape::{ANY, Shape};

pub(super) const KEYS: &str = "by";
pub(super) const LIKENESS: &str = "like";
pub(super) const ORDER: &str = "order";
const USUAL_BYTES: usize = 512;

/// `None` if nothing is lost. `leg` is the one by which `original` left.
pub(super) fn between(original: Node<'_>, returned: Node<'_>, shape: &'static Shape, leg: &Leg) -> Option<String> {
    Search { leg, notes_additions: true, out: String::with_capacity(USUAL_BYTES) }.root(original, returned, shape)
}

/// The same, but for what only the round trip has.
pub(super) fn values_between(
    original: Node<'_>,
    returned: Node<'_>,
    shape: &'static Shape,
    leg: &Leg,
) -> Option<String> {
    Search { leg, notes_additions: false, out: String::with_capacity(USUAL_BYTES) }.root(original, returned, shape)
}

/// The places in the first of a list of trees, such as `spec.users[*].role`, each once.
pub(super) fn fields(trees: &str, shape: &'static Shape) -> Vec<String> {
    let mut doc = Document::new();
    let first = doc
        .parse_json_str(trees)
        .ok()
        .and_then(|trees| doc.node(trees).children().find(|tree| tree.tag() == Tag::Object).map(Node::id));
    let mut waiting = Vec::from_iter(first.map(|tree| (doc.node(tree), shape, String::new())));
    let mut fields = BTreeSet::new();
    while let Some((tree, shape, field)) = waiting.pop() {
        if tree.tag() != Tag::Object {
            fields.insert(field);
            continue;
        }
        for part in tree.children() {
            waiting.push(match shape.items {
                Some(_) if part.is_named(KEYS) || part.is_named(LIKENESS) => continue,
                Some(_) if part.is_named(ORDER) => (part, shape, field.clone()),
                Some(items) => (part, items, format!("{field}[*]")),
                None => (part, shape_of(part, shape).unwrap_or(&ANY), path::join(&field, path::abridged(part.key()).0)),
            });
        }
    }
    fields.into_iter().collect()
}

struct Search<'l> {
    leg: &'l Leg,
    notes_additions: bool,
    out: String,
}

impl Search<'_> {
    fn root(mut self, original: Node<'_>, returned: Node<'_>, shape: &'static Shape) -> Option<String> {
        self.members(original, returned, shape, &IDENTITY).then_some(self.out)
    }

    /// Ends the entry that was begun at `start` with its tree, or takes it back if nothing below it is lost.
    fn finish_entry(&mut self, start: usize, [original, returned]: [Option<Node<'_>>; 2], shape: &'static Shape) {
        self.out.push(':');
        let has_losses = match original.zip(returned).filter(|(a, b)| a.tag() == b.tag()) {
            Some((a, b)) if a.tag() == Tag::Object && has_parts(shape) => self.members(a, b, shape, &[]),
            Some((a, b)) if a.tag() == Tag::List && a.len() == b.len() && shape.items.is_some_and(has_parts) => {
                self.items(a, b, shape)
            }
            _ if original.is_none() && (returned.is_none() || !self.notes_additions) => false,
            _ => {
                self.leaf(original, returned);
                true
            }
        };
        if !has_losses {
            self.out.truncate(start);
        }
    }

    fn leaf(&mut self, original: Option<Node<'_>>, returned: Option<Node<'_>>) {
        if returned.is_some() {
            self.out.push('[');
            Digest::of_values([returned], &mut self.out).write_quoted(&mut self.out);
        } else {
            self.out.push_str("[null");
        }
        if let Some(value) = original {
            self.out.push(',');
            value.write_go_json(&mut self.out);
        }
        self.out.push(']');
    }

    /// They are sorted, so that the same object always gets the same text.
    fn members(&mut self, original: Node<'_>, returned: Node<'_>, shape: &'static Shape, skipped: &[&str]) -> bool {
        let mut differing = Vec::new();
        let mut paired = 0;
        for member in original.children().filter(|member| !skipped.iter().any(|name| member.is_named(name))) {
            let twin = returned.find(member.key());
            paired += usize::from(twin.is_some());
            if !twin.is_some_and(|twin| member.equals(twin, Numbers::ByValue)) {
                differing.push((member, [Some(member), twin]));
            }
        }
        if paired < returned.len() {
            let added = returned.children().filter(|member| original.find(member.key()).is_none());
            differing.extend(added.map(|member| (member, [None, Some(member)])));
        }
        differing.sort_unstable_by_key(|(member, _)| member.key_bytes());
        let opening = self.open();
        for (member, [original, returned]) in differing {
            let below = shape_of(member, shape).unwrap_or(&ANY);
            let start = self.begin_entry();
            write_string(&mut self.out, member.key());
            self.finish_entry(start, [original.filter(|&value| !is_void(value, below)), returned], below);
        }
        self.close(opening)
    }

    fn items(&mut self, original: Node<'_>, returned: Node<'_>, shape: &'static Shape) -> bool {
        let borrowed = self.leg.keyed_there.iter().find(|(list, _)| std::ptr::eq(*list, shape));
        let keys = borrowed.map_or(shape.map_keys(), |(_, keys)| keys);
        let seen: Vec<_> = Label::all(returned, keys, &mut self.out).into_iter().zip(returned.children()).collect();
        let reordered =
            if keys.is_empty() { None } else { in_order(&seen, &Label::all(original, keys, &mut self.out)) };
        let opening = self.open();
        let mut with_trees = Vec::new();
        for (position, (item, &(label, twin))) in
            original.children().zip(reordered.as_ref().unwrap_or(&seen)).enumerate()
        {
            if !item.equals(twin, Numbers::ByValue) {
                let start = self.begin_entry();
                label.write(&mut self.out);
                self.finish_entry(start, [Some(item), Some(twin)], shape.items.unwrap_or(&ANY));
                if keys.is_empty() && self.out.len() > start {
                    with_trees.push((position, label));
                }
            }
        }
        if !with_trees.is_empty() {
            self.likeness(returned, &with_trees);
        }
        if let Some(reordered) = &reordered {
            self.list(ORDER, reordered, |out, (label, _)| label.write(out));
        }
        if self.out.len() > opening && !keys.is_empty() {
            self.list(KEYS, keys, |out, key| write_string(out, key));
        }
        self.close(opening)
    }

    fn likeness(&mut self, list: Node<'_>, items: &[(usize, Label)]) {
        let features = likeness::features(list, &mut self.out);
        self.begin_entry();
        self.out.extend(["\"", LIKENESS, "\":"]);
        let opening = self.open();
        for &(position, label) in items {
            self.begin_entry();
            label.write(&mut self.out);
            self.out.push(':');
            self.values(&features[position], |out, feature| feature.write_quoted(out));
        }
        self.close(opening);
    }

    /// An entry that has a list.
    fn list<T>(&mut self, name: &str, items: &[T], write: impl Fn(&mut String, &T)) {
        self.begin_entry();
        self.out.extend(["\"", name, "\":"]);
        self.values(items, write);
    }

    fn values<T>(&mut self, items: &[T], write: impl Fn(&mut String, &T)) {
        self.out.push('[');
        for (position, item) in items.iter().enumerate() {
            self.out.push_str(if position == 0 { "" } else { "," });
            write(&mut self.out, item);
        }
        self.out.push(']');
    }

    fn begin_entry(&mut self) -> usize {
        let start = self.out.len();
        if !self.out.ends_with('{') {
            self.out.push(',');
        }
        start
    }

    fn open(&mut self) -> usize {
        self.out.push('{');
        self.out.len()
    }

    /// Whether the branch has entries.
    fn close(&mut self, opening: usize) -> bool {
        let has_entries = self.out.len() > opening;
        self.out.push('}');
        has_entries
    }
}

/// The items in the order of `wanted`, if that has the same labels in another.
fn in_order<'a>(items: &[(Label, Node<'a>)], wanted: &[Label]) -> Option<Vec<(Label, Node<'a>)>> {
    if items.iter().map(|(label, _)| label).eq(wanted) {
        return None;
    }
    let by_label: HashMap<_, _> = items.iter().copied().collect();
    wanted.iter().map(|label| Some((*label, *by_label.get(label)?))).collect()
}
