//! The annotation is no way round another version's schema, marks or status.

use crdc_core::tooling::KEPT_ANNOTATION;
use serde_json::{Value, json};

use super::{QUEUE, conversion, crd};
use crate::repository::checkout::{Repository, run};

const USERS: &str = "users: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], \
                     items: {type: object, required: [name], properties: {name: {type: string}$}}}";

struct Cluster(Repository);

impl Cluster {
    fn new(yaml: &str) -> Self {
        Self(Repository::new(&[("crds/a.yaml", yaml)]))
    }

    /// Only v1, which is not stored, has a user's `quota` and `status.owner`.
    fn with_quotas() -> Self {
        let status = |fields| format!("properties: {{status: {{type: object, properties: {{{fields}}}}}, spec:");
        let definition = crd(&[&USERS.replace('$', ", quota: {type: integer, maximum: 9}"), &USERS.replace('$', "")])
            .replace("served: true", "served: true, subresources: {status: {}}")
            .replacen("properties: {spec:", &status("size: {type: integer}, owner: {type: string}"), 1)
            .replacen("properties: {spec:", &status("size: {type: integer}"), 1);
        let entries = conversion(&["{from: 'spec.users[*].quota'}", "{from: status.owner}"]);
        Self::new(&format!("{definition}---\n{entries}"))
    }

    fn convert(&self, object: &Value, version: &str) -> Value {
        self.0.write("object.json", &object.to_string());
        self.0.crdc(&format!("convert --crds crds --to {version} --output json object.json")).expect(0, &[]).json()
    }

    fn causes(&self, object: &Value, old: Option<&Value>) -> String {
        let request = json!({"object": object, "oldObject": old});
        let answer = run(&mut self.0.command("review --crds crds"), &format!("{request}\n")).expect(0, &[]).json();
        answer["causes"].as_array().into_iter().flatten().map(|cause| format!("{}\n", cause["message"])).collect()
    }
}

fn boxed(users: Value, status: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Box", "metadata": {"name": "a"}, "spec": {"users": users}, "status": status})
}

#[test]
fn an_object_too_large_to_convert_is_still_held_to_a_mark() {
    let cluster =
        Cluster::new(&QUEUE.replacen("topic: {type: string,", "topic: {type: string, x-crdc-immutable: true,", 1));
    let queue = |topic: &str, padding: usize| {
        let metadata = json!({"name": "a", "annotations": {"x": "x".repeat(padding)}});
        json!({"apiVersion": "messaging.example.com/v1", "kind": "Queue", "metadata": metadata, "spec": {"topics": [topic, "z"]}})
    };
    for [before, after] in [[0, 0], [0, 262_140], [262_140, 0], [262_140, 262_140]] {
        assert!(cluster.causes(&queue("b", after), Some(&queue("a", before))).contains("immutable"));
        assert_eq!(cluster.causes(&queue("a", after), Some(&queue("a", before))), "");
    }
}

#[test]
fn a_value_that_waits_for_its_item_is_judged_when_that_comes() {
    let cluster = Cluster::with_quotas();
    for (quota, is_refused) in [(9, false), (10, true)] {
        let woken = cluster.convert(&boxed(json!([{"name": "x", "quota": quota}]), json!({})), "v2");
        let mut waiting = woken.clone();
        waiting["spec"]["users"] = json!([{"name": "y"}]);
        assert_eq!(cluster.causes(&waiting, None), "");
        assert_eq!(cluster.causes(&woken, Some(&waiting)).contains("v1 refuses the object"), is_refused);
    }
}

#[test]
fn a_kept_status_is_neither_planted_nor_dropped() {
    let cluster = Cluster::with_quotas();
    let stored = cluster.convert(&boxed(json!([]), json!({"size": 1, "owner": "a"})), "v2");
    assert!(cluster.causes(&stored, None).contains("it changes the status"));

    let mut edited = stored.clone();
    edited["spec"]["users"] = json!([{"name": "y"}]);
    assert_eq!(cluster.causes(&edited, Some(&stored)), "");
    edited["metadata"]["annotations"].as_object_mut().unwrap().remove(KEPT_ANNOTATION);
    assert!(cluster.causes(&edited, Some(&stored)).contains("it changes the status"));
}
