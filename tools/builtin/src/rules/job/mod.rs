//! Jobs and CronJobs.

mod indexes;
pub(super) mod spec;
pub(super) mod status;

use std::collections::HashMap;

use crdc_core::go::names;

use super::selectors;
use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

/// Its Jobs' names are 11 characters longer, and must fit in a label.
const LONGEST_CRON_JOB_NAME: usize = 52;

/// What may change in the pod of a Job that is suspended and has not started.
const SCHEDULING: [&str; 4] = ["affinity", "nodeSelector", "schedulingGates", "tolerations"];

/// The labels that the server gives a Job's pods, each without a prefix and with one.
const NAME_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];
const UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];

/// Stands for the UID of a Job that is yet to get one. It is no label's value.
const UNKNOWN_UID: &str = "?";

pub(super) fn job(Judged { new: job, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = job.get("spec");
    let name = job.at("metadata.name");
    let labels = spec.at("template.metadata.labels");
    // An old manifest has no selector, and one that replaces it is as good as new.
    let stored = old.filter(|old| old.at("spec.selector").exists());
    if spec.get("manualSelector").may_be_true() {
        faults.require(spec.get("selector"), "manualSelector needs one");
        selectors::must_match(spec.get("selector"), labels, faults);
    } else if let Some(stored) = stored {
        selectors::must_match(spec.get("selector"), labels, faults);
        keep_generated_labels(labels, stored, faults);
    } else {
        generated_labels(job, faults);
    }
    if let Some(completions) = spec.get("completions").int().filter(|&count| count > 0 && is_indexed(spec))
        && name.exists()
        && !names::dns1123_label(&format!("{}-{}", name.text(), completions - 1)).is_empty()
    {
        faults.invalid(name, "with a pod's index after it, this must be a DNS label");
    }
    if let Some(old) = old {
        update(spec, old, faults);
    }
}

/// The server labels the template with the Job's name and UID, and selects by the UID.
fn generated_labels(job: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let name = job.at("metadata.name");
    if name.text().len() > 63 {
        faults.invalid(name, "must be no more than 63 characters, since it becomes a label");
    }
    let mut generated = HashMap::from(NAME_LABELS.map(|key| (key, name.text())));
    generated.extend(UID_LABELS.map(|key| (key, UNKNOWN_UID)));
    let labels = job.at("spec.template.metadata.labels");
    for label in labels.items() {
        if NAME_LABELS.contains(&label.key()) && label.text() != name.text() {
            faults.invalid(label, "must be the Job's name");
        } else if UID_LABELS.contains(&label.key()) {
            faults.invalid(label, "the server sets this, unless manualSelector is true");
        }
    }
    let selector = job.at("spec.selector");
    let mut all = selectors::values(labels);
    all.extend(&generated);
    if !selectors::selects(selector, &generated) || !selectors::selects(selector, &all) {
        faults.invalid(selector, "the server writes the selector, unless manualSelector is true");
    }
}

fn keep_generated_labels(labels: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let before = old.at("spec.template.metadata.labels");
    let was_manual = old.at("spec.manualSelector").may_be_true();
    if was_manual && !before.has(UID_LABELS[0]) && !labels.has(UID_LABELS[0]) {
        faults.required(labels.get(UID_LABELS[0]), "a Job without manualSelector needs it");
    }
    // Otherwise the whole template is immutable.
    if !was_manual && may_be_rescheduled(old) {
        for key in NAME_LABELS.into_iter().chain(UID_LABELS).filter(|key| before.has(key)) {
            faults.immutable(labels.get(key), before.get(key));
        }
    }
}

fn may_be_rescheduled(job: Spot<'_>) -> bool {
    job.at("spec.suspend").may_be_true() && !job.at("status.startTime").exists()
}

fn update(spec: Spot<'_>, old_job: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const FIXED: &str = "may not change; in a suspended Job only the pod's metadata and its choice of nodes may";
    let old = old_job.get("spec");
    let completions = spec.get("completions");
    if !is_indexed(spec) {
        // A manifest that gains `parallelism` loses the default of 1, where applying keeps the stored one.
        if completions.exists() || old.is_stored() || old.get("completions").int() != Some(1) {
            faults.immutable(completions, old.get("completions"));
        }
    } else if let (Some(count), Some(parallelism)) = (completions.int(), spec.get("parallelism").int())
        && Some(count) != old.get("completions").int()
        && count != parallelism
    {
        faults.invalid(completions, "can only change together with parallelism, to the same number");
    }
    if !may_be_rescheduled(old_job) {
        return faults.immutable(spec.get("template"), old.get("template"));
    }
    let parts: [(_, &[_]); 3] = [
        ("template.metadata", &["annotations", "labels"]),
        ("template.spec", &SCHEDULING),
        ("template.spec.affinity", &["nodeAffinity"]),
    ];
    for (path, mutable) in parts {
        faults.frozen(spec.at(path), old.at(path), mutable, FIXED);
    }
}

fn is_indexed(spec: Spot<'_>) -> bool {
    spec.get("completionMode").text() == "Indexed"
}

pub(super) fn cron_job(Judged { new: cron_job, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = cron_job.at("metadata.name");
    if name.text().len() > LONGEST_CRON_JOB_NAME && old.is_none() {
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
