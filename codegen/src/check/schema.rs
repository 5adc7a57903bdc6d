//! Reading a schema's keywords. How they fit together is checked in `structure`.

use crdc_core::go::regex;
use crdc_core::support::Type;
use crdc_document::closest;

use super::context::{Context, Position, Role};
use super::{defaults, extensions, references, rules, structure};
use crate::diagnostics::{Report, suggestion};
use crate::fields::Fields;
use crate::formats;
use crate::keywords::{self, EMBEDDED, INT_OR_STRING, LIST_TYPE, MAP_KEYS, MAP_TYPE, PRESERVE};
use crate::model::{Additional, Bound, ListKind, Range, Schema};
use crate::tree::{Entry, Tree, Value};

const TYPES: [(&str, Type); 6] = [
    ("object", Type::Object),
    ("array", Type::Array),
    ("string", Type::String),
    ("integer", Type::Integer),
    ("number", Type::Number),
    ("boolean", Type::Boolean),
];

const LIST_TYPES: &[(&str, ListKind)] =
    &[("atomic", ListKind::Atomic), ("set", ListKind::Set), ("map", ListKind::Map(Vec::new()))];

pub(super) fn read_root(tree: &Tree, context: &mut Context<'_>) -> Schema {
    read(tree, Position::ROOT, context)
}

fn read(tree: &Tree, position: Position, context: &mut Context<'_>) -> Schema {
    let mut fields = Fields::new(tree, "a schema", context.report);
    if !tree.is_map() {
        // That is reported. A schema that allows anything causes no more errors in those around it.
        return Schema { at: tree.at, preserve: true, ..Schema::default() };
    }
    check_keys(&mut fields);
    let mut schema = read_own_keywords(&mut fields, position.role);
    schema.known_format = formats::known(schema.ty, &schema.format, context.settings.release);
    schema.width = formats::width(schema.ty, &schema.format, context.settings.release);
    // Children come first, as the checks below look into them.
    read_children(tree, &mut schema, position, context);
    if position.role == Role::Branch {
        // A branch may only constrain values, which `junctors` checks from the schema that has the branch.
        return schema;
    }
    structure::check(tree, &schema, position.role, context.report);
    schema.rules = rules::read(tree, &schema, position, context);
    defaults::check(&schema, position, context.settings.release, context.report);
    extensions::read(tree, &mut schema, position.role, context);
    references::check_siblings(&mut schema, context.report);
    schema
}

/// The keywords that hold no other schema.
fn read_own_keywords(fields: &mut Fields<'_, '_>, role: Role) -> Schema {
    let stated_ty = fields.choice("type", &TYPES).unwrap_or(Type::Any);
    Schema {
        at: fields.tree.at,
        description: fields.string("description").unwrap_or_default(),
        ty: if fields.flag(INT_OR_STRING) { Type::IntOrString } else { stated_ty },
        stated_ty,
        format: fields.string("format").unwrap_or_default(),
        nullable: fields.flag("nullable"),
        preserve: fields.flag(PRESERVE),
        resource: fields.flag(EMBEDDED) || role == Role::Root,
        marks_only: matches!(role, Role::MetadataMap | Role::MetadataKey),
        default: fields.tree.get("default").cloned(),
        required: fields.strings("required"),
        list: read_list_kind(fields),
        atomic: fields.tree.text(MAP_TYPE) == "atomic",
        declares_list_type: fields.has(LIST_TYPE),
        enumeration: fields.list("enum").to_vec(),
        length: read_range(fields, "minLength", "maxLength"),
        item_count: read_range(fields, "minItems", "maxItems"),
        property_count: read_range(fields, "minProperties", "maxProperties"),
        pattern: read_pattern(fields),
        minimum: read_bound(fields, "minimum", "exclusiveMinimum"),
        maximum: read_bound(fields, "maximum", "exclusiveMaximum"),
        multiple_of: fields.number("multipleOf"),
        ..Schema::default()
    }
}

fn read_list_kind(fields: &mut Fields<'_, '_>) -> ListKind {
    match fields.choice(LIST_TYPE, LIST_TYPES) {
        Some(ListKind::Map(_)) => ListKind::Map(fields.strings(MAP_KEYS)),
        Some(kind) => kind,
        None => ListKind::Atomic,
    }
}

