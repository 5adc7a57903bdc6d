//! What the server makes of a Pod.

use crdc_core::go::quantity::Quantity;
use crdc_document::{Content, Document, Id};

use super::Writing;
use crate::defaults::{is_empty_at, supply};
use crate::spot::Spot;

const GATED: &str = r#"[{"type":"PodScheduled","status":"False","reason":"SchedulingGated",
    "message":"Scheduling is blocked due to non-empty scheduling gates"}]"#;

pub(super) fn keep_class(Writing { doc, subject, .. }: &mut Writing<'_>) {
    if let Some(old) = subject.old.filter(|_| doc.at(subject.object, "status.qosClass").is_none()) {
        doc.restore(subject.object, "status.qosClass", old);
    }
}

/// Gives a new pod its first status, and the selectors that its label keys stand for.
pub(super) fn start(Writing { doc, subject, now, .. }: &mut Writing<'_>) {
    let pod = subject.object;
    if subject.old.is_some() {
        return;
    }
    let class = class_of(Spot::from(doc.node(pod)).get("spec"));
    doc.put_text(pod, "status.phase", "Pending");
    doc.put_text(pod, "status.qosClass", class);
    if !is_empty_at(doc, pod, "spec.schedulingGates") {
        supply(doc, pod, "status.conditions", GATED);
        for condition in doc.children_at(pod, "status.conditions") {
            doc.put_text(condition, "lastTransitionTime", now);
        }
    }
    for term in selecting_terms(doc, pod) {
        select_by_keys(doc, pod, term, "matchLabelKeys", "In");
        select_by_keys(doc, pod, term, "mismatchLabelKeys", "NotIn");
    }
}

fn class_of(spec: Spot<'_>) -> &'static str {
    const RESOURCES: [&str; 2] = ["cpu", "memory"];
    let holders: Vec<_> = if spec.has("resources") {
        vec![spec]
    } else {
        spec.get("containers").items().chain(spec.get("initContainers").items()).collect()
    };
    let amounts = |list: &'static str, name: &'static str| {
        let written = holders.iter().filter_map(move |holder| holder.get("resources").get(list).get(name).quantity());
        written.filter(|amount| amount.sign() > 0)
    };
    let is_guaranteed = |name| {
        let total = |list| amounts(list, name).fold(Quantity::from_int(0), Quantity::plus);
        amounts("limits", name).count() == holders.len() && total("limits").compare(total("requests")).is_eq()
    };
    if RESOURCES.into_iter().all(|name| amounts("requests", name).chain(amounts("limits", name)).next().is_none()) {
        "BestEffort"
    } else if RESOURCES.into_iter().all(is_guaranteed) {
        "Guaranteed"
    } else {
        "Burstable"
    }
}

/// The terms of affinity, and the constraints on spread, that have a selector.
fn selecting_terms(doc: &Document, pod: Id) -> Vec<Id> {
    let mut terms = doc.children_at(pod, "spec.topologySpreadConstraints");
    for affinity in ["spec.affinity.podAffinity", "spec.affinity.podAntiAffinity"] {
        terms.extend(doc.children_at(pod, &format!("{affinity}.requiredDuringSchedulingIgnoredDuringExecution")));
        let preferred = doc.children_at(pod, &format!("{affinity}.preferredDuringSchedulingIgnoredDuringExecution"));
        terms.extend(preferred.into_iter().filter_map(|weighted| doc.id_at(weighted, "podAffinityTerm")));
    }
    terms.retain(|&term| doc.at(term, "labelSelector").is_some());
    terms
}

fn select_by_keys(doc: &mut Document, pod: Id, term: Id, keys: &str, operator: &str) {
    for key in doc.children_at(term, keys) {
        let labels = doc.at(pod, "metadata.labels");
        let Some(value) = labels.and_then(|labels| labels.get(doc.text_at(key, ""))) else { continue };
        let value = doc.copy(value.id());
        let requirement = doc.make(Content::Object);
        doc.put_copy(requirement, "key", key);
        doc.put_text(requirement, "operator", operator);
        doc.put_item(requirement, "values", value);
        doc.put_item(term, "labelSelector.matchExpressions", requirement);
    }
}
