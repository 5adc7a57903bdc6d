//! Horizontal autoscalers.

use crdc_core::support::Change;

use super::resources;
use crate::faults::Faults;
use crate::gates::Gate;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::Spot;

pub(super) fn autoscaler(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let fewest = spec.get("minReplicas");
    if spec.get("maxReplicas").int().is_some_and(|most| fewest.int() > Some(most)) {
        faults.invalid(spec.get("maxReplicas"), "must be greater than or equal to minReplicas");
    }
    if fewest.int() == Some(0) {
        let mut types = spec.each("metrics.*.type").into_iter().map(Spot::text);
        if !types.any(|kind| matches!(kind, "External" | "Object")) {
            faults.invalid(fewest, "must be greater than zero");
        } else if !faults.is_on(Gate::Off) {
            faults.legacy(Legacy::ZeroReplicas, |faults| {
                faults.invalid(fewest, "0 needs the feature gate HPAScaleToZero");
            });
        }
    }
    if faults.has(Change::ScaleTargetNeedsGroup) {
        target(spec.get("scaleTargetRef"), old.map(|old| old.get("scaleTargetRef")), faults);
        for version in spec.each("metrics.*.object.describedObject.apiVersion") {
            if version.text().matches('/').count() > 1 {
                faults.legacy(Legacy::MetricVersions, |faults| faults.invalid(version, "must have at most one '/'"));
            }
        }
    }
}

fn target(target: Spot<'_>, old: Option<Spot<'_>>, faults: &mut Faults<'_, '_>) {
    let version = target.get("apiVersion");
    let kind = target.get("kind").text();
    if old.is_some_and(|old| old.get("apiVersion").text() == version.text() && old.get("kind").text() == kind) {
        return;
    }
    let (group, rest) = version.text().split_once('/').unwrap_or_default();
    if rest.contains('/') || group.is_empty() && kind != "ReplicationController" {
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
    for name in metric.each("containerResource.name") {
        resources::container_name_problems(name.text()).iter().for_each(|problem| faults.invalid(name, problem));
    }
}
