//! Users' text, made safe for each place where it is printed.

use std::fmt::{self, Display, Formatter};

use crdc_core::tooling::{is_unsafe_at, push_escape};

/// Writes `text`, with `special` characters through `replace`, and other unsafe ones as Rust would escape them.
fn write(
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

/// For a terminal, on one line.
pub(super) struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(f, self.0, |character| character == '\t', |f, _| f.write_str(" "))
    }
}

/// [`Printable`], as a string.
pub(super) fn printable(text: &str) -> String {
    Printable(text).to_string()
}

/// XML text, or an attribute's value.
pub(super) struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let special = |character| matches!(character, '<' | '>' | '&' | '"');
        write(f, self.0, special, |f, character| write!(f, "&#{};", u32::from(character)))
    }
}

/// Text with the given ASCII characters as `%XX`, for a GitHub workflow command.
pub(super) struct Percent<'a>(pub &'a str, pub &'a [char]);

impl Display for Percent<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(
            f,
            self.0,
            |character| self.1.contains(&character),
            |f, character| write!(f, "%{:02X}", u32::from(character)),
        )
    }
}

/// At most `limit` bytes of `text`, and an ellipsis for the rest.
pub(super) fn shortened(text: &str, limit: usize) -> String {
    if text.len() <= limit { text.to_owned() } else { format!("{}…", &text[..text.floor_char_boundary(limit)]) }
}
