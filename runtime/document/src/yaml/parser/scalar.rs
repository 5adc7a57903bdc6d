//! Plain and quoted scalars, and aliases.

use super::cursor::{Cursor, MAX_KEY_CHARACTERS, TAB_INDENT};
use super::{Leaf, Parser, Result, ScalarStyle, fail, span};
use crate::{Document, Span};

/// For each byte, whether it may end a line of a plain scalar.
const fn stops(in_flow: bool) -> [bool; 256] {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b':' | b'#' | b'\n' | b'\r' | 0xC2 | 0xE2)
            || in_flow && matches!(byte as u8, b',' | b'?' | b'[' | b']' | b'{' | b'}');
        byte += 1;
    }
    table
}

static BLOCK_STOPS: [bool; 256] = stops(false);
static FLOW_STOPS: [bool; 256] = stops(true);

#[inline(always)]
fn unstopped_len(bytes: &[u8], stops: &[bool; 256]) -> usize {
    let find = |bytes: &[u8]| bytes.iter().position(|&byte| stops[usize::from(byte)]);
    // A chunk of fixed length is searched without a bounds check for each byte.
    let (chunks, tail) = bytes.as_chunks::<8>();
    let found = chunks.iter().enumerate().find_map(|(index, chunk)| Some(index * 8 + find(chunk)?));
    found.unwrap_or_else(|| chunks.len() * 8 + find(tail).unwrap_or(tail.len()))
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn leaf(&mut self, in_flow: bool) -> Result<Leaf> {
        let at = self.cursor.at;
        self.cursor.block_may_start = false;
        let (form, text) = match self.cursor.peek() {
            quote @ (b'"' | b'\'') => (ScalarStyle::Text, self.quoted(quote)?),
            b'*' => (ScalarStyle::Alias, self.cursor.anchor_name()?),
            b'-' | b'?' | b':' if self.cursor.is_separated(1) => return self.not_a_value(),
            b'?' | b':' if in_flow => return self.not_a_value(),
            0 | b'\t' | b',' | b'[' | b']' | b'{' | b'}' | b'|' | b'>' | b'%' | b'@' | b'`' => {
                return self.not_a_value();
            }
            b'-' | b'.' if self.cursor.at_any_marker() => return self.not_a_value(),
            _ => (ScalarStyle::Plain, self.plain(in_flow)?),
        };
        Ok(Leaf { form, text, at })
    }

    #[cold]
    fn not_a_value<T>(&self) -> Result<T> {
        match self.cursor.peek() {
            reserved @ (b'%' | b'@' | b'`') => {
                fail(self.cursor.at, format!("a value that starts with {:?} must be in quotes", char::from(reserved)))
            }
            _ => self.cursor.unexpected("a value"),
        }
    }

    /// Also steps over the white space after the scalar, which it has to search for a next line.
    #[inline(always)]
    pub(super) fn plain(&mut self, in_flow: bool) -> Result<Span> {
        let start = self.cursor.at;
        let first_line = span(start, self.cursor.plain_line(in_flow));
        let line_end = self.cursor.at;
        if self.cursor.break_len(line_end) != 0 && self.cursor.plain_continues(self.tree.indent(), in_flow)? {
            return self.folded_plain(first_line, line_end, in_flow);
        }
        Ok(first_line)
    }

    #[inline(never)]
    fn folded_plain(&mut self, first_line: Span, mut line_end: usize, in_flow: bool) -> Result<Span> {
        let source = self.cursor.source;
        let indent = self.tree.indent();
        let cursor = &mut self.cursor;
        let doc = &mut *self.tree.doc;
        let start = doc.store(&source[first_line.start as usize..][..first_line.len as usize]).start;
        loop {
            cursor.at = line_end;
            cursor.fold(doc);
            cursor.block_may_start = false;
            let from = cursor.at;
            doc.store(&source[from..cursor.plain_line(in_flow)]);
            line_end = cursor.at;
            if cursor.break_len(line_end) == 0 || !cursor.plain_continues(indent, in_flow)? {
                return Ok(doc.text_since(start));
            }
        }
    }

    #[inline]
    fn quoted(&mut self, quote: u8) -> Result<Span> {
        let open = self.cursor.at;
        let cursor = &mut self.cursor;
        cursor.at += 1;
        cursor.quoted_run(quote);
        if cursor.peek() == quote && (quote == b'"' || cursor.byte(cursor.at + 1) != quote) {
            cursor.at += 1;
            return Ok(span(open + 1, cursor.at - 1));
        }
        self.rewritten_quoted(quote, open)
    }

    /// Goes on from the end of the first run.
    #[inline(never)]
    fn rewritten_quoted(&mut self, quote: u8, open: usize) -> Result<Span> {
        let cursor = &mut self.cursor;
        let doc = &mut *self.tree.doc;
        let start = doc.text_end();
        let mut from = open + 1;
        loop {
            let run = &cursor.source[from..cursor.at];
            match cursor.peek() {
                0 => return fail(open, format!("this string has no closing `{}`", char::from(quote))),
                b'\\' => {
                    doc.store(run);
                    cursor.escape(doc)?;
                }
                b'\'' if cursor.byte(cursor.at + 1) == b'\'' => {
                    doc.store(&cursor.source[from..=cursor.at]);
                    cursor.at += 2;
                }
                b'\'' | b'"' => {
                    doc.store(run);
                    cursor.at += 1;
                    return Ok(doc.text_since(start));
                }
                _ => {
                    doc.store(run.trim_end_matches([' ', '\t']));
                    cursor.fold(doc);
                }
            }
            if cursor.at_any_marker() {
                return fail(open, format!("this string has no closing `{}` in its document", char::from(quote)));
            }
            from = cursor.at;
            cursor.quoted_run(quote);
        }
    }
}

