//! Strings that match patterns and formats. `crdc diff` builds its examples from these too.

mod formats;
mod pattern;
mod search;

pub use formats::patterns_of;
pub(crate) use pattern::Pattern;
pub use search::{Texts, TooLarge, literal_pattern};
