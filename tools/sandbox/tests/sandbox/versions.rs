//! The scenarios about the repository's own kind that has two versions.

use crdc_core::tooling::{Audience, KEPT_ANNOTATION};
use crdc_document::Document;
use serde_json::{Value, json};

use crate::scenarios::Scene;
use crate::server::{APPLY, Ask, MERGE, validator};

const OLD: &str = "v1alpha1";
const NEW: &str = "v1";

fn queue(version: &str, spec: Value) -> Value {
    let api_version = format!("messaging.example.com/{version}");
    json!({"apiVersion": api_version, "kind": "Queue", "metadata": {"name": "a"}, "spec": spec})
}

/// What anyone can make of an object, valid or not, with `crdc convert`.
fn in_old_version(object: &Value) -> Value {
    let mut doc = Document::new();
    let object = doc.parse_json_str(&object.to_string()).unwrap();
    let versions = validator().kind_of(doc.node(object)).unwrap().versions().unwrap();
    let converted = versions.convert(&mut doc, object, "messaging.example.com/v1alpha1", Audience::Author).unwrap();
    serde_json::from_str(&doc.node(converted).to_json()).unwrap()
}

impl Scene<'_> {
    fn queues(&self, version: &str) -> String {
        format!("/apis/messaging.example.com/{version}/namespaces/{}/queues", self.namespace)
    }

    async fn apply_as(&self, code: u16, manager: &str, version: &str, spec: Value) -> Value {
        let url = format!("{}/a?fieldManager={manager}", self.queues(version));
        self.expect(code, Ask::patch(url, APPLY, queue(version, spec))).await
    }

    async fn merge_through(&self, code: u16, version: &str, patch: Value) -> Value {
        self.expect(code, Ask::patch(format!("{}/a", self.queues(version)), MERGE, patch)).await
    }

    async fn queue_in(&self, version: &str) -> Value {
        self.expect(200, Ask::get(format!("{}/a", self.queues(version)))).await
    }
}

pub async fn two_managers_apply_through_two_versions(scene: Scene<'_>) {
    let consumers = json!([{"name": "billing", "weight": 5}]);
    scene
        .apply_as(201, "new", NEW, json!({"topics": ["a", "b"], "encryption": "AES256", "consumers": consumers}))
        .await;
    let old = json!({"retention": "24h", "protocol": "amqp", "consumers": [{"id": "audit", "batch": 2}]});
    scene.apply_as(200, "old", OLD, old).await;

    let stored = scene.queue_in(NEW).await;
    let consumers = json!([{"name": "billing", "weight": 5}, {"name": "audit", "batch": 2}]);
    let spec = json!({
        "topics": ["a", "b"], "encryption": "AES256", "consumers": consumers, "retentionSeconds": 86400,
    });
    assert_eq!(stored["spec"], spec);
    assert_eq!(stored["metadata"]["managedFields"].as_array().unwrap().len(), 2);
    let shown = scene.queue_in(OLD).await;
    assert_eq!([&shown["spec"]["retention"], &shown["spec"]["protocol"]], ["24h", "amqp"]);

    let conflict = scene.apply_as(409, "old", OLD, json!({"topic": "c"})).await;
    assert_eq!(conflict["details"]["causes"][0]["field"], ".spec.topics");

    scene.apply_as(200, "old", OLD, json!({"protocol": "amqp"})).await;
    let left = scene.queue_in(NEW).await;
    assert_eq!(left["spec"]["consumers"], json!([{"name": "billing", "weight": 5}]));
    assert_eq!([&left["spec"]["retentionSeconds"], &left["spec"]["encryption"]], [&Value::Null, &json!("AES256")]);
}

pub async fn a_mark_holds_through_every_version(scene: Scene<'_>) {
    scene.apply_as(201, "new", NEW, json!({"ordering": "Strict", "encryption": "AES256"})).await;
    scene.merge_through(422, OLD, json!({"spec": {"order": "any"}})).await;
    scene.merge_through(422, OLD, json!({"metadata": {"annotations": null}})).await;
    scene.merge_through(200, OLD, json!({"spec": {"paused": true}})).await;
    assert_eq!(scene.queue_in(NEW).await["spec"]["encryption"], "AES256");
}

pub async fn the_annotation_is_no_way_round(scene: Scene<'_>) {
    let weighing = |weight| in_old_version(&queue(NEW, json!({"consumers": [{"name": "x", "weight": weight}]})));
    let refusal = scene.expect(422, Ask::new("POST", scene.queues(OLD), weighing(500))).await;
    assert!(
        refusal["message"].as_str().unwrap().contains("v1 refuses the object: spec.consumers[0].weight"),
        "{refusal}"
    );
    // As when a backup is restored.
    scene.expect(201, Ask::new("POST", scene.queues(OLD), weighing(50))).await;

    let with = |kept: &Value| json!({"metadata": {"annotations": {KEPT_ANNOTATION: kept}}});
    let kept = |object: Value| object["metadata"]["annotations"][KEPT_ANNOTATION].clone();
    scene.merge_through(422, OLD, with(&kept(weighing(500)))).await;
    scene.merge_through(422, OLD, with(&kept(weighing(50)).as_str().unwrap().replace(",50]", ",60]").into())).await;
    let mut with_status = queue(NEW, json!({}));
    with_status["status"] = json!({"broker": "forged"});
    let url = format!("{}/a/status", scene.queues(NEW));
    scene.expect(200, Ask::patch(url, MERGE, json!({"status": {"depth": 1}}))).await;
    scene.merge_through(422, OLD, with(&kept(in_old_version(&with_status)))).await;
    assert_eq!(scene.queue_in(NEW).await["spec"]["consumers"][0]["weight"], 50);

    let url = format!("{}/a/status", scene.queues(NEW));
    scene.expect(200, Ask::patch(url, MERGE, json!({"status": {"broker": "one"}}))).await;
    scene.merge_through(422, OLD, with(&Value::Null)).await;
    scene.merge_through(200, OLD, json!({"spec": {"paused": true}})).await;
    assert_eq!(scene.queue_in(NEW).await["status"]["broker"], "one");
}

pub async fn what_is_too_large_to_keep_is_not_lost(scene: Scene<'_>) {
    let large = "x".repeat(300_000);
    scene.expect(500, Ask::new("POST", scene.queues(OLD), queue(OLD, json!({"protocol": large})))).await;
    scene.expect(201, Ask::new("POST", scene.queues(NEW), queue(NEW, json!({"topics": ["a", large]})))).await;
    assert_eq!(scene.expect(200, Ask::get(scene.queues(OLD))).await["items"][0]["spec"]["topic"], "a");
    let patch = Ask::patch(format!("{}/a", scene.queues(OLD)), MERGE, json!({"spec": {"paused": true}}));
    assert!(patch.of(scene.sandbox).await.code >= 400);
    assert_eq!(scene.queue_in(NEW).await["spec"]["topics"][1], large);
}
