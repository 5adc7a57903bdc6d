//! Pieces of messages.

use crdc_document::closest;

/// "; did you mean `x`?", if one of `known` is close to `written`.
pub fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match closest(written, known) {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}

/// Whether a mistake gets a [`suggestion`]. Each reads every known name, so thousands of mistakes go without.
#[derive(Clone, Copy, PartialEq)]
pub enum Hints {
    Given,
    Spared,
}

impl Hints {
    /// For the mistake that follows so many others.
    pub fn after(mistakes: usize) -> Self {
        if mistakes < 100 { Self::Given } else { Self::Spared }
    }
}
