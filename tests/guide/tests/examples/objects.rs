use crdc_generated::messaging_example_com::v1::{Topic, topic};
use crdc_runtime::{Condition, Conditions};
use kube::Api;
use kube::api::{Patch, PatchParams};
use serde_json::json;

use super::{Outcome, orders, spec};

#[test]
fn a_refusal_has_causes() {
    let spec = spec();
    let mut topic = Topic::new("orders", spec);
    topic.spec.partitions = Some(0);

    let invalid = topic.validate().unwrap_err();
    assert_eq!(invalid.causes[0].field, "spec.partitions");
}

#[test]
fn defaults_are_filled_in_on_request() -> Outcome {
    let topic = orders();
    assert_eq!(topic.defaulted().spec.partitions, Some(1));
    let partitions: i64 = Topic::default_at("spec.partitions")?; // with no object
    assert_eq!(partitions, 1);
    Ok(())
}

#[test]
fn a_condition_is_set() {
    let mut topic = orders();
    let changed = topic.set_condition(Condition::new("Ready", true, "Provisioned", ""));
    assert!(changed && topic.is_condition_true("Ready"));
}

#[tokio::test]
async fn a_twin_sends_only_what_was_set() -> Outcome {
    scale(None).await
}

async fn scale(topics: Option<Api<Topic>>) -> Outcome {
    let twin = Topic::partial("orders").with_spec(topic::PartialSpec::default().with_partitions(24));
    assert_eq!(serde_json::to_value(&twin)?["spec"], json!({"partitions": 24}));

    if let Some(topics) = topics {
        topics.patch("orders", &PatchParams::apply("scaler").force(), &Patch::Apply(&twin)).await?;
    }
    Ok(())
}
