//! `/convert`.

use serde_json::{Value, json};

use crate::webhook::reviews::{topic, update};
use crate::webhook::server::Server;

fn queue(version: &str, spec: Value) -> Value {
    let api_version = format!("messaging.example.com/{version}");
    json!({"apiVersion": api_version, "kind": "Queue", "metadata": {"name": "a"}, "spec": spec})
}

async fn ask(server: &Server, version: &str, objects: &[Value]) -> Value {
    let request =
        json!({"uid": "7", "desiredAPIVersion": format!("messaging.example.com/{version}"), "objects": objects});
    let review = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
    let reply = server.client().http2().await.send("POST", "/convert", &review.to_string()).await;
    let mut answer: Value = serde_json::from_str(&reply.text).unwrap();
    assert_eq!([&answer["kind"], &answer["response"]["uid"]], ["ConversionReview", "7"]);
    answer["response"].take()
}

#[tokio::test]
async fn every_object_is_converted_in_order_however_partial_or_odd() {
    let server = Server::start(&[]);
    let objects = [
        queue("v1alpha1", json!({"size": "1Gi", "stray": 1, "consumers": [{"id": "x", "stray": 1}]})),
        json!({"apiVersion": "messaging.example.com/v1alpha1", "kind": "Queue"}),
        queue("v1", json!({"topics": ["a"]})),
        queue("v1alpha1", json!({"retention": "soon", "consumers": 5})),
    ];
    let converted = ask(&server, "v1", &objects).await["convertedObjects"].take();
    assert_eq!(converted[0]["spec"], json!({"storage": {"size": "1Gi"}, "consumers": [{"name": "x"}]}));
    assert_eq!(converted[1], json!({"apiVersion": "messaging.example.com/v1", "kind": "Queue", "metadata": {}}));
    assert_eq!([&converted[2], &converted[3]["spec"]], [&objects[2], &json!({})]);

    // A server gets back the fields that only its own CRD has, but no value of a wrong type.
    let back = ask(&server, "v1alpha1", converted.as_array().unwrap()).await["convertedObjects"].take();
    assert_eq!(back[0], objects[0]);
    assert_eq!(back[3]["spec"], json!({"retention": "soon"}));

    let metrics = server.client().http1().await.get("/metrics").await.text;
    let line = r#"conversions_total{group="messaging.example.com",version="v1",kind="Queue",result="success"} 4"#;
    assert!(metrics.contains(line) && metrics.contains("conversion_duration_seconds_count 2"), "{metrics}");
}

#[tokio::test]
async fn what_has_no_conversion_fails_with_its_name() {
    let server = Server::start(&[]);
    for (version, object, problem) in [("v1", topic(), "has no Conversion"), ("v9", queue("v1", json!({})), "/v9")] {
        let result = ask(&server, version, &[object]).await["result"].take();
        assert!(result["status"] == "Failure" && result["message"].as_str().unwrap().contains(problem), "{result}");
    }
    assert!(server.logged("conversion failed", 1)["detail"].as_str().unwrap().starts_with("Topic "));
    let mut connection = server.client().http1().await;
    assert_eq!(connection.send("POST", "/convert", "{}").await.code, 400);
    assert_eq!(connection.get("/convert").await.code, 405);
}

#[tokio::test]
async fn a_large_list_is_converted_on_a_thread_of_its_own() {
    let server = Server::start(&[]);
    let objects = vec![queue("v1alpha1", json!({"retention": "24h", "paused": true, "settings": {"a": "1"}})); 5000];
    let converted = ask(&server, "v1", &objects).await["convertedObjects"].take();
    assert_eq!(converted.as_array().unwrap().len(), objects.len());
    assert_eq!(converted[4999]["spec"]["delivering"], false);
}

#[tokio::test]
async fn dropping_the_annotation_is_no_mere_change_of_metadata() {
    let server = Server::start(&[]);
    let old =
        ask(&server, "v1alpha1", &[queue("v1", json!({"encryption": "AES256"}))]).await["convertedObjects"][0].take();
    let mut connection = server.client().http1().await;
    assert!(connection.allows(&update(old.clone(), old.clone())).await);
    assert!(!connection.allows(&update(queue("v1alpha1", json!({})), old)).await);
}
