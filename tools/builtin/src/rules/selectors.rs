//! Selecting pods and nodes: by labels, by tolerations, and by spread.

use std::collections::HashMap;

use crdc_core::support::Change;

use super::Judged;
use crate::faults::Faults;
use crate::formats::Format;
use crate::spot::Spot;

/// Of a label selector, or of a node selector.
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
    for term in selector.get("nodeSelectorTerms").items().flat_map(|term| term.get("matchExpressions").items()) {
        term.get("values").items().for_each(|value| faults.format(value, Format::LabelValue));
    }
}

/// Refuses a template whose `labels` the workload's `selector` does not select.
pub(super) fn must_match(selector: Spot<'_>, labels: Spot<'_>, faults: &mut Faults<'_, '_>) {
    must_have(selector.get("matchLabels"), labels, faults);
    let present = by_key(labels);
    for term in selector.get("matchExpressions").items() {
        let key = term.get("key").text();
        let is_listed = present.get(key).is_some_and(|label| term.get("values").contains(label.text()));
        let holds = match term.get("operator").text() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => present.contains_key(key),
            "DoesNotExist" => !present.contains_key(key),
            _ => true,
        };
        if !holds {
            faults.invalid(labels, &format!("does not match the selector's expression for {key:?}"));
        }
    }
}

/// The same, for a selector that is a plain map.
pub(super) fn must_have(wanted: Spot<'_>, labels: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let present = by_key(labels);
    for label in wanted.items() {
        let detail = || format!("does not match the selector, which wants {}={}", label.key(), label.text());
        match present.get(label.key()) {
            Some(found) if found.text() == label.text() => {}
            Some(&found) => faults.invalid(found, &detail()),
            None => faults.invalid(labels, &detail()),
        }
    }
}

fn by_key(labels: Spot<'_>) -> HashMap<&str, Spot<'_>> {
    labels.items().map(|label| (label.key(), label)).collect()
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

pub(super) fn spread(subject: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if subject.new.get("whenUnsatisfiable").text() == "ScheduleAnyway" {
        faults.forbid(subject.new.get("minDomains"), "is only for DoNotSchedule");
    }
    if !subject.new.get("matchLabelKeys").is_empty() {
        faults.require(subject.new.get("labelSelector"), "matchLabelKeys needs one");
    }
}

pub(super) fn label_keys(Judged { new: term, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let has_keys = !term.get("matchLabelKeys").is_empty() || !term.get("mismatchLabelKeys").is_empty();
    if has_keys && faults.has(Change::AffinityLabelKeys) {
        faults.require(term.get("labelSelector"), "matchLabelKeys and mismatchLabelKeys need one");
    }
}
