//! Overlays: additions to a CRD that someone else owns.

use std::collections::HashMap;

use crdc_document::path::steps;

use super::cursor::{Cursor, KeyIndex};
use super::metadata;
use crate::diagnostics::{Origin, Report, suggestion};
use crate::fields::Fields;
use crate::keywords::{IMMUTABLE, KUBERNETES_IMMUTABLE, VALIDATIONS};
use crate::tree::{Entry, Tree, Value};

/// How many wrong paths get a suggestion. Each is a search through all the fields of an object.
const MOST_SUGGESTIONS: usize = 20;

/// A version that an overlay applies to.
struct Patched<'a> {
    version: String,
    root: Cursor<'a>,
}

/// What a path asks for and does not find.
enum Miss<'a> {
    Element,
    Metadata,
    /// `parent` is the schema that has no such property.
    Field {
        name: &'a str,
        parent: &'a Tree,
    },
}

pub(super) fn apply_all(overlays: &[Tree], crds: &mut [Tree], report: &mut Report) {
    // For each CRD by position, one for each version.
    let mut indexes = HashMap::new();
    let mut patcher = Patcher { report, suggestions_left: MOST_SUGGESTIONS };
    for overlay in overlays {
        patcher.apply(overlay, crds, &mut indexes);
    }
}

struct Patcher<'r> {
    report: &'r mut Report,
    suggestions_left: usize,
}

impl Patcher<'_> {
    fn apply(&mut self, overlay: &Tree, crds: &mut [Tree], indexes: &mut HashMap<usize, Vec<KeyIndex>>) {
        if overlay.text("apiVersion") != "crdc/v1" || overlay.text("kind") != "Overlay" {
            self.report
                .error(overlay.at, "this crdc reads only `apiVersion: crdc/v1` with `kind: Overlay` or `Conversion`");
            return;
        }
        let mut fields = Fields::new(overlay, "an overlay", self.report);
        fields.only(&["apiVersion", "kind", "metadata", "crd", "versions", "fields"]);
        let crd_name = fields.required_string("crd");
        let versions = fields.strings("versions");
        let additions = fields.map("fields").map(Tree::entries).unwrap_or_default();

        let Some(position) = crds.iter().position(|crd| crd.text("metadata.name") == crd_name) else {
            if let Some(written) = overlay.get("crd") {
                let hint = suggestion(&crd_name, crds.iter().map(|crd| crd.text("metadata.name")));
                self.report.error(written.at, format!("no CRD called `{crd_name}` is among the inputs{hint}"));
            }
            return;
        };
        let mut patched = select_versions(&mut crds[position], &versions, indexes.entry(position).or_default());
        for written in overlay.items_at("versions") {
            if let Some(wanted) = written.as_str()
                && !patched.iter().any(|found| found.version == wanted)
            {
                self.report.error(written.at, format!("`{crd_name}` has no version `{wanted}`"));
            }
        }
        for addition in additions {
            self.add(addition, &mut patched, &crd_name);
        }
    }

    /// `addition` is a path and the keywords for the schema there. Versions differ, so it need match in only one.
    fn add(&mut self, addition: &Entry, patched: &mut [Patched<'_>], crd_name: &str) {
        let path = &addition.key;
        if !addition.value.is_map() {
            self.report.error(addition.value.at, format!("what `{path}` adds must be a map of schema keywords"));
            return;
        }
        let mut matched = false;
        let mut misses = Vec::new();
        for version in patched {
            match find(version.root.reborrow(), addition) {
                Ok(schema) => {
                    merge(schema, &addition.value, self.report);
                    matched = true;
                }
                Err(miss) => misses.push(miss),
            }
        }
        if !matched && let Some(miss) = misses.first() {
            let problem = self.describe(miss);
            self.report.error(addition.at, format!("`{path}` matches nothing in `{crd_name}`: {problem}"));
        }
    }

    fn describe(&mut self, miss: &Miss<'_>) -> String {
        let (name, parent) = match miss {
            Miss::Element => return "`[*]` needs a list or a map".to_owned(),
            Miss::Metadata => return "its metadata is not a schema".to_owned(),
            Miss::Field { name, parent } => (name, parent),
        };
        let hint = if parent.get("items").is_some() {
            "; write `[*]` for a list's items".to_owned()
        } else if self.suggestions_left > 0 {
            self.suggestions_left -= 1;
            suggestion(name, parent.entries_at("properties").iter().map(|entry| entry.key.as_str()))
        } else {
            String::new()
        };
        format!("there is no field `{name}`{hint}")
    }
}

