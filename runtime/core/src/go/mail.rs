//! What Go's `net/mail.ParseAddress` accepts.

use std::borrow::Cow;

use crdc_document::go::text::decode_base64;

use super::net::{self, Zeros};

pub(super) fn is_address(text: &str) -> bool {
    let mut reader = AddressReader(text);
    reader.address(true).and_then(|()| reader.skip_comments()).is_some() && reader.0.is_empty()
}

/// The unread text. Methods return `None` on a syntax error.
#[derive(Clone, Copy)]
struct AddressReader<'a>(&'a str);

impl<'a> AddressReader<'a> {
    fn address(&mut self, may_be_group: bool) -> Option<()> {
        let mut bare = *self;
        if bare.local_and_domain().is_some() {
            *self = bare;
            // A comment here serves as the display name, so its words must decode.
            let name = if self.skip_blanks().0.starts_with('(') { self.comment()? } else { "" };
            let unescaped = if name.contains('\\') { Cow::Owned(unescape(name)) } else { Cow::Borrowed(name) };
            return if unescaped.split(BLANKS).any(has_unknown_charset) { None } else { Some(()) };
        }
        if !self.skip_blanks().0.starts_with('<') {
            self.display_name()?;
        }
        if may_be_group && self.skip_blanks().expect(':').is_some() {
            // A group passes only with exactly one member.
            self.address(false)?;
            self.skip_comments()?;
            return self.expect(';');
        }
        self.skip_blanks().expect('<')?;
        self.local_and_domain()?;
        self.expect('>')
    }

    fn local_and_domain(&mut self) -> Option<()> {
        if self.skip_blanks().0.starts_with('"') {
            self.quoted().filter(|local| !local.is_empty())?;
        } else {
            self.dot_atom()?;
        }
        self.expect('@')?;
        if self.skip_blanks().expect('[').is_none() {
            return self.dot_atom();
        }
        let (literal, rest) = self.0.split_once(']')?;
        self.0 = rest;
        net::parse_unzoned(literal, Zeros::Refused).map(drop)
    }

    /// Ends at the first bad word, which is an error only if no good one came before.
    fn display_name(&mut self) -> Option<()> {
        self.word()?;
        loop {
            self.skip_comments()?;
            if self.word().is_none() {
                return Some(());
            }
        }
    }

    fn word(&mut self) -> Option<&'a str> {
        if self.0.starts_with('"') { self.quoted() } else { self.atom().filter(|atom| !has_unknown_charset(atom)) }
    }

    fn atom(&mut self) -> Option<&'a str> {
        let length = self.0.bytes().take_while(|b| is_visible(*b) && !b"()<>[]:;@\\,\"".contains(b)).count();
        let (atom, rest) = self.0.split_at(length);
        self.0 = rest;
        if length > 0 { Some(atom) } else { None }
    }

    fn dot_atom(&mut self) -> Option<()> {
        if self.atom()?.split('.').all(|piece| !piece.is_empty()) { Some(()) } else { None }
    }

    fn quoted(&mut self) -> Option<&'a str> {
        let mut escaped = false;
        for (at, byte) in self.0.bytes().enumerate().skip(1) {
            if byte == b'"' && !escaped {
                return Some(self.take_enclosed(at));
            } else if !is_visible(byte) && !BLANKS.contains(&byte.into()) {
                return None;
            }
            escaped = byte == b'\\' && !escaped;
        }
        None
    }

    fn comment(&mut self) -> Option<&'a str> {
        let mut depth = 0usize;
        let mut escaped = false;
        for (at, byte) in self.0.bytes().enumerate() {
            match byte {
                b'(' if !escaped => depth += 1,
                b')' if !escaped && depth == 1 => return Some(self.take_enclosed(at)),
                b')' if !escaped => depth -= 1,
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
        }
        None
    }

    fn take_enclosed(&mut self, close: usize) -> &'a str {
        let inside = &self.0[1..close];
        self.0 = &self.0[close + 1..];
        inside
    }

    fn skip_comments(&mut self) -> Option<()> {
        while self.skip_blanks().0.starts_with('(') {
            self.comment()?;
        }
        Some(())
    }

    fn skip_blanks(&mut self) -> &mut Self {
        self.0 = self.0.trim_start_matches(BLANKS);
        self
    }

    fn expect(&mut self, wanted: char) -> Option<()> {
        self.0 = self.0.strip_prefix(wanted)?;
        Some(())
    }
}

const BLANKS: [char; 2] = [' ', '\t'];

fn is_visible(byte: u8) -> bool {
    byte.is_ascii_graphic() || !byte.is_ascii()
}

fn unescape(comment: &str) -> String {
    let mut chars = comment.chars();
    std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })).collect()
}

/// Whether this is a well-formed RFC 2047 word in a charset that Go lacks. A malformed one counts as plain text.
fn has_unknown_charset(word: &str) -> bool {
    let Some(inside) = word.strip_prefix("=?").and_then(|rest| rest.strip_suffix("?=")) else { return false };
    let mut fields = inside.split('?');
    let [Some(charset), Some(encoding), Some(content), None] = std::array::from_fn(|_| fields.next()) else {
        return false;
    };
    let decodes = match encoding {
        "B" | "b" => decode_base64(content, *b"+/", |_| {}).is_ok(),
        "Q" | "q" => {
            let starts_with_hex = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
            content.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n' | b'\r'))
                && content.split('=').skip(1).all(starts_with_hex)
        }
        _ => false,
    };
    // Go's case folding equates the long s with s.
    let folded = || charset.chars().map(|c| if c == '\u{17f}' { 's' } else { c.to_ascii_lowercase() });
    decodes && !["", "utf-8", "iso-8859-1", "us-ascii"].iter().any(|known| known.chars().eq(folded()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accepts_one_mailbox() {
        let cases = [
            ("é@b", true),
            (r#"A (c) "B" <a@[::1]>"#, true),
            ("g: a@b;", true),
            ("=?utf-8?q?a?= <a@b>", true),
            ("g:;", false),
            ("g: a@b, c@d;", false),
            ("a..b@c", false),
            (r#"""@b"#, false),
            ("a@[x]", false),
            ("=?x?q?a?= <a@b>", false),
            ("a@b (", false),
        ];
        for (text, expected) in cases {
            assert_eq!(is_address(text), expected, "{text:?}");
        }
    }
}
