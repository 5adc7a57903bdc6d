//! `x-crdc-reference`, as far as its own CRD can tell. Targets are checked once all CRDs are read.

use crdc_core::support::{Permission, Traits, Type};

use super::context::{Context, Role};
use super::paths::descend;
use crate::diagnostics::{Place, Report, suggestion};
use crate::fields::Fields;
use crate::model::{Candidate, Reference, Schema};
use crate::template::placeholders;
use crate::tree::{Tree, Value};

const KEYS: [&str; 17] = [
    "to",
    "name",
    "namespace",
    "external",
    "kind",
    "group",
    "key",
    "literal",
    "aliases",
    "besideLiteral",
    "selector",
    "optionalIf",
    "alwaysIf",
    "required",
    "allowEmpty",
    "crossNamespace",
    "permission",
];
const TARGET_KEYS: [&str; 13] = [
    "kind",
    "group",
    "version",
    "clusterScoped",
    "field",
    "opaque",
    "template",
    "fallback",
    "variables",
    "ready",
    "readyIf",
    "acceptStale",
    "when",
];
const PERMISSIONS: [(&str, Permission); 2] = [("grant", Permission::Grant), ("listener", Permission::Listener)];

/// `written` is the value of the extension, and `schema` has it.
pub(super) fn read(written: &Tree, schema: &Schema, role: Role, context: &mut Context<'_>) -> Option<Reference> {
    let mut fields = Fields::new(written, "`x-crdc-reference`", context.report);
    fields.only(&KEYS);
    if !matches!(schema.ty, Type::Object | Type::String) && !schema.marks_only {
        let hint = if schema.ty == Type::Array { "; put it on the list's `items`" } else { "" };
        fields.report.error_or_gap(written.at, format!("a reference must be an object or a string{hint}"));
        return None;
    }
    let name = read_part_path(&mut fields, "name", schema);
    let namespace = read_part_path(&mut fields, "namespace", schema);
    let external = read_part_path(&mut fields, "external", schema);
    let kind = read_part_path(&mut fields, "kind", schema);
    let group = fields.has("group").then(|| read_part_path(&mut fields, "group", schema));
    let key = if fields.has("key") { Some(read_part_path(&mut fields, "key", schema)) } else { None };
    // A `name:` that leads nowhere has been reported already.
    let names_target = fields.has("name") || may_have_string_at(schema, &name) || may_have_string_at(schema, &external);
    if schema.ty == Type::Object && !names_target {
        let message = "this reference has no `name` or `external` property; say where its name is with `name:`";
        fields.report.error_or_gap(written.at, message);
        return None;
    }
    if role == Role::Values && (fields.has("literal") || fields.has("required")) {
        let message = "a map's values have no siblings, so `literal` and `required` cannot apply";
        fields.report.error_or_gap(written.at, message);
    }
    if fields.has("selector") && (role == Role::Values || fields.has("key")) {
        fields.reject("selector", "a reference that is a map's value, or that has a `key`, can have no `selector`");
    }
    let beside_literal = fields.flag("besideLiteral");
    if beside_literal && !fields.has("literal") {
        fields.reject("besideLiteral", "`besideLiteral` needs a `literal`");
    }
    if fields.has("alwaysIf") && !beside_literal && !fields.has("selector") {
        fields.reject("alwaysIf", "`alwaysIf` needs `besideLiteral` or a `selector`");
    }
    Some(Reference {
        at: written.at,
        name,
        namespace,
        external,
        kind,
        group,
        literal: fields.string("literal"),
        aliases: fields.strings("aliases"),
        beside_literal,
        selector: fields.string("selector"),
        optional_if: read_conditions(&mut fields, "optionalIf", Some(schema)),
        always_if: read_conditions(&mut fields, "alwaysIf", Some(schema)),
        required: fields.flag("required"),
        allow_empty: fields.flag("allowEmpty"),
        cross_namespace: fields.bool("crossNamespace").unwrap_or(true),
        permission: fields.choice("permission", &PERMISSIONS).unwrap_or(Permission::None),
        to: fields.list("to").iter().map(|to| read_candidate(to, key.is_some(), context)).collect(),
        key,
    })
}