/// The versions that are `wanted` and have a schema. An overlay that names none wants them all.
fn select_versions<'a>(crd: &'a mut Tree, wanted: &[String], indexes: &'a mut Vec<KeyIndex>) -> Vec<Patched<'a>> {
    let versions = crd.path_mut("spec.versions").map(Tree::items_mut).unwrap_or_default();
    indexes.resize_with(versions.len(), KeyIndex::default);
    let mut selected = Vec::new();
    for (tree, index) in versions.iter_mut().zip(indexes) {
        let version = tree.text("name").to_owned();
        let is_wanted = wanted.is_empty() || wanted.contains(&version);
        if is_wanted && let Some(root) = tree.path_mut("schema.openAPIV3Schema") {
            selected.push(Patched { version, root: Cursor::new(root, index) });
        }
    }
    selected
}

/// The schema that the key of `addition` names.
fn find<'a>(root: Cursor<'a>, addition: &'a Entry) -> Result<Cursor<'a>, Miss<'a>> {
    let path: Vec<&str> = steps(&addition.key).collect();
    let in_metadata = match path[..] {
        ["metadata", field @ ("name" | "generateName" | "labels" | "annotations")] => {
            metadata::field(root, field, addition.at)
        }
        ["metadata", map @ ("labels" | "annotations"), key] => metadata::key(root, map, key, addition.at),
        _ => return follow(root, &path),
    };
    in_metadata.ok_or(Miss::Metadata)
}

fn follow<'a>(mut schema: Cursor<'a>, path: &[&'a str]) -> Result<Cursor<'a>, Miss<'a>> {
    for &name in path {
        if name == "*" {
            schema = element(schema).ok_or(Miss::Element)?;
            continue;
        }
        // Asked first, since what is found keeps `schema` borrowed.
        if property(schema.reborrow(), name).is_none() {
            return Err(Miss::Field { name, parent: schema.tree });
        }
        schema = property(schema, name).expect("the property was just found");
    }
    Ok(schema)
}

/// The schema of a list's items or a map's values.
fn element(schema: Cursor<'_>) -> Option<Cursor<'_>> {
    let key = if schema.tree.get("items").is_some() { "items" } else { "additionalProperties" };
    schema.child(key).filter(|element| element.tree.is_map())
}

fn property<'a>(schema: Cursor<'a>, name: &str) -> Option<Cursor<'a>> {
    schema.child("properties")?.child(name)
}

/// Maps merge key by key, rules are appended, and other values replace.
fn merge(mut target: Cursor<'_>, addition: &Tree, report: &mut Report) {
    if addition.get(KUBERNETES_IMMUTABLE).is_some() {
        // The other spelling would outrank it.
        target.remove(IMMUTABLE);
    }
    for entry in addition.entries() {
        let added = &entry.value;
        let Some(existing) = target.reborrow().child(&entry.key) else {
            target.set(entry.clone());
            continue;
        };
        match (&mut existing.tree.value, &added.value) {
            (Value::Map(_), Value::Map(_)) => {
                // From here on, the overlay answers for this map.
                existing.tree.at = added.at;
                merge(existing, added, report);
            }
            (Value::List(rules), Value::List(more)) if entry.key == VALIDATIONS => rules.extend_from_slice(more),
            _ => {
                if existing.tree.at.origin == Origin::Dialect {
                    report.settle_gaps(existing.tree.at);
                }
                target.set(entry.clone());
            }
        }
    }
}
