//! What the code that crdc generates links against.

pub mod document;
#[cfg(feature = "yaml")]
pub mod manifest;
