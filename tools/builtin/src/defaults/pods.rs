//! The defaults of pods, and of their templates.

use std::collections::{BTreeMap, HashSet};

use crdc_document::{Document, Id, Node};
use serde_json::json;

use super::{is_empty_at, supply, supply_entries, supply_from};
use crate::spot::Spot;
use crate::totals::{self, Total};

/// Where the containers' totals stand while a pod's own resources are filled from them.
const TOTALS: &str = "totals";

pub(super) fn container(doc: &mut Document, container: Id) {
    let policy = pull_policy(doc.text_at(container, "image"));
    supply(doc, container, "imagePullPolicy", policy);
}

pub(super) fn volume(doc: &mut Document, volume: Id) {
    if doc.node(volume).children().all(|member| member.key() == "name") {
        supply(doc, volume, "emptyDir", "{}");
    }
    if let Some(image) = doc.id_at(volume, "image") {
        let policy = pull_policy(doc.text_at(image, "reference"));
        supply(doc, image, "pullPolicy", policy);
    }
}

/// As JSON. An image whose name does not parse has no tag, not even `latest`.
fn pull_policy(image: &str) -> &'static str {
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    let (path, tag) = name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((name, ""));
    let is_registry = |first: &str| !first.is_empty() && (first.contains(['.', ':']) || first.to_lowercase() != first);
    let repository = path.split_once('/').filter(|(first, _)| is_registry(first)).map_or(path, |(_, rest)| rest);
    let is_id = image.len() == 64 && image.bytes().all(|byte| byte.is_ascii_hexdigit());
    let parses = repository.split('/').all(is_repository_step) && !is_id && !image.contains(char::is_whitespace);
    let is_latest = tag == "latest" || tag.is_empty() && digest.is_empty();
    if parses && is_latest { r#""Always""# } else { r#""IfNotPresent""# }
}

fn is_repository_step(step: &str) -> bool {
    let is_edge = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_joint = |joint: &str| matches!(joint, "." | "_" | "__") || joint.chars().all(|letter| letter == '-');
    step.starts_with(is_edge) && step.ends_with(is_edge) && step.split(is_edge).all(is_joint)
}

/// `serviceAccount` is an older name for `serviceAccountName`.
pub(super) fn service_account(doc: &mut Document, spec: Id) {
    let Some(alias) = doc.id_at(spec, "serviceAccount") else { return };
    doc.delete(spec, "serviceAccount");
    if doc.at(spec, "serviceAccountName").is_none() {
        doc.set(spec, "serviceAccountName", alias);
    }
}

/// A template gets none of these.
pub(super) fn pod(doc: &mut Document, pod: Id) {
    let Some(spec) = doc.id_at(pod, "spec") else { return };
    let is_on_host = doc.at(spec, "hostNetwork").is_some();
    for container in [doc.children_at(spec, "containers"), doc.children_at(spec, "initContainers")].concat() {
        supply_entries(doc, container, "resources.requests", "resources.limits");
        for port in doc.children_at(container, "ports").into_iter().filter(|_| is_on_host) {
            supply_from(doc, port, "hostPort", "containerPort");
        }
    }
    own_resources(doc, spec);
    supply(doc, spec, "enableServiceLinks", "true");
    if doc.at(spec, "terminationGracePeriodSeconds").and_then(Node::as_i64).is_some_and(|seconds| seconds < 0) {
        doc.put_int(spec, "terminationGracePeriodSeconds", 1);
    }
}

/// A pod that has resources of its own takes what they lack from its containers, or else from its own limits.
fn own_resources(doc: &mut Document, spec: Id) {
    let Some(own) = doc.id_at(spec, "resources") else { return };
    if is_empty_at(doc, own, "limits") && is_empty_at(doc, own, "requests") {
        return;
    }
    let requested: HashSet<_> = Spot::from(doc.node(own)).get("requests").items().map(Spot::key).collect();
    let mut limits = totals::of(doc.node(spec).into(), "limits");
    limits.retain(|name, _| name.starts_with("hugepages-") && !requested.contains(name));
    let mut requests = totals::of(doc.node(spec).into(), "requests");
    requests.retain(|name, _| matches!(*name, "cpu" | "memory"));
    let Ok(lists) = doc.parse_json_str(&json!({"limits": spelled(limits), "requests": spelled(requests)}).to_string())
    else {
        return;
    };
    doc.set(own, TOTALS, lists);
    supply_entries(doc, own, "limits", &format!("{TOTALS}.limits"));
    if !is_empty_at(doc, own, "limits") {
        supply_entries(doc, own, "requests", &format!("{TOTALS}.requests"));
        supply_entries(doc, own, "requests", "limits");
    }
    doc.remove(own, TOTALS);
}

fn spelled(totals: BTreeMap<&str, Total>) -> BTreeMap<&str, String> {
    totals.into_iter().map(|(name, total)| (name, total.to_string())).collect()
}

/// `podIP` is the first of `podIPs`, and wins where they differ.
pub(super) fn addresses(doc: &mut Document, status: Id) {
    supply_from(doc, status, "podIP", "podIPs[0].ip");
    let address = doc.text_at(status, "podIP").to_owned();
    if address != doc.text_at(status, "podIPs[0].ip") {
        doc.delete(status, "podIPs");
        let item = doc.make(crdc_document::Content::Object);
        doc.put_text(item, "ip", &address);
        doc.put_item(status, "podIPs", item);
    }
}
