//! What may be said of a running pod.

use crdc_core::support::Change;

use super::annotations;
use crate::faults::Faults;
use crate::rules::Judged;
use crate::rules::addresses::one_per_family;
use crate::spot::Spot;

pub(crate) fn status(Judged { new: status, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = status.owner().get("spec");
    for list in ["podIPs", "hostIPs"].map(|name| status.get(name)) {
        one_per_family(list, list.each("*.ip"), faults);
    }
    if let Some(first) =
        status.get("hostIPs").first().filter(|first| first.get("ip").text() != status.get("hostIP").text())
    {
        faults.invalid(first.get("ip"), "must equal hostIP");
    }
    let claims = spec.get("resourceClaims").by_name();
    for claim in
        status.get("resourceClaimStatuses").items().filter(|claim| !claims.contains_key(claim.get("name").text()))
    {
        faults.invalid(claim.get("name"), "the pod's resourceClaims have no such name");
    }
    if spec.at("os.name").text() == "windows" {
        for user in status.each("*.*.user.linux") {
            faults.forbidden(user, "cannot be set in a windows pod");
        }
    }
    let Some(old) = old else { return };
    annotations::of_pod_or_template(Judged { new: status.owner(), old: None }, faults);
    annotations::keep_fixed(status.owner(), old.owner(), faults);
    if old.has("qosClass") && faults.has(Change::FixedQosClass) {
        faults.immutable(status.get("qosClass"), old.get("qosClass"));
    }
    stay_terminated(status, old, faults);
}

/// A container that has ended and is not to be restarted cannot run again.
fn stay_terminated(status: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let spec = status.owner().get("spec");
    let lists = [
        ("containerStatuses", "containers"),
        ("initContainerStatuses", "initContainers"),
        ("ephemeralContainerStatuses", "ephemeralContainers"),
    ];
    for (list, declared) in lists {
        let containers = spec.get(declared).by_name();
        let before = old.get(list).by_name();
        let shared = if declared == "ephemeralContainers" { "Never" } else { spec.get("restartPolicy").text() };
        for container in status.get(list).items().filter(|container| !container.at("state.terminated").exists()) {
            let name = container.get("name").text();
            let Some(end) = before.get(name).map(|old| old.at("state.terminated")).filter(|end| end.exists()) else {
                continue;
            };
            let has_own_policy = containers.get(name).is_some_and(|declared| declared.has("restartPolicy"));
            let restarts = shared == "Always" || shared == "OnFailure" && end.has("exitCode");
            if !restarts && !has_own_policy {
                faults.forbidden(container.get("state"), "a container that is not restarted stays terminated");
            }
        }
    }
}
