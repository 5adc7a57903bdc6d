//! The spec of a Job, or of a CronJob's template.

use std::collections::HashSet;

use crdc_core::Reason;

use super::indexes::Indexes;
use super::is_indexed;
use crate::faults::Faults;
use crate::rules::Judged;
use crate::rules::pod::containers;
use crate::spot::Spot;

const MOST_INDEXES: i64 = 100_000;

/// For a Job of more than `MOST_INDEXES` completions that counts failures by index.
const MOST_INDEXES_OF_LARGE_JOB: i64 = 10_000;

pub(crate) fn spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if is_indexed(spec) {
        indexed(spec, faults);
    } else {
        for name in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            faults.forbid(spec.get(name), "is only for an Indexed Job");
        }
    }
    if spec.has("maxFailedIndexes") {
        faults.require(spec.get("backoffLimitPerIndex"), "maxFailedIndexes needs it");
    }
    if spec.has("podFailurePolicy") {
        faults.one_of(spec.at("template.spec.restartPolicy"), &["Never"]);
        faults.one_of(spec.get("podReplacementPolicy"), &["Failed"]);
        let names = containers(spec.at("template.spec")).map(|container| container.get("name").text()).collect();
        spec.at("podFailurePolicy.rules").items().for_each(|rule| failure_rule(rule, spec, &names, faults));
    }
}

fn indexed(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    faults.require(spec.get("completions"), "an Indexed Job needs it");
    let Some(completions) = spec.get("completions").int() else { return };
    let is_large = completions > MOST_INDEXES && spec.has("backoffLimitPerIndex");
    let most = if is_large { MOST_INDEXES_OF_LARGE_JOB } else { MOST_INDEXES };
    if is_large {
        faults.require(spec.get("maxFailedIndexes"), &format!("more than {MOST_INDEXES} completions need it"));
    }
    for (name, most) in [("parallelism", most), ("maxFailedIndexes", most.min(completions))] {
        if spec.get(name).int() > Some(most) {
            faults.invalid(spec.get(name), &format!("must be less than or equal to {most} in this Job"));
        }
    }
    spec.at("successPolicy.rules").items().for_each(|rule| success_rule(rule, completions, faults));
}

fn success_rule(rule: Spot<'_>, completions: i64, faults: &mut Faults<'_, '_>) {
    let count = rule.get("succeededCount");
    let indexes = rule.get("succeededIndexes");
    if !count.exists() && !indexes.exists() {
        faults.required(rule, "must have succeededCount or succeededIndexes");
    }
    let listed = indexes.node().and_then(|_| Indexes::checked(indexes, completions, faults));
    let most = listed.map_or(completions, |listed| listed.count());
    if count.int() > Some(most) {
        faults.invalid(count, &format!("must be no more than the {most} indexes that can succeed"));
    }
}

fn failure_rule(rule: Spot<'_>, spec: Spot<'_>, containers: &HashSet<&str>, faults: &mut Faults<'_, '_>) {
    if rule.get("action").text() == "FailIndex" && !spec.has("backoffLimitPerIndex") {
        faults.invalid(rule.get("action"), "needs backoffLimitPerIndex");
    }
    let name = rule.at("onExitCodes.containerName");
    if name.exists() && !containers.contains(name.text()) {
        faults.refuse(name, Reason::NotFound, "no container has this name");
    }
    let codes = rule.at("onExitCodes.values");
    if !codes.items().filter_map(Spot::int).is_sorted_by(|earlier, later| earlier < later) {
        faults.invalid(codes, "must be in order, with none twice");
    }
    if rule.at("onExitCodes.operator").text() == "In" && codes.items().any(|code| code.int() == Some(0)) {
        faults.invalid(codes, "0 is no failure, so In may not list it");
    }
}
