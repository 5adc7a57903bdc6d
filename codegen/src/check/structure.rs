//! What makes a schema structural, as the server demands of every CRD.

use crdc_runtime::support::Type;

use super::schema::Role;
use super::{Fields, extensions};
use crate::diagnostics::{Report, suggestion};
use crate::model::{Additional, ListKind, Schema};
use crate::tree::{Tree, Value};

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

pub(super) fn check(tree: &Tree, schema: &Schema, role: Role, report: &mut Report) {
    let fields = &mut Fields::new(tree, "a schema", report);
    if matches!(role, Role::Metadata | Role::MetadataMap | Role::MetadataKey) {
        return check_metadata(fields, schema, role);
    }
    check_type(fields, schema, role);
    check_list(fields, schema);
    if schema.resource {
        check_resource(fields, schema, role);
    }
    if !schema.properties.is_empty() && matches!(schema.additional, Additional::Denied | Additional::Values(_)) {
        fields.error("additionalProperties", "`additionalProperties` may not stand beside `properties`");
    }
    check_junctors(tree, (role == Role::Root).then_some(schema), true, report);
}

fn check_type(fields: &mut Fields<'_, '_>, schema: &Schema, role: Role) {
    let untyped = fields.tree.get("type").is_none() && schema.ty == Type::Any;
    if untyped && !schema.preserve {
        fields.error("type", format!("this schema needs a `type`, or `{PRESERVE}: true`"));
    } else if schema.resource && schema.ty != Type::Object && (schema.ty != Type::Any || untyped && role != Role::Root)
    {
        fields.error("type", "the root of a schema, and an embedded resource, must have `type: object`");
    }
    if schema.ty == Type::Array && schema.items.is_none() {
        fields.error("type", "an array needs `items`");
    }
    if fields.bool(PRESERVE) == Some(false) {
        fields.error(PRESERVE, format!("`{PRESERVE}` must be true or left out"));
    }
    if schema.ty == Type::IntOrString && schema.preserve {
        fields.error(PRESERVE, format!("`{PRESERVE}` may not stand beside `x-kubernetes-int-or-string`"));
    }
    if fields.choice(MAP_TYPE, &["atomic", "granular"]).is_some() && schema.ty != Type::Object {
        fields.error(MAP_TYPE, format!("`{MAP_TYPE}` needs `type: object`"));
    }
}

fn check_resource(fields: &mut Fields<'_, '_>, schema: &Schema, role: Role) {
    for (name, ty) in [("apiVersion", Type::String), ("kind", Type::String), ("metadata", Type::Object)] {
        let Some(property) = schema.property(name) else { continue };
        if property.ty != ty {
            fields.report.error(property.at, format!("a resource's `{name}` must have `type: {}`", ty.name()));
        }
        if role == Role::Root && property.any(&|schema| schema.default.is_some()) {
            fields.report.error(property.at, format!("the root's `{name}` may not have a default"));
        }
    }
    if !matches!(schema.additional, Additional::Unset) {
        fields.error("additionalProperties", "a resource may not have `additionalProperties`");
    }
    if role == Role::Root && schema.nullable {
        fields.error("nullable", "the root may not be nullable");
    }
    if role != Role::Root && !schema.preserve && schema.properties.is_empty() {
        fields.error(EMBEDDED, format!("an embedded resource needs `properties`, or `{PRESERVE}: true`"));
    }
}

fn check_metadata(fields: &mut Fields<'_, '_>, schema: &Schema, role: Role) {
    let allowed = |key: &str| match key {
        "type" | "description" => true,
        "properties" => role != Role::MetadataKey,
        _ => role != Role::Metadata && extensions::KEYS.contains(&key),
    };
    for entry in fields.tree.entries().iter().filter(|entry| !allowed(&entry.key)) {
        let only = if role == Role::Metadata {
            "`name` and `generateName` can be constrained"
        } else {
            "extensions may stand"
        };
        fields
            .report
            .error(entry.at, format!("`{}` is not allowed here: in the root's metadata only {only}", entry.key));
    }
    let known = ["name", "generateName", "labels", "annotations"];
    for (name, property) in
        schema.properties.iter().filter(|(name, _)| role == Role::Metadata && !known.contains(&name.as_str()))
    {
        fields
            .report
            .error(property.at, format!("the root's metadata may describe only {}, not `{name}`", known.join(", ")));
    }
}

