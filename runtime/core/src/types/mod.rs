//! What generated structs are built from.
//!
//! They reach serde through [`Wire`] rather than derives: decoding cannot fail, and is far less code to compile.

mod macros;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod resource;
mod shared;
mod unfit;
#[allow(missing_docs, reason = "for generated code")]
mod wire;

pub use shared::{Condition, ConditionStatus, IntOrString};
pub use unfit::Unfit;
pub use wire::{Fit, Reader, Wire, Writer};

/// Any JSON value, where a schema has no type.
pub type Json = serde_json::Value;
/// An object whose fields a schema does not name.
pub type JsonObject = serde_json::Map<String, Json>;
