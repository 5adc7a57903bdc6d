//! Scalars after `|` and `>`.

use super::cursor::{Cursor, TAB_INDENT};
use super::{Leaf, Parser, Result, ScalarStyle, fail};

/// What becomes of the line breaks at the end.
#[derive(Clone, Copy, PartialEq)]
enum Chomping {
    Strip,
    Clip,
    Keep,
}

impl Parser<'_> {
    pub(super) fn block_scalar(&mut self) -> Result<Leaf> {
        let outer = self.tree.indent();
        let cursor = &mut self.cursor;
        let doc = &mut *self.tree.doc;
        let at = cursor.at;
        let folds = cursor.peek() == b'>';
        let start = doc.text_end();
        let (chomping, step) = cursor.block_header()?;

        // Breaks are held back until it is known whether text follows them.
        let mut line_break = "";
        let mut empty_lines = String::new();
        let stated = step.map(|step| outer.max(0) + step);
        let deepest = cursor.skip_empty_lines(stated.unwrap_or(i32::MAX), &mut empty_lines)?;
        let indent = stated.unwrap_or(deepest.max(outer + 1).max(1));
        let mut after_prose = false;
        while cursor.column() == indent && cursor.peek() != 0 {
            let is_prose = !matches!(cursor.peek(), b' ' | b'\t');
            if !(folds && after_prose && is_prose && line_break == "\n") {
                doc.store(line_break);
            } else if empty_lines.is_empty() {
                doc.store(" ");
            }
            if !empty_lines.is_empty() {
                doc.store(&empty_lines);
                empty_lines.clear();
            }
            let end = cursor.line_end();
            doc.store(&cursor.source[cursor.at..end]);
            cursor.at = end;
            line_break = cursor.end_line().unwrap_or_default();
            after_prose = is_prose;
            cursor.skip_empty_lines(indent, &mut empty_lines)?;
        }
        if chomping != Chomping::Strip {
            doc.store(line_break);
        }
        if chomping == Chomping::Keep {
            doc.store(&empty_lines);
        }
        cursor.block_may_start = true;
        Ok(Leaf { form: ScalarStyle::Text, text: doc.text_since(start), at })
    }
}

impl<'a> Cursor<'a> {
    /// Reads the first line, for the chomping and the stated step of indentation.
    fn block_header(&mut self) -> Result<(Chomping, Option<i32>)> {
        let mut chomping = Chomping::Clip;
        let mut step = None;
        loop {
            self.at += 1;
            match self.peek() {
                b'-' if chomping == Chomping::Clip => chomping = Chomping::Strip,
                b'+' if chomping == Chomping::Clip => chomping = Chomping::Keep,
                digit @ b'1'..=b'9' if step.is_none() => step = Some(i32::from(digit - b'0')),
                _ => break,
            }
        }
        self.skip_blanks();
        if self.peek() == b'#' {
            self.at = self.line_end();
        }
        if self.end_line().is_none() {
            return fail(self.at, "text after `|` or `>` must start on the next line; or quote the whole value");
        }
        Ok((chomping, step))
    }

    /// Like [`Cursor::take_break`], but kubectl gives the last line a break if it has none.
    #[inline(always)]
    fn end_line(&mut self) -> Option<&'a str> {
        if self.at == self.source.len() && !self.last_line_ended {
            self.line_start = self.at;
            self.last_line_ended = true;
            return Some("\n");
        }
        self.take_break()
    }

    /// Moves past empty lines and at most `indent` spaces of the next; returns the deepest column reached.
    #[inline(always)]
    fn skip_empty_lines(&mut self, indent: i32, breaks: &mut String) -> Result<i32> {
        let mut deepest = 0;
        loop {
            self.skip_spaces();
            self.at = self.line_start + self.column().min(indent) as usize;
            deepest = deepest.max(self.column());
            if self.peek() == b'\t' && self.column() < indent {
                return fail(self.at, TAB_INDENT);
            }
            match self.end_line() {
                Some(line_break) => breaks.push_str(line_break),
                None => return Ok(deepest),
            }
        }
    }
}
