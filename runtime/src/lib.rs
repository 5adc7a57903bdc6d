//! What the code that crdc generates links against.

pub mod document;
pub mod go;
