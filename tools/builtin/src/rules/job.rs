//! Jobs and CronJobs.

use crdc_core::Reason;
use crdc_core::go::names;

use super::{Judged, selectors};
use crate::faults::Faults;
use crate::spot::Spot;

/// Its Jobs' names are 11 characters longer, and must fit in a label.
const LONGEST_CRON_JOB_NAME: usize = 52;

/// What may change in the pod of a Job that was created suspended.
const SCHEDULING: [&str; 4] = ["affinity", "nodeSelector", "schedulingGates", "tolerations"];

pub(super) fn job(Judged { new: job, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = job.get("spec");
    let name = job.at("metadata.name");
    if spec.get("manualSelector").is_true() {
        faults.require(spec.get("selector"), "manualSelector needs one");
        selectors::must_match(spec.get("selector"), spec.at("template.metadata.labels"), faults);
    } else if old.is_none() {
        generated_labels(job, faults);
    }
    if let Some(completions) = spec.get("completions").int().filter(|&count| count > 0 && is_indexed(spec))
        && name.exists()
        && !names::dns1123_label(&format!("{}-{}", name.text(), completions - 1)).is_empty()
    {
        faults.invalid(name, "with a pod's index after it, this must be a DNS label");
    }
    if let Some(old) = old {
        update(spec, old.get("spec"), faults);
    }
}

/// The server labels the template with the Job's name and UID, and selects by the UID.
fn generated_labels(job: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let name = job.at("metadata.name");
    if name.text().len() > 63 {
        faults.invalid(name, "must be no more than 63 characters, since it becomes a label");
    }
    for label in job.at("spec.template.metadata.labels").items() {
        match label.key().strip_prefix("batch.kubernetes.io/").unwrap_or(label.key()) {
            "job-name" if label.text() != name.text() => faults.invalid(label, "must be the Job's name"),
            "controller-uid" => faults.invalid(label, "the server sets this, unless manualSelector is true"),
            _ => {}
        }
    }
    let selector = job.at("spec.selector");
    let is_generated = |key: &str| key.ends_with("job-name") || key.ends_with("controller-uid");
    if selector.get("matchLabels").items().any(|label| !is_generated(label.key())) {
        faults.invalid(selector, "the server writes the selector, unless manualSelector is true");
    }
}

fn update(spec: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let completions = spec.get("completions");
    if !is_indexed(spec) {
        faults.immutable(completions, old.get("completions"));
    } else if completions.int() != old.get("completions").int() && completions.int() != spec.get("parallelism").int() {
        faults.invalid(completions, "can only change together with parallelism, to the same number");
    }
    if !old.get("suspend").is_true() {
        return faults.immutable(spec.get("template"), old.get("template"));
    }
    let pod = spec.at("template.spec");
    let old_pod = old.at("template.spec");
    let removed = old_pod.items().map(Spot::key).filter(|name| !pod.has(name));
    for name in pod.items().map(Spot::key).chain(removed).filter(|name| !SCHEDULING.contains(name)) {
        faults.immutable(pod.get(name), old_pod.get(name));
    }
}

fn is_indexed(spec: Spot<'_>) -> bool {
    spec.get("completionMode").text() == "Indexed"
}

pub(super) fn spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if is_indexed(spec) {
        faults.require(spec.get("completions"), "an Indexed Job needs it");
        if let Some(completions) = spec.get("completions").int()
            && spec.get("maxFailedIndexes").int() > Some(completions)
        {
            faults.invalid(spec.get("maxFailedIndexes"), "must be less than or equal to completions");
        }
    } else {
        for name in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            faults.forbid(spec.get(name), "is only for an Indexed Job");
        }
    }
    if spec.has("maxFailedIndexes") {
        faults.require(spec.get("backoffLimitPerIndex"), "maxFailedIndexes needs it");
    }
    for rule in spec.at("successPolicy.rules").items() {
        if !rule.has("succeededCount") && !rule.has("succeededIndexes") {
            faults.required(rule, "must have succeededCount or succeededIndexes");
        }
    }
    if spec.has("podFailurePolicy") {
        faults.one_of(spec.at("template.spec.restartPolicy"), &["Never"]);
        faults.one_of(spec.get("podReplacementPolicy"), &["Failed"]);
        spec.at("podFailurePolicy.rules").items().for_each(|rule| failure_rule(rule, spec, faults));
    }
}

fn failure_rule(rule: Spot<'_>, spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if rule.get("action").text() == "FailIndex" && !spec.has("backoffLimitPerIndex") {
        faults.invalid(rule.get("action"), "needs backoffLimitPerIndex");
    }
    let name = rule.at("onExitCodes.containerName");
    let mut containers = super::pod::containers(spec.at("template.spec"));
    if name.exists() && !containers.any(|container| container.get("name").text() == name.text()) {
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

pub(super) fn cron_job(Judged { new: cron_job, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = cron_job.at("metadata.name");
    if name.text().len() > LONGEST_CRON_JOB_NAME {
        faults.invalid(name, &format!("must be no more than {LONGEST_CRON_JOB_NAME} characters"));
    }
    let schedule = cron_job.at("spec.schedule");
    let had_zone = old.is_some_and(|old| old.at("spec.schedule").text().contains("TZ"));
    if schedule.text().contains("TZ") && (!had_zone || cron_job.at("spec.timeZone").exists()) {
        faults.invalid(schedule, "may not name a zone; use spec.timeZone");
    }
    let job = cron_job.at("spec.jobTemplate.spec");
    faults.forbid(job.get("selector"), "the server writes the selector of each Job");
    if job.get("manualSelector").is_true() {
        faults.forbidden(job.get("manualSelector"), "the server writes the selector of each Job");
    }
}
