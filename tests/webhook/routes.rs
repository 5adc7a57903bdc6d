//! Routes, protocols, malformed requests and metrics.

use serde_json::{Value, json};

use crate::webhook::client::until_closed;
use crate::webhook::reviews::{create, forbidden_move, review, topic, update, with};
use crate::webhook::server::Server;

#[tokio::test]
async fn every_route_answers_over_both_versions_of_http() {
    let server = Server::start(&[]);
    for mut connection in [server.client().http1().await, server.client().http2().await] {
        for (path, code) in [("/healthz", 200), ("/readyz", 200), ("/metrics", 200), ("/", 404), ("/validate", 405)] {
            assert_eq!(connection.get(path).await.code, code, "{path}");
        }
        assert_eq!(connection.send("POST", "/healthz", "").await.headers["allow"], "GET, HEAD");
        assert_eq!(connection.send("POST", "/validate?timeout=10s", &create(topic()).to_string()).await.code, 200);
        assert!(connection.allows(&with(create(topic()), "request.uid", "a \"quoted\" uid")).await);
    }
}

#[tokio::test]
async fn a_malformed_review_is_told_what_is_wrong_and_keeps_its_connection() {
    let server = Server::start(&[]);
    let changed = |path, value: Value| with(create(topic()), path, value).to_string();
    let cases = [
        (String::new(), "unexpected end of JSON at byte 0"),
        ("{\"request\" 1}".to_owned(), "expected `:` at byte 11"),
        ("[]".to_owned(), "kind AdmissionReview"),
        (changed("apiVersion", json!("admission.k8s.io/v1beta1")), "apiVersion must be admission.k8s.io/v1"),
        (changed("request", Value::Null), "request must be an object"),
        (changed("request.uid", json!(7)), "request.uid must be a string"),
        (changed("request.operation", json!("PATCH")), "request.operation must be"),
        (changed("request.object", json!([])), "request.object must be an object"),
        (changed("request.object.kind", Value::Null), "request.object needs apiVersion and kind"),
        (update(topic(), Value::Null).to_string(), "request.oldObject must be an object"),
    ];
    for mut connection in [server.client().http1().await, server.client().http2().await] {
        for (body, problem) in &cases {
            let reply = connection.post(body).await;
            assert!(reply.code == 400 && reply.text.contains(problem), "{problem}: {reply:?}");
            assert!(connection.allows(&create(topic())).await);
        }
    }
    assert!(until_closed(server.client().say("not http\r\n\r\n").await).await.starts_with("HTTP/1.1 400"));
    assert_eq!(server.logged("connection dropped", 1)["reason"], "protocol");
}

#[tokio::test]
async fn metrics_count_outcomes_and_take_no_label_from_a_request() {
    let server = Server::start(&[]);
    let mut connection = server.client().http1().await;
    let stranger = |kind| create(with(topic(), "kind", kind));
    let delete = review("DELETE", Value::Null, topic());
    for request in [create(topic()), create(topic()), forbidden_move(), delete, stranger("Stranger"), stranger("Other")]
    {
        connection.review(&request).await;
    }
    connection.get("/stranger").await;

    let admissions =
        |kind, operation, result| format!(r#"admissions_total{{{kind},operation="{operation}",result="{result}"}}"#);
    let topics = r#"group="messaging.example.com",version="v1",kind="Topic""#;
    for (sample, count) in [
        (admissions(topics, "CREATE", "allowed").as_str(), 2),
        (&admissions(topics, "UPDATE", "denied"), 1),
        (&admissions(topics, "DELETE", "unchecked"), 1),
        (&admissions(r#"group="",version="",kind="""#, "CREATE", "unchecked"), 2),
        (r#"admission_duration_seconds_bucket{le="+Inf"}"#, 6),
        ("admission_duration_seconds_count", 6),
        (r#"rejected_requests_total{reason="no_route"}"#, 1),
        ("open_connections", 1),
    ] {
        assert_eq!(connection.metric(sample).await, count, "{sample}");
    }
    assert!(!connection.get("/metrics").await.text.contains("tranger"));
}