fn read_range(fields: &mut Fields<'_, '_>, min_key: &str, max_key: &str) -> Range {
    Range { min: fields.count(min_key), max: fields.count(max_key) }
}

fn read_bound(fields: &mut Fields<'_, '_>, limit_key: &str, exclusive_key: &str) -> Option<Bound> {
    let exclusive = fields.flag(exclusive_key);
    let limit = fields.number(limit_key)?;
    Some(Bound { limit, exclusive })
}

fn read_pattern(fields: &mut Fields<'_, '_>) -> Option<String> {
    let pattern = fields.non_empty_str("pattern")?;
    if let Err(why) = regex::parse(pattern) {
        fields.reject("pattern", format!("`pattern` is not a Go regular expression: {why}"));
        return None;
    }
    Some(pattern.to_owned())
}

fn read_children(tree: &Tree, schema: &mut Schema, position: Position, context: &mut Context<'_>) {
    let mut fields = Fields::new(tree, "a schema", context.report);
    let properties = fields.map("properties").map(Tree::entries).unwrap_or_default();
    let all_of = fields.list("allOf");
    let any_of = fields.list("anyOf");
    let one_of = fields.list("oneOf");

    for entry in properties {
        let property = read_property(entry, position.property(&entry.key), context);
        schema.properties.push((entry.key.clone(), property));
    }
    if let Some(written) = tree.get("additionalProperties") {
        schema.additional = match written.value {
            Value::Bool(true) => Additional::Allowed,
            Value::Bool(false) => Additional::Denied,
            _ => Additional::Values(Box::new(read(written, position.below(Role::Values), context))),
        };
    }
    if let Some(written) = tree.get("items") {
        let mut items_position = position.below(Role::Items);
        if !matches!(schema.list, ListKind::Map(_)) {
            items_position.correlatable = false;
        }
        schema.items = Some(Box::new(read(written, items_position, context)));
    }

    let branch_position = position.below(Role::Branch);
    schema.all_of = read_each(all_of, branch_position, context);
    schema.any_of = read_each(any_of, branch_position, context);
    schema.one_of = read_each(one_of, branch_position, context);
    if let Some(written) = tree.get("not") {
        schema.not = Some(Box::new(read(written, branch_position, context)));
    }
}

fn read_property(entry: &Entry, position: Position, context: &mut Context<'_>) -> Schema {
    // Go decodes null as an empty schema.
    let empty = Tree::map([], entry.at);
    let tree = if entry.value.is_null() { &empty } else { &entry.value };
    let mut schema = read(tree, position, context);
    // Messages about a property point at its name.
    schema.at = entry.at;
    schema
}

fn read_each(trees: &[Tree], position: Position, context: &mut Context<'_>) -> Vec<Schema> {
    trees.iter().map(|tree| read(tree, position, context)).collect()
}

fn check_keys(fields: &mut Fields<'_, '_>) {
    for entry in fields.tree.entries() {
        let key = entry.key.as_str();
        if !keywords::STANDARD.contains(&key) && !keywords::EXTENSIONS.contains(&key) {
            report_unknown_key(entry, fields.report);
        }
    }
    if fields.flag("uniqueItems") {
        fields.reject("uniqueItems", format!("CRDs do not support `uniqueItems`; use `{LIST_TYPE}: set`"));
    }
}

/// The server drops a key that it does not know. That is an error only for an extension, whose rule would be lost.
fn report_unknown_key(entry: &Entry, report: &mut Report) {
    let key = entry.key.as_str();
    if keywords::UNSUPPORTED.contains(&key) {
        report.error(entry.at, format!("CRDs do not support `{key}`"));
        return;
    }
    let known = keywords::STANDARD.into_iter().chain(keywords::EXTENSIONS);
    let hint = suggestion(key, known.clone());
    let is_near_extension = closest(key, known).is_some_and(|near| near.starts_with("x-"));
    if is_near_extension || key.contains("crdc") {
        report.error(entry.at, format!("there is no extension `{key}`{hint}"));
    } else {
        report.warning(entry.at, format!("`{key}` is not a schema keyword, so it has no effect{hint}"));
    }
}
