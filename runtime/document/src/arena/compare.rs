//! Equality of values, and fingerprints that agree with it.

use std::hash::{BuildHasher, Hash};

use super::{Node, Tag};

/// What lies deeper is put aside for later, so that the stack stays small.
const RECURSION: u32 = 32;

/// Whether `1` equals `1.0`.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    ByType,
    ByValue,
}

impl<'a> Node<'a> {
    /// Deep equality, with lists in order.
    #[inline]
    pub fn equals(self, other: Node<'a>, numbers: Numbers) -> bool {
        if self.is_empty() {
            return shallow_equal(self, other, numbers);
        }
        let mut deferred = Vec::new();
        let mut equal = equal_to_depth(self, other, numbers, RECURSION, &mut deferred);
        while equal && let Some((a, b)) = deferred.pop() {
            equal = equal_to_depth(a, b, numbers, RECURSION, &mut deferred);
        }
        equal
    }

    /// The same for values of which [`Node::equals`] holds, and only by chance for any others.
    pub fn fingerprint(self, numbers: Numbers) -> u64 {
        let mut deferred = Vec::new();
        let mut sum = fingerprint_to_depth(self, 0, numbers, RECURSION, &mut deferred);
        while let Some((node, place)) = deferred.pop() {
            sum = sum.wrapping_add(fingerprint_to_depth(node, place, numbers, RECURSION, &mut deferred));
        }
        sum
    }

    /// With the document's random key, so that no input can be made to collide.
    pub fn hash(self, value: impl Hash) -> u64 {
        self.doc.hasher.hash_one(value)
    }
}

/// A sum, so that the order of members does not count. `place` stands for the path to `node`.
fn fingerprint_to_depth<'a>(
    node: Node<'a>,
    place: u64,
    numbers: Numbers,
    depth: u32,
    deferred: &mut Vec<(Node<'a>, u64)>,
) -> u64 {
    if depth == 0 {
        deferred.push((node, place));
        return 0;
    }
    if let Some(text) = node.as_str() {
        return node.hash((place, text));
    }
    let (tag, bits) = match (whole(node), node.as_f64()) {
        (Some(int), _) if numbers == Numbers::ByValue => (Tag::Int, int as u64),
        (Some(int), _) => (node.tag(), int as u64),
        (None, Some(float)) => (Tag::Float, float.to_bits()),
        (None, None) => (node.tag(), node.as_bool().map_or(node.len() as u64, u64::from)),
    };
    let mut sum = node.hash([place, tag as u64, bits]);
    for child in node.children() {
        let place = if tag == Tag::List { node.hash((place, child.index())) } else { node.hash((place, child.key())) };
        sum = sum.wrapping_add(fingerprint_to_depth(child, place, numbers, depth - 1, deferred));
    }
    sum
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
