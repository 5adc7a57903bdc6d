//! Equality of values, and finding an equal one in a long list without comparing all pairs.

use std::hash::BuildHasher;

use super::node::NARROW;
use super::{Node, Tag};

/// Whether `1` equals `1.0`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    ByType,
    ByValue,
}

impl<'a> Node<'a> {
    /// Deep equality, with lists in order.
    #[inline]
    pub(crate) fn equals(self, other: Node<'a>, numbers: Numbers) -> bool {
        if self.is_empty() {
            return shallow_equal(self, other, numbers);
        }
        let mut deferred = Vec::new();
        let mut equal = equal_to_depth(self, other, numbers, 32, &mut deferred);
        while equal && let Some((a, b)) = deferred.pop() {
            equal = equal_to_depth(a, b, numbers, 32, &mut deferred);
        }
        equal
    }

    /// The same for all values that are equal in any sense, even ignoring the order of lists.
    pub(crate) fn fingerprint(self) -> u64 {
        self.descendants().fold(0, |sum: u64, node| {
            let key = if node.id() == self.id() { "" } else { node.key() };
            let bits = whole(node).map(|n| n as u64).or(node.as_f64().map(f64::to_bits));
            sum.wrapping_add(self.doc.hasher.hash_one((key, bits, node.as_str(), node.as_bool(), node.len())))
        })
    }
}

fn equal_to_depth<'a>(
    a: Node<'a>,
    b: Node<'a>,
    numbers: Numbers,
    depth: u32,
    deferred: &mut Vec<(Node<'a>, Node<'a>)>,
) -> bool {
    if depth == 0 {
        deferred.push((a, b));
        return true;
    }
    shallow_equal(a, b, numbers)
        && a.children().zip(b.children()).all(|(child, beside)| {
            let in_step = a.tag() == Tag::List || beside.is_named(child.key());
            let other = if in_step { Some(beside) } else { b.find(child.key()) };
            other.is_some_and(|other| equal_to_depth(child, other, numbers, depth - 1, deferred))
        })
}

#[inline]
fn shallow_equal(a: Node<'_>, b: Node<'_>, numbers: Numbers) -> bool {
    match (a.tag(), b.tag()) {
        (Tag::String, Tag::String) => a.as_str() == b.as_str(),
        (Tag::Float, Tag::Float) => a.as_f64() == b.as_f64(),
        (Tag::Int, Tag::Float) | (Tag::Float, Tag::Int) => numbers == Numbers::ByValue && whole(a) == whole(b),
        (left, right) => left == right && a.len() == b.len() && a.as_i64() == b.as_i64() && a.as_bool() == b.as_bool(),
    }
}

fn whole(node: Node<'_>) -> Option<i64> {
    let exact = |float: &f64| float.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(float);
    node.as_i64().or_else(|| node.as_f64().filter(exact).map(|float| float as i64))
}

/// The items of a list, by their map keys or, without keys, by their whole value.
pub(crate) struct Index<'a> {
    list: Node<'a>,
    keys: &'a [&'a str],
    /// By fingerprint, then position; empty for a short list.
    sorted: &'a [(u64, Node<'a>)],
}

impl<'a> Index<'a> {
    #[inline]
    pub fn new(list: Node<'a>, keys: &'a [&'a str]) -> Self {
        let mut index = Self { list, keys, sorted: &[] };
        if list.len() > NARROW {
            let entries = list.children().map(|item| (index.fingerprint(item), item));
            let sorted = list.scratch().alloc_slice_fill_iter(entries);
            sorted.sort_unstable_by_key(|&(fingerprint, item)| (fingerprint, item.index()));
            index.sorted = sorted;
        }
        index
    }

    fn fingerprint(&self, item: Node<'a>) -> u64 {
        if self.keys.is_empty() {
            return item.fingerprint();
        }
        let part = |key: &&str| item.get(key).map_or(0, Node::fingerprint);
        self.keys.iter().map(part).fold(0, |sum, part| sum.rotate_left(7) ^ part)
    }

    /// The first item that `same` accepts, among those that can equal `probe`.
    #[inline]
    pub fn find_by(&self, probe: Node<'a>, mut same: impl FnMut(Node<'a>) -> bool) -> Option<Node<'a>> {
        if self.sorted.is_empty() {
            return self.list.children().find(|&item| same(item));
        }
        let fingerprint = self.fingerprint(probe);
        let start = self.sorted.partition_point(|entry| entry.0 < fingerprint);
        let alike = self.sorted[start..].iter().take_while(|entry| entry.0 == fingerprint);
        alike.map(|entry| entry.1).find(|&item| same(item))
    }

    /// The first item with the keys, or the value, of `probe`. A missing key matches a missing key.
    pub fn find(&self, probe: Node<'a>, numbers: Numbers) -> Option<Node<'a>> {
        self.find_by(probe, |item| {
            if self.keys.is_empty() {
                return item.equals(probe, numbers);
            }
            self.keys.iter().all(|key| match (item.get(key), probe.get(key)) {
                (Some(a), Some(b)) => a.equals(b, numbers),
                (a, b) => a.is_none() && b.is_none(),
            })
        })
    }
}
