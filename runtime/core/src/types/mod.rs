//! What generated structs are built from.
//!
//! They reach serde through [`Wire`] rather than derives: that keeps unknown fields, and is far less code to compile.

#[allow(missing_docs, reason = "for generated code")]
mod blank;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod checked;
mod conditions;
pub mod convert;
mod decode;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod defaulting;
#[allow(missing_docs, reason = "for generated code")]
mod encode;
mod field_error;
mod into_document;
mod kind_macros;
mod macros;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod modes;
mod object_meta;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod partial;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod resource;
mod serialized;
mod shared;
mod sparse;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod status_conditions;
mod unfit;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod unlisted;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod validate;
#[allow(missing_docs, reason = "for generated code")]
pub(crate) mod view;
mod whereabouts;
#[allow(missing_docs, reason = "for generated code")]
mod wire;

pub use blank::Blank;
pub use conditions::Conditions;
pub use defaulting::DefaultError;
pub use field_error::FieldError;
pub use shared::{Condition, ConditionStatus, IntOrString};
pub use unfit::{Misfit, Unfit, UnfitEntry};
pub use unlisted::UnlistedValue;
pub use validate::Validate;
pub use wire::{Keys, Place, Slot, Struct, View, Wire};

/// Any JSON value, where a schema has no type.
pub type Json = serde_json::Value;
/// An object whose fields a schema does not name.
pub type JsonObject = serde_json::Map<String, Json>;
