//! What crdc has to say about an input: a [`Diagnostic`] at a place, the [`Outcome`] for an object, and whole reports.
//!
//! Depend on `crdc-runtime` or `crdc`, which re-export what is for users.

mod code;
mod diagnostic;
#[cfg(feature = "formats")]
pub mod formats;
#[cfg(feature = "formats")]
pub mod json;
mod outcome;
mod snippet;

pub use code::Code;
pub use diagnostic::{Diagnostic, Severity, position};
pub use outcome::{Identity, Outcome, Status};
pub use snippet::Palette;

/// `1 file`, or `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
