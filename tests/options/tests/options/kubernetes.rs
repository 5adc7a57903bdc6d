//! k8s-openapi's types at the places that have their shapes.

use crdc_option_tests::k8s::land_example_com::v1::depot;
use crdc_option_tests::k8s::ships_example_com::v1::{Fleet, fleet};
use crdc_option_tests::{all, own};
use crdc_runtime::k8s_openapi::api::core::v1 as core;
use crdc_runtime::k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use crdc_runtime::k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde_json::{json, to_value};

use crate::{fleet, fleet_json};

#[test]
fn a_type_is_known_in_older_and_newer_releases_and_a_lookalike_is_not() {
    let spec = fleet::Spec::new(Vec::new(), LabelSelector::default());
    let _: LabelSelector = spec.selector;
    let _: Option<core::ResourceRequirements> = spec.resources;
    let _: Option<Vec<core::Toleration>> = spec.tolerations;
    let _: Option<core::TopologySpreadConstraint> = spec.spread;
    let _: Option<core::SecretKeySelector> = spec.token;
    let _: Option<core::ConfigMapKeySelector> = spec.banner_config_map;
    let _: Option<fleet::spec::Template> = spec.template;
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
        "spread": {"topologyKey": "zone", "minDomains": 1.000_000_000_1, "labelSelector": {"matchLabels": {"a": null}}},
        "template": {"spec": {"affinity": {"nodeAffinity": 7}}},
    });
    let mut typed: Fleet = fleet(spec.clone());
    assert_eq!(to_value(&typed).unwrap(), fleet_json(spec));

    typed.spec.as_mut().unwrap().tolerations.as_mut().unwrap().insert(0, core::Toleration::default());
    assert_eq!(to_value(&typed).unwrap()["spec"]["tolerations"], json!([{}, {"key": "a", "graceSeconds": 5}]));
}

#[test]
fn a_fault_inside_such_a_type_is_named_by_its_whole_path() {
    let refusal = |second| {
        let spec = json!({"endpoints": [], "selector": {}, "spreads": [{"topologyKey": "a"}, second]});
        serde_json::from_value::<Fleet>(fleet_json(spec)).unwrap_err().to_string()
    };
    let wrong = refusal(json!({"topologyKey": "a", "labelSelector": {"matchLabels": {"a": "b", "c": 1}}}));
    assert!(
        wrong.contains("type: spec.spreads[1].labelSelector.matchLabels.c: Invalid value: invalid type"),
        "{wrong}"
    );
    let wide = refusal(json!({"topologyKey": "a", "maxSkew": 1_i64 << 40}));
    assert!(wide.contains("type: spec.spreads[1].maxSkew: Invalid value"), "{wide}");
    // k8s-openapi would show an empty key.
    let missing = refusal(json!({}));
    assert!(missing.ends_with("type: spec.spreads[1].topologyKey: Required value"), "{missing}");
}

#[test]
fn in_a_twin_a_required_field_that_was_never_set_is_not_sent() {
    let spread = core::TopologySpreadConstraint { min_domains: Some(0), max_skew: 2, ..Default::default() };
    let spec = all::ships_example_com::v1::fleet::PartialSpec::default()
        .with_spread(spread)
        .with_token(core::SecretKeySelector { key: "k".into(), ..Default::default() });
    let expected = json!({"spread": {"minDomains": 0, "maxSkew": 2}, "token": {"key": "k"}});
    assert_eq!(to_value(spec).unwrap(), expected);

    // One that was stored is not lost.
    let stored = json!({"token": {"key": "k", "name": ""}});
    let twin: all::ships_example_com::v1::PartialFleet = fleet(stored.clone());
    let generated: own::ships_example_com::v1::PartialFleet = fleet(stored);
    assert_eq!(to_value(twin).unwrap(), to_value(generated).unwrap());
}

#[test]
fn a_label_selector_keeps_what_it_cannot_hold_and_names_what_it_lacks() {
    let with = |selector| fleet_json(json!({"endpoints": [], "selector": selector}));
    let expression = json!({"key": "a", "operator": "In", "values": ["b"], "later": 1});
    let stored = with(json!({"matchExpressions": [expression], "matchLabels": {"a": "b", "c": null}}));
    let typed: Fleet = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(to_value(&typed).unwrap(), stored);
    assert_eq!(typed.spec.unwrap().selector.match_expressions.unwrap()[0].operator, "In");

    let error = serde_json::from_value::<Fleet>(with(json!({"matchExpressions": [{"key": "a"}]}))).unwrap_err();
    assert!(error.to_string().ends_with("spec.selector.matchExpressions[0].operator: Required value"), "{error}");
}
