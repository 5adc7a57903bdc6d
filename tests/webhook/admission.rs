//! What is admitted, and what a denial says.

use serde_json::{Value, json};

use crate::webhook::reviews::{MIGRATOR, create, fields, forbidden_move, review, topic, update, with};
use crate::webhook::server::Server;

#[tokio::test]
async fn a_denial_is_an_invalid_status_with_every_cause() {
    let server = Server::start(&[]);
    let changed = with(with(topic(), "spec.region", "us-east"), "spec.partitions", 2);
    let response = server.client().http1().await.review(&update(changed, topic())).await;
    let (status, details) = (&response["status"], &response["status"]["details"]);
    assert_eq!(json!([response["allowed"], status["code"], status["reason"]]), json!([false, 422, "Invalid"]));
    assert_eq!(
        json!([details["group"], details["kind"], details["name"]]),
        json!(["messaging.example.com", "Topic", "orders"])
    );
    assert_eq!(fields(&response), ["spec.partitions", "spec.region"]);
    assert_eq!(details["causes"][1]["reason"], "FieldValueForbidden");
    for cause in details["causes"].as_array().unwrap() {
        let named = format!("{}: {}", cause["field"].as_str().unwrap(), cause["message"].as_str().unwrap());
        assert!(status["message"].as_str().unwrap().contains(&named), "{status}");
    }
}

#[tokio::test]
async fn only_the_exempt_user_may_change_an_immutable_field() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    assert!(!connection.allows(&forbidden_move()).await);
    assert!(connection.allows(&with(forbidden_move(), "request.userInfo.username", MIGRATOR)).await);
}

#[tokio::test]
async fn a_status_update_is_judged_on_its_status_alone() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let of_status = |review| with(review, "request.subResource", "status");
    assert!(connection.allows(&of_status(forbidden_move())).await);
    let undated =
        json!({"type": "Ready", "status": "True", "reason": "Up", "message": "", "lastTransitionTime": "never"});
    let bad_status = update(with(topic(), "status.conditions", json!([undated])), topic());
    assert!(connection.allows(&bad_status).await);
    let response = connection.review(&of_status(bad_status)).await;
    assert!(fields(&response).contains(&"status.conditions[0].lastTransitionTime"), "{response}");
}

#[tokio::test]
async fn delete_and_connect_are_always_admitted() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let broken = with(topic(), "spec", 7);
    for request in [review("DELETE", Value::Null, broken.clone()), review("CONNECT", broken, Value::Null)] {
        assert_eq!(connection.review(&request).await, json!({"uid": "5d0c7e1a", "allowed": true}));
    }
}

#[tokio::test]
async fn old_violations_never_hold_a_finalizer() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let mut old = with(topic(), "metadata.finalizers", json!(["example.com/cleanup"]));
    // A missing `spec` is an error at the root, which changes whenever the metadata does.
    old.as_object_mut().unwrap().remove("spec");
    let released = with(old.clone(), "metadata.finalizers", json!([]));
    assert!(!connection.allows(&create(released.clone())).await);
    assert!(connection.allows(&update(released.clone(), old.clone())).await);

    let moved = with(released.clone(), "metadata.annotations", json!({"messaging.example.com/cluster": "green"}));
    let response = connection.review(&update(moved, old.clone())).await;
    assert_eq!(fields(&response), ["metadata.annotations[messaging.example.com/cluster]"]);
    assert!(!connection.allows(&update(with(released.clone(), "spec", json!({})), old)).await);
    assert!(!connection.allows(&update(released, topic())).await);
}

#[tokio::test]
async fn old_violations_past_the_limit_on_causes_hide_no_change_to_an_annotation() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let old = with(topic(), "metadata.finalizers", vec![json!("not a name"); 1500]);
    assert!(connection.allows(&update(with(old.clone(), "metadata.labels", json!({"a": "b"})), old.clone())).await);
    let moved = with(old.clone(), "metadata.annotations", json!({"messaging.example.com/cluster": "green"}));
    let response = connection.review(&update(moved, old)).await;
    assert_eq!(fields(&response), ["metadata.annotations[messaging.example.com/cluster]"]);
}

#[tokio::test]
async fn a_change_marked_warn_is_admitted_with_a_warning() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let metadata = json!({"name": "shop"});
    let without = json!({"apiVersion": "accounts.example.com/v1", "kind": "Tenant", "metadata": metadata, "spec": {"account": "123456"}});
    let old = with(without.clone(), "spec.contact", "shop@example.com");
    let warnings = json!(["spec.contact: a tenant should keep a contact"]);

    let response = connection.review(&update(without.clone(), old.clone())).await;
    assert_eq!((&response["allowed"], &response["warnings"]), (&json!(true), &warnings));
    assert_eq!(connection.review(&update(old.clone(), without.clone())).await["warnings"], Value::Null);

    let response = connection.review(&update(with(without, "spec.account", "654321"), old)).await;
    assert_eq!((fields(&response), &response["warnings"]), (vec!["spec.account"], &warnings));
}

#[tokio::test]
async fn an_unknown_kind_is_admitted_with_a_warning() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let scale = json!({"apiVersion": "autoscaling/v1", "kind": "Scale", "spec": {"replicas": 3}});
    let scaling = with(update(scale.clone(), scale), "request.subResource", "scale");
    let newer = create(with(topic(), "apiVersion", "messaging.example.com/v9"));
    for (request, named) in
        [(scaling, r#""Scale" in "autoscaling/v1""#), (newer, r#""Topic" in "messaging.example.com/v9""#)]
    {
        let response = connection.review(&request).await;
        assert_eq!(response["allowed"], true);
        assert_eq!(response["warnings"], json!([format!("not validated: the webhook does not know kind {named}")]));
    }
}

#[tokio::test]
async fn warnings_come_back_whether_or_not_the_request_is_allowed() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    for (request, allowed) in [(create(topic()), true), (forbidden_move(), false)] {
        let response = connection.review(&with(request, "request.object.spec.colour", "red")).await;
        assert_eq!(
            json!([response["allowed"], response["warnings"]]),
            json!([allowed, [r#"unknown field "spec.colour""#]])
        );
    }
}

#[tokio::test]
async fn the_log_has_denials_and_no_object_contents() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    assert!(connection.allows(&create(topic())).await);
    let object = with(with(topic(), "spec.region", "secret value"), "metadata.labels", json!({"secret key": ""}));
    let request = with(create(object), "request.name", "a\u{1b}[2J\u{202e}\n");
    assert!(connection.review(&request).await.to_string().contains("secret value"));
    assert_eq!(connection.post(r#"{"secret": secret}"#).await.code, 400);

    server.logged("request rejected", 1);
    let line = server.logged("denied", 1);
    assert_eq!(json!([line["kind"], line["operation"], line["uid"]]), json!(["Topic", "CREATE", "5d0c7e1a"]));
    assert_eq!(line["reasons"], "FieldValueInvalid,FieldValueNotSupported");
    assert_eq!(line["name"], r"a\u{1b}[2J\u{202e}\n");
    assert!(!server.log().contains("secret"), "{}", server.log());
    assert_eq!(server.log().lines().count(), 3);
}
