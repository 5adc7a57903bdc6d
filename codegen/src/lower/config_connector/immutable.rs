//! The fields and annotations that Config Connector does not let a user change.

use crdc_runtime::support::Forbid;

use super::mappings::{Mapping, list};
use super::references::is_reference;
use super::{ANNOTATION_PREFIX, GROUP_SUFFIX};
use crate::diagnostics::{Place, Report};
use crate::lower::marks::{Mark, gap};
use crate::lower::spec::{Address, Field, Kind};
use crate::tree::Tree;

const MARKER: &str = "Immutable.";
const PRESENCE: &[Forbid] = &[Forbid::Set, Forbid::Unset];

/// The immutable fields of the four kinds that have a controller of their own.
fn iam_fields(kind: Kind<'_>) -> Option<&'static [&'static str]> {
    match (kind.group.strip_suffix(GROUP_SUFFIX)?, kind.name) {
        ("iam", "IAMPolicy" | "IAMPartialPolicy") => Some(&["spec.resourceRef"]),
        ("iam", "IAMAuditConfig") => Some(&["spec.resourceRef", "spec.service"]),
        ("iam", "IAMPolicyMember") => Some(&["spec"]),
        _ => None,
    }
}

pub(super) fn annotations(kind: Kind<'_>, mapping: &Mapping<'_>, root: &Address, group_at: Place) -> Vec<Mark> {
    if iam_fields(kind).is_some() {
        return Vec::new();
    }
    let mark =
        |name: &str, forbid, at| Mark::immutable_annotation(root, format!("{ANNOTATION_PREFIX}{name}"), forbid, at);
    let mut marks = vec![mark("state-into-spec", Forbid::WHOLE, group_at)];
    for resource in &mapping.resources {
        let forbid = match kind.name {
            // A reference has replaced the annotation, which may only go.
            _ if !list(resource, "hierarchicalReferences").is_empty() => &[Forbid::Set, Forbid::Change],
            "Project" | "Folder" => PRESENCE,
            _ => Forbid::WHOLE,
        };
        for container in list(resource, "containers") {
            if let level @ ("project" | "folder" | "organization") = container.text("type") {
                marks.push(mark(&format!("{level}-id"), forbid, container.at));
            }
        }
    }
    marks
}

pub(super) fn fields(kind: Kind<'_>, mapping: &Mapping<'_>, fields: &[Field<'_>], report: &mut Report) -> Vec<Mark> {
    let by_kind = iam_fields(kind).unwrap_or_default();
    let mut marks = Vec::new();
    // Below a field that is compared whole, a mark would only report the same change twice.
    let mut compared_whole: Option<&Address> = None;
    for field in fields {
        let here = &field.address;
        if compared_whole.is_some_and(|above| above.version == here.version && here.steps.starts_with(&above.steps)) {
            continue;
        }
        let unmarked = match field.path.as_str() {
            "spec.resourceID" => Some(field.at),
            "spec.location" => mapping.locationality(),
            path => by_kind.contains(&path).then_some(field.at),
        };
        let rule = match unmarked {
            Some(at) => Some((Forbid::WHOLE, at)),
            None => {
                marker(kind, field, report).map(|at| (if is_one_value(field) { Forbid::WHOLE } else { PRESENCE }, at))
            }
        };
        if let Some((forbid, at)) = rule {
            compared_whole = (forbid == Forbid::WHOLE).then_some(here);
            marks.push(Mark::immutable(here.clone(), forbid, field.is_in_collection(), at));
        }
    }
    marks
}

/// Where the field's description marks it. A list of references is often described on its items.
fn marker(kind: Kind<'_>, field: &Field<'_>, report: &mut Report) -> Option<Place> {
    let on_items = || field.element().get("description").filter(|_| is_one_value(field));
    let description = field.schema.get("description").or_else(on_items).filter(|_| field.path != "spec")?;
    let mut words =
        description.as_str()?.split_whitespace().skip_while(|word| matches!(*word, "Optional." | "Required."));
    if words.next()?.starts_with(MARKER) {
        return Some(description.at);
    }
    if words.any(|word| word == MARKER) {
        gap(
            report,
            description.at,
            kind,
            &field.path,
            "`Immutable.` does not open the description, so it is not enforced",
        );
    }
    None
}

/// Anything but an object with fields of its own, or a list of such objects.
fn is_one_value(field: &Field<'_>) -> bool {
    field.element().get("properties").map_or(&[][..], Tree::entries).is_empty() || is_reference(field)
}
