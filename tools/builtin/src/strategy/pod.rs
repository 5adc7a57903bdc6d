//! What the server makes of a Pod.

use crdc_core::Release;
use crdc_core::go::quantity::Quantity;
use crdc_core::support::Change;
use crdc_document::{Content, Document, Id};

use super::Writing;
use crate::defaults::{is_empty_at, supply};
use crate::formats::is_apparmor_name;
use crate::spot::Spot;

const GATED: &str = r#"[{"type":"PodScheduled","status":"False","reason":"SchedulingGated",
    "message":"Scheduling is blocked due to non-empty scheduling gates"}]"#;

pub(crate) const APPARMOR_PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";

pub(super) fn prepare(Writing { doc, subject, .. }: &mut Writing<'_>) {
    let pod = subject.object;
    match subject.old {
        Some(old) if doc.at(pod, "status.qosClass").is_none() => doc.restore(pod, "status.qosClass", old),
        None if doc.text_at(pod, "spec.os.name") != "windows" => adopt_apparmor_annotations(doc, pod),
        _ => {}
    }
}

/// A container without a profile gets that of its annotation, unless the pod's is the same.
fn adopt_apparmor_annotations(doc: &mut Document, pod: Id) {
    const PROFILE: &str = "securityContext.appArmorProfile";
    let whole = Spot::from(doc.node(pod));
    let annotations = whole.at("metadata.annotations").by_key();
    let shared = whole.get("spec").at(PROFILE);
    let shared = (shared.get("type").text(), shared.get("localhostProfile").text());
    let mut adopted = Vec::new();
    for container in [whole.each("spec.containers.*"), whole.each("spec.initContainers.*")].concat() {
        let key = format!("{APPARMOR_PREFIX}{}", container.get("name").text());
        let Some((kind, path)) = annotations.get(key.as_str()).and_then(|value| apparmor_profile(value.text())) else {
            continue;
        };
        if (kind, path) != shared && !container.at(PROFILE).exists() {
            adopted.push((container.anchor.id(), kind, path.to_owned()));
        }
    }
    for (container, kind, path) in adopted {
        doc.put_text(container, &format!("{PROFILE}.type"), kind);
        if !path.is_empty() {
            doc.put_text(container, &format!("{PROFILE}.localhostProfile"), &path);
        }
    }
}

/// Its `type` and its `localhostProfile`, if they make a valid one.
fn apparmor_profile(annotation: &str) -> Option<(&'static str, &str)> {
    match annotation {
        "unconfined" => Some(("Unconfined", "")),
        "runtime/default" => Some(("RuntimeDefault", "")),
        _ => {
            annotation.strip_prefix("localhost/").filter(|path| is_apparmor_name(path)).map(|path| ("Localhost", path))
        }
    }
}

/// Gives a new pod its first status, and the selectors that its label keys stand for.
pub(super) fn start(Writing { doc, subject, now, release, .. }: &mut Writing<'_>) {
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
    for term in selecting_terms(doc, pod, *release) {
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
fn selecting_terms(doc: &Document, pod: Id, release: Release) -> Vec<Id> {
    let mut terms = Vec::new();
    if release.has(Change::SpreadKeysMerged) {
        terms = doc.children_at(pod, "spec.topologySpreadConstraints");
    }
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
