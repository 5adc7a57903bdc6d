//! Knowing a Kubernetes type by its shape, whichever release the CRD was made from.

mod embedded;
mod structs;

use crdc_core::support::Type;
use embedded::{EMBEDDED, Embedded};
use structs::{STRUCTS, Struct};

use super::recognize::keeps_other_fields;
use crate::model::{Range, Schema};
use crate::plan::types::KubernetesType;

const QUANTITY: KubernetesType =
    KubernetesType { module: "apimachinery::pkg::api::resource", name: "Quantity", is_wired: false };

pub(super) struct Recognized {
    pub ty: KubernetesType,
    /// The paths of the schema's fields that k8s-openapi has in no release.
    pub unknown: Vec<String>,
}

/// `key` is the name of the nearest field.
pub(super) fn recognize(key: &str, schema: &Schema) -> Option<Recognized> {
    if is_quantity(schema) {
        return Some(Recognized { ty: QUANTITY, unknown: Vec::new() });
    }
    if schema.resource || keeps_other_fields(schema) {
        return None;
    }
    let mut fitting = Vec::new();
    for embedded in EMBEDDED.iter().filter(|embedded| has_fields(schema, embedded)) {
        let mut unknown = Vec::new();
        if is_plausible(embedded, key, schema) && fits(embedded.name, schema, "", &mut unknown) {
            fitting.push((embedded, unknown));
        }
    }
    let rank = |(embedded, unknown): &(&Embedded, Vec<String>)| (unknown.len(), hint_position(embedded, key, schema));
    let (embedded, unknown) = fitting.into_iter().min_by_key(rank)?;
    let is_wired = embedded.name == "LabelSelector" && requires_whole_expressions(schema);
    let ty = KubernetesType { module: STRUCTS[embedded.name].module, name: embedded.name, is_wired };
    Some(Recognized { ty, unknown })
}

/// By the binary suffixes in the pattern that generators give it.
pub(super) fn is_quantity(schema: &Schema) -> bool {
    schema.ty == Type::IntOrString && schema.pattern.as_ref().is_some_and(|pattern| pattern.contains("[KMGTPE]i"))
}

/// The runtime's own reader of a selector insists on these two, as nearly every CRD does.
fn requires_whole_expressions(selector: &Schema) -> bool {
    let expression = selector.property("matchExpressions").and_then(|list| list.items.as_deref());
    let Some(expression) = expression else { return false };
    let is_needed = |key| expression.requires(key) && expression.property(key).is_some_and(|it| it.default.is_none());
    is_needed("key") && is_needed("operator")
}

fn has_fields(schema: &Schema, embedded: &Embedded) -> bool {
    embedded.fields.iter().all(|key| schema.property(key).is_some())
}

/// One plain field is too common a shape to go by alone.
fn is_plausible(embedded: &Embedded, key: &str, schema: &Schema) -> bool {
    match embedded.name {
        "LocalObjectReference" => schema.atomic || key == "imagePullSecrets",
        "RollingUpdateStatefulSetStrategy" => key == "rollingUpdate",
        _ => true,
    }
}

fn hint_position(embedded: &Embedded, key: &str, schema: &Schema) -> usize {
    let text = format!("{key} {}", schema.description).to_ascii_lowercase();
    embedded.hint.and_then(|hint| text.find(hint)).unwrap_or(usize::MAX)
}

/// Whether k8s-openapi's `ty` holds all the values of `schema`, which is at `path`. Adds the fields that it would not.
fn fits(ty: &str, schema: &Schema, path: &str, unknown: &mut Vec<String>) -> bool {
    if let Some(item) = ty.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let items = schema.items.as_ref().filter(|items| !items.nullable);
        return items.is_some_and(|items| fits(item, items, &format!("{path}[*]"), unknown));
    }
    if let Some(value) = ty.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return schema.values().is_some_and(|values| fits(value, values, &format!("{path}[*]"), unknown));
    }
    match ty {
        "bool" => schema.ty == Type::Boolean,
        "i32" => schema.ty == Type::Integer && schema.format != "int64",
        "i64" => schema.ty == Type::Integer,
        "String" => schema.ty == Type::String,
        "Time" | "MicroTime" => schema.ty == Type::String && schema.format == "date-time",
        "Quantity" => matches!(schema.ty, Type::IntOrString | Type::String),
        "IntOrString" => schema.ty == Type::IntOrString,
        _ if schema.ty != Type::Object || schema.values().is_some() => false,
        // Where a CRD leaves a part unchecked, the server admits values that k8s-openapi's type cannot hold.
        _ if keeps_other_fields(schema) => false,
        name => STRUCTS.get(name).is_none_or(|known| fits_struct(name, known, schema, path, unknown)),
    }
}

fn fits_struct(name: &str, known: &Struct, schema: &Schema, path: &str, unknown: &mut Vec<String>) -> bool {
    let embedded = EMBEDDED.iter().find(|embedded| embedded.name == name);
    if embedded.is_some_and(|embedded| !has_fields(schema, embedded)) {
        return false;
    }
    if known.fields.iter().any(|field| field.required && schema.property(field.key).is_none()) {
        return false;
    }
    let grows = embedded.is_none_or(|embedded| embedded.grows);
    let mut others = 0;
    for (key, property) in &schema.properties {
        let below = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        match known.fields.iter().find(|field| field.key == key) {
            Some(field) if fits(field.ty, property, &below, unknown) => {}
            None if grows && !schema.requires(key) && !is_constrained(property) => {
                others += 1;
                unknown.push(below);
            }
            _ => return false,
        }
    }
    // A release adds few fields to a type.
    let familiar = schema.properties.len() - others;
    others <= (familiar / 4).max(1)
}

/// Kubernetes checks its own fields in Go, so a CRD that embeds one states no such limit for it.
fn is_constrained(schema: &Schema) -> bool {
    let has_bounds = schema.minimum.is_some() || schema.maximum.is_some() || schema.length != Range::default();
    let has_pattern = schema.pattern.is_some() && !is_quantity(schema);
    has_bounds || has_pattern || !schema.enumeration.is_empty() || !schema.rules.is_empty()
}
