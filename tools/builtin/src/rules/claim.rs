//! Claims for storage.

use crdc_core::support::Change;

use super::resources::{is_native, is_over};
use crate::faults::Faults;
use crate::formats::Format;
use crate::gates::Gate;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::{Spot, abridged};

const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";
const FIXED: &str = "may not change; a claim that is bound may change its size and its volumeAttributesClassName";

pub(super) fn spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    access_modes(spec, faults);
    let storage = spec.at("resources.requests.storage");
    faults.require(storage, "a claim must request storage");
    if storage.quantity().is_some_and(|size| size.sign() <= 0) {
        faults.invalid(storage, "must be greater than zero");
    }
    let older = spec.get("dataSource");
    let newer = spec.get("dataSourceRef");
    if older.exists() && newer.exists() {
        if !newer.get("namespace").text().is_empty() {
            faults.forbidden(older, "cannot be set when dataSourceRef has a namespace");
        } else if ["apiGroup", "kind", "name"].iter().any(|name| older.get(name).as_str() != newer.get(name).as_str()) {
            faults.invalid(older, "must match dataSourceRef");
        }
    }
    for source in [older, newer].into_iter().filter(|source| source.exists()) {
        let group = source.get("apiGroup");
        if group.text().is_empty() {
            faults.one_of(source.get("kind"), &["PersistentVolumeClaim"]);
        } else {
            faults.legacy(Legacy::DataSourceGroups, |faults| faults.format(group, Format::DnsSubdomain));
        }
    }
}

pub(super) fn access_modes(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const ONE_POD: &str = "ReadWriteOncePod";
    let modes = spec.get("accessModes");
    if modes.contains(ONE_POD) && modes.items().any(|mode| mode.text() != ONE_POD) {
        faults.forbidden(modes, "ReadWriteOncePod must stand alone");
    }
}

pub(super) fn claim(Judged { new: claim, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let Some(old) = old else { return };
    let spec = claim.get("spec");
    let before = old.get("spec");
    let mut mutable = vec!["resources", "storageClassName"];
    if !before.has("volumeName") {
        mutable.push("volumeName");
    }
    if may_be_bound(old) {
        mutable.push("volumeAttributesClassName");
        resize(claim, old, faults);
    } else if faults.differs(spec.get("resources"), before.get("resources")) {
        faults.forbidden(spec.get("resources"), "may not change until the claim is bound");
    }
    faults.frozen(spec, before, &mutable, FIXED);
    class(claim, old, faults);
    let attributes = spec.get("volumeAttributesClassName");
    let is_applied = old.at("status.currentVolumeAttributesClassName").exists();
    if is_applied && attributes.text().is_empty() && faults.differs(attributes, before.get("volumeAttributesClassName"))
    {
        faults.forbidden(attributes, "cannot be taken off once a class has been applied");
    }
}

/// An earlier manifest does not say.
fn may_be_bound(claim: Spot<'_>) -> bool {
    let phase = claim.at("status.phase").text();
    phase == "Bound" || phase == "Pending" && !claim.is_stored()
}

fn resize(claim: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let resources = claim.at("spec.resources");
    let before = old.at("spec.resources");
    faults.frozen(resources, before, &["requests"], FIXED);
    let others = before.get("requests").by_key();
    let requests = resources.get("requests");
    let is_kept =
        |amount: Spot<'_>| others.get(amount.key()).is_some_and(|&old| !is_over(amount, old) && !is_over(old, amount));
    if requests.has("storage")
        && (requests.len() != others.len()
            || !requests.items().all(|amount| amount.key() == "storage" || is_kept(amount)))
    {
        faults.forbidden(requests, FIXED);
    }
    let size = requests.get("storage");
    let capacity = old.at("status.capacity.storage");
    if !is_over(before.at("requests.storage"), size) {
        return;
    }
    if !faults.is_on(Gate::Since(Change::ClaimShrinking)) {
        faults.forbidden(size, "a claim cannot ask for less than before");
    } else if !capacity.exists() {
        faults.warn(size, "the server refuses this unless it is more than the claim's status.capacity".to_owned());
    } else if !is_over(size, capacity) {
        faults.forbidden(
            size,
            &format!("can only fall to more than the claim's capacity of {}", abridged(capacity.anchor)),
        );
    }
}

/// A class can be named once, and can move from the annotation to the field.
fn class(claim: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let field = claim.at("spec.storageClassName");
    let before = old.at("spec.storageClassName");
    let annotation = claim.at("metadata.annotations").get(CLASS_ANNOTATION);
    let annotated = old.at("metadata.annotations").get(CLASS_ANNOTATION);
    let has_moved = !before.exists() && annotated.exists() && field.as_str() == annotated.as_str();
    if annotation.text() != annotated.text() && (annotation.exists() || !has_moved) {
        faults.invalid(annotation, "field is immutable");
    }
    if (before.exists() || annotated.exists() && !has_moved) && field.as_str() != before.as_str() {
        faults.forbidden(field, FIXED);
    }
}

pub(super) fn status(Judged { new: status, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for entry in [status.each("allocatedResources.*"), status.each("allocatedResourceStatuses.*")].concat() {
        faults.key_format(entry, Format::QualifiedName);
        if is_native(entry.key()) && entry.key() != "storage" {
            faults.invalid_key(entry, "must be storage, or a name with a domain");
        }
    }
}
