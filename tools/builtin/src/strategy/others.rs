//! The steps of the kinds that have only a short one.

use crdc_document::{Document, Id, Node};

use super::Writing;
use crate::defaults::{self, supply, supply_from};
use crate::encode::TEMPLATE_GENERATION;
use crate::spot::Spot;

const LABELS: &str = "metadata.labels";
const POD_LABELS: &str = "spec.template.metadata.labels";

/// A DaemonSet counts the changes to its template in an annotation.
pub(super) fn count_templates(writing: &mut Writing<'_>) {
    let count = |object| writing.doc.text_at(object, TEMPLATE_GENERATION).parse::<i64>().unwrap_or(0);
    let new_count = match writing.subject.old {
        None => count(writing.subject.object).max(1),
        Some(old) if writing.subject.status_only => count(old),
        Some(old) => count(old) + i64::from(writing.changes("spec.template")),
    };
    writing.doc.put_text(writing.subject.object, TEMPLATE_GENERATION, &new_count.to_string());
}

/// A new CSIDriver has no generation.
pub(super) fn count_changes_only(Writing { doc, subject, .. }: &mut Writing<'_>) {
    if subject.old.is_none() {
        doc.delete(subject.object, "metadata.generation");
    }
}

/// A new Job labels its pods with its name and its UID, and selects them by the UID.
pub(super) fn select_own_pods(Writing { doc, subject, .. }: &mut Writing<'_>) {
    let job = subject.object;
    if subject.old.is_some() || Spot::from(doc.node(job)).at("spec.manualSelector").is_true() {
        return;
    }
    // Labels that default to the template's are one map with those in Go, so they get these too.
    let [own, of_pods] = [LABELS, POD_LABELS].map(|path| doc.at(job, path).map(Node::offset));
    for prefix in ["", "batch.kubernetes.io/"] {
        supply_from(doc, job, &format!("spec.template.metadata.labels[{prefix}job-name]"), "metadata.name");
        supply_from(doc, job, &format!("spec.template.metadata.labels[{prefix}controller-uid]"), "metadata.uid");
    }
    supply_from(doc, job, "spec.selector.matchLabels[batch.kubernetes.io/controller-uid]", "metadata.uid");
    if let Some(labels) = doc.id_at(job, POD_LABELS).filter(|_| own.is_some() && own == of_pods) {
        doc.put_copy(job, LABELS, labels);
    }
}

/// A Job that was stored with no labels gets its pods', which are there by now.
pub(super) fn label_job(doc: &mut Document, job: Id) {
    supply_from(doc, job, LABELS, POD_LABELS);
}

/// A change to the spec of a CertificateSigningRequest is dropped, and not refused.
pub(super) fn keep_spec(Writing { doc, subject, .. }: &mut Writing<'_>) {
    if let Some(old) = subject.old {
        doc.restore(subject.object, "spec", old);
    }
}

/// A namespace outlives what is in it, by a finalizer of its own that no update takes off.
pub(super) fn hold_namespace(Writing { doc, subject, .. }: &mut Writing<'_>) {
    const FINALIZER: &str = "kubernetes";
    let namespace = subject.object;
    if let Some(old) = subject.old {
        return doc.restore(namespace, "spec.finalizers", old);
    }
    doc.put_text(namespace, "status.phase", "Active");
    if !Spot::from(doc.node(namespace)).at("spec.finalizers").contains(FINALIZER) {
        let finalizer = doc.push_string(FINALIZER);
        doc.put_item(namespace, "spec.finalizers", finalizer);
    }
}

/// Only now is a generated name known.
pub(super) fn label_namespace(writing: &mut Writing<'_>) {
    defaults::others::namespace(writing.doc, writing.subject.object);
}

/// A PersistentVolume says when its phase last changed.
pub(super) fn date_phase(writing: &mut Writing<'_>) {
    const SINCE: &str = "status.lastPhaseTransitionTime";
    let volume = writing.subject.object;
    supply(writing.doc, volume, "status.phase", r#""Pending""#);
    let is_undated = writing.doc.at(volume, SINCE).is_none();
    match writing.subject.old {
        Some(old) if !writing.changes("status.phase") && is_undated => writing.doc.restore(volume, SINCE, old),
        Some(_) if !writing.changes("status.phase") || !is_undated && writing.changes(SINCE) => {}
        _ => writing.doc.put_text(volume, SINCE, writing.now),
    }
}

/// A new claim is stored with no phase.
pub(super) fn await_binding(doc: &mut Document, claim: Id) {
    supply(doc, claim, "status.phase", r#""Pending""#);
}

/// A claim has its source in two fields, of which the older takes only some kinds.
pub(super) fn align_data_sources(Writing { doc, subject, .. }: &mut Writing<'_>) {
    let claim = subject.object;
    if let Some(old) = subject.old.filter(|&old| !Spot::from(doc.node(old)).is_stored()) {
        drop_unknown_source(doc, old);
    }
    if subject
        .old
        .is_none_or(|old| ["spec.dataSource", "spec.dataSourceRef"].iter().all(|path| doc.at(old, path).is_none()))
    {
        drop_unknown_source(doc, claim);
    }
    for claim in subject.old.into_iter().chain([claim]) {
        supply_from(doc, claim, "spec.dataSourceRef", "spec.dataSource");
        if doc.text_at(claim, "spec.dataSourceRef.namespace").is_empty() {
            supply_from(doc, claim, "spec.dataSource", "spec.dataSourceRef");
            doc.delete(claim, "spec.dataSource.namespace");
        }
    }
}

fn drop_unknown_source(doc: &mut Document, claim: Id) {
    let source = (doc.text_at(claim, "spec.dataSource.apiGroup"), doc.text_at(claim, "spec.dataSource.kind"));
    let is_known = matches!(source, ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot"));
    if !is_known && doc.at(claim, "spec.dataSourceRef").is_none() {
        doc.delete(claim, "spec.dataSource");
    }
}

/// A LimitRange without a name gets a UUID for one.
pub(super) fn name_limit_range(Writing { doc, subject, .. }: &mut Writing<'_>) {
    if subject.old.is_none() {
        supply_from(doc, subject.object, "metadata.name", "metadata.uid");
        supply(doc, subject.object, "metadata.name", r#""00000000-0000-0000-0000-000000000000""#);
    }
}

/// A ServiceAccount keeps only the names of its secrets.
pub(super) fn name_secrets(Writing { doc, subject, .. }: &mut Writing<'_>) {
    for secret in doc.children_at(subject.object, "secrets") {
        doc.retain(secret, |member| member.key() == "name");
    }
}

/// A Node can no longer be given a configuration for its kubelet.
pub(super) fn drop_kubelet_config(Writing { doc, subject, .. }: &mut Writing<'_>) {
    for path in ["spec.configSource", "status.config"] {
        if subject.old.is_none_or(|old| doc.at(old, path).is_none()) {
            doc.delete(subject.object, path);
        }
    }
}

/// Only a removed version of EndpointSlice could write an endpoint's topology.
pub(super) fn drop_topology(writing: &mut Writing<'_>) {
    if writing.changes("endpoints") {
        for endpoint in writing.doc.children_at(writing.subject.object, "endpoints") {
            writing.doc.delete(endpoint, "deprecatedTopology");
        }
    }
}
