//! What the server installs, but is surely a mistake.

use crdc_core::Release;
use crdc_core::support::{Change, Type};
use crdc_document::path::steps;

use crate::diagnostics::{Report, suggestion};
use crate::formats;
use crate::model::{Additional, Range, Schema, Version};
use crate::tree::{Tree, Value};

/// The keys of each part of a definition, by its path; `*` stands for a list's items.
const KEYS: [(&str, &[&str]); 13] = [
    ("", &["apiVersion", "kind", "metadata", "spec", "status"]),
    ("spec", &["group", "names", "scope", "versions", "conversion", "preserveUnknownFields"]),
    ("spec.names", &["kind", "listKind", "plural", "singular", "shortNames", "categories"]),
    ("spec.conversion", &["strategy", "webhook"]),
    ("spec.conversion.webhook", &["clientConfig", "conversionReviewVersions"]),
    ("spec.conversion.webhook.clientConfig", &["url", "service", "caBundle"]),
    ("spec.conversion.webhook.clientConfig.service", &["name", "namespace", "path", "port"]),
    (
        "spec.versions.*",
        &[
            "name",
            "served",
            "storage",
            "deprecated",
            "deprecationWarning",
            "schema",
            "subresources",
            "additionalPrinterColumns",
            "selectableFields",
        ],
    ),
    ("spec.versions.*.schema", &["openAPIV3Schema"]),
    ("spec.versions.*.subresources", &["status", "scale"]),
    ("spec.versions.*.subresources.scale", &["specReplicasPath", "statusReplicasPath", "labelSelectorPath"]),
    ("spec.versions.*.additionalPrinterColumns.*", &["name", "type", "format", "description", "priority", "jsonPath"]),
    ("spec.versions.*.selectableFields.*", &["jsonPath"]),
];

pub(super) fn check_crd(crd: &Tree, report: &mut Report) {
    for (path, known) in KEYS {
        for entry in parts_at(crd, path).into_iter().flat_map(Tree::entries) {
            if !known.contains(&entry.key.as_str()) {
                let hint = suggestion(&entry.key, known.iter().copied());
                report.warning(
                    entry.at,
                    format!("the server drops `{}`, and `kubectl apply` refuses it{hint}", entry.key),
                );
            }
        }
    }
    if let Some(versions) = crd.path("spec.versions")
        && !versions.items().iter().any(|version| version.is_true_at("served"))
    {
        report.warning(versions.at, "no version has `served: true`, so the kind cannot be used");
    }
}

fn parts_at<'t>(crd: &'t Tree, path: &str) -> Vec<&'t Tree> {
    let mut parts = vec![crd];
    for step in steps(path) {
        parts = match step {
            "*" => parts.into_iter().flat_map(Tree::items).collect(),
            key => parts.into_iter().filter_map(|part| part.get(key)).collect(),
        };
    }
    parts
}

pub(super) fn check_version(tree: &Tree, version: &Version, release: Release, report: &mut Report) {
    let root = &version.schema;
    for column in tree.items_at("additionalPrinterColumns") {
        let Some(path) = column.get("jsonPath") else { continue };
        // Any value can be shown as a string.
        let shown: &[Type] = match column.text("type") {
            "integer" | "number" => &[Type::Integer, Type::Number, Type::IntOrString],
            "boolean" => &[Type::Boolean],
            "date" => &[Type::String],
            _ => &[],
        };
        check_path(path, root, shown, "the column stays empty", report);
    }
    let scale_paths = [
        ("subresources.scale.specReplicasPath", Type::Integer),
        ("subresources.scale.statusReplicasPath", Type::Integer),
        ("subresources.scale.labelSelectorPath", Type::String),
    ];
    for (key, ty) in scale_paths {
        if let Some(path) = tree.path(key) {
            check_path(path, root, &[ty, Type::IntOrString], "scaling cannot work", report);
        }
    }
    if let Some(selectable) = tree.entry("selectableFields")
        && !release.has(Change::SelectableFields)
    {
        let since = Change::SelectableFields.since();
        report.warning(selectable.at, format!("a {release} server drops `selectableFields`, which need {since}"));
    }
    root.walk(&mut |_, schema| {
        check_schema(schema, report);
        check_format(schema, release, report);
    });
}

