//! The little that may change in a Pod.

use std::collections::HashSet;

use super::annotations;
use crate::faults::Faults;
use crate::rules::selectors::tolerated;
use crate::spot::Spot;

const FIXED: &str = "may not change in a pod, where only images, activeDeadlineSeconds, tolerations and gates may";
const REQUIRED_TERMS: &str = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

/// Each has a rule of its own.
const MUTABLE: [&str; 7] = [
    "activeDeadlineSeconds",
    "containers",
    "initContainers",
    "preemptionPolicy",
    "priority",
    "schedulingGates",
    "tolerations",
];

pub(super) fn pod(pod: Spot<'_>, old_pod: Spot<'_>, faults: &mut Faults<'_, '_>) {
    annotations::keep_fixed(pod, old_pod, faults);
    let spec = pod.get("spec");
    let old = old_pod.get("spec");
    let mut mutable = MUTABLE.to_vec();
    if !old.get("schedulingGates").is_empty() {
        mutable.extend(["affinity", "nodeSelector"]);
        narrow_nodes(spec, old, faults);
    }
    faults.frozen(spec, old, &mutable, FIXED);
    for list in ["containers", "initContainers"] {
        if spec.get(list).len() != old.get(list).len() {
            faults.forbidden(spec.get(list), "a pod can neither gain nor lose one");
            continue;
        }
        for (container, before) in spec.get(list).items().zip(old.get(list).items()) {
            // Between two manifests the default policy follows the image, where applying keeps the stored one.
            let follows_image = !old.is_stored() && container.get("image").text() != before.get("image").text();
            let mutable: &[_] = if follows_image { &["image", "imagePullPolicy"] } else { &["image"] };
            faults.frozen(container, before, mutable, FIXED);
        }
    }
    // Admission fills these in when a pod leaves them out.
    for name in ["preemptionPolicy", "priority"].into_iter().filter(|name| spec.has(name) && old.has(name)) {
        faults.immutable(spec.get(name), old.get(name));
    }
    let deadline = spec.get("activeDeadlineSeconds");
    if let Some(before) = old.get("activeDeadlineSeconds").int()
        && (!deadline.exists() || deadline.int() > Some(before))
    {
        faults.invalid(deadline, &format!("can only be lowered from {before}"));
    }
    let gates = old.get("schedulingGates").by_name();
    for name in spec.each("schedulingGates.*.name").into_iter().filter(|name| !gates.contains_key(name.text())) {
        faults.forbidden(name, "gates can only be taken off a pod");
    }
    keep_tolerations(spec.get("tolerations"), old.get("tolerations"), faults);
}

fn keep_tolerations(tolerations: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let mut kept: HashSet<_> = tolerations.items().map(tolerated).collect();
    // Admission adds these two to a pod that does not tolerate their taints.
    for taint in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers =
            |&[key, _, _, effect]: &[&str; 4]| (key.is_empty() || key == taint) && matches!(effect, "" | "NoExecute");
        if !kept.iter().any(covers) {
            kept.insert([taint, "Exists", "", "NoExecute"]);
        }
    }
    if let Some([key, ..]) = old.items().map(tolerated).find(|before| !kept.contains(before)) {
        faults
            .forbidden(tolerations, &format!("must keep that for {key:?}, in which only tolerationSeconds may change"));
    }
}

/// A pod that waits at a gate may narrow its choice of nodes.
fn narrow_nodes(spec: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const ONLY_MORE: &str = "can only be added to while the pod is gated";
    let labels = spec.get("nodeSelector").by_key();
    if old.get("nodeSelector").items().any(|label| labels.get(label.key()).is_none_or(|new| new.text() != label.text()))
    {
        faults.invalid(spec.get("nodeSelector"), ONLY_MORE);
    }
    faults.frozen(spec.get("affinity"), old.get("affinity"), &["nodeAffinity"], FIXED);
    let terms = spec.at(REQUIRED_TERMS);
    let before = old.at(REQUIRED_TERMS);
    if !before.is_empty() && terms.len() != before.len() {
        return faults.invalid(terms, "can neither gain nor lose a term");
    }
    for (term, before) in terms.items().zip(before.items()) {
        if !only_adds(term, before, faults) {
            faults.invalid(term, ONLY_MORE);
        }
    }
}

fn only_adds(term: Spot<'_>, old: Spot<'_>, faults: &Faults<'_, '_>) -> bool {
    // An empty term selects no node, so anything in it would widen the choice.
    if old.items().all(Spot::is_empty) {
        return term.items().all(Spot::is_empty);
    }
    for list in ["matchExpressions", "matchFields"] {
        let mut pairs = term.get(list).items().zip(old.get(list).items());
        if term.get(list).len() < old.get(list).len() || pairs.any(|(new, old)| faults.differs(new, old)) {
            return false;
        }
    }
    true
}
