//! Pieces of messages.

use crdc_runtime::support::{closest, is_unsafe};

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

/// Escapes what would move a terminal's cursor, end a comment or reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            out.extend(character.escape_default());
        } else {
            out.push(character);
        }
    }
    out
}
