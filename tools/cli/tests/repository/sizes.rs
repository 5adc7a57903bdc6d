//! Objects that are too large to send or to store.

use crdc_testkit::Cluster;
use serde_json::{Value, json};

use super::checkout::{CRD, Repository};

const SEND: Option<&str> = Some("too large to send");
const STORE: Option<&str> = Some("too large to store");

/// Each with what is wrong with it. JSON writes `<` in six bytes, and protobuf in one.
fn cases() -> Vec<(Value, Option<&'static str>)> {
    let shed = |note: String| json!({"apiVersion": "garden.example.com/v1", "kind": "Shed", "spec": {"size": 1, "note": note}});
    let template = |argument: String| {
        let container = json!({"name": "a", "image": "b", "args": [argument]});
        json!({"apiVersion": "v1", "kind": "PodTemplate", "template": {"spec": {"containers": [container]}}})
    };
    let map = |value: String| json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": value}});
    let mut cases = vec![
        (shed("a".repeat(1_572_000)), None),
        (shed("a".repeat(1_572_700)), STORE),
        (shed("<".repeat(270_000)), STORE),
        (shed("a".repeat(3_145_700)), SEND),
        (template("<".repeat(270_000)), None),
        (template("a".repeat(1_572_000)), None),
        (template("a".repeat(1_572_700)), STORE),
        (map("\"".repeat(1_000_000)), None),
        (map("<".repeat(600_000)), SEND),
        (json!({"apiVersion": "v1", "kind": "Secret", "data": {"a": "aaaa".repeat(349_000)}}), None),
    ];
    for (number, (object, _)) in cases.iter_mut().enumerate() {
        object["metadata"] = json!({"name": format!("o{number}")});
    }
    cases
}

#[test]
fn an_object_that_is_too_large_is_invalid() {
    for (object, fault) in cases() {
        let repository = Repository::new(&[("a.json", &object.to_string())]);
        let run = repository.validate("a.json");
        match fault {
            Some(fault) => run.expect(1, &[fault]).never("server-side"),
            None => run.expect(0, &[]),
        };
        if fault == STORE {
            repository.validate("a.json --etcd-limit 2000000").expect(0, &[]);
        }
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn the_server_agrees() {
    let cluster = Cluster::start();
    cluster.apply(&CRD.replace(", x-crdc-immutable: true", "").replace("tool.name.size() < 6", "true"));
    for (object, fault) in cases() {
        let done = cluster.kubectl(&["create", "-f", "-"], &object.to_string());
        let said = String::from_utf8_lossy(&done.stderr);
        assert_eq!(said.contains("etcdserver: request is too large"), fault == STORE, "{said}");
        assert_eq!(said.contains("Request entity too large"), fault == SEND, "{said}");
        assert_eq!(done.status.success(), fault.is_none(), "{said}");
    }
}

#[test]
fn a_crd_that_is_too_large_does_not_install() {
    let described = format!("note: {{type: string, description: {}}}", "a".repeat(1_600_000));
    let repository = Repository::new(&[("crds/shed.yaml", &CRD.replacen("note: {type: string}", &described, 1))]);
    for command in ["check", "validate"] {
        repository.crdc(&format!("{command} crds")).expect(1, &["too large to store"]);
        repository.crdc(&format!("{command} crds --etcd-limit 2000000")).expect(0, &[]);
    }
}
