//! Adding a container's children one after another, with its own node written only once, at the end.

use super::{Content, Document, Id, NONE, Slot, Span, key_hash};

/// A list or an object whose children are being added.
#[derive(Clone, Copy)]
pub struct Filling {
    parent: Id,
    is_list: bool,
    first: Id,
    last: Id,
    count: u32,
    key_bits: u16,
}

impl Filling {
    /// For an object that has no members yet.
    #[inline]
    pub fn new(parent: Id) -> Self {
        Self { parent, is_list: false, first: NONE, last: NONE, count: 0, key_bits: 0 }
    }

    /// For a parent that is a list.
    #[inline]
    pub fn of_list(self) -> Self {
        Self { is_list: true, ..self }
    }

    /// What is being filled.
    pub fn parent(self) -> Id {
        self.parent
    }
}

impl Document {
    /// A list ignores `key`. An object's keys must be distinct.
    #[inline(always)]
    pub fn add_child(&mut self, filling: &mut Filling, key: &str, content: Content) -> Id {
        let id = self.slots.len() as Id;
        let hash = key_hash(key.as_bytes());
        let key = if filling.is_list { Span { start: filling.count, len: 0 } } else { self.store(key) };
        let (tag, data) = content.packed();
        self.slots.push(Slot {
            data,
            key,
            next: NONE,
            parent: filling.parent,
            at: 0,
            tag,
            key_hash: hash,
            key_bits: 0,
        });
        match self.slots.get_mut(filling.last as usize) {
            Some(last) => last.next = id,
            None => filling.first = id,
        }
        filling.last = id;
        filling.count += 1;
        filling.key_bits |= 1 << (hash % 16);
        id
    }

    /// Lets the container know of the children that have been added so far.
    #[inline]
    pub fn finish(&mut self, filling: Filling) {
        let parent = &mut self.slots[filling.parent as usize];
        parent.set_children(filling.first, filling.count);
        parent.key_bits = filling.key_bits;
    }
}
