//! Pieces of messages.

use crdc_runtime::support::{closest, is_unsafe_at, push_escape};

/// "; did you mean `x`?", if one of `known` is close to `written`.
pub(crate) fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match closest(written, known) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}

/// Whether a mistake gets a [`suggestion`]. Each reads every known name, so thousands of mistakes go without.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hints {
    Given,
    Spared,
}

impl Hints {
    /// For the mistake that follows so many others.
    pub fn after(mistakes: usize) -> Self {
        if mistakes < 100 { Self::Given } else { Self::Spared }
    }
}

/// Escapes what would move a terminal's cursor, end a comment, reorder the text around it or command a CI runner.
pub(crate) fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if is_unsafe_at(text, at, character) {
            let _ = push_escape(&mut out, character);
        } else {
            out.push(character);
        }
    }
    out
}
