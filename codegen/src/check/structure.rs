//! What makes a schema structural, as the server demands of every CRD.

use crdc_core::support::Type;

use super::context::Role;
use super::junctors;
use super::paths::suggest_property;
use crate::diagnostics::Report;
use crate::fields::Fields;
use crate::keywords::{self, EMBEDDED, INT_OR_STRING, LIST_TYPE, MAP_KEYS, MAP_TYPE, PRESERVE};
use crate::model::{Additional, ListKind, Schema};
use crate::tree::Tree;

#[derive(Clone, Copy)]
enum MapType {
    Atomic,
    Granular,
}

const MAP_TYPES: [(&str, MapType); 2] = [("atomic", MapType::Atomic), ("granular", MapType::Granular)];

/// The properties that every resource has.
const RESOURCE_PROPERTIES: [(&str, Type); 3] =
    [("apiVersion", Type::String), ("kind", Type::String), ("metadata", Type::Object)];

/// What the root's `metadata` may describe.
const METADATA_PROPERTIES: [&str; 4] = ["name", "generateName", "labels", "annotations"];

/// `schema` is what was read from `tree`.
pub(super) fn check(tree: &Tree, schema: &Schema, role: Role, report: &mut Report) {
    if matches!(role, Role::Metadata | Role::MetadataMap | Role::MetadataKey) {
        check_metadata(tree, schema, role, report);
        return;
    }
    let mut fields = Fields::new(tree, "a schema", report);
    check_type(&mut fields, schema, role);
    check_list(&mut fields, schema);
    if schema.resource {
        check_resource(&mut fields, schema, role);
    }
    if !schema.properties.is_empty() && matches!(schema.additional, Additional::Denied | Additional::Values(_)) {
        fields.reject("additionalProperties", "`additionalProperties` may not stand beside `properties`");
    }
    // Only for the root's junctors does the server ask that the fields they name be declared.
    let outside = if role == Role::Root { Some(schema) } else { None };
    junctors::check(tree, outside, report);
}

fn check_type(fields: &mut Fields<'_, '_>, schema: &Schema, role: Role) {
    // A `type` that is written but not valid also reads as `Any`, and has been reported.
    let is_untyped = schema.ty == Type::Any && !fields.has("type");
    let suits_resource = match schema.ty {
        Type::Object => true,
        Type::Any => !is_untyped || role == Role::Root,
        _ => false,
    };
    if is_untyped && !schema.preserve {
        fields.reject("type", format!("this schema needs a `type`, or `{PRESERVE}: true`"));
    } else if schema.resource && !suits_resource {
        fields.reject("type", "the root of a schema, and an embedded resource, must have `type: object`");
    }
    if schema.ty == Type::Array && schema.items.is_none() {
        fields.reject("type", "an array needs `items`");
    }
    if fields.bool(PRESERVE) == Some(false) {
        fields.reject(PRESERVE, format!("`{PRESERVE}` must be true or left out"));
    }
    if schema.ty == Type::IntOrString && schema.preserve {
        fields.reject(PRESERVE, format!("`{PRESERVE}` may not stand beside `{INT_OR_STRING}`"));
    }
    if fields.choice(MAP_TYPE, &MAP_TYPES).is_some() && schema.stated_ty != Type::Object {
        fields.reject(MAP_TYPE, format!("`{MAP_TYPE}` needs `type: object`"));
    }
}

/// For the root, and for an embedded resource.
fn check_resource(fields: &mut Fields<'_, '_>, schema: &Schema, role: Role) {
    // A dialect describes `metadata` where the CRD does not.
    for (name, ty) in RESOURCE_PROPERTIES {
        let Some(property) = schema.property(name) else { continue };
        if property.ty != ty {
            fields.report.error_or_gap(property.at, format!("a resource's `{name}` must have `type: {}`", ty.name()));
        }
        if role == Role::Root && property.any(&|below| below.default.is_some()) {
            fields.report.error_or_gap(property.at, format!("the root's `{name}` may not have a default"));
        }
    }
    if !matches!(schema.additional, Additional::Unset) {
        fields.reject("additionalProperties", "a resource may not have `additionalProperties`");
    }
    if role == Role::Root && schema.nullable {
        fields.reject("nullable", "the root may not be nullable");
    }
    if role != Role::Root && !schema.preserve && schema.properties.is_empty() {
        fields.reject(EMBEDDED, format!("an embedded resource needs `properties`, or `{PRESERVE}: true`"));
    }
}

