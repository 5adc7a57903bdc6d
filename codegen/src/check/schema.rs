//! Reading a schema's keywords. How they fit together is checked in `structure`.

use crdc_runtime::support::Type;
use crdc_runtime::support::go::regex;

use super::{Fields, defaults, extensions, references, rules, structure};
use crate::diagnostics::{Report, Sources, closest, suggestion};
use crate::model::{Additional, Bound, ListKind, Range, Schema};
use crate::tree::{Tree, Value};

/// What the server keeps.
pub(super) const KEYWORDS: [&str; 37] = [
    "type",
    "description",
    "properties",
    "items",
    "required",
    "format",
    "default",
    "enum",
    "additionalProperties",
    "nullable",
    "pattern",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "uniqueItems",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "title",
    "example",
    "externalDocs",
    "x-kubernetes-preserve-unknown-fields",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-int-or-string",
    "x-kubernetes-list-type",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-map-type",
    "x-kubernetes-validations",
];
const UNSUPPORTED: [&str; 7] =
    ["$ref", "$schema", "id", "definitions", "dependencies", "patternProperties", "additionalItems"];
const TYPES: [(&str, Type); 6] = [
    ("object", Type::Object),
    ("array", Type::Array),
    ("string", Type::String),
    ("integer", Type::Integer),
    ("number", Type::Number),
    ("boolean", Type::Boolean),
];

pub(super) struct Context<'a> {
    pub group: &'a str,
    pub sources: &'a Sources,
    pub report: &'a mut Report,
}

/// Where a schema stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Root,
    Field,
    Items,
    Values,
    /// The root's `metadata`.
    Metadata,
    /// `labels` or `annotations` under it.
    MetadataMap,
    /// One label or annotation.
    MetadataKey,
    /// At or below a junctor's branch.
    Branch,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    pub role: Role,
    /// An old value can be found: no list without keys is above.
    pub correlatable: bool,
}

pub(super) fn root(tree: &Tree, context: &mut Context<'_>) -> Schema {
    read(tree, Position { role: Role::Root, correlatable: true }, context)
}

fn read(tree: &Tree, position: Position, context: &mut Context<'_>) -> Schema {
    let mut fields = Fields::new(tree, "a schema", context.report);
    if !tree.is_map() {
        return Schema { at: tree.at, preserve: true, ..Schema::default() };
    }
    report_unknown_keys(&mut fields);
    let mut schema = own_keywords(&mut fields);
    schema.resource |= position.role == Role::Root;
    schema.marks_only = matches!(position.role, Role::MetadataMap | Role::MetadataKey);
    read_children(tree, &mut schema, position, context);
    if position.role == Role::Branch {
        return schema;
    }
    structure::check(tree, &schema, position.role, context.report);
    defaults::check(&schema, context.report);
    schema.rules = rules::read(tree, &schema, position, context);
    extensions::read(tree, &mut schema, position.role, context);
    references::check_siblings(&mut schema, context.report);
    schema
}

fn own_keywords(fields: &mut Fields<'_, '_>) -> Schema {
    let ty = fields.choice("type", &TYPES.map(|(name, _)| name)).map_or(Type::Any, |found| TYPES[found].1);
    let mut range = |min, max| Range { min: fields.count(min), max: fields.count(max) };
    let (length, item_count) = (range("minLength", "maxLength"), range("minItems", "maxItems"));
    let property_count = range("minProperties", "maxProperties");
    let mut bound = |key, exclusive| {
        let exclusive = fields.flag(exclusive);
        fields.number(key).map(|limit| Bound { limit, exclusive })
    };
    let (minimum, maximum) = (bound("minimum", "exclusiveMinimum"), bound("maximum", "exclusiveMaximum"));
    Schema {
        at: fields.tree.at,
        description: fields.string("description").unwrap_or_default(),
        ty: if fields.flag("x-kubernetes-int-or-string") { Type::IntOrString } else { ty },
        format: fields.string("format").unwrap_or_default(),
        nullable: fields.flag("nullable"),
        preserve: fields.flag("x-kubernetes-preserve-unknown-fields"),
        resource: fields.flag("x-kubernetes-embedded-resource"),
        default: fields.tree.get("default").cloned(),
        required: fields.strings("required"),
        list: match fields.choice("x-kubernetes-list-type", &["atomic", "set", "map"]) {
            Some(1) => ListKind::Set,
            Some(2) => ListKind::Map(fields.strings("x-kubernetes-list-map-keys")),
            _ => ListKind::Atomic,
        },
        enumeration: fields.list("enum").to_vec(),
        pattern: fields.string("pattern").filter(|pattern| !pattern.is_empty() && is_valid_pattern(pattern, fields)),
        multiple_of: fields.number("multipleOf"),
        length,
        item_count,
        property_count,
        minimum,
        maximum,
        ..Schema::default()
    }
}

