//! What generated structs are built from.
//!
//! They reach serde through [`Wire`] rather than derives: that keeps unknown fields, and is far less code to compile.

#![allow(missing_docs, reason = "most of it is for generated code")]

mod blank;
mod checked;
mod conditions;
pub mod convert;
mod custom_document;
mod decode;
mod defaulting;
mod documents;
mod encode;
mod field_error;
mod into_document;
mod kind_macros;
mod macros;
mod members;
mod modes;
mod object_meta;
mod partial;
mod policies;
mod resource;
mod restored;
mod shared;
mod sparse;
mod status_conditions;
mod unfit;
mod unlisted;
mod validate;
mod versions;
mod view;
mod whereabouts;
mod wire;

use blank::Blank;
use for_users::{Condition, ConditionStatus, FieldError, IntOrString, Misfit, Unfit};
use wire::{Struct, View, Wire};

/// Any JSON value, where a schema has no type.
pub type Json = serde_json::Value;
/// An object whose fields a schema does not name.
pub type JsonObject = serde_json::Map<String, Json>;

pub mod for_users {
    pub use super::conditions::Conditions;
    pub use super::defaulting::DefaultError;
    pub use super::field_error::FieldError;
    pub use super::policies::Policies;
    pub use super::shared::{Condition, ConditionStatus, IntOrString};
    pub use super::unfit::{Misfit, Unfit, UnfitEntry};
    pub use super::unlisted::UnlistedValue;
    pub use super::validate::Validate;
    pub use super::{Json, JsonObject, convert};
}

pub mod for_generated_code {
    pub use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
    pub use {k8s_openapi, serde};

    pub use super::blank::Blank;
    pub use super::defaulting::{default_at, defaulted};
    pub use super::modes::{show, slot};
    pub use super::partial::*;
    pub use super::policies::read_policies;
    pub use super::resource::*;
    pub use super::unlisted::ensure_listed;
    pub use super::validate::{validate, validate_status_update, validate_update};
    pub use super::versions::{call_hook, converted};
    pub use super::view::{debug_view, references_of, resolve_all, values_at};
    pub use super::wire::{Reader, Receiver, Struct, View, Viewer, Wire};

    pub mod checked {
        pub use crate::types::checked::*;
    }

    pub mod conditions {
        pub use crate::types::status_conditions::*;
    }
}
