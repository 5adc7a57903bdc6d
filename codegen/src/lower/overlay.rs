//! Overlays: additions to a CRD that someone else owns.

use crdc_runtime::support::steps;

use super::metadata;
use crate::diagnostics::{Origin, Report, suggestion};
use crate::fields::Fields;
use crate::keywords::{IMMUTABLE, KUBERNETES_IMMUTABLE, VALIDATIONS};
use crate::tree::{Entry, Tree, Value};

/// A version that an overlay applies to.
struct Patched<'a> {
    version: String,
    root: &'a mut Tree,
}

pub(super) fn apply(overlay: &Tree, crds: &mut [Tree], report: &mut Report) {
    if overlay.text("apiVersion") != "crdc/v1" || overlay.text("kind") != "Overlay" {
        report.error(overlay.at, "this crdc reads only `apiVersion: crdc/v1` with `kind: Overlay`");
        return;
    }
    let mut fields = Fields::new(overlay, "an overlay", report);
    fields.only(&["apiVersion", "kind", "metadata", "crd", "versions", "fields"]);
    let crd_name = fields.required_string("crd");
    let versions = fields.strings("versions");
    let additions = fields.map("fields").map(Tree::entries).unwrap_or_default();

    let Some(crd) = crds.iter_mut().find(|crd| crd.text("metadata.name") == crd_name) else {
        if let Some(written) = overlay.get("crd") {
            let hint = suggestion(&crd_name, crds.iter().map(|crd| crd.text("metadata.name")));
            report.error(written.at, format!("no CRD called `{crd_name}` is among the inputs{hint}"));
        }
        return;
    };
    let mut patched = select_versions(crd, &versions);
    for written in overlay.items_at("versions") {
        if let Some(wanted) = written.as_str()
            && !patched.iter().any(|found| found.version == wanted)
        {
            report.error(written.at, format!("`{crd_name}` has no version `{wanted}`"));
        }
    }
    for addition in additions {
        add(addition, &mut patched, &crd_name, report);
    }
}

/// The versions that are `wanted` and have a schema. An overlay that names none wants them all.
fn select_versions<'a>(crd: &'a mut Tree, wanted: &[String]) -> Vec<Patched<'a>> {
    let mut selected = Vec::new();
    for tree in crd.path_mut("spec.versions").map(Tree::items_mut).unwrap_or_default() {
        let version = tree.text("name").to_owned();
        let is_wanted = wanted.is_empty() || wanted.contains(&version);
        if is_wanted && let Some(root) = tree.path_mut("schema.openAPIV3Schema") {
            selected.push(Patched { version, root });
        }
    }
    selected
}

/// `addition` is a path and the keywords for the schema there. Versions differ, so it need match in only one.
fn add(addition: &Entry, patched: &mut [Patched<'_>], crd_name: &str, report: &mut Report) {
    let path = &addition.key;
    if !addition.value.is_map() {
        report.error(addition.value.at, format!("what `{path}` adds must be a map of schema keywords"));
        return;
    }
    let mut matched = false;
    let mut problems = Vec::new();
    for version in patched {
        match find(version.root, addition) {
            Ok(schema) => {
                merge(schema, &addition.value, report);
                matched = true;
            }
            Err(problem) => problems.push(problem),
        }
    }
    if !matched && let Some(problem) = problems.first() {
        report.error(addition.at, format!("`{path}` matches nothing in `{crd_name}`: {problem}"));
    }
}

/// The schema that the key of `addition` names.
fn find<'a>(root: &'a mut Tree, addition: &Entry) -> Result<&'a mut Tree, String> {
    let path: Vec<&str> = steps(&addition.key).collect();
    let in_metadata = match path[..] {
        ["metadata", field @ ("name" | "generateName" | "labels" | "annotations")] => {
            metadata::field(root, field, addition.at)
        }
        ["metadata", map @ ("labels" | "annotations"), key] => metadata::key(root, map, key, addition.at),
        _ => return follow(root, &path),
    };
    in_metadata.ok_or_else(|| "its metadata is not a schema".to_owned())
}

fn follow<'a>(mut schema: &'a mut Tree, path: &[&str]) -> Result<&'a mut Tree, String> {
    for &step in path {
        schema = if step == "*" { element(schema)? } else { property(schema, step)? };
    }
    Ok(schema)
}

/// The schema of a list's items or a map's values.
fn element(schema: &mut Tree) -> Result<&mut Tree, String> {
    let key = if schema.get("items").is_some() { "items" } else { "additionalProperties" };
    match schema.get_mut(key) {
        Some(element) if element.is_map() => Ok(element),
        _ => Err("`[*]` needs a list or a map".to_owned()),
    }
}

fn property<'a>(schema: &'a mut Tree, name: &str) -> Result<&'a mut Tree, String> {
    // The hint is made first, as what is found keeps `schema` borrowed.
    let hint = if schema.get("items").is_some() {
        "; write `[*]` for a list's items".to_owned()
    } else {
        suggestion(name, schema.entries_at("properties").iter().map(|entry| entry.key.as_str()))
    };
    let found = schema.get_mut("properties").and_then(|properties| properties.get_mut(name));
    found.ok_or_else(|| format!("there is no field `{name}`{hint}"))
}

/// Maps merge key by key, rules are appended, and other values replace.
fn merge(target: &mut Tree, addition: &Tree, report: &mut Report) {
    if addition.get(KUBERNETES_IMMUTABLE).is_some() {
        // The other spelling would outrank it.
        target.remove(IMMUTABLE);
    }
    for entry in addition.entries() {
        let added = &entry.value;
        match (target.get_mut(&entry.key), &added.value) {
            (Some(existing), Value::Map(_)) if existing.is_map() => {
                // From here on, the overlay answers for this map.
                existing.at = added.at;
                merge(existing, added, report);
            }
            (Some(Tree { value: Value::List(rules), .. }), Value::List(more)) if entry.key == VALIDATIONS => {
                rules.extend_from_slice(more);
            }
            _ => replace(target, entry, report),
        }
    }
}

fn replace(target: &mut Tree, entry: &Entry, report: &mut Report) {
    if let Some(replaced) = target.get(&entry.key)
        && replaced.at.origin == Origin::Dialect
    {
        report.settle_gaps(replaced.at);
    }
    target.remove(&entry.key);
    if let Value::Map(entries) = &mut target.value {
        entries.push(entry.clone());
    }
}