/// Follows a JSONPath as far as its first bracket, escape or wildcard. No `types` means that any will do.
fn check_path(written: &Tree, mut schema: &Schema, types: &[Type], consequence: &str, report: &mut Report) {
    let Some(path) = written.as_str().and_then(|path| path.strip_prefix('.')) else { return };
    for step in path.split('.') {
        let name = step.split('[').next().unwrap_or_default();
        let is_identity = schema.resource && matches!(name, "apiVersion" | "kind" | "metadata");
        if is_identity || name.is_empty() || name.contains(['\\', '*']) {
            return;
        }
        let Some(below) = schema.property(name).or(schema.values()) else {
            if !schema.preserve && !schema.is_map() {
                let hint = suggestion(name, schema.properties.iter().map(|(known, _)| known.as_str()));
                report.warning(written.at, format!("the schema has no field `{name}` here, so {consequence}{hint}"));
            }
            return;
        };
        if name != step {
            return;
        }
        schema = below;
    }
    if !types.is_empty() && schema.ty != Type::Any && !types.contains(&schema.ty) {
        report.warning(written.at, format!("`.{path}` is not of type {}, so {consequence}", types[0].name()));
    }
}

/// Keywords that no value can satisfy, or that check nothing.
fn check_schema(schema: &Schema, report: &mut Report) {
    let ranges = [(schema.length, "Length"), (schema.item_count, "Items"), (schema.property_count, "Properties")];
    for (range, noun) in ranges {
        if let Range { min: Some(min), max: Some(max) } = range
            && min > max
        {
            report.warning(schema.at, format!("`min{noun}` is above `max{noun}`, so no value is valid"));
        }
    }
    if schema.minimum.zip(schema.maximum).is_some_and(|(min, max)| min.limit > max.limit) {
        report.warning(schema.at, "`minimum` is above `maximum`, so no value is valid");
    }
    if schema.multiple_of.is_some_and(|factor| factor <= 0.0) {
        report.warning(schema.at, "`multipleOf` is not above zero, so no value is valid");
    }
    if schema.ty == Type::Object && !schema.preserve && matches!(schema.additional, Additional::Unset) {
        for name in schema.required.iter().filter(|name| schema.visible_property(name).is_none()) {
            let hint = suggestion(name, schema.properties.iter().map(|(known, _)| known.as_str()));
            let message = format!(
                "`{name}` is required but not among the properties, so it is pruned and no value is valid{hint}"
            );
            report.warning(schema.at, message);
        }
    }
    for member in schema.enumeration.iter().filter(|member| !can_be(member, schema.ty)) {
        report.warning(member.at, format!("this member of `enum` is not of type {}", schema.ty.name()));
    }
}

fn check_format(schema: &Schema, release: Release, report: &mut Report) {
    let name = &schema.format;
    if schema.ty == Type::String && !name.is_empty() && schema.known_format.is_none() {
        let server = match formats::known(schema.ty, name, Release::NEWEST) {
            Some(_) => format!("a {release} server"),
            None => "the server".to_owned(),
        };
        report.warning(schema.at, format!("{server} does not know the format `{name}`, so it checks nothing"));
    }
    // Whichever release is named, the CRD will meet a later one.
    let Some(width) = formats::width(schema.ty, name, Release::NEWEST) else { return };
    let limits = [
        ("minimum", schema.minimum.map(|bound| bound.limit)),
        ("maximum", schema.maximum.map(|bound| bound.limit)),
        ("multipleOf", schema.multiple_of),
    ];
    for (keyword, _) in limits.iter().filter(|(_, limit)| limit.is_some_and(|limit| !width.holds(limit))) {
        let since = Change::NumberRanges.since();
        let message = format!("`{keyword}` is not of type {}, so from {since} no value is valid", width.name());
        report.warning(schema.at, message);
    }
}

fn can_be(member: &Tree, ty: Type) -> bool {
    match member.value {
        _ if matches!(ty, Type::Any | Type::IntOrString) => true,
        Value::Null => true,
        Value::Bool(_) => ty == Type::Boolean,
        Value::Int(_) | Value::Float(_) => matches!(ty, Type::Integer | Type::Number),
        Value::String(_) => ty == Type::String,
        Value::List(_) => ty == Type::Array,
        Value::Map(_) => ty == Type::Object,
    }
}