fn is_valid_pattern(pattern: &str, fields: &mut Fields<'_, '_>) -> bool {
    regex::parse(pattern)
        .map_err(|why| fields.error("pattern", format!("`pattern` is not a Go regular expression: {why}")))
        .is_ok()
}

fn read_children(tree: &Tree, schema: &mut Schema, position: Position, context: &mut Context<'_>) {
    let below = |role| Position { role: if position.role == Role::Branch { Role::Branch } else { role }, ..position };
    let mut fields = Fields::new(tree, "a schema", context.report);
    let properties = fields.map("properties").map_or(&[][..], Tree::entries);
    let [all_of, any_of, one_of] = ["allOf", "anyOf", "oneOf"].map(|key| fields.list(key));
    for entry in properties {
        let role = match (position.role, entry.key.as_str()) {
            (Role::Root, "metadata") => Role::Metadata,
            (Role::Metadata, "labels" | "annotations") => Role::MetadataMap,
            (Role::MetadataMap, _) => Role::MetadataKey,
            _ => Role::Field,
        };
        let empty = Tree::map([], entry.at);
        let child = read(if entry.value.is_null() { &empty } else { &entry.value }, below(role), context);
        schema.properties.push((entry.key.clone(), Schema { at: entry.at, ..child }));
    }
    schema.additional = match tree.get("additionalProperties") {
        None => Additional::Unset,
        Some(Tree { value: Value::Bool(true), .. }) => Additional::Allowed,
        Some(Tree { value: Value::Bool(false), .. }) => Additional::Denied,
        Some(values) => Additional::Values(Box::new(read(values, below(Role::Values), context))),
    };
    let correlatable = position.correlatable && matches!(schema.list, ListKind::Map(_));
    schema.items =
        tree.get("items").map(|items| Box::new(read(items, Position { correlatable, ..below(Role::Items) }, context)));
    let mut branch = |tree: &Tree| read(tree, below(Role::Branch), context);
    [schema.all_of, schema.any_of, schema.one_of] =
        [all_of, any_of, one_of].map(|branches| branches.iter().map(&mut branch).collect());
    schema.not = tree.get("not").map(|not| Box::new(branch(not)));
}

fn report_unknown_keys(fields: &mut Fields<'_, '_>) {
    let known = || KEYWORDS.into_iter().chain(extensions::KEYS);
    for entry in fields.tree.entries().iter().filter(|entry| !known().any(|known| known == entry.key)) {
        let (key, hint) = (entry.key.as_str(), suggestion(&entry.key, known()));
        let misspelt_extension =
            key.contains("crdc") || closest(key, known()).is_some_and(|known| known.starts_with("x-"));
        if UNSUPPORTED.contains(&key) {
            fields.report.error(entry.at, format!("CRDs do not support `{key}`"));
        } else if misspelt_extension {
            fields.report.error(entry.at, format!("there is no extension `{key}`{hint}"));
        } else {
            fields.report.warning(entry.at, format!("`{key}` is not a schema keyword, so it has no effect{hint}"));
        }
    }
    if fields.flag("uniqueItems") {
        fields.error("uniqueItems", "CRDs do not support `uniqueItems`; use `x-kubernetes-list-type: set`");
    }
}
