//! The kinds that keep pods running.

use crdc_core::support::Change;

use super::{Judged, selectors};
use crate::faults::Faults;
use crate::formats::{Format, percentage};
use crate::spot::Spot;

pub(super) fn replica_set(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let selector = spec.get("selector");
    if selector.exists() && selector.items().all(Spot::is_empty) {
        faults.invalid(selector, "must not be empty");
    }
    selectors::must_match(selector, spec.at("template.metadata.labels"), faults);
    no_deadline(spec, faults);
}

pub(super) fn replication_controller(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if spec.has("template") {
        selectors::must_have(spec.get("selector"), spec.at("template.metadata.labels"), faults);
    }
    no_deadline(spec, faults);
}

fn no_deadline(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    faults.forbid(spec.at("template.spec.activeDeadlineSeconds"), "is not for pods that are kept running");
}

pub(super) fn deployment(subject: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = subject.new;
    replica_set(subject, faults);
    let deadline = spec.get("progressDeadlineSeconds");
    if deadline.int().is_some_and(|seconds| seconds <= spec.get("minReadySeconds").int().unwrap_or(0)) {
        faults.invalid(deadline, "must be greater than minReadySeconds");
    }
    let rolling = spec.at("strategy.rollingUpdate");
    if spec.at("strategy.type").text() == "Recreate" {
        // Client-side apply drops what the old strategy had.
        if !subject.old.is_some_and(|old| is_from_old(rolling, old.at("strategy.rollingUpdate"), faults)) {
            faults.forbid(rolling, "is not for the type Recreate");
        }
    } else {
        some_progress(rolling, faults);
    }
}

fn is_from_old(value: Spot<'_>, old: Spot<'_>, faults: &Faults<'_, '_>) -> bool {
    old.exists() && faults.difference(value, old).is_none()
}

pub(super) fn daemon_set(subject: Judged<'_>, faults: &mut Faults<'_, '_>) {
    replica_set(subject, faults);
    if subject.new.at("updateStrategy.type").text() != "RollingUpdate" {
        return;
    }
    let rolling = subject.new.at("updateStrategy.rollingUpdate");
    rolling.items().for_each(|amount| faults.format(amount, Format::PercentToHundred));
    some_progress(rolling, faults);
    if is_zero(rolling.get("maxSurge")) == Some(false) && is_zero(rolling.get("maxUnavailable")) == Some(false) {
        faults.invalid(rolling.get("maxSurge"), "must be 0 unless maxUnavailable, which defaults to 1, is 0");
    }
}

fn some_progress(rolling: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if is_zero(rolling.get("maxSurge")) == Some(true) && is_zero(rolling.get("maxUnavailable")) == Some(true) {
        faults.invalid(rolling.get("maxUnavailable"), "may not be 0 when maxSurge is 0");
    }
}

/// `None` unless it is a count or a percentage.
fn is_zero(amount: Spot<'_>) -> Option<bool> {
    amount.int().map(|count| count == 0).or(percentage(amount.text()).map(|percent| percent == 0))
}

pub(super) fn stateful_set(subject: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = subject.new;
    replica_set(subject, faults);
    if spec.at("updateStrategy.type").text() == "OnDelete" {
        faults.forbid(spec.at("updateStrategy.rollingUpdate"), "is not for the type OnDelete");
    }
    faults.one_of(spec.at("template.spec.restartPolicy"), &["Always"]);
    if faults.has(Change::StatefulSetTemplatesChecked) {
        for claim in spec.get("volumeClaimTemplates").items() {
            faults.require(claim.at("metadata.name"), "it names the volume");
        }
    }
    if subject.old.is_none() && faults.has(Change::StatefulSetServiceNameChecked) {
        faults.format(spec.get("serviceName"), Format::DnsLabel);
    }
}
