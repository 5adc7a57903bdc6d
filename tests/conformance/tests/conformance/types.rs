//! Generated structs, as an operator uses them.

use std::collections::HashSet;

use crdc_conformance::Quota;
use crdc_conformance::crds::odd_example_com::v1::{Option as Odd, option};
use crdc_generated::Resource;
use crdc_generated::accounts_example_com::v1::Tenant;
use crdc_generated::messaging_example_com::v1::{Topic, topic};
use crdc_runtime::{IntOrString, ObjectMeta, Reason};
use kube_core::{CustomResourceExt, Resource as _};
use serde_json::{Value, from_value, json, to_value};

fn orders() -> Topic {
    let tenant_ref = topic::spec::TenantRef { name: Some("shop".into()), ..Default::default() };
    Topic::new("orders", topic::Spec::new(topic::spec::Region::UsEast, tenant_ref))
}

fn odd(spec: Value) -> Value {
    json!({"apiVersion": "odd.example.com/v1", "kind": "Option", "metadata": {"name": "a"}, "spec": spec})
}

#[test]
fn a_refusal_is_an_error_and_a_status() {
    let mut moved = orders();
    assert_eq!(moved.validate(), Ok(()));
    moved.spec.region = "eu-west".into();
    let invalid = moved.validate_update(&orders()).unwrap_err();
    let advice = "Forbidden: field is immutable; revert the change, or delete and recreate the object";
    let error: &dyn std::error::Error = &invalid;
    assert_eq!(error.to_string(), format!("Topic.messaging.example.com \"orders\" is invalid: spec.region: {advice}"));
    let status = kube_core::Status::from(invalid);
    assert_eq!((status.code, status.details.unwrap().causes[0].field.as_str()), (422, "spec.region"));
}

#[test]
fn kube_knows_each_kind_and_its_scope() {
    fn cluster_scoped<K: kube_core::Resource<Scope = kube_core::ClusterResourceScope>>() {}
    cluster_scoped::<Tenant>();
    assert_eq!(Topic::url_path(&(), Some("n")), "/apis/messaging.example.com/v1/namespaces/n/topics");
    assert_eq!((Topic::crd_name(), Topic::shortnames()), ("topics.messaging.example.com", &["top"][..]));
}

#[test]
fn the_crd_and_the_json_schema_are_the_plain_ones() {
    let crd = to_value(Topic::crd()).unwrap().to_string();
    assert!(crd.contains("self >= oldSelf") && !crd.contains("x-crdc"));
    assert!(!crd.contains(r#""messaging.example.com/cluster":"#), "no server takes a schema for an annotation");
    assert_eq!(schemars::schema_for!(topic::Spec).as_value()["properties"]["partitions"]["maximum"], 512);
    assert_eq!(schemars::schema_for!(Topic).as_value()["required"], json!(["spec"]));
}

#[test]
fn awkward_names_become_rust_names() {
    let object = odd(json!({
        "type": "<=", "self": {"crate": true}, "nodeIPs": ["a"], "nodeId": "b", "nodeID": "c", "3d": null, "größe": 5,
        "extra": {"known": "k", "more": 1}, "template": {"apiVersion": "v1", "kind": "Pod", "spec": {}},
    }));
    let typed: Odd = from_value(object.clone()).unwrap();
    assert!(typed.unfit.is_empty());
    assert_eq!(to_value(&typed).unwrap(), object);
    let spec = typed.spec.unwrap();
    assert_eq!((spec.r#type, spec.self_.unwrap().crate_), (option::spec::Type::LessEqual, Some(true)));
    assert_eq!(
        (spec.node_ips, spec.node_id, spec.node_id_2),
        (Some(vec!["a".into()]), Some("b".into()), Some("c".into()))
    );
    assert_eq!((spec._3d, spec.gr_u00f6_u00df_e), (Some(None), Some(IntOrString::Int(5))));
    assert_eq!((&spec.extra.unwrap().other_fields["more"], spec.template.unwrap().kind.as_str()), (&json!(1), "Pod"));
}

#[test]
fn an_enum_keeps_a_value_that_it_does_not_list() {
    let typed: Odd = from_value(odd(json!({"type": "newer"}))).unwrap();
    assert_eq!(typed.validate().unwrap_err().causes[0].reason, Reason::NotSupported);
    assert_eq!(typed.spec.unwrap().r#type, option::spec::Type::Unrecognized("newer".into()));
}

#[test]
fn a_build_script_can_derive_and_substitute() {
    let typed: Odd = from_value(odd(json!({"type": "", "quota": {"cpu": 4}, "limits": {"max": 1}}))).unwrap();
    let spec = typed.spec.unwrap();
    assert_eq!(spec.quota, Some(Quota { cpu: 4 }));
    assert!(HashSet::from([spec.limits.unwrap()]).contains(&option::spec::Limits { max: Some(1) }));
}

#[test]
fn another_kind_does_not_decode() {
    let stored = to_value(orders()).unwrap();
    assert_eq!(from_value::<Resource>(stored.clone()).unwrap(), Resource::from(orders()));
    assert!(from_value::<Tenant>(stored).unwrap_err().to_string().contains("expected apiVersion"));
    assert!(from_value::<Resource>(odd(json!({}))).unwrap_err().to_string().contains("no kind \"Option\""));
}

#[test]
fn the_last_of_two_namesakes_wins_whichever_fits() {
    let decode = |spec: &str| serde_json::from_str::<Topic>(&format!(r#"{{"metadata": {{}}, {spec}}}"#));
    let sound = r#""spec": {"region": "us-east", "tenantRef": {}, "partitions": "3", "partitions": 4}"#;
    let topic = decode(&format!(r#""spec": {{"retention": "1h", "colour": 1}}, {sound}"#)).unwrap();
    assert_eq!((topic.spec.partitions, &topic.spec.retention, topic.unfit.is_empty()), (Some(4), &None, true));
    assert!(decode(r#""spec": {"region": "us-east", "tenantRef": {}, "partitions": 4, "partitions": "3"}"#).is_err());
}

#[test]
fn metadata_is_read_and_written_as_k8s_openapi_does() {
    let metadata = json!({
        "name": "a", "generation": 2, "creationTimestamp": "2026-01-05T09:30:00Z", "labels": {"a": "b"},
        "ownerReferences": [{"apiVersion": "v1", "kind": "Pod", "name": "b", "uid": "1", "controller": true}],
        "managedFields": [{"manager": "m", "time": "2026-01-05T09:30:00Z", "fieldsV1": {"f:spec": {}}}],
    });
    let mut object = to_value(orders()).unwrap();
    object["metadata"] = metadata.clone();
    let topic: Topic = serde_json::from_str(&object.to_string()).unwrap();
    assert_eq!(topic.metadata, from_value::<ObjectMeta>(metadata).unwrap());
    assert!(topic.unfit.is_empty());
    assert_eq!(to_value(&topic).unwrap(), object);

    object["metadata"]["creationTimestamp"] = json!("2026-01-05T10:30:00+01:00");
    let respelled: Topic = from_value(object.clone()).unwrap();
    assert_eq!(respelled.metadata, topic.metadata);
    assert_eq!(to_value(&respelled).unwrap(), object);
}
