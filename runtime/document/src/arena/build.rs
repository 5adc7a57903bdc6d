//! Filling a document from a format other than JSON.
//!
//! A reader [stores](Document::store) its input, [adds](Document::add) a node for each value, and
//! [appends](Document::append) it to its parent. A finished object [drops its duplicates](Document::drop_duplicates).

use super::{Document, Id, NONE, Node, Span, Tag};

/// What a new node holds.
#[derive(Clone, Copy)]
pub enum Content {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number that the server reads as an integer.
    Int(i64),
    /// Any other finite number.
    Float(f64),
    /// Text that is stored already.
    String(Span),
    /// A list, empty so far.
    List,
    /// An object, empty so far.
    Object,
}

impl Content {
    #[inline(always)]
    pub(super) fn packed(self) -> (Tag, u64) {
        match self {
            Self::Null => (Tag::Null, 0),
            Self::Bool(truth) => (Tag::Bool, u64::from(truth)),
            Self::Int(int) => (Tag::Int, int as u64),
            Self::Float(float) => (Tag::Float, float.to_bits()),
            Self::String(text) => (Tag::String, text.pack()),
            Self::List => (Tag::List, u64::from(NONE)),
            Self::Object => (Tag::Object, u64::from(NONE)),
        }
    }
}

/// How much a tree holds.
#[derive(Default)]
pub struct Extent {
    /// With the root.
    pub nodes: usize,
    /// Of strings and member names.
    pub bytes: usize,
    /// Levels below the root.
    pub depth: usize,
}

impl Document {
    /// Adds a node that has no parent yet, and that was written at the offset `at`.
    #[inline(always)]
    pub fn add(&mut self, content: Content, at: usize) -> Id {
        let (tag, data) = content.packed();
        self.push(tag, data, at as u32)
    }

    /// Stored text.
    #[inline]
    pub fn text_of(&self, span: Span) -> &str {
        &self.text[span.start as usize..][..span.len as usize]
    }

    /// Where the next stored text will start.
    #[inline]
    pub fn text_end(&self) -> u32 {
        self.text.len() as u32
    }

    /// All text that was stored after [`Document::text_end`] returned `start`.
    #[inline]
    pub fn text_since(&self, start: u32) -> Span {
        Span { start, len: self.text_end() - start }
    }

    /// Copies a tree, as if its root had been written at the offset `at`.
    pub fn copy_at(&mut self, source: Id, at: usize) -> Id {
        let copy = self.copy(source);
        self.slots[copy as usize].at = at as u32;
        copy
    }

    /// Copies the members of `source` to the end of `object`, whose last member so far is `last`. Returns the copies.
    pub fn copy_members(&mut self, source: Id, object: Id, mut last: Option<Id>) -> Vec<Id> {
        let mut copies = Vec::new();
        let mut next = self.first_child(source);
        while let Some(member) = next {
            let copy = self.copy(member);
            self.append(object, last.replace(copy), self.slots[member as usize].key, copy);
            copies.push(copy);
            next = self.next_sibling(member);
        }
        copies
    }

    /// Adds `value`, which has no parent yet, to an object that has no member called `key`.
    pub fn push_member(&mut self, object: Id, key: &str, value: Id) {
        let last = self.node(object).children().last().map(Node::id);
        let key = self.store(key);
        self.append(object, last, key, value);
    }

    /// Copies into `object` those members of another, from `first` on, that are `wanted` and that it lacks.
    pub fn copy_missing(&mut self, first: Option<Id>, object: Id, wanted: impl Fn(Node<'_>) -> bool) {
        let had = self.node(object).len();
        let mut last = self.node(object).children().last().map(Node::id);
        let mut next = first;
        while let Some(member) = next {
            let node = self.node(member);
            if wanted(node) && !self.node(object).children().take(had).any(|own| own.is_named(node.key())) {
                let copy = self.copy(member);
                self.append(object, last.replace(copy), self.slots[member as usize].key, copy);
            }
            next = self.next_sibling(member);
        }
    }

    /// What a copy of the tree at `root` would add.
    pub fn extent(&self, root: Id) -> Extent {
        let mut extent = Extent::default();
        let mut id = root;
        let mut depth = 0;
        loop {
            let slot = &self.slots[id as usize];
            extent.nodes += 1;
            extent.bytes += if slot.tag == Tag::String { slot.len() as usize } else { 0 };
            extent.bytes += if id == root { 0 } else { slot.key.len as usize };
            extent.depth = extent.depth.max(depth);
            if let Some(child) = self.first_child(id) {
                id = child;
                depth += 1;
                continue;
            }
            while id != root && self.next_sibling(id).is_none() {
                id = self.slots[id as usize].parent;
                depth -= 1;
            }
            if id == root {
                return extent;
            }
            id = self.slots[id as usize].next;
        }
    }

    /// Like [`Document::drop_duplicates`], but the members in `merged`, which is sorted, win and lose unnoted.
    pub fn drop_overridden(&mut self, object: Id, merged: &[Id]) {
        let mut members: Vec<_> = self.node(object).children().map(|m| (m.key_bytes(), m.id())).collect();
        members.sort_unstable();
        let mut losers = Vec::new();
        let mut duplicates = Vec::new();
        for namesakes in members.chunk_by(|a, b| a.0 == b.0).filter(|namesakes| namesakes.len() > 1) {
            let latest_first = namesakes.iter().rev().map(|member| member.1);
            losers.extend(latest_first.clone().skip(1));
            duplicates.extend(latest_first.filter(|id| merged.binary_search(id).is_err()).skip(1));
        }
        losers.sort_unstable();
        duplicates.sort_unstable();
        self.retain(object, |member| losers.binary_search(&member.id()).is_err());
        self.duplicates.append(&mut duplicates);
    }

    /// Turns every float for which `to_int` has an answer into that integer.
    pub fn convert_floats(&mut self, to_int: impl Fn(f64) -> Option<i64>) {
        for slot in self.slots.iter_mut().filter(|slot| slot.tag == Tag::Float) {
            if let Some(int) = to_int(f64::from_bits(slot.data)) {
                slot.tag = Tag::Int;
                slot.data = int as u64;
            }
        }
    }
}
