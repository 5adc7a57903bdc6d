//! Pods, and the templates of them.

pub(super) mod annotations;
pub(super) mod container;
pub(super) mod downward;
mod mounts;
mod own_resources;
pub(super) mod security;
pub(super) mod spec;
pub(super) mod status;
mod update;

use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

pub(crate) fn containers(spec: Spot<'_>) -> impl Iterator<Item = Spot<'_>> + Clone {
    spec.get("containers").items().chain(spec.get("initContainers").items())
}

/// Whether a spec is a Pod's own, and not that of a template.
fn is_of_pod(spec: Spot<'_>) -> bool {
    spec.owner().is_root()
}

pub(crate) fn pod(Judged { new: pod, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = pod.get("spec");
    for image in containers(spec).map(|container| container.get("image")) {
        if image.text().trim() != image.text() {
            faults.invalid(image, "must not start or end with white space");
        }
    }
    annotations::of_pod_or_template(Judged { new: pod, old }, faults);
    if annotations::is_mirror(pod) && !spec.get("resourceClaims").is_empty() {
        faults.forbidden(spec.get("resourceClaims"), "a mirror pod can have none");
    }
    match old {
        Some(old) => update::pod(pod, old, faults),
        None if spec.get("schedulingGates").is_empty() => {}
        None => faults.forbid(spec.get("nodeName"), "cannot be set while there are schedulingGates"),
    }
}
