//! The document that validators read: JSON values as index-linked nodes in one reusable arena.

mod build;
mod compact;
mod compare;
mod edit;
mod filling;
mod fragment;
mod index;
mod json;
mod node;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod write;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::hash::RandomState;

pub use build::{Content, Extent};
use bumpalo::Bump;
pub use compare::Numbers;
pub use filling::Filling;
pub use fragment::Fragment;
pub use index::{ByKeys, Index, Likeness};
pub use node::{Children, Node, Tag};
pub use text::{character_count, is_ascii, key_hash, same_bytes};
pub use write::write_string;

use crate::allowance;

/// The most bytes that one document is read from; kube-apiserver takes 3 MiB.
pub const MAX_BYTES: usize = 256 << 20;
/// The deepest nesting of lists and objects; kube-apiserver's own limit is 10,000.
pub const MAX_DEPTH: usize = 10_240;

/// What judging may take for each node: the node, its pairing with an old one, its place in lists and indexes.
const WEIGHT_OF_NODE: usize = 128;
/// And for each byte of text, which a message may quote with escapes.
const WEIGHT_OF_BYTE: usize = 16;

/// A node's place in its [`Document`].
pub type Id = u32;
const NONE: Id = Id::MAX;

/// Text that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// Bytes from the start of the text.
    pub offset: usize,
    /// What is wrong there.
    pub message: String,
    /// Set if the text is not malformed, but only too much.
    pub limit: Option<Limit>,
}

/// What well-formed JSON can exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// [`MAX_BYTES`].
    Size,
    /// [`MAX_DEPTH`].
    Depth,
    /// The range of a float.
    Number,
}

impl SyntaxError {
    /// For malformed text.
    #[cold]
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into(), limit: None }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}", self.message, self.offset)
    }
}

impl std::error::Error for SyntaxError {}

/// A range of a document's text.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// In bytes.
    pub start: u32,
    /// In bytes.
    pub len: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline]
    pub fn pack(self) -> u64 {
        u64::from(self.start) | u64::from(self.len) << 32
    }
}

#[derive(Clone, Copy)]
struct Slot {
    /// A number's bits, a string's packed span, or a container's first child and length.
    data: u64,
    /// A member's name. For a list item, `start` is its index.
    key: Span,
    next: Id,
    parent: Id,
    /// Where in `text` the value was written.
    at: u32,
    tag: Tag,
    key_hash: u8,
    /// For an object, a bit for each member's `key_hash` modulo 16: most absent keys need no search.
    key_bits: u16,
}

impl Slot {
    #[inline]
    fn first(&self) -> Id {
        self.data as u32
    }

    #[inline]
    fn len(&self) -> u32 {
        (self.data >> 32) as u32
    }

    #[inline]
    fn set_children(&mut self, first: Id, len: u32) {
        self.data = Span { start: first, len }.pack();
    }
}

/// Any number of JSON trees. Clearing keeps the memory, so a warm document allocates nothing.
///
/// Nesting can be deep, so nothing here recurses on the data without a bound.
#[derive(Default)]
pub struct Document {
    slots: Vec<Slot>,
    /// The inputs, verbatim, and after them the strings that had to be rewritten.
    text: String,
    /// Members that lost to a later one of the same name.
    duplicates: Vec<Id>,
    /// For the temporary values of CEL rules and comparisons.
    scratch: Bump,
    /// Members of wide objects by (object, hash of name), filled on first use.
    wide: RefCell<HashMap<(Id, u64), Id>>,
    hasher: RandomState,
}

