//! A real kube-apiserver calls the webhook.

use std::fs;
use std::path::Path;
use std::process::Output;

use crdc_testkit::{Cluster, eventually};
use serde_json::{Value, json};

use crate::webhook::reviews::{MIGRATOR, topic, with};
use crate::webhook::server::Server;

const ORDERS: &str = "/apis/messaging.example.com/v1/namespaces/default/topics/orders";

/// The objects in one of the repository's YAML files.
fn read(cluster: &Cluster, path: &str) -> Vec<Value> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let convert = |document| {
        // A patch that changes nothing has kubectl print the document as JSON, whatever its kind.
        let json = succeeded(cluster.kubectl(&["patch", "--local", "-f-", "--type=merge", "-p{}", "-ojson"], document));
        serde_json::from_str(&json).unwrap()
    };
    text.split("\n---\n").map(convert).collect()
}

pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn strip_extensions(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|key, _| !key.starts_with("x-crdc-"));
            members.values_mut().for_each(strip_extensions);
        }
        Value::Array(items) => items.iter_mut().for_each(strip_extensions),
        _ => {}
    }
}

fn install_plain_topic_crd(cluster: &Cluster) {
    let mut crd = read(cluster, "crds/topic.yaml").remove(0);
    strip_extensions(&mut crd);
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["metadata"] = json!({"type": "object"});
    cluster.apply(&crd.to_string());
}

/// Dry-runs the deployment, less cert-manager's kinds, and returns its webhook configuration.
pub fn dry_run_deployment(cluster: &Cluster) -> Value {
    let mut objects = read(cluster, "deploy/webhook.yaml");
    objects.retain(|object| object["apiVersion"] != "cert-manager.io/v1");
    // With the namespace in place, the pods are held to its security level, and a breach is a warning.
    cluster.apply(&objects[0].to_string());
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string();
    let said = succeeded(
        cluster.kubectl(&["apply", "--server-side", "--dry-run=server", "--warnings-as-errors", "-f-"], &list),
    );
    assert_eq!(said.matches("(server dry run)").count(), objects.len(), "{said}");
    objects.into_iter().find(|object| object["kind"] == "ValidatingWebhookConfiguration").unwrap()
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn kube_apiserver_calls_the_webhook_over_tls() {
    let (cluster, server) = (Cluster::start(), Server::start(&[]));
    install_plain_topic_crd(&cluster);
    let apply =
        |object: &Value, flags: &[&str]| cluster.kubectl(&[&["apply", "-f-"], flags].concat(), &object.to_string());
    // Stored before the webhook is there, and against its rules.
    let held = with(topic(), "metadata", json!({"name": "held", "finalizers": ["example.com/cleanup"]}));
    succeeded(apply(&with(held, "spec.compaction.keyField", "id"), &[]));

    let mut configuration = dry_run_deployment(&cluster);
    for webhook in configuration["webhooks"].as_array_mut().unwrap() {
        webhook["clientConfig"] = server.client_config();
    }
    cluster.apply(&configuration.to_string());
    succeeded(apply(&topic(), &[]));
    let denial = eventually("the webhook is called", || {
        let reply = cluster.request("PATCH", &format!("{ORDERS}?dryRun=All"), r#"{"spec": {"region": "us-east"}}"#);
        (reply.code != 200).then_some(reply)
    });
    assert_eq!(denial.code, 422, "{denial:?}");

    let moved = with(with(topic(), "spec.region", "us-east"), "spec.tenantRef.name", "other");
    let refused = apply(&moved, &[]);
    assert!(!refused.status.success());
    let immutable = "Forbidden: field is immutable; revert the change, or delete and recreate the object";
    assert!(denial.body["message"].as_str().unwrap().ends_with(&format!("spec.region: {immutable}")), "{denial:?}");
    assert_eq!(
        String::from_utf8_lossy(&refused.stderr),
        format!("The Topic \"orders\" is invalid: \n* spec.region: {immutable}\n* spec.tenantRef: {immutable}\n")
    );
    succeeded(apply(&moved, &["--as", MIGRATOR, "--as-group", "system:masters"]));
    assert_eq!(cluster.request("GET", ORDERS, "").body["spec"]["region"], "us-east");

    let status = cluster.request("PATCH", &format!("{ORDERS}/status"), r#"{"status": {"conditions": []}}"#);
    assert_eq!((status.code, status.warnings), (200, Vec::new()));
    let held = ORDERS.replace("orders", "held");
    assert_eq!(cluster.request("DELETE", &held, "").code, 200);
    assert_eq!(cluster.request("PATCH", &held, r#"{"metadata": {"finalizers": null}}"#).code, 200);
    assert_eq!(cluster.request("GET", &held, "").code, 404);
}
