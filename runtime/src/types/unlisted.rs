//! The error of parsing a generated enum.

use std::fmt;

/// A string that is not among the values that a CRD lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnlistedValue {
    /// What was given.
    pub text: String,
    /// What the CRD lists.
    pub listed: &'static [&'static str],
}

impl fmt::Display for UnlistedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not one of {:?}", self.text, self.listed)
    }
}

impl std::error::Error for UnlistedValue {}

pub fn ensure_listed(text: &str, listed: &'static [&'static str]) -> Result<(), UnlistedValue> {
    if listed.contains(&text) { Ok(()) } else { Err(UnlistedValue { text: text.to_owned(), listed }) }
}
