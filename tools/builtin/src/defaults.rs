//! The defaults that depend on other fields, as far as a rule or the comparison in an update reads them.
//!
//! The plain ones are in the overlays.

use crdc_document::{Document, Id, Node, Tag};

use super::spot::Spot;

/// Runs on a struct whose fields are decoded, and after those of the structs in it.
pub(super) type Defaulter = fn(&mut Document, Id);

pub(super) const ALL: &[(&str, Defaulter)] = &[
    ("apps.v1.StatefulSetSpec", claim_templates),
    ("batch.v1.Job", job),
    ("core.v1.Container", pull_policy),
    ("core.v1.PodSpec", service_account),
    ("core.v1.ReplicationControllerSpec", controller_selector),
    ("core.v1.Secret", secret_data),
];

/// Gives `object` a member unless it has one of that name. Returns the one added.
pub(super) fn supply(doc: &mut Document, object: Id, name: &str, json: &str) -> Option<Id> {
    if doc.node(object).get(name).is_some() {
        return None;
    }
    let value = doc.parse_json_str(json).ok()?;
    doc.set(object, name, value);
    Some(value)
}

pub(super) fn replace(doc: &mut Document, target: Id, json: &str) {
    if let Ok(value) = doc.parse_json_str(json) {
        doc.replace(target, value);
    }
}

fn place(doc: &Document, id: Id) -> Spot<'_> {
    doc.node(id).into()
}

/// Only a struct that decoded has members to set.
fn object_id(place: Spot<'_>) -> Option<Id> {
    place.node().filter(|node| node.tag() == Tag::Object).map(Node::id)
}

/// The server forgets their type, and writes it anew.
fn claim_templates(doc: &mut Document, spec: Id) {
    let claims: Vec<_> = place(doc, spec).get("volumeClaimTemplates").items().filter_map(object_id).collect();
    for claim in claims {
        doc.retain(claim, |member| !matches!(member.key(), "apiVersion" | "kind"));
    }
}

/// The template in a CronJob gets none of these.
fn job(doc: &mut Document, job: Id) {
    let Some(spec) = object_id(place(doc, job).get("spec")) else { return };
    if !place(doc, spec).has("parallelism") {
        supply(doc, spec, "completions", "1");
    }
    supply(doc, spec, "parallelism", "1");
    supply(doc, spec, "completionMode", "\"NonIndexed\"");
    let rules = place(doc, spec).at("podFailurePolicy.rules").items();
    let patterns: Vec<_> = rules.flat_map(|rule| rule.get("onPodConditions").items()).filter_map(object_id).collect();
    for pattern in patterns {
        supply(doc, pattern, "status", "\"True\"");
    }
}

fn pull_policy(doc: &mut Document, container: Id) {
    let image = place(doc, container).get("image").text();
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    let tag = name.rsplit('/').next().and_then(|last| last.split_once(':')).map(|(_, tag)| tag);
    let is_latest = tag == Some("latest") || tag.is_none() && digest.is_empty();
    supply(doc, container, "imagePullPolicy", if is_latest { "\"Always\"" } else { "\"IfNotPresent\"" });
}

/// `serviceAccount` is an older name for `serviceAccountName`.
fn service_account(doc: &mut Document, spec: Id) {
    let Some(alias) = doc.node(spec).get("serviceAccount").map(Node::id) else { return };
    doc.retain(spec, |member| member.id() != alias);
    if !place(doc, spec).has("serviceAccountName") {
        doc.set(spec, "serviceAccountName", alias);
    }
}

fn controller_selector(doc: &mut Document, spec: Id) {
    if place(doc, spec).get("selector").is_empty()
        && let Some(labels) = object_id(place(doc, spec).at("template.metadata.labels"))
    {
        let selector = doc.copy(labels);
        doc.set(spec, "selector", selector);
    }
}

/// What `stringData` has, `data` loses.
fn secret_data(doc: &mut Document, secret: Id) {
    let Some(data) = object_id(place(doc, secret).get("data")) else { return };
    let plain = place(doc, secret).get("stringData").items().map(|value| value.key().to_owned());
    let plain: std::collections::HashSet<_> = plain.collect();
    doc.retain(data, |member| !plain.contains(member.key()));
}
