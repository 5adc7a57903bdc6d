//! The ways in which a field can be declared, by the names that the macros use.

pub mod view {
    use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

    use crate::types::JsonObject;
    use crate::types::wire::{Custom, View, Wire};

    #[inline]
    pub fn required<T: Wire>(field: &T) -> View<'_> {
        field.view()
    }

    pub use required as metadata;

    #[inline]
    pub fn optional<T: Wire>(field: &Option<T>) -> View<'_> {
        match field {
            Some(value) => value.view(),
            None => View::Absent,
        }
    }

    #[inline]
    pub fn custom_required(field: &dyn Custom) -> View<'_> {
        View::Custom(field)
    }

    pub fn custom_optional<T: Custom>(field: &Option<T>) -> View<'_> {
        field.as_ref().map_or(View::Absent, |value| View::Custom(value))
    }

    pub fn sparse<T: Custom>(field: &Option<T>) -> View<'_> {
        field.as_ref().map_or(View::Absent, |value| View::Sparse(value))
    }

    pub fn time(field: &Option<Time>) -> View<'_> {
        custom_optional(field)
    }

    #[inline]
    pub fn rest(field: &JsonObject) -> View<'_> {
        if field.is_empty() { View::Absent } else { View::Rest(field) }
    }
}

pub mod slot {
    pub use crate::types::wire::Slot::{
        CustomOptional as custom_optional, CustomRequired as custom_required, Metadata as metadata,
        Optional as optional, Required as required, Rest as rest, Sparse as sparse, Time as time,
    };
}
