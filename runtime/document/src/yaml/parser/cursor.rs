//! The place in the source, and moving it over white space, comments and line breaks.

use super::{Result, fail};

/// The most characters from the start of a key without `?` to its `:`.
pub(super) const MAX_KEY_CHARACTERS: usize = 1024;

pub(super) const TAB_INDENT: &str = "a tab cannot indent YAML; use spaces";

pub(super) struct Cursor<'a> {
    pub source: &'a str,
    pub at: usize,
    pub line_start: usize,
    /// Only indentation and indicators such as `- ` precede the cursor on its line.
    pub block_may_start: bool,
    /// The source ends with a line break, or the one that kubectl adds has been read.
    pub last_line_ended: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        let at = if source.starts_with('\u{FEFF}') { 3 } else { 0 };
        Self { source, at, line_start: at, block_may_start: true, last_line_ended: source.ends_with(['\n', '\r']) }
    }

    /// Zero at the end.
    #[inline(always)]
    pub fn byte(&self, at: usize) -> u8 {
        self.source.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        self.source.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// In bytes, which is right wherever it matters: only ASCII can precede a block collection on its line.
    #[inline(always)]
    pub fn column(&self) -> i32 {
        (self.at - self.line_start) as i32
    }

    /// The length of the line break at `at`, or zero.
    #[inline(always)]
    pub fn break_len(&self, at: usize) -> usize {
        match self.byte(at) {
            b'\n' => 1,
            b'\r' | 0xC2 | 0xE2 => self.rare_break_len(at),
            _ => 0,
        }
    }

    fn rare_break_len(&self, at: usize) -> usize {
        match self.source.as_bytes()[at..] {
            // kubectl takes one carriage return off each line before go-yaml takes another.
            [b'\r', b'\r', b'\n', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..] => 3,
            [b'\r', b'\n', ..] | [0xC2, 0x85, ..] => 2,
            [b'\r', ..] => 1,
            _ => 0,
        }
    }

    /// Steps over a line break, and returns what it is in a scalar.
    #[inline(always)]
    pub fn take_break(&mut self) -> Option<&'a str> {
        let start = self.at;
        let len = self.break_len(self.at);
        if len == 0 {
            return None;
        }
        self.at += len;
        self.line_start = self.at;
        Some(if self.byte(start) == 0xE2 { &self.source[start..self.at] } else { "\n" })
    }

    /// Whether white space or the end is `ahead` bytes on.
    #[inline(always)]
    pub fn is_separated(&self, ahead: usize) -> bool {
        matches!(self.byte(self.at + ahead), b' ' | b'\t' | 0) || self.break_len(self.at + ahead) != 0
    }

    #[inline(always)]
    pub fn at_indicator(&self, indicator: u8) -> bool {
        self.peek() == indicator && self.is_separated(1)
    }

    #[inline(always)]
    pub fn at_marker(&self, marker: &[u8; 3]) -> bool {
        self.at == self.line_start && self.rest().starts_with(marker) && self.is_separated(3)
    }

    #[inline(always)]
    pub fn at_any_marker(&self) -> bool {
        self.at_marker(b"---") || self.at_marker(b"...")
    }

    #[inline(always)]
    pub fn at_directive(&self) -> bool {
        self.at == self.line_start && self.peek() == b'%'
    }

    #[inline(always)]
    pub fn at_document_end(&self) -> bool {
        match self.peek() {
            0 => true,
            b'%' | b'-' | b'.' => self.at_directive() || self.at_any_marker(),
            _ => false,
        }
    }

    /// The column, or one left of every collection where the document ends.
    #[inline(always)]
    pub fn indent(&self) -> i32 {
        if self.at_document_end() { -1 } else { self.column() }
    }

    /// Whether a `:` here is close enough to make a key of what began at `start`.
    #[inline(always)]
    pub fn may_end_key(&self, start: usize) -> bool {
        start >= self.line_start
            && (self.at - start <= MAX_KEY_CHARACTERS
                || self.source[start..self.at].chars().nth(MAX_KEY_CHARACTERS).is_none())
    }

    #[inline(always)]
    pub fn skip_while(&mut self, skip: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !skip(byte)).unwrap_or(rest.len());
    }

    /// Eight bytes at a time, as deep indentation is most of a CRD.
    #[inline(always)]
    pub fn skip_spaces(&mut self) {
        while let Some(&chunk) = self.rest().first_chunk() {
            let others = u64::from_le_bytes(chunk) ^ u64::from_le_bytes([b' '; 8]);
            if others != 0 {
                self.at += others.trailing_zeros() as usize / 8;
                return;
            }
            self.at += 8;
        }
        self.skip_while(|byte| byte == b' ');
    }

    #[inline(always)]
    pub fn skip_blanks(&mut self) {
        self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
    }

    /// The offset of the next line break, or of the end.
    #[inline]
    pub fn line_end(&self) -> usize {
        const ONES: u64 = u64::MAX / 255;
        let bytes = self.source.as_bytes();
        let mut at = self.at;
        while at < bytes.len() {
            if let Some(&chunk) = bytes[at..].first_chunk() {
                // Every line break starts with a control character or is not ASCII.
                let word = u64::from_le_bytes(chunk);
                let candidates = (word.wrapping_sub(ONES * 0x20) | word) & (ONES * 0x80);
                if candidates == 0 {
                    at += 8;
                    continue;
                }
                at += candidates.trailing_zeros() as usize / 8;
            }
            if self.break_len(at) != 0 {
                break;
            }
            at += 1;
        }
        at
    }

    /// Moves to the next token in block context. It stops at a tab that would be indentation.
    #[inline(always)]
    pub fn skip_to_token(&mut self) {
        loop {
            match self.peek() {
                b'$'..0x80 => return,
                b' ' => self.skip_spaces(),
                b'\t' if !self.block_may_start => self.at += 1,
                b'#' => self.at = self.line_end(),
                _ if self.take_break().is_some() => self.block_may_start = true,
                _ => return,
            }
        }
    }

    #[inline]
    pub fn skip_flow_space(&mut self) {
        loop {
            match self.peek() {
                b' ' | b'\t' => self.at += 1,
                b'#' => self.at = self.line_end(),
                _ if self.take_break().is_some() => self.skip_spaces(),
                _ => return,
            }
        }
    }

    /// A directive ends the document and never takes effect, but it has to be well formed.
    pub fn check_directive(&self) -> Result<()> {
        let line = &self.source[self.at..self.line_end()];
        let is_number = |text: &str| matches!(text.len(), 1 | 2) && text.bytes().all(|byte| byte.is_ascii_digit());
        let mut words = line.split('#').next().unwrap_or(line).split_ascii_whitespace();
        match [words.next(), words.next(), words.next(), words.next()] {
            [Some("%YAML"), Some(version), None, _]
                if version.split_once('.').is_some_and(|(major, minor)| is_number(major) && is_number(minor)) =>
            {
                Ok(())
            }
            [Some("%TAG"), Some(handle), Some(_), None] if handle.starts_with('!') && handle.ends_with('!') => Ok(()),
            _ => fail(self.at, "a line that starts with `%` must be a `%YAML` or `%TAG` directive; quote other text"),
        }
    }

    #[cold]
    pub fn unexpected<T>(&self, expected: &str) -> Result<T> {
        let found = match self.source.get(self.at..).and_then(|rest| rest.chars().next()) {
            Some('\t') => return fail(self.at, TAB_INDENT),
            Some(_) if self.break_len(self.at) != 0 => "the end of the line".to_owned(),
            Some(character) if !self.at_any_marker() => format!("`{character}`"),
            _ => "the end of the document".to_owned(),
        };
        fail(self.at, format!("expected {expected}, found {found}"))
    }
}
