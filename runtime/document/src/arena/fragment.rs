//! A member of an object, kept apart so that it can be copied into any document.

use super::{Document, Id, NONE, Slot, Span, Tag, key_hash};

pub struct Fragment {
    /// The member itself is the first.
    slots: Box<[Slot]>,
    text: Box<str>,
}

impl Fragment {
    /// The bytes of its names and its JSON.
    #[inline]
    pub fn text_len(&self) -> usize {
        self.text.len()
    }
}

impl Document {
    /// The document's first tree, as a member called `name`.
    pub fn into_fragment(mut self, name: &str) -> Fragment {
        self.slots[0].key = self.store(name);
        self.slots[0].key_hash = key_hash(name.as_bytes());
        Fragment { slots: self.slots.into(), text: self.text.into() }
    }

    /// Adds a copy to `object`, whose last member so far is `last`, and returns it.
    #[inline]
    pub fn append_fragment(&mut self, object: Id, last: Option<Id>, fragment: &Fragment) -> Id {
        let member = self.slots.len() as Id;
        let text = self.store(&fragment.text).start;
        let moved = |id: Id| if id == NONE { NONE } else { id + member };
        self.slots.extend(fragment.slots.iter().map(|&slot| {
            let is_item = fragment.slots.get(slot.parent as usize).is_some_and(|parent| parent.tag == Tag::List);
            let start = match slot.tag {
                Tag::String => slot.first() + text,
                Tag::List | Tag::Object => moved(slot.first()),
                _ => slot.first(),
            };
            Slot {
                data: Span { start, len: slot.len() }.pack(),
                key: Span { start: slot.key.start + if is_item { 0 } else { text }, ..slot.key },
                next: moved(slot.next),
                parent: if slot.parent == NONE { object } else { slot.parent + member },
                at: slot.at + text,
                ..slot
            }
        }));
        let owner = &mut self.slots[object as usize];
        owner.set_children(if last.is_some() { owner.first() } else { member }, owner.len() + 1);
        owner.key_bits |= 1 << (fragment.slots[0].key_hash % 16);
        if let Some(last) = last {
            self.slots[last as usize].next = member;
        }
        member
    }
}
