//! k8s-openapi's types at the places that have their shapes.

use crdc_option_tests::k8s::land_example_com::v1::depot;
use crdc_option_tests::k8s::ships_example_com::v1::{Fleet, fleet};
use crdc_option_tests::{all, partial};
use crdc_runtime::k8s_openapi::api::core::v1 as core;
use crdc_runtime::k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use crdc_runtime::k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde_json::{json, to_value};

use crate::{fleet, fleet_json};

#[test]
fn a_type_is_known_in_older_and_newer_releases_and_a_lookalike_is_not() {
    let spec = fleet::Spec::default();
    let _: LabelSelector = spec.selector;
    let _: Option<core::ResourceRequirements> = spec.resources;
    let _: Option<Vec<core::Toleration>> = spec.tolerations;
    let _: Option<core::PodTemplateSpec> = spec.template;
    let _: Option<core::SecretKeySelector> = spec.token;
    let _: Option<core::ConfigMapKeySelector> = spec.banner_config_map;
    let remote = fleet::spec::RemoteToken { namespace: Some("far".into()), ..Default::default() };
    assert_eq!(to_value(remote).unwrap(), json!({"namespace": "far"}));
}

#[test]
fn a_place_can_keep_its_generated_type() {
    let resources =
        depot::spec::Resources { limits: Some([("cpu".into(), Quantity("1".into()))].into()), requests: None };
    assert_eq!(to_value(resources).unwrap(), json!({"limits": {"cpu": "1"}}));
}

#[test]
fn a_round_trip_loses_nothing_that_k8s_openapi_would() {
    let spec = json!({
        "endpoints": [], "selector": {},
        "resources": {"limits": {"cpu": 2}},
        "tolerations": [{"key": "a", "graceSeconds": 5}],
        "token": {"key": "k"},
        "template": {"metadata": {"creationTimestamp": null}, "spec": {"hostNetwork": false}},
    });
    let mut typed: Fleet = fleet(spec.clone());
    assert_eq!(typed.ensure_fit(), Ok(()));
    assert_eq!(to_value(&typed).unwrap(), fleet_json(spec));

    typed.spec.as_mut().unwrap().tolerations.as_mut().unwrap()[0].key = Some("b".into());
    assert_eq!(to_value(&typed).unwrap()["spec"]["tolerations"], json!([{"key": "b", "graceSeconds": 5}]));
}

#[test]
fn in_a_twin_a_required_field_that_was_never_set_is_not_sent() {
    let pod = core::PodSpec { host_network: Some(false), dns_policy: Some(String::new()), ..Default::default() };
    let spec = all::ships_example_com::v1::fleet::PartialSpec::default()
        .with_template(core::PodTemplateSpec { spec: Some(pod), metadata: None })
        .with_token(core::SecretKeySelector { key: "k".into(), ..Default::default() });
    let expected = json!({"template": {"spec": {"hostNetwork": false, "dnsPolicy": ""}}, "token": {"key": "k"}});
    assert_eq!(to_value(spec).unwrap(), expected);

    // One that was stored is not lost.
    let stored = json!({"token": {"key": "k", "name": ""}});
    let twin: all::ships_example_com::v1::PartialFleet = fleet(stored.clone());
    let generated: partial::ships_example_com::v1::PartialFleet = fleet(stored);
    assert_eq!(to_value(twin).unwrap(), to_value(generated).unwrap());
}
