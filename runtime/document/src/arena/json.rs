//! JSON into a document, read as Go reads it: the last duplicate wins and broken Unicode is replaced.

use super::tokens::{CLASH, Failure, Flaw, escape, expected, folded, keyword, noting, number, plain_run, skip_space};
use super::{Document, Id, Limit, MAX_BYTES, MAX_DEPTH, NONE, Slot, Span, SyntaxError, Tag, key_hash};
use crate::go::text::replace_each_broken_byte;

impl Document {
    /// Adds one JSON value, which must be all of `bytes`, and returns its root.
    pub fn parse_json(&mut self, bytes: &[u8]) -> Result<Id, SyntaxError> {
        match simdutf8::basic::from_utf8(bytes) {
            Ok(text) => self.parse_json_str(text),
            Err(_) => self.parse_json_str(&replace_each_broken_byte(bytes)),
        }
    }

    /// [`Document::parse_json`], for text that is known to be UTF-8.
    pub fn parse_json_str(&mut self, text: &str) -> Result<Id, SyntaxError> {
        if text.len() > MAX_BYTES {
            return Err(syntax_error((MAX_BYTES, Flaw::Exceeds(Limit::Size))));
        }
        let base = self.store(text).start;
        let (root, end) = match self.compact_container(text, base) {
            Some(found) => found,
            None => self.json_value(text, base, 0).map_err(syntax_error)?,
        };
        match skip_space(text.as_bytes(), end) {
            (rest, _) if rest == text.len() => Ok(root),
            (rest, _) => Err(syntax_error((rest, Flaw::Malformed("unexpected text after the JSON value")))),
        }
    }

    /// The length of the JSON value that `text` starts with, whatever follows it.
    pub fn json_len(text: &str) -> Result<usize, SyntaxError> {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let (_, end) = Self::new().json_value(text, 0, 0).map_err(syntax_error)?;
        Ok(end)
    }

    /// Reads the value at `start` of `text`, which is stored at `base`; returns it and its end.
    fn json_value(&mut self, text: &str, base: u32, start: usize) -> Result<(Id, usize), Failure> {
        let bytes = text.as_bytes();
        let root = self.slots.len() as Id;
        let mut at = start;
        // The open container. Its own `data` and `next` hold its parent's `hashes` and `count` meanwhile.
        let mut parent = NONE;
        let mut in_object = false;
        let mut count = 0u32;
        let mut hashes = 0u64;
        let mut depth = 0;
        loop {
            let mut byte;
            (at, byte) = skip_space(bytes, at);
            let mut key = Span { start: count, len: 0 };
            let mut hash = 0;
            if in_object {
                if byte != b'"' {
                    return Err(expected(bytes, at, "expected a name in double quotes"));
                }
                (key, at) = self.json_string(text, base, at + 1)?;
                hash = key_hash(self.text.as_bytes().get(key.range()).unwrap_or_default());
                hashes = noting(hashes, hash);
                (at, byte) = skip_space(bytes, at);
                if byte != b':' {
                    return Err(expected(bytes, at, "expected `:`"));
                }
                (at, byte) = skip_space(bytes, at + 1);
            }
            let mut id = self.slots.len() as Id;
            let mut slot = Slot {
                data: 0,
                key,
                next: id + 1,
                parent,
                at: base + at as u32,
                tag: Tag::Null,
                key_hash: hash,
                key_bits: 0,
            };
            count += 1;
            match byte {
                b'"' => {
                    let span;
                    (span, at) = self.json_string(text, base, at + 1)?;
                    slot.tag = Tag::String;
                    slot.data = span.pack();
                }
                b'{' | b'[' => {
                    slot.tag = if byte == b'{' { Tag::Object } else { Tag::List };
                    let (inner, next) = skip_space(bytes, at + 1);
                    if next != byte + 2 {
                        if depth == MAX_DEPTH {
                            return Err((at, Flaw::Exceeds(Limit::Depth)));
                        }
                        slot.data = hashes;
                        slot.next = count;
                        self.slots.push(slot);
                        parent = id;
                        in_object = byte == b'{';
                        count = 0;
                        hashes = 0;
                        depth += 1;
                        at = inner;
                        continue;
                    }
                    slot.data = u64::from(NONE);
                    at = inner + 1;
                }
                b'-' | b'0'..=b'9' => (slot.tag, slot.data, at) = number(text, at)?,
                _ => (slot.tag, slot.data, at) = keyword(bytes, at)?,
            }
            self.slots.push(slot);
            loop {
                if depth == 0 {
                    self.slots[root as usize].next = NONE;
                    return Ok((root, at));
                }
                (at, byte) = skip_space(bytes, at);
                if byte == b',' {
                    at += 1;
                    break;
                }
                if byte != if in_object { b'}' } else { b']' } {
                    let message = if in_object { "expected `,` or `}`" } else { "expected `,` or `]`" };
                    return Err(expected(bytes, at, message));
                }
                self.slots[id as usize].next = NONE;
                let after = self.slots.len() as Id;
                let closed = &mut self.slots[parent as usize];
                let outer = (closed.parent, closed.next, closed.data);
                closed.set_children(parent + 1, count);
                closed.next = after;
                closed.key_bits = folded(hashes);
                if hashes & CLASH != 0 {
                    self.drop_duplicates(parent);
                }
                id = parent;
                (parent, count, hashes) = outer;
                in_object = self.slots.get(parent as usize).is_some_and(|slot| slot.tag == Tag::Object);
                at += 1;
                depth -= 1;
            }
        }
    }

    /// Reads from just after an opening quote to just after the closing one.
    #[inline(always)]
    fn json_string(&mut self, text: &str, base: u32, start: usize) -> Result<(Span, usize), Failure> {
        let end = plain_run(text.as_bytes(), start);
        if text.as_bytes().get(end) == Some(&b'"') {
            return Ok((Span { start: base + start as u32, len: (end - start) as u32 }, end + 1));
        }
        self.escaped_string(text, start)
    }

    #[inline(never)]
    pub(super) fn escaped_string(&mut self, text: &str, mut at: usize) -> Result<(Span, usize), Failure> {
        let bytes = text.as_bytes();
        let start = self.text.len() as u32;
        loop {
            let end = plain_run(bytes, at);
            self.text.push_str(&text[at..end]);
            match bytes.get(end) {
                Some(b'"') => return Ok((Span { start, len: self.text.len() as u32 - start }, end + 1)),
                Some(b'\\') => {
                    let (character, len) =
                        escape(&bytes[end..]).ok_or((end, Flaw::Malformed("invalid escape in a string")))?;
                    self.text.push(character);
                    at = end + len;
                }
                _ => return Err(expected(bytes, end, "a control character in a string must be escaped")),
            }
        }
    }
}

#[cold]
fn syntax_error((offset, flaw): Failure) -> SyntaxError {
    let limit = match flaw {
        Flaw::Malformed(message) => return SyntaxError::new(offset, message),
        Flaw::Exceeds(limit) => limit,
    };
    let message = match limit {
        Limit::Size => "larger than the limit of 256 MiB",
        Limit::Depth => "nested deeper than the limit of 10,240 levels",
        Limit::Number => "the number is too large",
    };
    SyntaxError { offset, message: message.to_owned(), limit: Some(limit) }
}
