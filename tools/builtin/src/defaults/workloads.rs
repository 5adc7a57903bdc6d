//! The defaults of the kinds that run pods from a template.

use crdc_document::{Document, Id};

use super::{supply, supply_from};

pub(super) fn deployment_strategy(doc: &mut Document, strategy: Id) {
    if doc.text_at(strategy, "type") == "RollingUpdate" {
        supply(doc, strategy, "rollingUpdate.maxUnavailable", r#""25%""#);
        supply(doc, strategy, "rollingUpdate.maxSurge", r#""25%""#);
    }
}

pub(super) fn daemon_set_strategy(doc: &mut Document, strategy: Id) {
    if doc.text_at(strategy, "type") == "RollingUpdate" {
        supply(doc, strategy, "rollingUpdate.maxUnavailable", "1");
        supply(doc, strategy, "rollingUpdate.maxSurge", "0");
    }
}

pub(super) fn stateful_set(doc: &mut Document, spec: Id) {
    if supply(doc, spec, "updateStrategy.type", r#""RollingUpdate""#).is_some() {
        supply(doc, spec, "updateStrategy.rollingUpdate", "{}");
    }
    if doc.text_at(spec, "updateStrategy.type") == "RollingUpdate"
        && let Some(rolling) = doc.id_at(spec, "updateStrategy.rollingUpdate")
    {
        supply(doc, rolling, "partition", "0");
    }
    // The server forgets their type, and writes it anew.
    for claim in doc.children_at(spec, "volumeClaimTemplates") {
        doc.delete(claim, "apiVersion");
        doc.delete(claim, "kind");
    }
}

/// The template in a CronJob gets none of these.
pub(super) fn job(doc: &mut Document, job: Id) {
    supply_from(doc, job, "metadata.labels", "spec.template.metadata.labels");
    let Some(spec) = doc.id_at(job, "spec") else { return };
    if doc.at(spec, "parallelism").is_none() {
        supply(doc, spec, "completions", "1");
    }
    supply(doc, spec, "parallelism", "1");
    let retries = if doc.at(spec, "backoffLimitPerIndex").is_some() { i32::MAX } else { 6 };
    supply(doc, spec, "backoffLimit", &retries.to_string());
    supply(doc, spec, "completionMode", r#""NonIndexed""#);
    supply(doc, spec, "suspend", "false");
    let replaced = if doc.at(spec, "podFailurePolicy").is_some() { r#""Failed""# } else { r#""TerminatingOrFailed""# };
    supply(doc, spec, "podReplacementPolicy", replaced);
    supply(doc, spec, "manualSelector", "false");
}

pub(super) fn replication_controller(doc: &mut Document, controller: Id) {
    supply_from(doc, controller, "spec.selector", "spec.template.metadata.labels");
    supply_from(doc, controller, "metadata.labels", "spec.template.metadata.labels");
}
