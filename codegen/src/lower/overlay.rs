//! Overlays: additions to a CRD that someone else owns.

use crdc_runtime::support::steps;

use super::{metadata_field, schemas};
use crate::diagnostics::{Origin, Report, suggestion};
use crate::fields::Fields;
use crate::tree::{Entry, Tree, Value};

pub(super) fn apply(overlay: &Tree, crds: &mut [Tree], report: &mut Report) {
    if (overlay.text("apiVersion"), overlay.text("kind")) != ("crdc/v1", "Overlay") {
        return report.error(overlay.at, "this crdc reads only `apiVersion: crdc/v1` with `kind: Overlay`");
    }
    let mut fields = Fields::new(overlay, "an overlay", report);
    fields.only(&["apiVersion", "kind", "metadata", "crd", "versions", "fields"]);
    let (name, versions) = (fields.required_string("crd"), fields.strings("versions"));
    let additions = fields.map("fields").map_or(&[][..], Tree::entries);
    let Some(crd) = crds.iter_mut().find(|crd| crd.text("metadata.name") == name) else {
        if let Some(written) = overlay.get("crd") {
            let hint = suggestion(&name, crds.iter().map(|crd| crd.text("metadata.name")));
            report.error(written.at, format!("no CRD called `{name}` is among the inputs{hint}"));
        }
        return;
    };
    let mut schemas: Vec<_> = schemas(crd).filter(|(name, _)| versions.is_empty() || versions.contains(name)).collect();
    for version in overlay.get("versions").map_or(&[][..], Tree::items) {
        if let Some(wanted) = version.as_str().filter(|wanted| schemas.iter().all(|(name, _)| name != wanted)) {
            report.error(version.at, format!("`{name}` has no version `{wanted}`"));
        }
    }
    for addition in additions {
        if !addition.value.is_map() {
            report.error(addition.value.at, format!("what `{}` adds must be a map of schema keywords", addition.key));
            continue;
        }
        let results: Vec<_> = schemas
            .iter_mut()
            .map(|(_, root)| find(root, addition).map(|found| merge(found, &addition.value, report)))
            .collect();
        if let (false, Some(Err(problem))) = (results.iter().any(Result::is_ok), results.first()) {
            report.error(addition.at, format!("`{}` matches nothing in `{name}`: {problem}", addition.key));
        }
    }
}

fn find<'a>(root: &'a mut Tree, addition: &Entry) -> Result<&'a mut Tree, String> {
    let path: Vec<_> = steps(&addition.key).collect();
    if let ["metadata", "labels" | "annotations", _]
    | ["metadata", "labels" | "annotations" | "name" | "generateName"] = path[..]
    {
        return metadata_field(root, &path[1..], addition.at).ok_or_else(|| "its metadata is not a schema".to_owned());
    }
    path.into_iter().try_fold(root, |schema, step| {
        if step == "*" {
            let key = if schema.get("items").is_some() { "items" } else { "additionalProperties" };
            return schema
                .get_mut(key)
                .filter(|found| found.is_map())
                .ok_or_else(|| "`[*]` needs a list or a map".to_owned());
        }
        let known = schema.get("properties").map_or(&[][..], Tree::entries).iter().map(|entry| entry.key.as_str());
        let hint = if schema.get("items").is_some() {
            "; write `[*]` for a list's items".to_owned()
        } else {
            suggestion(step, known)
        };
        schema
            .get_mut("properties")
            .and_then(|properties| properties.get_mut(step))
            .ok_or_else(|| format!("there is no field `{step}`{hint}"))
    })
}

/// Maps merge key by key, rules are appended, and other values replace.
fn merge(target: &mut Tree, addition: &Tree, report: &mut Report) {
    if addition.get("x-kubernetes-immutable").is_some() {
        // The other spelling would outrank it.
        target.retain(|existing| existing.key != "x-crdc-immutable");
    }
    for entry in addition.entries() {
        match (target.get_mut(&entry.key), &entry.value.value) {
            (Some(existing), Value::Map(_)) if existing.is_map() => {
                existing.at = entry.value.at;
                merge(existing, &entry.value, report);
            }
            (Some(Tree { value: Value::List(rules), .. }), Value::List(more))
                if entry.key == "x-kubernetes-validations" =>
            {
                rules.extend(more.iter().cloned());
            }
            (replaced, _) => {
                // What a dialect could not work out here is now settled.
                if let Some(settled) = replaced.map(|old| old.at).filter(|at| at.origin == Origin::Dialect) {
                    report.gaps.retain(|(at, _)| *at != settled);
                }
                target.retain(|existing| existing.key != entry.key);
                if let Value::Map(entries) = &mut target.value {
                    entries.push(entry.clone());
                }
            }
        }
    }
}
