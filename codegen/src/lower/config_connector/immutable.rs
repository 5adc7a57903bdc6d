//! The fields and annotations that Config Connector does not let a user change.

use crdc_core::support::Forbid;

use super::enforcement::{Enforcement, forces_replacement};
use super::mappings::Mapping;
use super::names::ANNOTATION_PREFIX;
use super::references::is_reference;
use crate::diagnostics::{Place, Report};
use crate::keywords::Action;
use crate::lower::marks::{Mark, report_gap};
use crate::lower::view::{Address, CrdView, Field, property};
use crate::tree::Tree;

const MARKER: &str = "Immutable.";
/// The value may change, but not come or go.
const PRESENCE: &[Forbid] = &[Forbid::Set, Forbid::Unset];

/// What a field forbids, and the place that says so.
struct Restriction {
    forbid: &'static [Forbid],
    action: Action,
    at: Place,
}

pub(super) fn annotations(crd: CrdView<'_>, mapping: &Mapping<'_>, root: &Address, group_at: Place) -> Vec<Mark> {
    let enforcement = Enforcement::of(crd);
    if matches!(enforcement, Enforcement::Iam(_)) {
        return Vec::new();
    }
    let state_into_spec = format!("{ANNOTATION_PREFIX}state-into-spec");
    let mut marks = vec![Mark::immutable_annotation(root, state_into_spec, Forbid::WHOLE, group_at)];
    if enforcement != Enforcement::Schema {
        return marks;
    }
    for resource in &mapping.resources {
        let forbid = forbidden_to_container(crd, resource);
        for container in resource.items_at("containers") {
            let level = container.text("type");
            if matches!(level, "project" | "folder" | "organization") {
                let name = format!("{ANNOTATION_PREFIX}{level}-id");
                marks.push(Mark::immutable_annotation(root, name, forbid, container.at));
            }
        }
    }
    marks
}

/// For the annotation that names the project, folder or organization that a resource is in.
fn forbidden_to_container(crd: CrdView<'_>, resource: &Tree) -> &'static [Forbid] {
    if !resource.items_at("hierarchicalReferences").is_empty() {
        // A reference has replaced the annotation, which may only go.
        &[Forbid::Set, Forbid::Change]
    } else if matches!(crd.kind, "Project" | "Folder") {
        // These two can be moved.
        PRESENCE
    } else {
        Forbid::WHOLE
    }
}

pub(super) fn fields(crd: CrdView<'_>, mapping: &Mapping<'_>, fields: &[Field<'_>], report: &mut Report) -> Vec<Mark> {
    let mut marks = Vec::new();
    let enforcement = Enforcement::of(crd);
    // Below a field that is compared whole, a mark would only report the same change twice.
    let mut compared_whole: Option<&Address> = None;
    for field in fields {
        if compared_whole.is_some_and(|above| field.address.is_within(above)) {
            continue;
        }
        let Some(Restriction { forbid, action, at }) = restriction(crd, enforcement, mapping, field, report) else {
            continue;
        };
        if forbid == Forbid::WHOLE {
            compared_whole = Some(&field.address);
        }
        marks.push(Mark::immutable(&field.address, forbid, action, at));
    }
    marks
}

fn restriction(
    crd: CrdView<'_>,
    enforcement: Enforcement,
    mapping: &Mapping<'_>,
    field: &Field<'_>,
    report: &mut Report,
) -> Option<Restriction> {
    let path = field.path.as_str();
    if enforcement.listed_fields().contains(&path) {
        return Some(Restriction { forbid: Forbid::WHOLE, action: Action::Deny, at: field.at });
    }
    // What the webhook lets through, Google's API is still likely to refuse.
    let is_checked = enforcement == Enforcement::Schema && !field.is_in_collection();
    let action = if is_checked { Action::Deny } else { Action::Warn };
    if path == "spec.resourceID" {
        let forbid = if is_checked { Forbid::WHOLE } else { &[Forbid::Unset, Forbid::Change] };
        return Some(Restriction { forbid, action, at: field.at });
    }
    if path == "spec.location"
        && let Some(at) = mapping.locationality()
    {
        return Some(Restriction { forbid: Forbid::WHOLE, action, at });
    }
    // The webhook refuses this change only to a regional proxy, which a mark cannot tell from a global one.
    if crd.kind == "ComputeTargetHTTPSProxy" && path == "spec.sslPolicyRef" {
        return Some(Restriction { forbid: Forbid::WHOLE, action: Action::Warn, at: field.at });
    }
    // The fields of an object have markers of their own.
    let forbid = if is_one_value(field) { Forbid::WHOLE } else { PRESENCE };
    if forces_replacement(crd.kind, path) {
        let is_nested = path.matches('.').count() > 1;
        return Some(Restriction { forbid, action: if is_nested { Action::Warn } else { action }, at: field.at });
    }
    Some(Restriction { forbid, action, at: find_marker(crd, field, report)? })
}

/// The place of the field's description, if that opens with [`MARKER`].
fn find_marker(crd: CrdView<'_>, field: &Field<'_>, report: &mut Report) -> Option<Place> {
    if field.path == "spec" {
        return None;
    }
    let description = match field.schema.get("description") {
        Some(own) => own,
        // A list of references is often described on its items.
        None if is_one_value(field) => field.element().get("description")?,
        None => return None,
    };
    let words = description.as_str()?.split_whitespace();
    let mut words = words.skip_while(|word| matches!(*word, "Optional." | "Required."));
    if words.next()?.starts_with(MARKER) {
        return Some(description.at);
    }
    if words.any(|word| word == MARKER) {
        let problem = "`Immutable.` does not open the description, so it is not enforced";
        report_gap(report, description.at, crd, &field.path, problem);
    }
    None
}

/// Anything but an object with fields of its own, or a list of such objects.
fn is_one_value(field: &Field<'_>) -> bool {
    field.element().entries_at("properties").is_empty() || is_reference(field) || is_sensitive(field.schema)
}

/// One string, which may be written out or taken from a Secret.
fn is_sensitive(schema: &Tree) -> bool {
    let from_secret = property(schema, "valueFrom").and_then(|source| property(source, "secretKeyRef"));
    from_secret.is_some() && property(schema, "value").is_some() && schema.entries_at("properties").len() == 2
}
