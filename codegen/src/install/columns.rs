//! What a version offers to `kubectl get`: its columns, and its selectable fields.

use std::collections::HashSet;

use crdc_core::Release;
use crdc_core::support::{Change, Type};

use crate::diagnostics::{Report, suggestion};
use crate::fields::Fields;
use crate::model::Schema;
use crate::tree::Tree;

const TYPES: [&str; 5] = ["integer", "number", "string", "boolean", "date"];
const FORMATS: [&str; 8] = ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];
const MOST_SELECTABLE_FIELDS: usize = 8;

pub(super) fn check_columns(version: &Tree, report: &mut Report) {
    for column in Fields::new(version, "a version", report).list("additionalPrinterColumns") {
        let mut fields = Fields::new(column, "a column", report);
        fields.required_text("name");
        fields.str("description");
        fields.int32("priority");
        if fields.required_text("type").is_some() {
            fields.choice("type", &TYPES.map(|name| (name, ())));
        }
        if fields.non_empty_str("format").is_some() {
            fields.choice("format", &FORMATS.map(|name| (name, ())));
        }
        if fields.required_text("jsonPath").is_some_and(|path| !path.starts_with('.')) {
            fields.reject("jsonPath", "`jsonPath` must start with a dot, as in `.spec.size`");
        }
    }
}

pub(super) fn check_selectable_fields(version: &Tree, root: &Schema, release: Release, report: &mut Report) {
    let mut distinct = HashSet::new();
    for selectable in Fields::new(version, "a version", report).list("selectableFields") {
        let mut fields = Fields::new(selectable, "a selectable field", report);
        // Without the feature they are decoded, and then dropped.
        if !release.has(Change::SelectableFields) {
            fields.str("jsonPath");
            continue;
        }
        let Some(path) = fields.required_text("jsonPath") else { continue };
        if let Err(why) = check_selectable(path, root) {
            fields.reject("jsonPath", format!("`{path}` cannot be selected on: {why}"));
        } else if !distinct.insert(path) {
            fields.reject("jsonPath", format!("`{path}` is listed twice"));
        } else if distinct.len() == MOST_SELECTABLE_FIELDS + 1 {
            fields.reject("jsonPath", format!("a version may have at most {MOST_SELECTABLE_FIELDS} selectable fields"));
        }
    }
}

fn check_selectable(path: &str, mut schema: &Schema) -> Result<(), String> {
    let Some(names) = path.strip_prefix('.').filter(|names| !names.contains(['[', ']'])) else {
        return Err("write each step as `.name`, with no brackets".to_owned());
    };
    if names.split('.').next() == Some("metadata") {
        return Err("it is in `metadata`".to_owned());
    }
    for name in names.split('.') {
        let Some(below) = schema.property(name).or(schema.values()).filter(|_| !name.is_empty()) else {
            let known = schema.properties.iter().map(|(known, _)| known.as_str());
            return Err(format!("there is no field `{name}`{}", suggestion(name, known)));
        };
        schema = below;
    }
    match schema.stated_ty {
        Type::String | Type::Integer | Type::Boolean => Ok(()),
        _ => Err("it is not a string, an integer or a boolean".to_owned()),
    }
}

/// The server stores what all versions have in common apart from the versions, and then cannot match selectable fields
/// that are stored in one way with a schema that is stored in the other.
pub(super) fn check_sharing(plain: &Tree, release: Release, report: &mut Report) {
    let versions = plain.items_at("spec.versions");
    let mut selectable = versions.iter().filter_map(|version| version.get("selectableFields"));
    let Some(first) = selectable.find(|fields| !fields.items().is_empty()) else { return };
    let is_shared = |key: &str| {
        let texts: HashSet<_> = versions.iter().map(|version| version.get(key).map(Tree::to_go_json)).collect();
        texts.len() == 1
    };
    if !release.has(Change::SelectableFields) {
        return;
    }
    match (is_shared("schema"), is_shared("selectableFields")) {
        (true, false) => {
            report.error(first.at, "all versions have one schema, so they must have the same `selectableFields`");
        }
        (false, true) => {
            report.error(first.at, "the versions' schemas differ, so their `selectableFields` may not all be the same");
        }
        _ => {}
    }
}
