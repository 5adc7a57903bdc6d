//! One container.

use std::collections::{HashMap, HashSet};

use crdc_core::Reason;

use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

pub(crate) fn container(Judged { new: container, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let grace = container.at("readinessProbe.terminationGracePeriodSeconds");
    faults.forbid(grace, "a readiness probe never ends a container");
    let may_be_privileged = container.at("securityContext.privileged").may_be_true();
    for mount in container.get("volumeMounts").items() {
        let propagation = mount.get("mountPropagation");
        if propagation.text() == "Bidirectional" && !may_be_privileged {
            faults.forbidden(propagation, "Bidirectional needs a privileged container");
        }
        let recursive = mount.get("recursiveReadOnly");
        let is_shared = propagation.exists() && propagation.text() != "None";
        if matches!(recursive.text(), "Enabled" | "IfPossible") && (is_shared || !mount.get("readOnly").may_be_true()) {
            faults.forbidden(recursive, "needs readOnly, and no mountPropagation");
        }
    }
    claims(container.at("resources.claims"), faults);
}

/// A container uses a claim whole, or some of its requests.
fn claims(claims: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let mut requests_of = HashMap::<_, HashSet<_>>::new();
    for claim in claims.items().filter(|claim| claim.has("name")) {
        let used = requests_of.entry(claim.get("name").text()).or_default();
        let request = claim.get("request").text();
        let overlaps = used.contains("") || request.is_empty() && !used.is_empty();
        if !used.insert(request) || overlaps {
            faults.refuse(claim, Reason::Duplicate, "");
        }
    }
}