/// Each path, and the string or boolean to look for there. `schema` is that of what they start at, if it is known.
fn read_conditions(fields: &mut Fields<'_, '_>, key: &str, schema: Option<&Schema>) -> Vec<(String, String)> {
    let mut conditions = Vec::new();
    for entry in fields.map(key).map(Tree::entries).unwrap_or_default() {
        match (schema.and_then(|schema| descend(schema, &entry.key).err()), &entry.value.value) {
            (Some(why), _) => fields.report.error_or_gap(entry.at, format!("`{key}` reads `{}`: {why}", entry.key)),
            (_, Value::String(text)) => conditions.push((entry.key.clone(), text.clone())),
            (_, Value::Bool(truth)) => conditions.push((entry.key.clone(), truth.to_string())),
            _ => fields.report.error_or_gap(entry.value.at, format!("`{key}` compares with a string or a boolean")),
        }
    }
    conditions
}

/// Where in the reference its `part` is: at the property of that name, unless the extension says otherwise.
fn read_part_path(fields: &mut Fields<'_, '_>, part: &str, schema: &Schema) -> String {
    let Some(path) = fields.string(part) else { return part.to_owned() };
    if schema.ty != Type::Object || !may_have_string_at(schema, &path) {
        fields.reject(part, format!("the reference has no string at `{path}`"));
    }
    path
}

fn may_have_string_at(schema: &Schema, path: &str) -> bool {
    match descend(schema, path) {
        Ok(Some(found)) => found.ty == Type::String,
        Ok(None) => true,
        Err(_) => false,
    }
}

fn read_candidate(written: &Tree, has_key: bool, context: &mut Context<'_>) -> Candidate {
    let mut fields = Fields::new(written, "an entry of `to`", context.report);
    fields.only(&TARGET_KEYS);
    let template = read_template(&mut fields, "template");
    let fallback = read_template(&mut fields, "fallback");
    if fallback.as_deref().is_some_and(|text| placeholders(text).unwrap_or_default().contains(&"value")) {
        fields.reject("fallback", "`fallback` stands in for `{{value}}`, so it cannot use it");
    }
    if has_key && fallback.is_some() {
        fields.reject("fallback", "a reference with a `key` can have no `fallback`");
    }
    let mut paths = fields.string_or_strings("field");
    let has_field = !paths.is_empty();
    let kind = fields.required_string("kind");
    let group = fields.str("group").unwrap_or(context.group).to_owned();
    if paths.is_empty() {
        let usual = if has_key { maps_of_keys(&group, &kind) } else { &["metadata.name"] };
        paths.extend(usual.iter().map(|&path| path.to_owned()));
    }
    let has_condition = fields.str("when").is_some();
    Candidate {
        at: written.at,
        kind,
        group,
        version: fields.string("version"),
        fields: paths,
        template,
        fallback,
        variables: read_variables(&mut fields),
        ready: read_ready(&mut fields),
        ready_if: read_conditions(&mut fields, "readyIf", None),
        traits: Traits {
            is_cluster_scoped: fields.flag("clusterScoped"),
            // An overlay that names the field has filled that gap.
            is_opaque: fields.flag("opaque") && !has_field,
            accepts_stale: fields.flag("acceptStale"),
        },
        when_source: if has_condition { written.get("when").cloned() } else { None },
        when: None,
    }
}

/// Where a target keeps its keys, unless `field` says otherwise. A Secret's `stringData` overrides its `data`.
fn maps_of_keys(group: &str, kind: &str) -> &'static [&'static str] {
    match (group, kind) {
        ("", "Secret") => &["stringData", "data"],
        ("", "ConfigMap") => &["data", "binaryData"],
        _ => &["data"],
    }
}

