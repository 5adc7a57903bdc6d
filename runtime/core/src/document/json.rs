//! JSON into a document, read as Go reads it: the last duplicate wins and broken Unicode is replaced.

use super::{Document, Id, Limit, MAX_BYTES, MAX_DEPTH, NONE, Slot, Span, SyntaxError, Tag, key_hash};

/// An offset and what is wrong there; kept small so that the hot path stays in registers.
type Failure = (usize, Flaw);

#[derive(Clone, Copy)]
enum Flaw {
    Malformed(&'static str),
    Exceeds(Limit),
}

/// In the set of an object's key hashes: two keys hashed alike, so they may be duplicates.
const CLASH: u64 = 1 << 63;

impl Document {
    /// Adds one JSON value, which must be all of `bytes`, and returns its root.
    pub fn parse_json(&mut self, bytes: &[u8]) -> Result<Id, SyntaxError> {
        match simdutf8::basic::from_utf8(bytes) {
            Ok(text) => self.parse_json_str(text),
            Err(_) => self.parse_json_str(&String::from_utf8_lossy(bytes)),
        }
    }

    /// [`Document::parse_json`], for text that is known to be UTF-8.
    pub fn parse_json_str(&mut self, text: &str) -> Result<Id, SyntaxError> {
        if text.len() > MAX_BYTES {
            return Err(syntax_error((MAX_BYTES, Flaw::Exceeds(Limit::Size))));
        }
        let base = self.store(text).start;
        let (root, end) = self.json_value(text, base, 0).map_err(syntax_error)?;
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
                let bit = 1 << (hash % 64);
                hashes |= bit | if hashes & bit != 0 { CLASH } else { 0 };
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
                closed.key_bits = (hashes | hashes >> 16 | hashes >> 32 | hashes >> 48) as u16;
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
    fn escaped_string(&mut self, text: &str, mut at: usize) -> Result<(Span, usize), Failure> {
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

/// The offset of the first quote, backslash or control character, sixteen bytes at a time.
#[inline(always)]
fn plain_run(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let found = stops(chunk);
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += 16;
    }
    if let Some(&chunk) = bytes.last_chunk() {
        let unread = bytes.len().saturating_sub(at);
        return at + ((stops(chunk) | 1 << 16) >> (16 - unread)).trailing_zeros() as usize;
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')) {
        at += 1;
    }
    at
}

/// A bit for each byte that ends a plain run.
///
/// `wide` gives these same instructions, but takes longer to compile than all of this crate.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn stops(chunk: [u8; 16]) -> u32 {
    use safe_arch::{cmp_eq_mask_i8_m128i as equal, m128i, min_u8_m128i, move_mask_i8_m128i};
    let bytes = m128i::from(chunk);
    let each = |byte: u8| m128i::from([byte; 16]);
    let controls = equal(min_u8_m128i(bytes, each(0x1f)), bytes);
    move_mask_i8_m128i(equal(bytes, each(b'"')) | equal(bytes, each(b'\\')) | controls) as u32
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
fn stops(chunk: [u8; 16]) -> u32 {
    let bytes = wide::u8x16::from_array(chunk);
    let each = wide::u8x16::splat;
    (bytes.simd_eq(each(b'"')) | bytes.simd_eq(each(b'\\')) | bytes.min(each(0x1f)).simd_eq(bytes)).to_bitmask()
}

/// The character that the escape at the start of `bytes` stands for, and the escape's length.
fn escape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)?))
    };
    let character = match bytes.get(1)? {
        b'u' => {
            return Some(match (unit(0)?, unit(6)) {
                (high @ 0xD800..0xDC00, Some(low @ 0xDC00..0xE000)) => {
                    (char::from_u32(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00))?, 12)
                }
                (code, _) => (char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), 6),
            });
        }
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &plain @ (b'"' | b'\\' | b'/') => char::from(plain),
        _ => return None,
    };
    Some((character, 2))
}

/// The offset and value of the next byte that is not white space; zero at the end.
#[inline(always)]
fn skip_space(bytes: &[u8], mut at: usize) -> (usize, u8) {
    loop {
        let byte = bytes.get(at).copied().unwrap_or(0);
        if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\t' | b'\r') {
            return (at, byte);
        }
        at += 1;
    }
}

#[inline]
fn number(text: &str, start: usize) -> Result<(Tag, u64, usize), Failure> {
    let bytes = text.as_bytes();
    let digits = |from: usize| match bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count() {
        0 => Err(expected(bytes, from, "expected a digit")),
        count => Ok(from + count),
    };
    let first = start + usize::from(bytes[start] == b'-');
    let whole_end = if bytes.get(first) == Some(&b'0') { first + 1 } else { digits(first)? };
    let mut end = whole_end;
    if bytes.get(end) == Some(&b'.') {
        end = digits(end + 1)?;
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        end = digits(end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-'))))?;
    }
    let literal = &text[start..end];
    if end == whole_end
        && let Ok(int) = literal.parse::<i64>()
    {
        return Ok((Tag::Int, int as u64, end));
    }
    match literal.parse::<f64>() {
        Ok(float) if float.is_finite() => Ok((Tag::Float, float.to_bits(), end)),
        _ => Err((start, Flaw::Exceeds(Limit::Number))),
    }
}

#[inline]
fn keyword(bytes: &[u8], at: usize) -> Result<(Tag, u64, usize), Failure> {
    match bytes.get(at..).unwrap_or_default() {
        [b't', b'r', b'u', b'e', ..] => Ok((Tag::Bool, 1, at + 4)),
        [b'f', b'a', b'l', b's', b'e', ..] => Ok((Tag::Bool, 0, at + 5)),
        [b'n', b'u', b'l', b'l', ..] => Ok((Tag::Null, 0, at + 4)),
        _ => Err(expected(bytes, at, "expected a JSON value")),
    }
}

#[cold]
fn expected(bytes: &[u8], at: usize, message: &'static str) -> Failure {
    if at < bytes.len() {
        (at, Flaw::Malformed(message))
    } else {
        (bytes.len(), Flaw::Malformed("unexpected end of JSON"))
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
