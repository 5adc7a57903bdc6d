//! Objects, and the AdmissionReviews that carry them.

use serde_json::{Value, json};

pub const MIGRATOR: &str = "system:serviceaccount:messaging:migrator";

pub fn topic() -> Value {
    json!({
        "apiVersion": "messaging.example.com/v1",
        "kind": "Topic",
        "metadata": {"name": "orders", "namespace": "default", "annotations": {"messaging.example.com/cluster": "blue"}},
        "spec": {"tenantRef": {"name": "shop"}, "region": "eu-west", "partitions": 12, "retention": "72h"},
    })
}

/// `value`, with the member at a path such as `spec.region` set.
pub fn with(mut value: Value, path: &str, member: impl Into<Value>) -> Value {
    *path.split('.').fold(&mut value, |value, step| &mut value[step]) = member.into();
    value
}

pub fn review(operation: &str, object: Value, old: Value) -> Value {
    json!({
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "request": {
            "uid": "5d0c7e1a", "operation": operation, "namespace": "default", "name": "orders",
            "userInfo": {"username": "developer"}, "object": object, "oldObject": old,
        },
    })
}

pub fn create(object: Value) -> Value {
    review("CREATE", object, Value::Null)
}

pub fn update(object: Value, old: Value) -> Value {
    review("UPDATE", object, old)
}

pub fn forbidden_move() -> Value {
    update(with(topic(), "spec.region", "us-east"), topic())
}

/// A topic of a little more than `bytes`, in managed fields, which no rule limits.
pub fn bulky_topic(bytes: usize) -> Value {
    with(topic(), "metadata.managedFields", json!([{"fieldsV1": {"f:spec": {"x".repeat(bytes): {}}}}]))
}

pub fn fields(response: &Value) -> Vec<&str> {
    let causes = response["status"]["details"]["causes"].as_array().into_iter().flatten();
    causes.map(|cause| cause["field"].as_str().unwrap()).collect()
}

/// An object of the kind in `costly.yaml`.
pub fn grid(spec: Value) -> Value {
    json!({"apiVersion": "load.example.com/v1", "kind": "Grid", "metadata": {"name": "a"}, "spec": spec})
}

/// A small one, whose rule takes nearly a million steps.
pub fn costly_grid() -> Value {
    grid(json!({"rows": vec![vec![0; 300]; 10]}))
}