fn read_template(candidate: &mut Fields<'_, '_>, key: &str) -> Option<String> {
    let template = candidate.string(key)?;
    if let Err(problem) = placeholders(&template) {
        candidate.reject(key, problem);
    }
    Some(template)
}

/// The paths to try for each variable of the template.
fn read_variables(candidate: &mut Fields<'_, '_>) -> Vec<(String, Vec<String>)> {
    let Some(map) = candidate.map("variables") else { return Vec::new() };
    let mut variables = Fields::new(map, "`variables`", candidate.report);
    map.entries().iter().map(|entry| (entry.key.clone(), variables.string_or_strings(&entry.key))).collect()
}

/// Each condition, and whether it must be true or false. A lone name must be true.
fn read_ready(candidate: &mut Fields<'_, '_>) -> Vec<(String, bool)> {
    if let Some(map) = candidate.tree.get("ready")
        && map.is_map()
    {
        let mut conditions = Fields::new(map, "`ready`", candidate.report);
        return map.entries().iter().map(|entry| (entry.key.clone(), conditions.flag(&entry.key))).collect();
    }
    match candidate.string("ready") {
        Some(condition) => vec![(condition, true)],
        None => Vec::new(),
    }
}

/// The literals, aliases and selectors of the references among an object's properties must be their siblings. Those
/// that are not are reported and dropped.
pub(super) fn check_siblings(object: &mut Schema, report: &mut Report) {
    // Most objects have no reference, and so need no copy of their names.
    if !object.properties.iter_mut().any(|(_, property)| reference_of(property).is_some()) {
        return;
    }
    let names: Vec<String> = object.properties.iter().map(|(name, _)| name.clone()).collect();
    let having = |parts: &[&str]| -> Vec<String> {
        let has_part = |schema: &Schema| parts.iter().any(|part| schema.property(part).is_some());
        object.properties.iter().filter(|(_, schema)| has_part(schema)).map(|(name, _)| name.clone()).collect()
    };
    let selectors = having(&["matchLabels", "matchExpressions"]);
    let with_namespace = having(&["namespace"]);
    for (own_name, property) in &mut object.properties {
        let Some(reference) = reference_of(property) else { continue };
        let at = reference.at;
        if let Some(literal) = &reference.literal
            && !check_sibling(literal, own_name, &names, at, report)
        {
            reference.literal = None;
        }
        reference.aliases.retain(|alias| check_sibling(alias, own_name, &names, at, report));
        let Some(selector) = reference.selector.take() else { continue };
        if !check_sibling(&selector, own_name, &names, at, report) {
            continue;
        }
        if !selectors.contains(&selector) {
            report.error_or_gap(at, format!("the selector `{selector}` has no `matchLabels` or `matchExpressions`"));
        } else if !reference.cross_namespace && with_namespace.contains(&selector) {
            report.error_or_gap(at, format!("with `crossNamespace: false`, `{selector}` may have no `namespace`"));
        } else {
            reference.selector = Some(selector);
        }
    }
}

/// The reference that `property` is, or is a list of.
fn reference_of(property: &mut Schema) -> Option<&mut Reference> {
    match &mut property.reference {
        Some(reference) => Some(reference),
        None => property.items.as_mut()?.reference.as_deref_mut(),
    }
}

/// Whether `name` is one of `names` other than `own_name`. Reports it if not.
fn check_sibling(name: &str, own_name: &str, names: &[String], at: Place, report: &mut Report) -> bool {
    let siblings = names.iter().map(String::as_str).filter(|other| *other != own_name);
    if siblings.clone().any(|sibling| sibling == name) {
        return true;
    }
    report.error_or_gap(at, format!("`{name}` is not a sibling of `{own_name}`{}", suggestion(name, siblings)));
    false
}
