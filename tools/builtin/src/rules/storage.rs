//! Claims, persistent volumes and projected volumes.

use super::Judged;
use crate::constraints::unique;
use crate::faults::Faults;
use crate::formats::Format;
use crate::spot::Spot;

pub(super) fn claim(Judged { new: claim, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    // In a StatefulSet the same type is a template, whose metadata the server does not look at.
    if claim.anchor.parent().is_none() {
        faults.format(claim.at("metadata.name"), Format::DnsSubdomain);
        claim.at("metadata.finalizers").items().for_each(|name| faults.format(name, Format::Finalizer));
    }
    let Some(old) = old else { return };
    // A cluster fills these in when a claim leaves them out.
    for name in ["storageClassName", "volumeName"] {
        if old.get("spec").has(name) && claim.get("spec").has(name) {
            faults.immutable(claim.get("spec").get(name), old.get("spec").get(name));
        }
    }
}

pub(super) fn claim_spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    access_modes(spec, faults);
    let storage = spec.at("resources.requests.storage");
    faults.require(storage, "a claim must request storage");
    if storage.quantity().is_some_and(|size| size.sign() <= 0) {
        faults.invalid(storage, "must be greater than zero");
    }
}

pub(super) fn volume_spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    access_modes(spec, faults);
    if !spec.get("capacity").is_empty() {
        faults.require(spec.at("capacity.storage"), "");
    }
    if spec.has("local") {
        faults.require(spec.get("nodeAffinity"), "a local volume needs it");
    }
}

fn access_modes(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const ONE_POD: &str = "ReadWriteOncePod";
    let modes = spec.get("accessModes");
    if modes.contains(ONE_POD) && modes.items().any(|mode| mode.text() != ONE_POD) {
        faults.forbidden(modes, "ReadWriteOncePod must stand alone");
    }
}

pub(super) fn projected(Judged { new: volume, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let projections = volume.get("sources").items().flat_map(Spot::items);
    unique(projections.flat_map(|projection| projection.get("items").items()).map(|file| file.get("path")), faults);
}