impl Cursor<'_> {
    /// A short cut for most keys: moves to the `:` if plain text that starts with a letter leads straight to it.
    #[inline(always)]
    pub fn simple_key(&mut self) -> Option<Span> {
        let start = self.at;
        let rest = self.rest();
        // Checked first, or each `- ` of a line would search the rest of it.
        if !self.peek().is_ascii_alphabetic() {
            return None;
        }
        let len = unstopped_len(rest, &BLOCK_STOPS);
        if !matches!(rest.split_at(len), ([_, .., b'!'..=u8::MAX], [b':', b' ' | b'\n' | b'\r', ..]))
            || len > MAX_KEY_CHARACTERS
        {
            return None;
        }
        self.at += len;
        Some(span(start, self.at))
    }

    /// Moves to what ends a plain scalar on this line, and returns where its text ends.
    #[inline(always)]
    fn plain_line(&mut self, in_flow: bool) -> usize {
        let start = self.at;
        let stops = if in_flow { &FLOW_STOPS } else { &BLOCK_STOPS };
        let is_blank = |byte| matches!(byte, b' ' | b'\t');
        loop {
            self.at += unstopped_len(self.rest(), stops);
            let ends = match self.peek() {
                b':' => self.is_separated(1),
                b'#' => self.at == start || is_blank(self.byte(self.at - 1)),
                0xC2 | 0xE2 => self.break_len(self.at) != 0,
                _ => true,
            };
            if ends {
                break;
            }
            self.at += 1;
        }
        let mut end = self.at;
        while end > start && is_blank(self.byte(end - 1)) {
            end -= 1;
        }
        end
    }

    /// Moves from a line break to the next text, and tells whether it belongs to the plain scalar before.
    #[inline(always)]
    fn plain_continues(&mut self, indent: i32, in_flow: bool) -> Result<bool> {
        while self.take_break().is_some() {
            self.skip_spaces();
            if self.peek() == b'\t' {
                if self.column() <= indent {
                    return fail(self.at, TAB_INDENT);
                }
                self.skip_blanks();
            }
        }
        self.block_may_start = true;
        Ok(match self.peek() {
            _ if !in_flow && self.column() <= indent => false,
            0 | b'#' => false,
            b':' => !self.is_separated(1),
            b',' | b'?' | b'[' | b']' | b'{' | b'}' => !in_flow,
            _ => !self.at_any_marker(),
        })
    }

    /// Moves from a line break to the next text. A lone break is stored as a space; of several, the first is dropped.
    fn fold(&mut self, doc: &mut Document) {
        let first = self.take_break().unwrap_or_default();
        self.skip_spaces();
        self.skip_blanks();
        if first != "\n" {
            doc.store(first);
        } else if self.break_len(self.at) == 0 {
            doc.store(" ");
        }
        self.keep_empty_lines(doc);
    }

    fn keep_empty_lines(&mut self, doc: &mut Document) {
        while let Some(line_break) = self.take_break() {
            doc.store(line_break);
            self.skip_blanks();
        }
    }

    /// Moves to the next quote, escape or line break.
    #[inline(always)]
    fn quoted_run(&mut self, quote: u8) {
        let escape = if quote == b'"' { b'\\' } else { quote };
        loop {
            self.skip_while(|byte| byte != quote && byte != escape && (byte as i8) >= b' ' as i8);
            let byte = self.peek();
            if byte == quote || byte == escape || byte == 0 || self.break_len(self.at) != 0 {
                return;
            }
            self.at += 1;
        }
    }

    fn escape(&mut self, doc: &mut Document) -> Result<()> {
        let backslash = self.at;
        self.at += 1;
        if self.take_break().is_some() {
            self.skip_blanks();
            self.keep_empty_lines(doc);
            return Ok(());
        }
        let letter = self.peek();
        self.at += 1;
        let character = match letter {
            b'0' => '\0',
            b'a' => '\x07',
            b'b' => '\x08',
            b't' => '\t',
            b'n' => '\n',
            b'v' => '\x0b',
            b'f' => '\x0c',
            b'r' => '\r',
            b'e' => '\x1b',
            b'N' => '\u{85}',
            b'_' => '\u{A0}',
            b'L' => '\u{2028}',
            b'P' => '\u{2029}',
            b'\t' | b' ' | b'"' | b'\'' | b'\\' => char::from(letter),
            b'x' => self.code_point(backslash, 2)?,
            b'u' => self.code_point(backslash, 4)?,
            b'U' => self.code_point(backslash, 8)?,
            _ => return fail(backslash, "unknown escape; for a backslash write `\\\\`, or use single quotes"),
        };
        doc.store(character.encode_utf8(&mut [0; 4]));
        Ok(())
    }

    fn code_point(&mut self, backslash: usize, len: usize) -> Result<char> {
        let add_digit = |sum: u32, at| Some(sum << 4 | char::from(self.byte(at)).to_digit(16)?);
        let Some(code) = (self.at..self.at + len).try_fold(0, add_digit) else {
            return fail(backslash, format!("expected {len} hexadecimal digits in this escape"));
        };
        self.at += len;
        match char::from_u32(code) {
            Some(character) => Ok(character),
            None => fail(backslash, "this escape is not a Unicode character; write a surrogate pair as one `\\U`"),
        }
    }
}
