//! The whole operator, in the sandbox. `CRDC_SANDBOX=real` runs the same tests on a real server.

use crdc_generated::VALIDATOR;
use crdc_generated::accounts_example_com::v1::Tenant;
use crdc_generated::messaging_example_com::v1::Subscription;
use crdc_sandbox::{Error, Sandbox};
use serde_json::{Value, json};

use crate::operator;

const LONG_AGO: &str = "2020-01-01T00:00:00Z";
const TOPIC_PATH: &str = "accounts/123456/us-east/topics/orders";

/// `part` is `spec` or `status`.
fn object(kind: &str, name: &str, part: &str, content: &Value) -> Value {
    let group = if kind == "Tenant" { "accounts" } else { "messaging" };
    json!({"apiVersion": format!("{group}.example.com/v1"), "kind": kind, "metadata": {"name": name}, part: content})
}

fn subscription() -> Value {
    let signing_key = json!({"name": "hooks", "key": "billing"});
    let spec = json!({"topicRef": {"name": "orders"}, "signingKeyRef": signing_key, "endpoint": "https://example.com"});
    object("Subscription", "billing", "spec", &spec)
}

fn secret() -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "hooks"}, "stringData": {"billing": "hunter2"}})
}

fn topic() -> Value {
    object("Topic", "orders", "spec", &json!({"tenantRef": {"name": "shop"}, "region": "us-east", "retention": "2d"}))
}

fn tenant() -> Value {
    object("Tenant", "shop", "spec", &json!({"account": "123456"}))
}

fn condition(name: &str, status: &str) -> Value {
    json!({"type": name, "status": status, "reason": "Old", "message": "", "lastTransitionTime": LONG_AGO})
}

fn conditions(kind: &str, name: &str, conditions: &[Value]) -> Value {
    object(kind, name, "status", &json!({"conditions": conditions}))
}

/// The subscription's status once the operator is done. Its first condition must have this reason and message.
async fn settled_status(sandbox: &Sandbox, reason: &str, message: &str) -> Result<Value, Error> {
    sandbox.settle().await?;
    let mut stored = json!(sandbox.get::<Subscription>("default", "billing")?);
    assert_eq!((&stored["spec"], &stored["metadata"]["generation"]), (&subscription()["spec"], &json!(1)));
    let ready = &stored["status"]["conditions"][0];
    assert!(ready["reason"] == reason && ready["message"].as_str().unwrap().ends_with(message), "{ready}");
    Ok(stored["status"].take())
}

#[tokio::test]
async fn in_the_sandbox_a_subscription_waits_for_its_topic_and_keeps_its_spec() -> Result<(), Error> {
    let sandbox = &Sandbox::new(&VALIDATOR);
    tokio::spawn(operator(sandbox.client()));
    sandbox.apply(&secret()).await?;
    sandbox.apply(&subscription()).await?;
    let missing = r#"spec.topicRef: Topic.messaging.example.com "default/orders" was not found"#;
    settled_status(sandbox, "TargetNotFound", missing).await?;

    // The time must outlast changes of the reason, and another manager's condition must outlast every apply.
    let theirs = condition("Audited", "False");
    sandbox
        .apply_status(&conditions("Subscription", "billing", &[condition("Ready", "False"), theirs.clone()]))
        .await?;
    sandbox.apply(&topic()).await?;
    let status = settled_status(sandbox, "TargetNotReady", "is not ready: Ready is not True").await?;
    assert_eq!(status["conditions"][0]["lastTransitionTime"], LONG_AGO);

    sandbox.apply_status(&conditions("Topic", "orders", &[condition("Ready", "True")])).await?;
    settled_status(sandbox, "TargetNotFound", r#"Tenant.accounts.example.com "shop" was not found"#).await?;

    sandbox.apply(&tenant()).await?;
    let status = settled_status(sandbox, "Resolved", "can replay 2880 minutes from 1 partition(s)").await?;
    assert_eq!(status["topicPath"], TOPIC_PATH);
    assert_ne!(status["conditions"][0]["lastTransitionTime"], LONG_AGO);
    assert_eq!((&status["conditions"][0]["observedGeneration"], &status["conditions"][1]), (&json!(1), &theirs));

    sandbox.delete::<Tenant>("", "shop").await?;
    assert_eq!(settled_status(sandbox, "TargetNotFound", "was not found").await?.get("topicPath"), None);
    Ok(())
}

#[tokio::test]
async fn no_fault_leaves_a_subscription_unresolved() -> Result<(), Error> {
    for seed in crdc_sandbox::seeds(20) {
        let sandbox = &Sandbox::new(&VALIDATOR).with_faults(seed);
        let running = tokio::spawn(operator(sandbox.client()));
        for object in [subscription(), secret(), topic()] {
            sandbox.apply(&object).await?;
        }
        sandbox.settle().await?;
        sandbox.apply(&tenant()).await?;
        sandbox.apply_status(&conditions("Topic", "orders", &[condition("Ready", "True")])).await?;
        assert_eq!(settled_status(sandbox, "Resolved", "").await?["topicPath"], TOPIC_PATH);
        running.abort();
    }
    Ok(())
}

#[tokio::test]
async fn the_operator_settles_on_any_subscription() -> Result<(), Error> {
    let sandbox = Sandbox::in_memory(&VALIDATOR);
    tokio::spawn(operator(sandbox.client()));
    sandbox.settle_on_samples::<Subscription>(30).await
}
