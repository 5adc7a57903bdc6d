//! What the sandbox cannot show: a cluster whose CRDs are older than the operator, and one that withholds rights.

use std::process::Command;

use crdc_generated::accounts_example_com::v1::Tenant;
use crdc_generated::crdc_runtime::references::{self, ResolveError, State};
use crdc_generated::messaging_example_com::v1::{Subscription, Topic, subscription};
use crdc_testkit::{Cluster, Process, eventually};
use kube::config::{Config, KubeConfigOptions, Kubeconfig};
use serde_json::{Value, json};

const MESSAGING: &str = "/apis/messaging.example.com/v1/namespaces/default";

fn cluster_with_crds() -> Cluster {
    let cluster = Cluster::start();
    let mut crds = json!([Tenant::crd(), Topic::crd(), Subscription::crd()]);
    // As if the cluster had an older CRD than the operator.
    let spec = &mut crds[2]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    spec["properties"]["topicPath"] = json!({"x-kubernetes-int-or-string": true});
    let spec = &mut crds[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    spec["properties"]["account"] = json!({"x-kubernetes-int-or-string": true});
    cluster.apply(&json!({"apiVersion": "v1", "kind": "List", "items": crds}).to_string());
    cluster
}

fn object(api_version: &str, kind: &str, name: &str, spec: &Value) -> String {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}).to_string()
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn watches_set_the_operator_off_and_what_does_not_decode_is_reported() {
    let cluster = cluster_with_crds();
    let operator = Command::new(env!("CARGO_BIN_EXE_crdc-operator")).env("KUBECONFIG", cluster.kubeconfig()).spawn();
    let _operator = Process(operator.unwrap());
    let signing_key = json!({"name": "hooks", "key": "billing"});
    let spec = json!({"topicRef": {"name": "orders"}, "signingKeyRef": signing_key, "endpoint": "https://example.com"});
    cluster.apply("{apiVersion: v1, kind: Secret, metadata: {name: hooks}, stringData: {billing: hunter2}}");
    // The operator retries only after minutes, so each step that is seen in time was set off by a watch.
    let status_once = |reason: &str, message: &str| {
        eventually(&format!("the subscription is {reason}"), || {
            let stored = cluster.request("GET", &format!("{MESSAGING}/subscriptions/billing"), "").body;
            let ready = &stored["status"]["conditions"][0];
            (ready["reason"] == reason && ready["message"].as_str()?.ends_with(message)).then_some(())
        });
    };

    cluster.apply(&object("messaging.example.com/v1", "Subscription", "billing", &spec));
    status_once("TargetNotFound", r#"spec.topicRef: Topic.messaging.example.com "default/orders" was not found"#);

    cluster.apply(&object(
        "messaging.example.com/v1",
        "Topic",
        "orders",
        &json!({"tenantRef": {"name": "shop"}, "region": "us-east", "retention": "2d"}),
    ));
    status_once("TargetNotReady", "is not ready: Ready is not True");

    let ready = json!({"type": "Ready", "status": "True", "reason": "Done", "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"});
    let patch = json!({"status": {"conditions": [ready]}}).to_string();
    assert_eq!(cluster.request("PATCH", &format!("{MESSAGING}/topics/orders/status"), &patch).code, 200);
    status_once("TargetNotFound", r#"Tenant.accounts.example.com "shop" was not found"#);

    let older = json!({"topicPath": 7, "endpoint": "https://example.com"});
    cluster.apply(&object("messaging.example.com/v1", "Subscription", "older", &older));
    eventually("the wrong value is reported", || {
        let events = cluster.request("GET", "/apis/events.k8s.io/v1/namespaces/default/events", "").body;
        let event = events["items"].as_array()?.iter().find(|event| event["regarding"]["name"] == "older")?;
        event["note"]
            .as_str()?
            .ends_with("spec.topicPath: Invalid value: expected a string, found a number")
            .then_some(())
    });

    // A target that does not decode is neither absent nor usable.
    cluster.apply(&object("accounts.example.com/v1", "Tenant", "shop", &json!({"account": 123_456})));
    status_once("LookupFailed", "spec.account: Invalid value: expected a string, found a number");
}

#[tokio::test]
#[ignore = "needs kube-apiserver and etcd"]
async fn only_a_missing_object_is_not_found() {
    let cluster = cluster_with_crds();
    let kubeconfig = Kubeconfig::read_from(cluster.kubeconfig()).unwrap();
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.unwrap();
    let admin = references::Cluster::new(config.clone().try_into().unwrap());
    config.auth_info.impersonate = Some("someone-without-rights".to_owned());
    let stranger = references::Cluster::new(config.try_into().unwrap());
    let mut subscription = Subscription::new("a", subscription::Spec::new("https://example.com"));
    subscription.spec.token_secret = Some("token".to_owned());

    let Err(ResolveError::Unresolved(missing)) = subscription.resolve(&admin).await else { panic!("it resolved") };
    assert_eq!((missing[0].field.as_str(), missing[0].state), ("spec.tokenSecret", State::NotFound));

    cluster.apply(r#"{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "token"}}"#);
    assert_eq!(subscription.resolve(&admin).await.unwrap().token_secret.as_deref(), Some("token"));

    let picker = crdc::Config::new("../tests/conformance/crds/links.yaml").link().unwrap().validator;
    for (name, tier) in [("c", "web"), ("b", "web"), ("a", "db")] {
        cluster.apply(&format!(
            "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}, labels: {{tier: {tier}}}}}}}"
        ));
    }
    let selector = json!({"matchExpressions": [{"key": "tier", "operator": "In", "values": ["web", "x"]}]});
    let selecting = object("odd.example.com/v1", "Picker", "p", &json!({"peerSelector": selector}));
    let picked = picker.resolve(selecting.as_bytes(), &admin).await.unwrap();
    assert_eq!(picked.into_iter().map(|outcome| outcome.unwrap().value).collect::<String>(), "bc");
    assert!(matches!(picker.resolve(selecting.as_bytes(), &stranger).await, Err(ResolveError::Lookup { .. })));

    let refused = subscription.resolve(&stranger).await.unwrap_err();
    assert!(matches!(&refused, ResolveError::Lookup { field, .. } if field == "spec.tokenSecret"), "{refused}");
    assert!(refused.should_retry() && refused.to_string().contains("forbidden"), "{refused}");
}
