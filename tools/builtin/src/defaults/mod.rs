//! What the server fills in. `plain.yaml` has the defaults that depend on no other field, and the functions the rest.

pub(crate) mod others;
mod pods;
mod workloads;

use std::collections::HashMap;

use crdc_core::leak;
use crdc_document::{Document, Id, Node, Tag, yaml};

/// Runs on a struct whose fields are decoded, and after those of the structs in it.
pub(super) type Defaulter = fn(&mut Document, Id);

pub(super) const ALL: &[(&str, Defaulter)] = &[
    ("apps.v1.DaemonSetUpdateStrategy", workloads::daemon_set_strategy),
    ("apps.v1.DeploymentStrategy", workloads::deployment_strategy),
    ("apps.v1.StatefulSetSpec", workloads::stateful_set),
    ("autoscaling.v2.HorizontalPodAutoscalerSpec", others::autoscaler),
    ("batch.v1.Job", workloads::job),
    ("core.v1.Container", pods::container),
    ("core.v1.EphemeralContainer", pods::container),
    ("core.v1.LimitRangeItem", others::limit_range),
    ("core.v1.Namespace", others::namespace),
    ("core.v1.NodeSpec", others::node_ranges),
    ("core.v1.NodeStatus", others::node_status),
    ("core.v1.Pod", pods::pod),
    ("core.v1.PodSpec", pods::service_account),
    ("core.v1.PodStatus", pods::addresses),
    ("core.v1.ReplicationController", workloads::replication_controller),
    ("core.v1.Secret", others::secret),
    ("core.v1.Service", others::service),
    ("core.v1.Volume", pods::volume),
    ("networking.v1.NetworkPolicySpec", others::network_policy),
    ("rbac.v1.Subject", others::subject),
    ("resource.v1.DeviceSubRequest", others::device_request),
    ("resource.v1.ExactDeviceRequest", others::device_request),
    ("storage.v1.CSIDriverSpec", others::csi_driver),
];

/// As JSON, by the names of the struct and the field.
pub(super) fn plain() -> HashMap<(&'static str, &'static str), &'static str> {
    const FILE: &str = include_str!("plain.yaml");
    let mut doc = Document::new();
    let mut all = HashMap::new();
    for part in yaml::split(FILE) {
        let root = yaml::parse(&mut doc, FILE, &part).expect("the defaults are YAML").root;
        for owner in root.into_iter().flat_map(|root| doc.node(root).children()) {
            for field in owner.children() {
                all.insert((leak::text(owner.key()), leak::text(field.key())), leak::text(&field.to_json()));
            }
        }
    }
    all
}

/// Sets the member at `path`, unless it is there. Returns the one added.
pub(super) fn supply(doc: &mut Document, object: Id, path: &str, json: &str) -> Option<Id> {
    if doc.at(object, path).is_some() {
        return None;
    }
    let value = doc.parse_json_str(json).ok()?;
    doc.put(object, path, value);
    Some(value)
}

/// The same, with a copy of what is at `source`.
pub(super) fn supply_from(doc: &mut Document, object: Id, path: &str, source: &str) {
    if is_empty_at(doc, object, path)
        && let Some(value) = doc.id_at(object, source)
    {
        doc.put_copy(object, path, value);
    }
}

/// Sets the list at `path`, unless it has items.
fn supply_list(doc: &mut Document, object: Id, path: &str, json: &str) {
    if is_empty_at(doc, object, path) {
        doc.delete(object, path);
        supply(doc, object, path, json);
    }
}

/// Gives the map at `path` those entries of the one at `source` whose keys it lacks.
fn supply_entries(doc: &mut Document, object: Id, path: &str, source: &str) {
    let entries = doc.children_at(object, source);
    if entries.is_empty() {
        return;
    }
    supply(doc, object, path, "{}");
    let Some(map) = doc.at(object, path).filter(|map| map.tag() == Tag::Object) else { return };
    let held: std::collections::HashSet<_> = map.children().map(Node::key).collect();
    let mut members: Vec<_> = map.children().map(Node::id).collect();
    let lacking: Vec<_> = entries.into_iter().filter(|&entry| !held.contains(doc.node(entry).key())).collect();
    let map = map.id();
    members.extend(lacking.into_iter().map(|entry| doc.copy_member(entry)));
    doc.set_children(map, &members);
}

/// Whether nothing is there, or a list or a map with nothing in it.
pub(super) fn is_empty_at(doc: &Document, object: Id, path: &str) -> bool {
    doc.at(object, path).is_none_or(|value| matches!(value.tag(), Tag::List | Tag::Object) && value.is_empty())
}

pub(super) fn replace(doc: &mut Document, target: Id, json: &str) {
    if let Ok(value) = doc.parse_json_str(json) {
        doc.replace(target, value);
    }
}
