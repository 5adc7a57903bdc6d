//! Horizontal autoscalers.

use crdc_core::support::Change;

use super::Judged;
use crate::faults::Faults;

pub(super) fn autoscaler(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let fewest = spec.get("minReplicas");
    if spec.get("maxReplicas").int().is_some_and(|most| fewest.int() > Some(most)) {
        faults.invalid(spec.get("maxReplicas"), "must be greater than or equal to minReplicas");
    }
    // Only a cluster that has switched scaling to zero on takes it, and only with such a metric.
    let is_from_outside = |metric: &str| matches!(metric, "External" | "Object");
    let mut metrics = spec.get("metrics").items().map(|metric| metric.get("type").text());
    if fewest.int() == Some(0) && !metrics.any(is_from_outside) {
        faults.invalid(fewest, "must be greater than zero");
    }
    let target = spec.get("scaleTargetRef");
    let version = target.get("apiVersion");
    let has_group =
        matches!(version.text().split_once('/'), Some((group, rest)) if !group.is_empty() && !rest.contains('/'));
    let needs_group = old.is_none() && target.get("kind").text() != "ReplicationController";
    if needs_group && !has_group && faults.has(Change::ScaleTargetNeedsGroup) {
        faults.invalid(version, "must name the target's group, as apps/v1 does");
    }
}

pub(super) fn metric(Judged { new: metric, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let source = match metric.get("type").text() {
        "ContainerResource" => "containerResource",
        "External" => "external",
        "Object" => "object",
        "Pods" => "pods",
        "Resource" => "resource",
        _ => return,
    };
    faults.require(metric.get(source), "the metric's type needs it");
    let target = metric.at("object.target");
    if target.exists() && !target.has("value") {
        faults.require(target.get("averageValue"), "the target needs value or averageValue");
    }
}

pub(super) fn rules(Judged { new: rules, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let policies = rules.get("policies");
    if policies.exists() && policies.is_empty() {
        faults.required(policies, "leave it out, or list at least one");
    }
}
