//! Users' text, made safe for generated code, reports and logs.

use std::fmt::{self, Display, Formatter, Write};

/// What would move a terminal's cursor, reorder the text around it, or make XML ill-formed.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The same for the `character` at the offset `at` of `text`, which may also make a command of a line in a CI log.
pub fn is_unsafe_at(text: &str, at: usize, character: char) -> bool {
    match character {
        '[' => ends_with_command_mark(&text[..at]),
        ':' => text[..at].trim_end().is_empty() && starts_with_command(&text[at..]),
        _ => is_unsafe(character),
    }
}

/// Writes an unsafe character as Rust would escape it.
pub fn push_escape(out: &mut impl Write, character: char) -> fmt::Result {
    if character.is_ascii_graphic() {
        write!(out, "{}", character.escape_unicode())
    } else {
        write!(out, "{}", character.escape_default())
    }
}

/// GitHub's runner obeys `##[` anywhere in a line, and Azure's `##vso[`. Their search may ignore invisible characters.
fn ends_with_command_mark(before: &str) -> bool {
    ["##", "##vso"].iter().any(|mark| before.bytes().rev().filter(u8::is_ascii).take(mark.len()).eq(mark.bytes().rev()))
}

/// As in `::error::`, which counts at the start of a line. An IPv6 address is none.
fn starts_with_command(text: &str) -> bool {
    let Some(name) = text.strip_prefix("::").and_then(|rest| rest.split([':', ' ']).next()) else { return false };
    name.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii_hexdigit())
}

/// Writes `text`, with `special` characters through `replace`, and other unsafe ones as Rust would escape them.
pub fn write_escaped(
    f: &mut Formatter<'_>,
    text: &str,
    special: impl Fn(char) -> bool,
    replace: impl Fn(&mut Formatter<'_>, char) -> fmt::Result,
) -> fmt::Result {
    let mut written = 0;
    for (at, character) in text.char_indices() {
        if !special(character) && !is_unsafe_at(text, at, character) {
            continue;
        }
        f.write_str(&text[written..at])?;
        if special(character) { replace(f, character) } else { push_escape(f, character) }?;
        written = at + character.len_utf8();
    }
    f.write_str(&text[written..])
}

/// Text on one line, without what would move a cursor, end a comment, reorder text or command a CI runner.
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_escaped(f, self.0, |character| character == '\t', |f, _| f.write_str(" "))
    }
}

/// [`Printable`], as a string.
pub fn printable(text: &str) -> String {
    Printable(text).to_string()
}

/// At most `limit` bytes of `text`, and an ellipsis for the rest.
pub fn shortened(text: &str, limit: usize) -> String {
    if text.len() <= limit { text.to_owned() } else { format!("{}…", &text[..text.floor_char_boundary(limit)]) }
}
