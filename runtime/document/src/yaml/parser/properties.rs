//! Anchors and tags.

use super::cursor::Cursor;
use super::{Result, fail, span};
use crate::Span;

const STANDARD_PREFIX: &[u8] = b"tag:yaml.org,2002:";

#[derive(Clone, Copy, Default)]
pub(super) struct Properties {
    pub anchor: Option<Span>,
    pub tag: Option<TypeTag>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeTag {
    Null,
    Bool,
    Int,
    Float,
    Timestamp,
    Binary,
    /// `!!merge` or a lone `!`: a string, but `<<` still merges.
    Merge,
    /// `!!str` and every unknown tag.
    String,
}

impl Properties {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.anchor.is_none() && self.tag.is_none()
    }

    /// Joins the properties of one node; the `later` ones start at `at`.
    #[inline]
    pub fn and(self, later: Self, at: usize) -> Result<Self> {
        if self.anchor.and(later.anchor).is_some() || self.tag.and(later.tag).is_some() {
            return fail(at, "a value can have only one anchor and one tag");
        }
        Ok(Self { anchor: self.anchor.or(later.anchor), tag: self.tag.or(later.tag) })
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

impl Cursor<'_> {
    #[inline(always)]
    pub fn at_property(&self) -> bool {
        matches!(self.peek(), b'&' | b'!')
    }

    /// Adds the anchor or tag at the cursor to `properties`.
    pub fn property(&mut self, properties: &mut Properties) -> Result<()> {
        let at = self.at;
        let found = match self.peek() {
            b'&' => Properties { anchor: Some(self.anchor_name()?), tag: None },
            _ => Properties { anchor: None, tag: Some(self.tag()?) },
        };
        self.block_may_start = false;
        *properties = properties.and(found, at)?;
        Ok(())
    }

    /// Reads from `&` or `*`.
    pub fn anchor_name(&mut self) -> Result<Span> {
        let sigil = char::from(self.peek());
        let start = self.at + 1;
        self.at = start;
        self.skip_while(is_name_byte);
        if self.at == start || !(self.is_separated(0) || b"?:,]}%@`".contains(&self.peek())) {
            let message = format!(
                "expected a name of letters, digits, `-` and `_` after `{sigil}`; quote the value if it is text"
            );
            return fail(start - 1, message);
        }
        Ok(span(start, self.at))
    }

    fn tag(&mut self) -> Result<TypeTag> {
        let start = self.at;
        let is_verbatim = self.byte(start + 1) == b'<';
        self.at += 1 + usize::from(is_verbatim);
        let name_start = self.at;
        self.skip_while(|byte| is_name_byte(byte) || b";/?:@&=+$,.!~*'()[]%".contains(&byte));
        let written = &self.source.as_bytes()[name_start..self.at];
        let is_complete = if is_verbatim { self.peek() == b'>' && !written.is_empty() } else { written != b"!" };
        self.at += usize::from(is_verbatim && is_complete);
        let name = if is_complete && self.is_separated(0) { unescape(written) } else { None };
        let Some(name) = name else {
            return fail(start, "`!` starts a tag, and this is not a valid one; quote the value if it is text");
        };
        let standard = match written.iter().position(|&byte| !is_name_byte(byte)) {
            _ if name == if is_verbatim { &b"!"[..] } else { b"" } => return Ok(TypeTag::Merge),
            _ if is_verbatim => name.strip_prefix(STANDARD_PREFIX),
            Some(0) if written[0] == b'!' => name.get(1..),
            Some(end) if written[end] == b'!' => return fail(start, "the tag's handle is not defined"),
            _ => None,
        };
        Ok(match standard.unwrap_or_default() {
            b"null" => TypeTag::Null,
            b"bool" => TypeTag::Bool,
            b"int" => TypeTag::Int,
            b"float" => TypeTag::Float,
            b"timestamp" => TypeTag::Timestamp,
            b"binary" => TypeTag::Binary,
            b"merge" => TypeTag::Merge,
            _ => TypeTag::String,
        })
    }
}

/// Replaces `%XX` escapes, which must spell UTF-8.
fn unescape(written: &[u8]) -> Option<Vec<u8>> {
    let mut name = Vec::new();
    let mut bytes = written.iter().copied();
    while let Some(byte) = bytes.next() {
        let mut digit = || char::from(bytes.next()?).to_digit(16);
        name.push(if byte == b'%' { (digit()? * 16 + digit()?) as u8 } else { byte });
    }
    if str::from_utf8(&name).is_ok() { Some(name) } else { None }
}