fn check_list(fields: &mut Fields<'_, '_>, schema: &Schema) {
    if fields.tree.get(LIST_TYPE).is_some() && schema.ty != Type::Array {
        fields.error(LIST_TYPE, format!("`{LIST_TYPE}` needs `type: array`"));
    }
    if !matches!(schema.list, ListKind::Map(_)) && !fields.list(MAP_KEYS).is_empty() {
        fields.error(MAP_KEYS, format!("`{MAP_KEYS}` needs `{LIST_TYPE}: map`"));
    }
    let (Some(items), Some(written)) = (&schema.items, fields.tree.get("items")) else { return };
    if items.nullable && schema.list != ListKind::Atomic {
        fields.report.error(items.at, "the items of a set or a map list may not be nullable");
    }
    match &schema.list {
        ListKind::Set if items.ty == Type::Object && written.text(MAP_TYPE) != "atomic" => {
            fields.report.error(items.at, format!("the objects in a set need `{MAP_TYPE}: atomic`"));
        }
        ListKind::Set if items.list != ListKind::Atomic => {
            fields.report.error(items.at, "the lists in a set must be atomic")
        }
        ListKind::Map(keys) if keys.is_empty() => fields.error(LIST_TYPE, format!("a map list needs `{MAP_KEYS}`")),
        ListKind::Map(_) if items.ty != Type::Object => {
            fields.report.error(items.at, "the items of a map list must be objects")
        }
        ListKind::Map(keys) => {
            for (position, key) in keys.iter().enumerate() {
                let problem = match items.property(key) {
                    _ if keys[..position].contains(key) => "is listed twice".to_owned(),
                    None => format!(
                        "is not a property of the items{}",
                        suggestion(key, items.properties.iter().map(|p| p.0.as_str()))
                    ),
                    Some(schema) if matches!(schema.ty, Type::Array | Type::Object) => "must be a scalar".to_owned(),
                    Some(schema) if schema.nullable => "may not be nullable".to_owned(),
                    Some(schema) if schema.default.is_none() && !items.requires(key) => {
                        "must be required or have a default".to_owned()
                    }
                    Some(_) => continue,
                };
                fields.error(MAP_KEYS, format!("the map key `{key}` {problem}"));
            }
        }
        _ => {}
    }
}

/// `outside` is the schema that must declare the fields that the branches name; the server looks only from the root.
fn check_junctors(tree: &Tree, outside: Option<&Schema>, may_spell_int_or_string: bool, report: &mut Report) {
    for key in ["allOf", "anyOf", "oneOf", "not"] {
        let Some(value) = tree.get(key) else { continue };
        if key == "anyOf" && may_spell_int_or_string && value.to_json() == r#"[{"type":"integer"},{"type":"string"}]"# {
            continue;
        }
        let branches = if key == "not" { std::slice::from_ref(value) } else { value.items() };
        for (position, branch) in branches.iter().enumerate() {
            check_branch(branch, outside, may_spell_int_or_string && key == "allOf" && position == 0, report);
        }
    }
}

fn check_branch(branch: &Tree, outside: Option<&Schema>, may_spell_int_or_string: bool, report: &mut Report) {
    for entry in branch.entries().iter().filter(|entry| !entry.value.is_null()) {
        let forbidden = match entry.key.as_str() {
            "type" | "default" | "title" | "description" | "additionalProperties" => true,
            "nullable" => entry.value.is_true(),
            key => {
                (key.starts_with("x-kubernetes-") || key.starts_with("x-crdc-"))
                    && !matches!(entry.value.value, Value::Bool(false))
            }
        };
        if forbidden {
            report.error(
                entry.at,
                format!("`{}` may not stand inside allOf, anyOf, oneOf or not; move it outside", entry.key),
            );
        }
    }
    for entry in branch.get("properties").map_or(&[][..], Tree::entries) {
        let declared = outside.map(|outside| outside.property(&entry.key).or(outside.values()));
        if let Some(None) = declared {
            report.error(
                entry.at,
                format!("`{}` must also be declared outside the allOf, anyOf, oneOf or not", entry.key),
            );
        }
        check_branch(&entry.value, declared.flatten(), false, report);
    }
    if let Some(items) = branch.get("items") {
        check_branch(items, outside.and_then(|outside| outside.items.as_deref()), false, report);
    }
    check_junctors(branch, outside, may_spell_int_or_string, report);
}
