//! Selecting pods and nodes: by labels, by tolerations, and by spread.

use std::collections::{HashMap, HashSet};

use crdc_core::support::Change;

use super::Judged;
use crate::faults::Faults;
use crate::formats::Format;
use crate::legacy::Legacy;
use crate::spot::Spot;

/// Of a selector of labels, of nodes, or of a quota's scopes.
pub(super) fn requirement(Judged { new: term, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let values = term.get("values");
    let operator = term.get("operator").text();
    match operator {
        "In" | "NotIn" if values.is_empty() => faults.required(values, &format!("{operator} needs at least one")),
        "Exists" | "DoesNotExist" if !values.is_empty() => faults.forbidden(values, &format!("{operator} takes none")),
        "Gt" | "Lt" if values.len() != 1 => faults.required(values, &format!("{operator} needs exactly one")),
        _ => {}
    }
}

/// The terms that a node must meet. Those that it had better meet may hold any value.
pub(super) fn required_nodes(Judged { new: selector, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if !faults.has(Change::NodeSelectorValuesChecked) {
        return;
    }
    for value in selector.each("nodeSelectorTerms.*.matchExpressions.*.values.*") {
        faults.legacy(Legacy::NodeSelectorValues, |faults| faults.format(value, Format::LabelValue));
    }
}

/// Refuses a template whose `labels` the workload's `selector` does not select.
pub(super) fn must_match(selector: Spot<'_>, labels: Spot<'_>, faults: &mut Faults<'_, '_>) {
    must_have(selector.get("matchLabels"), labels, faults);
    let present = values(labels);
    for term in selector.get("matchExpressions").items().filter(|&term| !holds(term, &present)) {
        faults.invalid(labels, &format!("does not match the selector's expression for {:?}", term.get("key").text()));
    }
}

/// The same, for a selector that is a plain map.
pub(super) fn must_have(wanted: Spot<'_>, labels: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let present = labels.by_key();
    for label in wanted.items() {
        let detail = || format!("does not match the selector, which wants {}={}", label.key(), label.text());
        match present.get(label.key()) {
            Some(found) if found.text() == label.text() => {}
            Some(&found) => faults.invalid(found, &detail()),
            None => faults.invalid(labels, &detail()),
        }
    }
}

pub(super) fn values(labels: Spot<'_>) -> HashMap<&str, &str> {
    labels.items().map(|label| (label.key(), label.text())).collect()
}

pub(super) fn selects(selector: Spot<'_>, labels: &HashMap<&str, &str>) -> bool {
    selector.get("matchLabels").items().all(|wanted| labels.get(wanted.key()) == Some(&wanted.text()))
        && selector.get("matchExpressions").items().all(|term| holds(term, labels))
}

fn holds(term: Spot<'_>, labels: &HashMap<&str, &str>) -> bool {
    let value = labels.get(term.get("key").text());
    let is_listed = value.is_some_and(|value| term.get("values").contains(value));
    match term.get("operator").text() {
        "In" => is_listed,
        "NotIn" => !is_listed,
        "Exists" => value.is_some(),
        "DoesNotExist" => value.is_none(),
        _ => true,
    }
}

/// All of a toleration but its seconds.
pub(super) fn tolerated(toleration: Spot<'_>) -> [&str; 4] {
    ["key", "operator", "value", "effect"].map(|name| toleration.get(name).text())
}

pub(super) fn toleration(Judged { new: toleration, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let operator = toleration.get("operator");
    if !toleration.has("key") && operator.text() != "Exists" {
        faults.invalid(operator, "must be Exists when there is no key");
    }
    match operator.text() {
        "" | "Equal" => faults.format(toleration.get("value"), Format::LabelValue),
        "Exists" => faults.forbid(toleration.get("value"), "the operator Exists takes none"),
        _ => {}
    }
    if toleration.has("tolerationSeconds") && toleration.get("effect").text() != "NoExecute" {
        faults.invalid(toleration.get("effect"), "must be NoExecute when tolerationSeconds is set");
    }
}

pub(super) fn spread(Judged { new: spread, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if spread.get("whenUnsatisfiable").text() == "ScheduleAnyway" {
        faults.forbid(spread.get("minDomains"), "is only for DoNotSchedule");
    }
}

/// Of a pod's terms of affinity and constraints on spread. A new Pod's selectors gain an expression for each key that
/// it has a label for.
pub(super) fn label_keys(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let is_new_pod = old.is_none() && spec.owner().is_root();
    let labels = if is_new_pod { values(spec.owner().at("metadata.labels")) } else { HashMap::new() };
    for term in spec.each("affinity.*.*.*") {
        let term = if term.has("podAffinityTerm") { term.get("podAffinityTerm") } else { term };
        keys_of_term(term, |key| labels.contains_key(key), faults);
    }
    let is_merged = faults.has(Change::SpreadKeysMerged);
    for spread in spec.get("topologySpreadConstraints").items() {
        // Before the keys went into the selector, it could have none of them.
        keys_of_term(spread, |key| labels.contains_key(key) || !is_merged, faults);
    }
}

fn keys_of_term(term: Spot<'_>, is_added: impl Fn(&str) -> bool, faults: &mut Faults<'_, '_>) {
    let keys = term.get("matchLabelKeys");
    if keys.is_empty() && term.get("mismatchLabelKeys").is_empty() {
        return;
    }
    let selector = term.get("labelSelector");
    faults.require(selector, "matchLabelKeys and mismatchLabelKeys need one");
    let mut uses = HashMap::<_, usize>::new();
    let expressions = selector.each("matchExpressions.*.key").into_iter().map(Spot::text);
    for key in selector.get("matchLabels").items().map(Spot::key).chain(expressions) {
        *uses.entry(key).or_default() += 1;
    }
    let opposed: HashSet<_> = term.get("mismatchLabelKeys").items().map(Spot::text).collect();
    for key in keys.items() {
        let count = uses.entry(key.text()).or_default();
        *count += usize::from(is_added(key.text()));
        if *count > 1 {
            faults.invalid(key, "is already in labelSelector");
        } else if opposed.contains(key.text()) {
            faults.invalid(key, "is also in mismatchLabelKeys");
        }
    }
}