/// For the root's `metadata`, and for the labels and annotations below it.
fn check_metadata(tree: &Tree, schema: &Schema, role: Role, report: &mut Report) {
    let only = match role {
        Role::Metadata => "`name` and `generateName` can be constrained",
        _ => "extensions may stand",
    };
    for entry in tree.entries() {
        let key = entry.key.as_str();
        let is_allowed = match key {
            "type" | "description" => true,
            "properties" => role != Role::MetadataKey,
            _ => role != Role::Metadata && keywords::EXTENSIONS.contains(&key),
        };
        if !is_allowed {
            report.error(entry.at, format!("`{key}` is not allowed here: in the root's metadata only {only}"));
        }
    }
    if role != Role::Metadata {
        return;
    }
    for (name, property) in &schema.properties {
        if !METADATA_PROPERTIES.contains(&name.as_str()) {
            let allowed = METADATA_PROPERTIES.join(", ");
            report.error(property.at, format!("the root's metadata may describe only {allowed}, not `{name}`"));
        }
    }
}

fn check_list(fields: &mut Fields<'_, '_>, schema: &Schema) {
    if fields.has(LIST_TYPE) && schema.stated_ty != Type::Array {
        fields.reject(LIST_TYPE, format!("`{LIST_TYPE}` needs `type: array`"));
    }
    if !matches!(schema.list, ListKind::Map(_)) && !fields.list(MAP_KEYS).is_empty() {
        fields.reject(MAP_KEYS, format!("`{MAP_KEYS}` needs `{LIST_TYPE}: map`"));
    }
    let Some(items) = &schema.items else { return };
    if items.nullable && schema.list != ListKind::Atomic {
        fields.report.error(items.at, "the items of a set or a map list may not be nullable");
    }
    match &schema.list {
        ListKind::Atomic => {}
        ListKind::Set => check_set(fields, items),
        ListKind::Map(keys) => check_map_list(fields, keys, items),
    }
}

/// The members of a set are compared whole.
fn check_set(fields: &mut Fields<'_, '_>, items: &Schema) {
    let is_atomic_map = fields.tree.get("items").is_some_and(|written| written.text(MAP_TYPE) == "atomic");
    if items.ty == Type::Object && !is_atomic_map {
        fields.report.error(items.at, format!("the objects in a set need `{MAP_TYPE}: atomic`"));
    } else if items.list != ListKind::Atomic {
        fields.report.error(items.at, "the lists in a set must be atomic");
    }
}

fn check_map_list(fields: &mut Fields<'_, '_>, keys: &[String], items: &Schema) {
    if keys.is_empty() {
        fields.reject(LIST_TYPE, format!("a map list needs `{MAP_KEYS}`"));
        return;
    }
    if items.stated_ty != Type::Object {
        fields.report.error(items.at, "the items of a map list must be objects");
        return;
    }
    for (position, key) in keys.iter().enumerate() {
        if let Err(problem) = check_map_key(key, &keys[..position], items) {
            fields.reject(MAP_KEYS, format!("the map key `{key}` {problem}"));
        }
    }
}

/// Every item must have a scalar under each key.
fn check_map_key(key: &String, earlier_keys: &[String], items: &Schema) -> Result<(), String> {
    if earlier_keys.contains(key) {
        return Err("is listed twice".to_owned());
    }
    let Some(property) = items.property(key) else {
        return Err(format!("is not a property of the items{}", suggest_property(key, items)));
    };
    if matches!(property.ty, Type::Array | Type::Object) {
        return Err("must be a scalar".to_owned());
    }
    if property.nullable {
        return Err("may not be nullable".to_owned());
    }
    if property.default.is_none() && !items.requires(key) {
        return Err("must be required or have a default".to_owned());
    }
    Ok(())
}
