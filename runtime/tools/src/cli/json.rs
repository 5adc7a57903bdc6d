//! JSON reports, through serde_json.
//!
//! Their `Serialize` is written out: the derive would add `syn` to every validator's build, and `json!` sorts keys.

use std::io::{self, Write};

use crdc_core::tooling::is_unsafe_at;
use serde_core::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// An object with its members in this order.
pub(super) struct Members<V, const N: usize>(pub [(&'static str, V); N]);

impl<V: Serialize, const N: usize> Serialize for Members<V, N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// A list of what the function gives, written as it comes.
pub(super) struct Items<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Items<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Tight,
    /// With indentation, and a space after each `:` and `,`.
    Wide,
}

/// Writes each item of a list on a line of its own, for `grep`, and users' text with nothing that a terminal obeys.
pub(super) fn write(out: &mut impl Write, spacing: Spacing, report: &impl Serialize) -> io::Result<()> {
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
    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let indent = if self.spacing == Spacing::Wide { 2 * self.open_lists } else { 0 };
        write!(out, "\n{:indent$}", "")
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

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists += 1;
        self.has_items = false;
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        self.new_line(out)
    }

    fn end_array_value<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.has_items = true;
        Ok(())
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists -= 1;
        if self.has_items {
            self.new_line(out)?;
        }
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
