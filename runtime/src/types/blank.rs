//! What a value is before the decoder fills it. No user sees one: a field that stays blank is an error.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{
    FieldsV1, LabelSelector, LabelSelectorRequirement, ManagedFieldsEntry, ObjectMeta, OwnerReference,
};

use super::{IntOrString, Json, JsonObject};

/// Unlike `Default`, every generated type has it.
pub trait Blank {
    fn blank() -> Self;
}

macro_rules! blank_by_default {
    ($($name:ty),+) => {$(
        impl Blank for $name {
            #[inline]
            fn blank() -> Self {
                Self::default()
            }
        }
    )+};
}

blank_by_default!(bool, i64, String, Json, JsonObject);
blank_by_default!(FieldsV1, LabelSelector, LabelSelectorRequirement, ManagedFieldsEntry, ObjectMeta, OwnerReference);

/// JSON spells NaN as null, so a NaN that goes through JSON and back does not turn into a zero.
impl Blank for f64 {
    fn blank() -> Self {
        Self::NAN
    }
}

impl Blank for IntOrString {
    fn blank() -> Self {
        Self::String(String::new())
    }
}

impl<T> Blank for Option<T> {
    fn blank() -> Self {
        None
    }
}

impl<T> Blank for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }
}

impl<T> Blank for BTreeMap<String, T> {
    fn blank() -> Self {
        Self::new()
    }
}

/// The blank of a field that is declared in this mode.
#[doc(hidden)]
#[macro_export]
macro_rules! blank_field {
    (required) => {
        $crate::support::Blank::blank()
    };
    ($mode:ident) => {
        ::std::default::Default::default()
    };
}

/// A struct and all its fields, or a struct alone if it has `Default`.
#[doc(hidden)]
#[macro_export]
macro_rules! blank_object {
    ($name:ident) => {
        impl $crate::support::Blank for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn blank() -> Self {
                ::std::default::Default::default()
            }
        }
    };
    ($name:ident { $($mode:ident $field:ident),* }) => {
        impl $crate::support::Blank for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn blank() -> Self {
                Self { $($field: $crate::blank_field!($mode)),* }
            }
        }
    };
}
