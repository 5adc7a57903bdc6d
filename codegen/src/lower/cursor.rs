//! Editing a tree by key in constant time, however wide its maps are.

use std::collections::HashMap;

use crate::tree::{Entry, Tree, Value};

/// Where the keys of a map are, and the same for the maps below it. It is filled as they are visited, and holds for as
/// long as the tree is edited only through a [`Cursor`].
#[derive(Default)]
pub(super) struct KeyIndex {
    positions: HashMap<String, usize>,
    below: HashMap<usize, KeyIndex>,
}

impl KeyIndex {
    fn of(tree: &Tree) -> Self {
        let positions = tree.entries().iter().map(|entry| entry.key.clone()).zip(0..).collect();
        Self { positions, below: HashMap::new() }
    }
}

pub(super) struct Cursor<'a> {
    pub tree: &'a mut Tree,
    index: &'a mut KeyIndex,
}

impl<'a> Cursor<'a> {
    pub fn new(tree: &'a mut Tree, index: &'a mut KeyIndex) -> Self {
        if index.positions.is_empty() {
            *index = KeyIndex::of(tree);
        }
        Self { tree, index }
    }

    pub fn reborrow(&mut self) -> Cursor<'_> {
        Cursor { tree: self.tree, index: self.index }
    }

    /// The value under `key`, unless it is absent or null.
    pub fn child(self, key: &str) -> Option<Self> {
        let position = *self.index.positions.get(key)?;
        let value = &mut self.tree.entries_mut().get_mut(position)?.value;
        if value.is_null() {
            return None;
        }
        Some(Self::new(value, self.index.below.entry(position).or_default()))
    }

    /// The same, but `make` supplies a value if there is none. `None` unless this is a map.
    pub fn child_or_insert(mut self, key: &str, make: impl FnOnce() -> Tree) -> Option<Self> {
        if self.reborrow().child(key).is_none() {
            let value = make();
            self.set(Entry { key: key.to_owned(), at: value.at, value });
        }
        self.child(key)
    }

    /// Puts `entry` in place of the one with its key, or else last.
    pub fn set(&mut self, entry: Entry) {
        let Value::Map(entries) = &mut self.tree.value else { return };
        match self.index.positions.get(&entry.key) {
            Some(&position) => {
                entries[position] = entry;
                self.index.below.remove(&position);
            }
            None => {
                self.index.positions.insert(entry.key.clone(), entries.len());
                entries.push(entry);
            }
        }
    }

    pub fn remove(&mut self, key: &str) {
        if self.index.positions.contains_key(key) {
            self.tree.remove(key);
            *self.index = KeyIndex::of(self.tree);
        }
    }
}
