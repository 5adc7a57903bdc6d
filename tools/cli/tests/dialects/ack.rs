use std::fs;

use serde_json::{Value, json};

use crate::dialects::{NONE, assert_has, explain, order, refused, resolved, section};

fn object(service: &str, kind: &str, spec: Value) -> Value {
    json!({"apiVersion": format!("{service}.services.k8s.aws/v1"), "kind": kind, "metadata": {"name": "one"}, "spec": spec})
}

#[test]
fn a_reference_excludes_its_literal() {
    let to = json!({"from": {"name": "one"}});
    for (spec, expected) in [
        (json!({"keyRef": to, "keyName": "a"}), Some("spec.keyRef")),
        (json!({"keyRef": to, "keyID": "a"}), None),
        (json!({"policyRefs": [to], "policies": ["a"]}), Some("spec.policyRefs")),
        (json!({"routes": [{"mailboxARN": "a"}, {"mailboxRef": to}]}), None),
        (json!({"routes": [{"mailboxARN": "a", "mailboxRef": to}]}), Some("spec.routes[0].mailboxRef")),
    ] {
        assert_eq!(refused(json!({"object": object("queues", "Queue", spec)})), expected.as_slice());
    }
}

#[test]
fn each_generator_applies_to_the_service_beside_it() {
    let update = |service, old, new| {
        refused(json!({"oldObject": object(service, "Queue", old), "object": object(service, "Queue", new)}))
    };
    assert_eq!(update("queues", json!({"name": "a"}), json!({"name": "b"})), ["spec.name"]);
    assert_eq!(update("queues", json!({}), json!({"name": "b"})), NONE);
    assert_eq!(update("mail", json!({"name": "a", "size": 1}), json!({"name": "b", "size": 2})), ["spec.size"]);
    assert_eq!(update("mail", json!({"size": 1}), json!({})), NONE);
}

#[test]
fn a_generator_that_fits_two_services_applies_to_neither() {
    let folder = tempfile::tempdir().unwrap();
    let generator = folder.path().join("generator.yaml");
    fs::write(&generator, "resources: {Queue: {fields: {Name: {is_immutable: true}}}}").unwrap();
    let report = explain(&["ack/mail/crds.yaml", "ack/queues/crds.yaml", generator.to_str().unwrap()]);
    assert_has(&report, "fits mail.services.k8s.aws and queues.services.k8s.aws equally well");
    assert_has(&report, "immutable fields: 0\n");
}

#[test]
fn a_target_must_be_synced_and_not_terminal() {
    let queue = object("queues", "Queue", json!({"routes": [{"mailboxRef": {"from": {"name": "one"}}}]}));
    for (synced, terminal, expected) in
        [("True", "False", "arn:one"), ("False", "False", "not-ready"), ("True", "True", "not-ready")]
    {
        let mut mailbox = object("mail", "Mailbox", json!({}));
        mailbox["status"] = json!({
            "ackResourceMetadata": {"arn": "arn:one"},
            "conditions": [{"type": "ACK.ResourceSynced", "status": synced}, {"type": "ACK.Terminal", "status": terminal}],
        });
        assert_eq!(resolved(queue.clone(), mailbox), expected);
    }
}

#[test]
fn go_names_are_respelt_for_a_target_outside_the_inputs() {
    let report = explain(&["ack/queues"]);
    assert_has(&section(&report, "spec.vpcRef"), "value: status.vpcID\n");
    assert_has(&section(&report, "spec.routes[*].mailboxRef"), "value: status.ackResourceMetadata.arn\n");
    assert_has(&report, "Queue Gone: the CRD has no such field");
}

/// A fence whose references `field` and `neighbour`, if given, name other fences.
fn fence(name: &str, field: Option<&str>, neighbour: Option<&str>) -> Value {
    let to = |name: Option<&str>| name.map(|name| json!({"from": {"name": name}}));
    let mut fence = object("fences", "Fence", json!({"fieldRef": to(field), "neighbourRef": to(neighbour)}));
    fence["metadata"]["name"] = json!(name);
    fence
}

#[test]
fn a_required_reference_may_be_its_literal() {
    assert_eq!(refused(json!({"object": fence("a", None, None)})), ["spec.fieldRef"]);
    assert_eq!(refused(json!({"object": fence("a", Some("b"), None)})), NONE);
    assert_eq!(refused(json!({"object": object("fences", "Fence", json!({"fieldName": "b"}))})), NONE);
}

#[test]
fn a_target_whose_state_is_skipped_need_only_not_be_terminal() {
    let mut referrer = fence("a", None, Some("b"));
    referrer["spec"]["fieldName"] = json!("top");
    for (terminal, expected) in [("False", "f-2"), ("True", "not-ready")] {
        let mut target = fence("b", None, None);
        target["status"] = json!({"id": "f-2", "conditions": [{"type": "ACK.Terminal", "status": terminal}]});
        assert_eq!(resolved(referrer.clone(), target), expected);
    }
}

#[test]
fn such_references_give_way_in_a_cycle() {
    assert_eq!(order(&[fence("a", None, Some("b")), fence("b", None, None)]).unwrap(), ["b", "a"]);
    assert_eq!(order(&[fence("a", None, Some("b")), fence("b", None, Some("a"))]).unwrap(), ["a", "b"]);
    assert_eq!(order(&[fence("b", Some("a"), None), fence("a", None, Some("b"))]).unwrap(), ["a", "b"]);
    assert_eq!(order(&[fence("a", Some("b"), None), fence("b", Some("a"), None)]), None);
}
