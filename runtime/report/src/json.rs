//! The layout of JSON reports.

use std::io::{self, Write};

use crdc_document::escape::is_unsafe_at;
use serde::Serialize;
use serde_json::ser::Formatter;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Only the outermost list has a line for each item.
    Tight,
    /// With indentation, and a space after each `:` and `,`.
    Wide,
}

/// Writes each item of a list on a line of its own, for `grep`, and users' text with nothing that a terminal obeys.
pub fn write(out: &mut impl Write, spacing: Spacing, report: &impl Serialize) -> io::Result<()> {
    let layout = Layout { spacing, open_lists: 0, has_items: false };
    report.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, layout))?;
    writeln!(out)
}

struct Layout {
    spacing: Spacing,
    open_lists: usize,
    /// Of the innermost open list.
    has_items: bool,
}

impl Layout {
    fn new_line(&self, out: &mut (impl Write + ?Sized), depth: usize) -> io::Result<()> {
        match self.spacing {
            Spacing::Wide => write!(out, "\n{:1$}", "", 2 * depth),
            Spacing::Tight if self.open_lists == 1 => writeln!(out),
            Spacing::Tight => Ok(()),
        }
    }
}

impl Formatter for Layout {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        // serde_json has escaped the ASCII controls, except DEL. A `#` may start a command in a log.
        if fragment.is_ascii() && !fragment.contains(['\x7f', '#']) {
            return out.write_all(fragment.as_bytes());
        }
        let mut written = 0;
        for (at, character) in fragment.char_indices().filter(|&(at, character)| is_unsafe_at(fragment, at, character))
        {
            write!(out, "{}\\u{:04x}", &fragment[written..at], u32::from(character))?;
            written = at + character.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }

    /// In JSON that is written already, an unsafe character can only be in a string.
    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        self.write_string_fragment(out, fragment)
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists += 1;
        self.has_items = false;
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        self.new_line(out, self.open_lists)
    }

    fn end_array_value<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.has_items = true;
        Ok(())
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.has_items {
            self.new_line(out, self.open_lists - 1)?;
        }
        self.open_lists -= 1;
        out.write_all(b"]")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first {
            return Ok(());
        }
        out.write_all(if self.spacing == Spacing::Wide { b", " } else { b"," })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.spacing == Spacing::Wide { b": " } else { b":" })
    }
}
