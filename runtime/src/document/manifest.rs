//! The access to the arena that only the manifest reader needs.

use super::{Document, Id, Span, Tag};

/// How much a tree holds.
#[derive(Default)]
pub(crate) struct Extent {
    pub nodes: usize,
    /// Of strings and member names.
    pub bytes: usize,
    /// Levels below the root.
    pub depth: usize,
}

impl Document {
    #[inline]
    pub(crate) fn text_of(&self, span: Span) -> &str {
        &self.text[span.start as usize..][..span.len as usize]
    }

    /// Where the next stored text will start.
    pub(crate) fn text_end(&self) -> u32 {
        self.text.len() as u32
    }

    /// All text that was stored after [`Document::text_end`] returned `start`.
    pub(crate) fn text_since(&self, start: u32) -> Span {
        Span { start, len: self.text_end() - start }
    }

    pub(crate) fn key_span(&self, member: Id) -> Span {
        self.slots[member as usize].key
    }

    pub(crate) fn set_offset(&mut self, id: Id, at: u32) {
        self.slots[id as usize].at = at;
    }

    pub(crate) fn extent(&self, root: Id) -> Extent {
        let (mut extent, mut id, mut depth) = (Extent::default(), root, 0);
        loop {
            let slot = &self.slots[id as usize];
            extent.nodes += 1;
            extent.bytes += if slot.tag == Tag::String { slot.len() as usize } else { 0 };
            extent.bytes += if id == root { 0 } else { slot.key.len as usize };
            extent.depth = extent.depth.max(depth);
            if let Some(child) = self.first_child(id) {
                (id, depth) = (child, depth + 1);
                continue;
            }
            while id != root && self.next_sibling(id).is_none() {
                (id, depth) = (self.slots[id as usize].parent, depth - 1);
            }
            if id == root {
                return extent;
            }
            id = self.slots[id as usize].next;
        }
    }

    /// Like [`Document::drop_duplicates`], but the members in `merged`, which is sorted, win and lose unnoted.
    pub(crate) fn drop_overridden(&mut self, object: Id, merged: &[Id]) {
        let mut members: Vec<_> = self.node(object).children().map(|m| (m.key_bytes(), m.id())).collect();
        members.sort_unstable();
        let (mut losers, mut duplicates) = (Vec::new(), Vec::new());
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
    pub(crate) fn convert_floats(&mut self, to_int: impl Fn(f64) -> Option<i64>) {
        for slot in self.slots.iter_mut().filter(|slot| slot.tag == Tag::Float) {
            if let Some(int) = to_int(f64::from_bits(slot.data)) {
                (slot.tag, slot.data) = (Tag::Int, int as u64);
            }
        }
    }
}
