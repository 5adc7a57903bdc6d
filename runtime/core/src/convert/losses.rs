//! What an object has that its round trip lacks, as a tree in JSON. Clusters store this, so its form is fixed.
//!
//! - A *leaf* is `[SEEN, VALUE]`, or `[SEEN]` where the object has no value. `SEEN` is the digest of what the round trip
//!   has there, or `null` for nothing. The value comes back while that is still so.
//! - A *branch* is an object, with a tree for some members of an object.
//! - For a list, it has a tree for some items, each under its [label](labels). `by` has the list's keys, and `order` the
//!   labels of all items, if the round trip has them in another.

use std::collections::{BTreeSet, HashMap};

use crdc_document::{Document, Node, Numbers, Tag, path, write_string};

use super::strays::is_void;
use super::{IDENTITY, Leg, has_parts, shape_of};
use crate::shape::{ANY, Shape};

pub(super) const KEYS: &str = "by";
pub(super) const ORDER: &str = "order";

/// `None` if nothing is lost. `leg` is the one by which `original` left.
pub(super) fn between(original: Node<'_>, returned: Node<'_>, shape: &'static Shape, leg: &Leg) -> Option<String> {
    Search { leg, notes_additions: true, out: String::new() }.root(original, returned, shape)
}

/// The same, but for what only the round trip has.
pub(super) fn values_between(
    original: Node<'_>,
    returned: Node<'_>,
    shape: &'static Shape,
    leg: &Leg,
) -> Option<String> {
    Search { leg, notes_additions: false, out: String::new() }.root(original, returned, shape)
}

/// The places in the first of a list of trees, such as `spec.users[*].role`, each once.
pub(super) fn fields(trees: &str, shape: &'static Shape) -> Vec<String> {
    let mut doc = Document::new();
    let first = doc.parse_json_str(trees).ok().and_then(|trees| doc.first_child(trees));
    let mut waiting = Vec::from_iter(first.map(|tree| (doc.node(tree), shape, String::new())));
    let mut fields = BTreeSet::new();
    while let Some((tree, shape, field)) = waiting.pop() {
        if tree.tag() != Tag::Object {
            fields.insert(field);
            continue;
        }
        for part in tree.children() {
            waiting.push(match shape.items {
                Some(_) if part.is_named(KEYS) => continue,
                Some(_) if part.is_named(ORDER) => (part, shape, field.clone()),
                Some(items) => (part, items, format!("{field}[*]")),
                None => (part, shape_of(part, shape).unwrap_or(&ANY), path::join(&field, path::abridged(part.key()).0)),
            });
        }
    }
    fields.into_iter().collect()
}

/// FNV-1a, in hexadecimal. It tells an edit, and is no defence against a forgery.
pub(super) fn digest(text: &str) -> String {
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, add))
}

