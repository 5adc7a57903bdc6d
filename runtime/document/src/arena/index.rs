//! Finding equal items in a long list without comparing all pairs.

use super::node::NARROW;
use super::{Id, Node, Numbers};
use crate::allowance;

/// A sense in which two items can be the same.
pub trait Likeness {
    /// Equal for items that are the same, and only by chance for any others.
    fn fingerprint(&self, item: Node<'_>) -> u64;

    fn same<'a>(&self, a: Node<'a>, b: Node<'a>) -> bool;
}

/// Items with equal map keys. A missing key matches a missing key.
pub struct ByKeys(pub &'static [&'static str], pub Numbers);

impl Likeness for ByKeys {
    fn fingerprint(&self, item: Node<'_>) -> u64 {
        let mut fingerprint = 0u64;
        for key in self.0 {
            fingerprint = fingerprint.rotate_left(7) ^ item.get(key).map_or(0, |value| value.fingerprint(self.1));
        }
        fingerprint
    }

    fn same<'a>(&self, a: Node<'a>, b: Node<'a>) -> bool {
        self.0.iter().all(|key| match (a.get(key), b.get(key)) {
            (Some(a), Some(b)) => a.equals(b, self.1),
            (a, b) => a.is_none() && b.is_none(),
        })
    }
}

#[derive(Clone, Copy)]
struct Entry {
    fingerprint: u64,
    position: u32,
    item: Id,
}

pub struct Index<'a, L> {
    list: Node<'a>,
    likeness: L,
    /// By fingerprint, then position; empty for a short list.
    sorted: &'a [Entry],
}

impl<'a, L: Likeness> Index<'a, L> {
    #[inline]
    pub fn new(list: Node<'a>, likeness: L) -> Self {
        if list.len() <= NARROW {
            return Self { list, likeness, sorted: &[] };
        }
        let entry =
            |item| Entry { fingerprint: likeness.fingerprint(item), position: item.index() as u32, item: item.id() };
        // Without room, any answer will do.
        let indexed = if allowance::admits_in(list.scratch(), 0) { list.len() } else { 1 };
        let sorted = list.scratch().alloc_slice_fill_iter(list.children().take(indexed).map(entry));
        sorted.sort_unstable_by_key(|entry| (entry.fingerprint, entry.position));
        Self { list, likeness, sorted }
    }

    /// The first item that is the same as `probe`.
    #[inline]
    pub fn find(&self, probe: Node<'a>) -> Option<Node<'a>> {
        if self.sorted.is_empty() {
            return self.list.children().find(|&item| self.likeness.same(item, probe));
        }
        let fingerprint = self.likeness.fingerprint(probe);
        let start = self.sorted.partition_point(|entry| entry.fingerprint < fingerprint);
        let alike = self.sorted[start..].iter().take_while(|entry| entry.fingerprint == fingerprint);
        alike.map(|entry| self.item(entry)).find(|&item| self.likeness.same(item, probe))
    }

    /// The second occurrence of each item that has one, in the list's order.
    pub fn second_occurrences(&self) -> Vec<Node<'a>> {
        let mut found = Vec::new();
        if self.sorted.is_empty() {
            self.add_second_occurrences(self.list.children(), &mut found);
        }
        // Neighbours in the sorted entries are read in order, where a search for each item would miss the cache.
        for alike in self.sorted.chunk_by(|a, b| a.fingerprint == b.fingerprint) {
            if alike.len() > 1 {
                self.add_second_occurrences(alike.iter().map(|entry| self.item(entry)), &mut found);
            }
        }
        found.sort_unstable_by_key(|item| item.index());
        found
    }

    #[inline]
    fn add_second_occurrences(&self, items: impl Iterator<Item = Node<'a>> + Clone, found: &mut Vec<Node<'a>>) {
        for (position, item) in items.clone().enumerate().skip(1) {
            let mut earlier = items.clone().take(position).filter(|&other| self.likeness.same(other, item));
            if earlier.next().is_some() && earlier.next().is_none() {
                found.push(item);
            }
        }
    }

    fn item(&self, entry: &Entry) -> Node<'a> {
        self.list.document().node(entry.item)
    }
}
