//! JSON as servers and serializers write it: with no white space, and not deep. Knowing that saves work.
//!
//! It gives up at anything else, errors included, and the general reader starts again.

use super::tokens::{CLASH, folded, keyword, noting, number, plain_run};
use super::{Document, Id, NONE, Slot, Span, Tag, key_hash};

/// This reader recurses.
const DEEPEST: u32 = 48;

/// A text that is stored at `base` of its document.
struct Reader<'a> {
    doc: &'a mut Document,
    text: &'a str,
    base: u32,
}

impl Document {
    /// The list or the object at the start of `text`, which is stored at `base`, and its end. `None` leaves no trace.
    pub(super) fn compact_container(&mut self, text: &str, base: u32) -> Option<(Id, usize)> {
        if !text.starts_with(['{', '[']) {
            return None;
        }
        let before = (self.slots.len(), self.text.len(), self.duplicates.len());
        let root = self.slots.len() as Id;
        let start = Slot {
            data: 0,
            key: Span::default(),
            next: NONE,
            parent: NONE,
            at: base,
            tag: Tag::Null,
            key_hash: 0,
            key_bits: 0,
        };
        let end = Reader { doc: self, text, base }.value(text.as_bytes(), 0, start, 0);
        let Some(end) = end else {
            self.slots.truncate(before.0);
            self.text.truncate(before.1);
            self.duplicates.truncate(before.2);
            return None;
        };
        self.slots[root as usize].next = NONE;
        Some((root, end))
    }
}

/// Each method returns the offset after what it has read.
impl Reader<'_> {
    /// Adds `slot` with the value at `at`. Its `next` is the node that follows, which is wrong only for a last child.
    #[inline(always)]
    fn value(&mut self, bytes: &[u8], at: usize, mut slot: Slot, depth: u32) -> Option<usize> {
        let id = self.doc.slots.len() as Id;
        slot.next = id + 1;
        slot.at = self.base + at as u32;
        let byte = *bytes.get(at)?;
        let end;
        if byte == b'"' {
            let span;
            (span, end) = self.string(bytes, at + 1)?;
            slot.tag = Tag::String;
            slot.data = span.pack();
        } else if byte == b'{' {
            self.doc.slots.push(Slot { tag: Tag::Object, ..slot });
            return self.members(at + 1, id, depth + 1);
        } else if byte == b'[' {
            self.doc.slots.push(Slot { tag: Tag::List, ..slot });
            return self.items(at + 1, id, depth + 1);
        } else {
            (slot.tag, slot.data, end) = self.other_scalar(at)?;
        }
        self.doc.slots.push(slot);
        Some(end)
    }

    #[inline(never)]
    fn other_scalar(&self, at: usize) -> Option<(Tag, u64, usize)> {
        let bytes = self.text.as_bytes();
        if matches!(bytes.get(at)?, b'-' | b'0'..=b'9') { number(self.text, at).ok() } else { keyword(bytes, at).ok() }
    }

    /// From just after an opening quote.
    #[inline(always)]
    fn string(&mut self, bytes: &[u8], start: usize) -> Option<(Span, usize)> {
        let end = plain_run(bytes, start);
        if *bytes.get(end)? == b'"' {
            return Some((Span { start: self.base + start as u32, len: (end - start) as u32 }, end + 1));
        }
        self.escaped(start)
    }

    #[cold]
    fn escaped(&mut self, start: usize) -> Option<(Span, usize)> {
        self.doc.escaped_string(self.text, start).ok()
    }

    fn members(&mut self, mut at: usize, parent: Id, depth: u32) -> Option<usize> {
        let bytes = self.text.as_bytes();
        if bytes.get(at) == Some(&b'}') {
            return self.close(parent, None, at);
        }
        if depth > DEEPEST {
            return None;
        }
        let mut count = 0;
        let mut hashes = 0;
        loop {
            if *bytes.get(at)? != b'"' {
                return None;
            }
            let start = at + 1;
            let end = plain_run(bytes, start);
            let (key, hash, after) = if bytes.get(end..end + 2)? == b"\":" {
                let key = Span { start: self.base + start as u32, len: (end - start) as u32 };
                (key, key_hash(bytes.get(start..end)?), end + 2)
            } else {
                self.escaped_key(start)?
            };
            hashes = noting(hashes, hash);
            count += 1;
            let last = self.doc.slots.len();
            let slot = Slot { data: 0, key, next: NONE, parent, at: 0, tag: Tag::Null, key_hash: hash, key_bits: 0 };
            at = self.value(bytes, after, slot, depth)?;
            match bytes.get(at)? {
                b',' => at += 1,
                b'}' => {
                    self.doc.slots.get_mut(parent as usize)?.key_bits = folded(hashes);
                    let end = self.close(parent, Some((last, count)), at);
                    if hashes & CLASH != 0 {
                        self.doc.drop_duplicates(parent);
                    }
                    return end;
                }
                _ => return None,
            }
        }
    }

    #[cold]
    fn escaped_key(&mut self, start: usize) -> Option<(Span, u8, usize)> {
        let (key, end) = self.escaped(start)?;
        (self.text.as_bytes().get(end) == Some(&b':'))
            .then(|| (key, key_hash(self.doc.text_of(key).as_bytes()), end + 1))
    }

    fn items(&mut self, mut at: usize, parent: Id, depth: u32) -> Option<usize> {
        let bytes = self.text.as_bytes();
        if bytes.get(at) == Some(&b']') {
            return self.close(parent, None, at);
        }
        if depth > DEEPEST {
            return None;
        }
        let mut count = 0;
        loop {
            let last = self.doc.slots.len();
            let key = Span { start: count, len: 0 };
            let slot = Slot { data: 0, key, next: NONE, parent, at: 0, tag: Tag::Null, key_hash: 0, key_bits: 0 };
            at = self.value(bytes, at, slot, depth)?;
            count += 1;
            match bytes.get(at)? {
                b',' => at += 1,
                b']' => return self.close(parent, Some((last, count)), at),
                _ => return None,
            }
        }
    }

    /// `children` are the last one and their number. `at` is the closing bracket.
    #[inline(always)]
    fn close(&mut self, container: Id, children: Option<(usize, u32)>, at: usize) -> Option<usize> {
        let slots = &mut self.doc.slots[..];
        let after = slots.len() as Id;
        let closed = slots.get_mut(container as usize)?;
        closed.next = after;
        match children {
            Some((last, count)) => {
                closed.set_children(container + 1, count);
                slots.get_mut(last)?.next = NONE;
            }
            None => closed.set_children(NONE, 0),
        }
        Some(at + 1)
    }
}