impl Document {
    /// An empty document.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes all trees.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.text.clear();
        self.duplicates.clear();
        self.scratch.reset();
        self.wide.get_mut().clear();
    }

    /// The node that has this `id`.
    #[inline]
    pub fn node(&self, id: Id) -> Node<'_> {
        Node::new(self, &self.slots[id as usize])
    }

    /// Members that were dropped because a later one has the same name.
    pub fn duplicates(&self) -> impl Iterator<Item = Node<'_>> {
        self.duplicates.iter().map(|&id| self.node(id))
    }

    pub fn node_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn held_bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot>() + self.text.capacity() + self.scratch.allocated_bytes()
    }

    /// Whether the review's allowance covers this document, with `json_bytes` more of any JSON.
    #[inline]
    pub fn fits_allowance(&self, json_bytes: usize) -> bool {
        let nodes = self.slots.len() + json_bytes / 2;
        let bytes = self.text.len() + json_bytes;
        allowance::admits_document(
            nodes.saturating_mul(WEIGHT_OF_NODE).saturating_add(bytes.saturating_mul(WEIGHT_OF_BYTE)),
        )
    }

    #[inline]
    pub fn scratch(&self) -> &Bump {
        &self.scratch
    }

    pub fn reset_scratch(&mut self) {
        self.scratch.reset();
    }

    /// Copies text into the arena.
    #[inline]
    pub fn store(&mut self, text: &str) -> Span {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Span { start, len: text.len() as u32 }
    }

    /// Adds a node that has no parent yet. A container starts empty, whatever `data` is.
    #[inline]
    pub fn push(&mut self, tag: Tag, data: u64, at: u32) -> Id {
        let data = if matches!(tag, Tag::List | Tag::Object) { u64::from(NONE) } else { data };
        self.slots.push(Slot {
            data,
            key: Span::default(),
            next: NONE,
            parent: NONE,
            at,
            tag,
            key_hash: 0,
            key_bits: 0,
        });
        self.slots.len() as Id - 1
    }

    /// Makes `child` the last of `parent`, whose last child so far is `last`. Lists ignore `key`.
    #[inline]
    pub fn append(&mut self, parent: Id, last: Option<Id>, key: Span, child: Id) {
        let owner = &mut self.slots[parent as usize];
        let len = owner.len();
        let key = if owner.tag == Tag::List { Span { start: len, len: 0 } } else { key };
        owner.set_children(if last.is_some() { owner.first() } else { child }, len + 1);
        if let Some(last) = last {
            self.slots[last as usize].next = child;
        }
        let hash = key_hash(self.text.as_bytes().get(key.range()).unwrap_or_default());
        self.slots[parent as usize].key_bits |= 1 << (hash % 16);
        let slot = &mut self.slots[child as usize];
        slot.key_hash = hash;
        slot.key = key;
        slot.parent = parent;
        slot.next = NONE;
    }

    /// Takes out `member`, which follows `previous`. It keeps its path, for messages.
    pub fn unlink(&mut self, previous: Option<Id>, member: Id) {
        let Slot { parent, next, .. } = self.slots[member as usize];
        let owner = &mut self.slots[parent as usize];
        owner.set_children(if previous.is_some() { owner.first() } else { next }, owner.len() - 1);
        if let Some(previous) = previous {
            self.slots[previous as usize].next = next;
        }
    }

    /// Keeps the members of `object` for which `keep` holds.
    pub fn retain(&mut self, object: Id, mut keep: impl FnMut(Node<'_>) -> bool) {
        let mut previous = None;
        let mut cursor = self.first_child(object);
        while let Some(member) = cursor {
            cursor = self.next_sibling(member);
            if keep(self.node(member)) {
                previous = Some(member);
            } else {
                self.unlink(previous, member);
            }
        }
    }

    pub fn remove(&mut self, object: Id, key: &str) {
        self.retain(object, |member| !member.is_named(key));
    }

    /// Sets a member of `object` to `value`, which has no parent yet.
    pub fn set(&mut self, object: Id, key: &str, value: Id) {
        self.remove(object, key);
        self.push_member(object, key, value);
    }

    /// Gives a list or an object exactly these children. Each keeps its name, and leaves no other parent in use.
    pub fn set_children(&mut self, parent: Id, children: &[Id]) {
        self.slots[parent as usize].set_children(NONE, 0);
        let mut last = None;
        for &child in children {
            self.append(parent, last, self.slots[child as usize].key, child);
            last = Some(child);
        }
    }

    /// Copies a member with its name, for [`Document::set_children`].
    pub fn copy_member(&mut self, source: Id) -> Id {
        let copy = self.copy(source);
        self.slots[copy as usize].key = self.slots[source as usize].key;
        copy
    }

    /// The same, without its children.
    pub fn copy_member_alone(&mut self, source: Id) -> Id {
        let copy = self.copy_alone(source);
        self.slots[copy as usize].key = self.slots[source as usize].key;
        copy
    }

    pub fn push_string(&mut self, text: &str) -> Id {
        let span = self.store(text);
        self.push(Tag::String, span.pack(), span.start)
    }

    /// Sets a member of `object` to a string.
    pub fn set_string(&mut self, object: Id, key: &str, text: &str) {
        let value = self.push_string(text);
        self.set(object, key, value);
    }

    /// Gives `target` the value of `source`, which has no parent and is not used again.
    pub fn replace(&mut self, target: Id, source: Id) {
        let Slot { tag, data, key_bits, .. } = self.slots[source as usize];
        let slot = &mut self.slots[target as usize];
        slot.tag = tag;
        slot.data = data;
        slot.key_bits = key_bits;
        let mut cursor = self.first_child(target);
        while let Some(child) = cursor {
            self.slots[child as usize].parent = target;
            cursor = self.next_sibling(child);
        }
    }

    /// Gives a member of an object another name.
    pub fn rename(&mut self, member: Id, key: &str) {
        let hash = key_hash(key.as_bytes());
        let key = self.store(key);
        let slot = &mut self.slots[member as usize];
        slot.key = key;
        slot.key_hash = hash;
        let parent = slot.parent;
        self.slots[parent as usize].key_bits |= 1 << (hash % 16);
        self.wide.get_mut().clear();
    }

    /// Makes a node the root of its own tree, so that paths start at it.
    pub fn make_root(&mut self, id: Id) {
        self.slots[id as usize].parent = NONE;
    }

    /// Copies a tree. Strings are shared, and the copy has no parent.
    pub fn copy(&mut self, source: Id) -> Id {
        let root = self.copy_alone(source);
        let mut from = source;
        let mut to = root;
        loop {
            // Down to the first child, or else up to the nearest node that has a next sibling.
            let mut parent = to;
            let mut last = None;
            if let Some(child) = self.first_child(from) {
                from = child;
            } else {
                while from != source && self.next_sibling(from).is_none() {
                    from = self.slots[from as usize].parent;
                    to = self.slots[to as usize].parent;
                }
                if from == source {
                    return root;
                }
                from = self.slots[from as usize].next;
                parent = self.slots[to as usize].parent;
                last = Some(to);
            }
            to = self.copy_alone(from);
            self.append(parent, last, self.slots[from as usize].key, to);
        }
    }

    fn copy_alone(&mut self, id: Id) -> Id {
        let Slot { tag, data, at, .. } = self.slots[id as usize];
        self.push(tag, data, at)
    }

    /// Of members with one name keeps the last, as Go's decoders do, and notes the others.
    #[inline(never)]
    pub fn drop_duplicates(&mut self, object: Id) {
        let node = self.node(object);
        let mut losers = Vec::new();
        if node.len() <= node::NARROW {
            let mut rest = node.children();
            while let Some(member) = rest.next() {
                if rest
                    .clone()
                    .any(|later| later.key_hash() == member.key_hash() && later.key_bytes() == member.key_bytes())
                {
                    losers.push(member.id());
                }
            }
        } else {
            let members = self.scratch.alloc_slice_fill_iter(node.children().map(|m| (m.key_bytes(), m.id())));
            members.sort_unstable();
            losers.extend(members.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].1));
        }
        if !losers.is_empty() {
            losers.sort_unstable();
            self.retain(object, |member| losers.binary_search(&member.id()).is_err());
            self.duplicates.append(&mut losers);
        }
    }

    #[inline]
    pub fn first_child(&self, id: Id) -> Option<Id> {
        let slot = &self.slots[id as usize];
        if matches!(slot.tag, Tag::List | Tag::Object) && slot.first() != NONE { Some(slot.first()) } else { None }
    }

    #[inline]
    pub fn next_sibling(&self, id: Id) -> Option<Id> {
        Some(self.slots[id as usize].next).filter(|&next| next != NONE)
    }
}
