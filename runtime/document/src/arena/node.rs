//! Reading one value of a document.

use std::hash::BuildHasher;

use bumpalo::Bump;

use super::{Document, Id, NONE, Slot, Span, key_hash, same_bytes};

/// Up to this many children, scanning them beats building an index.
pub(super) const NARROW: usize = 16;

/// A JSON type. Integers and floats stay apart, as they do in kube-apiserver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool,
    /// A number without a fraction or an exponent, which fits an `i64`.
    Int,
    /// Any other number.
    Float,
    /// Text.
    String,
    /// An array.
    List,
    /// Members with distinct names.
    Object,
}

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) doc: &'a Document,
    pub(super) slot: &'a Slot,
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(doc: &'a Document, slot: &'a Slot) -> Self {
        Self { doc, slot }
    }

    /// Its place in its document, which outlasts the borrow.
    #[inline]
    pub fn id(self) -> Id {
        ((std::ptr::from_ref(self.slot).addr() - self.doc.slots.as_ptr().addr()) / size_of::<Slot>()) as Id
    }

    /// Its type.
    #[inline]
    pub fn tag(self) -> Tag {
        self.slot.tag
    }

    /// Whether it is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.slot.tag == Tag::Null
    }

    /// `None` for any other type.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        if self.slot.tag == Tag::Bool { Some(self.slot.data != 0) } else { None }
    }

    /// `None` for any other type, even a whole float.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        if self.slot.tag == Tag::Int { Some(self.slot.data as i64) } else { None }
    }

    /// Any number, as a float.
    #[inline]
    pub fn as_f64(self) -> Option<f64> {
        match self.slot.tag {
            Tag::Int => Some(self.slot.data as i64 as f64),
            Tag::Float => Some(f64::from_bits(self.slot.data)),
            _ => None,
        }
    }

    /// `None` for any other type.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        if self.slot.tag != Tag::String {
            return None;
        }
        Some(&self.doc.text[Span { start: self.slot.first(), len: self.slot.len() }.range()])
    }

    /// The number of items or members; zero for a scalar.
    #[inline]
    pub fn len(self) -> usize {
        if self.slot.tag as u8 >= Tag::List as u8 { self.slot.len() as usize } else { 0 }
    }

    /// Whether it has no children.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// A list's items or an object's members, in order.
    #[inline]
    pub fn children(self) -> Children<'a> {
        Children { doc: self.doc, next: self.slot.first(), left: self.len() }
    }

    /// A member's name.
    #[inline]
    pub fn key(self) -> &'a str {
        self.doc.text.get(self.slot.key.range()).unwrap_or_default()
    }

    #[inline]
    pub fn key_bytes(self) -> &'a [u8] {
        self.doc.text.as_bytes().get(self.slot.key.range()).unwrap_or_default()
    }

    #[inline]
    pub fn key_hash(self) -> u8 {
        self.slot.key_hash
    }

    #[inline(always)]
    pub fn is_named(self, key: &str) -> bool {
        self.slot.key_hash == key_hash(key.as_bytes()) && same_bytes(key.as_bytes(), self.key_bytes())
    }

    pub fn is_item(self) -> bool {
        self.parent().is_some_and(|parent| parent.tag() == Tag::List)
    }

    /// A list item's position.
    pub fn index(self) -> usize {
        self.slot.key.start as usize
    }

    /// An object's member, by scanning: for names that the program knows.
    #[inline(always)]
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.member(key, true)
    }

    /// Without `verify` it goes by the hash alone, which is enough if no other member can share it.
    #[inline(always)]
    pub fn member(self, key: &str, verify: bool) -> Option<Node<'a>> {
        let hash = key_hash(key.as_bytes());
        if self.slot.key_bits & 1 << (hash % 16) == 0 || self.slot.tag != Tag::Object {
            return None;
        }
        let mut next = self.slot.first();
        loop {
            let member = Node::new(self.doc, self.doc.slots.get(next as usize)?);
            if member.slot.key_hash == hash && (!verify || same_bytes(key.as_bytes(), member.key_bytes())) {
                return Some(member);
            }
            next = member.slot.next;
        }
    }

    /// An object's member, if that is a string.
    #[inline(always)]
    pub fn get_str(self, key: &str) -> Option<&'a str> {
        self.get(key)?.as_str()
    }

    /// An object's member, in constant time: for names that come from data.
    /// The object must not gain or lose members afterwards.
    pub fn find(self, key: &str) -> Option<Node<'a>> {
        if self.len() <= NARROW || self.tag() != Tag::Object {
            return self.get(key);
        }
        let id = self.id();
        let hash = |key: &str| self.doc.hasher.hash_one(key) | 1;
        let mut wide = self.doc.wide.borrow_mut();
        if wide.insert((id, 0), NONE).is_none() {
            wide.extend(self.children().map(|member| ((id, hash(member.key())), member.id())));
        }
        let member = self.doc.node(*wide.get(&(id, hash(key)))?);
        if member.is_named(key) { Some(member) } else { self.get(key) }
    }

    /// A list's item, in constant time.
    pub fn item(self, index: usize) -> Option<Node<'a>> {
        if index <= NARROW {
            return self.children().nth(index);
        }
        let mut wide = self.doc.wide.borrow_mut();
        if !wide.contains_key(&(self.id(), 0)) {
            wide.extend(self.children().map(|item| ((self.id(), item.index() as u64), item.id())));
        }
        wide.get(&(self.id(), index as u64)).map(|&id| self.doc.node(id))
    }

    /// `None` for a root.
    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        self.doc.slots.get(self.slot.parent as usize).map(|slot| Node::new(self.doc, slot))
    }

    /// This node, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// This node and all below it, parents first.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), move |&node| {
            node.children().next().or_else(|| {
                let mut open = node.ancestors().take_while(|ancestor| ancestor.id() != self.id());
                open.find_map(|ancestor| self.doc.next_sibling(ancestor.id())).map(|id| self.doc.node(id))
            })
        })
    }

    /// Where the value starts, in bytes from the start of the document's first input.
    /// A value that was added later, such as a default, lies past that input's end.
    #[inline]
    pub fn offset(self) -> usize {
        self.slot.at as usize
    }

    /// Where a member's name starts; like [`Node::offset`] if the name had to be rewritten.
    pub fn key_offset(self) -> usize {
        let is_member = self.parent().is_some_and(|parent| parent.tag() == Tag::Object);
        if is_member { self.slot.key.start.min(self.slot.at) as usize } else { self.offset() }
    }

    #[inline]
    pub fn scratch(self) -> &'a Bump {
        &self.doc.scratch
    }

    pub fn document(self) -> &'a Document {
        self.doc
    }
}

/// See [`Node::children`].
#[derive(Clone)]
pub struct Children<'a> {
    doc: &'a Document,
    next: Id,
    left: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        self.left = self.left.checked_sub(1)?;
        let slot = self.doc.slots.get(self.next as usize)?;
        self.next = slot.next;
        Some(Node::new(self.doc, slot))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Children<'_> {}
