//! What a schema is to a Rust programmer.

use std::collections::HashSet;

use crdc_core::support::Type;

use crate::model::{Additional, Schema};

pub(super) fn keeps_other_fields(schema: &Schema) -> bool {
    schema.preserve || matches!(schema.additional, Additional::Allowed)
}

/// An object that keeps anything, and names nothing.
pub(super) fn is_free_form(schema: &Schema) -> bool {
    schema.properties.is_empty() && keeps_other_fields(schema) && !schema.resource
}

/// The distinct strings that a string's `enum` lists.
pub(super) fn enum_values(schema: &Schema) -> Vec<&str> {
    if schema.ty != Type::String {
        return Vec::new();
    }
    let mut seen = HashSet::new();
    schema.enumeration.iter().filter_map(|member| member.as_str()).filter(|value| seen.insert(*value)).collect()
}

/// Whether the schema is exactly that of Kubernetes' `Condition`.
pub(super) fn is_condition(schema: &Schema) -> bool {
    const STRINGS: [&str; 5] = ["lastTransitionTime", "message", "reason", "status", "type"];
    let is_plain = |name: &str, ty| {
        schema.property(name).is_some_and(|field| field.ty == ty && !field.nullable && field.default.is_none())
    };
    let has_usual_values = |(name, field): &(String, Schema)| match name.as_str() {
        "status" => enum_values(field).into_iter().collect::<HashSet<_>>() == ["True", "False", "Unknown"].into(),
        _ => field.enumeration.is_empty(),
    };
    schema.properties.len() == STRINGS.len() + 1
        && !keeps_other_fields(schema)
        && !schema.resource
        && STRINGS.iter().all(|name| is_plain(name, Type::String) && schema.requires(name))
        && is_plain("observedGeneration", Type::Integer)
        && !schema.requires("observedGeneration")
        && schema.properties.iter().all(has_usual_values)
}
