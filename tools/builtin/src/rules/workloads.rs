//! The kinds that keep pods running.

use crdc_core::support::Change;
use crdc_document::Tag;
use crdc_document::path::follow;

use super::selectors;
use crate::constraints;
use crate::encode::TEMPLATE_GENERATION;
use crate::faults::Faults;
use crate::formats::Format;
use crate::formats::percentage;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::Spot;

/// Of a StatefulSet. Its selector has an overlay's word.
const MUTABLE: [&str; 7] = [
    "minReadySeconds",
    "ordinals",
    "persistentVolumeClaimRetentionPolicy",
    "replicas",
    "selector",
    "template",
    "updateStrategy",
];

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
    if deadline.int().zip(spec.get("minReadySeconds").count()).is_some_and(|(deadline, ready)| deadline <= ready) {
        faults.invalid(deadline, "must be greater than minReadySeconds");
    }
    let rolling = spec.at("strategy.rollingUpdate");
    if spec.at("strategy.type").text() == "Recreate" {
        faults.forbid(rolling, "is not for the type Recreate");
    } else {
        some_progress(rolling, faults);
    }
    let revision = spec.owner().at("metadata.annotations").get("deprecated.deployment.rollback.to");
    if !revision.text().is_empty() && !revision.text().parse::<i64>().is_ok_and(|number| number >= 0) {
        faults.invalid(revision, "must be the number of a revision");
    }
}

pub(super) fn daemon_set(subject: Judged<'_>, faults: &mut Faults<'_, '_>) {
    replica_set(subject, faults);
    let generation = follow(subject.new.owner().anchor, TEMPLATE_GENERATION).map(Spot::from);
    if let Some(generation) = generation.filter(|generation| generation.text().parse::<i64>().is_err()) {
        faults.invalid(generation, "must be an integer");
    }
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
    let rolling = spec.at("updateStrategy.rollingUpdate");
    if spec.at("updateStrategy.type").text() == "OnDelete" {
        faults.forbid(rolling, "is not for the type OnDelete");
    } else if is_zero(rolling.get("maxUnavailable")) == Some(true) {
        faults.invalid(rolling.get("maxUnavailable"), "may not be 0");
    }
    faults.one_of(spec.at("template.spec.restartPolicy"), &["Always"]);
    if faults.has(Change::StatefulSetTemplatesChecked) {
        for name in spec.get("volumeClaimTemplates").items().map(|claim| claim.at("metadata.name")) {
            faults.legacy(Legacy::StatefulSetTemplate, |faults| {
                faults.require(name, "it names the volume");
                faults.format(name, Format::DnsLabel);
            });
        }
    }
    let Some(old) = subject.old else {
        return constraints::name(Format::DnsLabel, Judged { new: spec.owner().get("metadata"), old: None }, faults);
    };
    let mut mutable = MUTABLE.to_vec();
    if faults.has(Change::MutableStatefulSetHistory) {
        mutable.push("revisionHistoryLimit");
    }
    faults.frozen(spec, old, &mutable, "may not change in a StatefulSet");
}

pub(super) fn revision(Judged { new: revision, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let data = revision.get("data");
    if data.exists() && data.anchor.tag() != Tag::Object && faults.has(Change::RevisionsAreObjects) {
        faults.invalid(data, "must be an object");
    }
}

/// Of any of them. A DaemonSet's has none of these counts of replicas.
pub(super) fn status(Judged { new: status, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let bounds = [
        ("availableReplicas", "readyReplicas"),
        ("currentReplicas", "replicas"),
        ("fullyLabeledReplicas", "replicas"),
        ("readyReplicas", "replicas"),
        ("updatedReplicas", "replicas"),
    ];
    for (part, whole) in bounds {
        if status.get(part).int().zip(status.get(whole).count()).is_some_and(|(part, whole)| part > whole) {
            faults.invalid(status.get(part), &format!("cannot be greater than {whole}"));
        }
    }
    let collisions = status.get("collisionCount");
    if let Some(before) = old.and_then(|old| old.get("collisionCount").int())
        && (!collisions.exists() || collisions.int().is_some_and(|count| count < before))
    {
        faults.invalid(collisions, &format!("cannot fall from {before}"));
    }
}