/// What each item is known by: the digest of its keys or, without any, of all of it. Repeats are numbered.
pub(super) fn labels(list: Node<'_>, keys: &[&str]) -> Vec<String> {
    let mut repeats = HashMap::new();
    let label = |item: Node<'_>| {
        let values: Vec<_> = keys.iter().map(|key| item.get(key).map(Node::to_go_json).unwrap_or_default()).collect();
        let label = digest(&if keys.is_empty() { item.to_go_json() } else { values.join(",") });
        if list.len() == 1 {
            return label;
        }
        let earlier = repeats.entry(label.clone()).and_modify(|count| *count += 1).or_insert(0);
        if *earlier == 0 { label } else { format!("{label}#{earlier}") }
    };
    list.children().map(label).collect()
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

    /// Adds a member to the open branch, unless nothing below it is lost.
    fn entry(&mut self, name: &str, original: Option<Node<'_>>, returned: Option<Node<'_>>, shape: &'static Shape) {
        match (original, returned) {
            (Some(original), Some(returned)) if original.equals(returned, Numbers::ByValue) => return,
            (None, _) if returned.is_none() || !self.notes_additions => return,
            _ => {}
        }
        let start = self.out.len();
        self.name(name);
        if !self.tree(original, returned, shape) {
            self.out.truncate(start);
        }
    }

    /// Whether it has anything in it.
    fn tree(&mut self, original: Option<Node<'_>>, returned: Option<Node<'_>>, shape: &'static Shape) -> bool {
        match original.zip(returned).filter(|(a, b)| a.tag() == b.tag()) {
            Some((a, b)) if a.tag() == Tag::Object && has_parts(shape) => self.members(a, b, shape, &[]),
            Some((a, b)) if a.tag() == Tag::List && a.len() == b.len() && shape.items.is_some_and(has_parts) => {
                self.items(a, b, shape)
            }
            _ => {
                self.out.push('[');
                match returned {
                    Some(seen) => self.out.extend(["\"", &digest(&seen.to_go_json()), "\""]),
                    None => self.out.push_str("null"),
                }
                if let Some(value) = original {
                    self.out.extend([",", &value.to_json()]);
                }
                self.out.push(']');
                true
            }
        }
    }

    fn members(&mut self, original: Node<'_>, returned: Node<'_>, shape: &'static Shape, skipped: &[&str]) -> bool {
        self.out.push('{');
        let start = self.out.len();
        let mut paired = 0;
        for member in original.children().filter(|member| !skipped.contains(&member.key())) {
            let below = shape_of(member, shape).unwrap_or(&ANY);
            let twin = returned.find(member.key());
            paired += usize::from(twin.is_some());
            self.entry(member.key(), Some(member).filter(|&value| !is_void(value, below)), twin, below);
        }
        if paired < returned.len() {
            for added in returned.children().filter(|member| original.find(member.key()).is_none()) {
                self.entry(added.key(), None, Some(added), &ANY);
            }
        }
        self.close(start)
    }

    fn items(&mut self, original: Node<'_>, returned: Node<'_>, shape: &'static Shape) -> bool {
        let borrowed = self.leg.keyed_there.iter().find(|(list, _)| std::ptr::eq(*list, shape));
        let keys = borrowed.map_or(shape.map_keys(), |(_, keys)| keys);
        let seen: Vec<_> = labels(returned, keys).into_iter().zip(returned.children()).collect();
        let reordered = if keys.is_empty() { None } else { in_order(&seen, &labels(original, keys)) };
        self.out.push('{');
        let start = self.out.len();
        for (item, (label, twin)) in original.children().zip(reordered.as_ref().unwrap_or(&seen)) {
            self.entry(label, Some(item), Some(*twin), shape.items.unwrap_or(&ANY));
        }
        if let Some(reordered) = &reordered {
            self.strings(ORDER, reordered.iter().map(|(label, _)| label.as_str()));
        }
        if self.out.len() > start && !keys.is_empty() {
            self.strings(KEYS, keys.iter().copied());
        }
        self.close(start)
    }

    fn strings<'s>(&mut self, name: &str, strings: impl Iterator<Item = &'s str>) {
        self.name(name);
        for (position, text) in strings.enumerate() {
            self.out.push(if position == 0 { '[' } else { ',' });
            write_string(&mut self.out, text);
        }
        self.out.push(']');
    }

    fn name(&mut self, name: &str) {
        if !self.out.ends_with('{') {
            self.out.push(',');
        }
        write_string(&mut self.out, name);
        self.out.push(':');
    }

    fn close(&mut self, start: usize) -> bool {
        let has_entries = self.out.len() > start;
        self.out.push('}');
        has_entries
    }
}

/// The items in the order of `wanted`, if that has the same labels in another.
fn in_order<'a>(items: &[(String, Node<'a>)], wanted: &[String]) -> Option<Vec<(String, Node<'a>)>> {
    if items.iter().map(|(label, _)| label).eq(wanted) {
        return None;
    }
    let by_label: HashMap<_, _> = items.iter().map(|(label, item)| (label, *item)).collect();
    wanted.iter().map(|label| Some((label.clone(), *by_label.get(label)?))).collect()
}
