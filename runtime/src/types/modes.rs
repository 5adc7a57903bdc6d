//! The ways in which a field can be declared, by the names that the macros use.

pub mod show {
    use crate::types::JsonObject;
    use crate::types::wire::{Custom, View, Viewer, Wire};

    #[inline]
    pub fn required<'a, T: Wire>(to: &mut dyn Viewer<'a>, key: &'a str, field: &'a T) {
        to.see(key, field.view());
    }

    #[inline]
    pub fn optional<'a, T: Wire>(to: &mut dyn Viewer<'a>, key: &'a str, field: &'a Option<T>) {
        if let Some(value) = field {
            to.see(key, value.view());
        }
    }

    #[inline]
    pub fn custom_required<'a>(to: &mut dyn Viewer<'a>, key: &'a str, field: &'a dyn Custom) {
        to.see(key, View::Custom(field));
    }

    #[inline]
    pub fn custom_optional<'a, T: Custom>(to: &mut dyn Viewer<'a>, key: &'a str, field: &'a Option<T>) {
        if let Some(value) = field {
            to.see(key, View::Custom(value));
        }
    }

    pub fn sparse<'a, T: Custom>(to: &mut dyn Viewer<'a>, key: &'a str, field: &'a Option<T>) {
        if let Some(value) = field {
            to.see(key, View::Sparse(value));
        }
    }

    #[inline]
    pub fn rest<'a>(to: &mut dyn Viewer<'a>, key: &'a str, field: &'a JsonObject) {
        if !field.is_empty() {
            to.see(key, View::Rest(field));
        }
    }

    pub use {custom_optional as time, required as metadata};
}

pub mod slot {
    pub use crate::types::wire::Slot::{
        CustomOptional as custom_optional, CustomRequired as custom_required, Metadata as metadata,
        Optional as optional, Required as required, Rest as rest, Sparse as sparse, Time as time,
    };
}
