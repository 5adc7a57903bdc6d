//! Partial twins, with no server.

use crdc_option_tests::own::land_example_com::v1::{Depot, depot};
use crdc_option_tests::own::ships_example_com::v1::fleet::{PartialSpec, Spec, spec};
use crdc_option_tests::own::ships_example_com::v1::{Fleet, PartialFleet};
use serde_json::{from_value, json, to_value};

use crate::{fleet, fleet_json};

#[test]
fn a_twin_sends_only_what_was_set_and_a_zero_is_set() {
    let mut twin = Fleet::partial("a");
    twin.spec.get_or_insert_default().sample_limit = Some(0);
    assert_eq!(to_value(&twin).unwrap(), fleet_json(json!({"sampleLimit": 0})));

    twin.spec = Some(PartialSpec { endpoints: Some(Vec::new()), note: Some(None), ..Default::default() });
    assert_eq!(to_value(&twin).unwrap(), fleet_json(json!({"endpoints": [], "note": null})));
}

#[test]
fn setters_chain_and_take_full_types_too() {
    let https = spec::Endpoints { port: "web".into(), scheme: Some(spec::endpoints::Scheme::Https) };
    let spec = PartialSpec::default()
        .with_endpoints([https])
        .with_ports([spec::PartialPorts::default().with_port(80)])
        .with_weights([("east", 2)])
        .with_note("hello");
    let twin = Fleet::partial("a").with_namespace("sea").with_label("app", "x").with_spec(spec);
    let twin = twin.with_finalizer("example.com/f").with_finalizer("example.com/f");
    let mut expected = fleet_json(json!({
        "endpoints": [{"port": "web", "scheme": "https"}], "ports": [{"port": 80}], "weights": {"east": 2}, "note": "hello",
    }));
    expected["metadata"] =
        json!({"name": "a", "namespace": "sea", "labels": {"app": "x"}, "finalizers": ["example.com/f"]});
    assert_eq!(to_value(&twin).unwrap(), expected);
}

#[test]
fn a_conversion_keeps_all_but_the_managed_fields() {
    let stored = fleet_json(json!({"endpoints": [], "selector": {}, "later": true}));
    let mut full: Fleet = from_value(stored.clone()).unwrap();
    full.metadata.managed_fields = Some(vec![Default::default()]);
    let twin = PartialFleet::from(full);
    assert_eq!(to_value(&twin).unwrap(), stored);
    assert_eq!(to_value(Fleet::try_from(twin).unwrap()).unwrap(), stored);
    assert_eq!(
        to_value(PartialSpec::from(Spec::new(Vec::new(), spec::Selector::default()))).unwrap(),
        json!({"endpoints": [], "selector": {}})
    );
}

#[test]
fn a_twin_is_validated_as_a_new_object() {
    let twin: PartialFleet = fleet(json!({"sampleLimit": -1, "selector": {}}));
    let mut fields: Vec<_> = twin.validate().unwrap_err().causes.into_iter().map(|cause| cause.field).collect();
    fields.sort();
    assert_eq!(fields, ["spec.endpoints", "spec.sampleLimit"]);
}

#[test]
fn merging_follows_the_list_and_map_types() {
    let mut stored: Fleet = fleet(json!({
        "endpoints": [{"port": "a"}], "selector": {"matchLabels": {"a": "1"}}, "tags": ["a"], "weights": {"a": 1},
        "ports": [{"port": 80, "protocol": "TCP", "name": "web"}, {"port": 80, "protocol": "UDP"}], "limits": {"a": 1},
    }));
    stored
        .merge(&fleet(json!({
            "endpoints": [{"port": "b"}], "selector": {"matchLabels": {"b": "2"}}, "tags": ["b"], "weights": {"b": 2},
            "ports": [{"port": 80, "zones": ["z"]}], "limits": {"b": 2},
        })))
        .unwrap();
    let expected = fleet_json(json!({
        "endpoints": [{"port": "b"}], "selector": {"matchLabels": {"b": "2"}}, "tags": ["a", "b"],
        "weights": {"a": 1, "b": 2}, "limits": {"b": 2},
        "ports": [{"port": 80, "protocol": "TCP", "name": "web", "zones": ["z"]}, {"port": 80, "protocol": "UDP"}],
    }));
    assert_eq!(to_value(&stored).unwrap(), expected);
}

#[test]
fn nothing_is_extracted_from_an_object_stripped_of_its_managed_fields() {
    let mut stored: Fleet = fleet(json!({"endpoints": [], "selector": {}}));
    assert_eq!(stored.extract("me"), None);
    stored.metadata.managed_fields = Some(Vec::new());
    assert_eq!(stored.extract("me"), None);
}

#[test]
fn nothing_is_extracted_of_what_was_applied_through_another_version() {
    let applied_through = |version: &str| {
        let mut stored = fleet_json(json!({"endpoints": [], "selector": {}, "sampleLimit": 1}));
        let owned = json!({"f:spec": {"f:sampleLimit": {}, "f:gate": {}}});
        stored["metadata"]["managedFields"] =
            json!([{"manager": "me", "operation": "Apply", "apiVersion": version, "fieldsV1": owned}]);
        from_value::<Fleet>(stored).unwrap().extract("me")
    };
    assert_eq!(applied_through("ships.example.com/v1"), Some(fleet(json!({"sampleLimit": 1}))));
    assert_eq!(applied_through("ships.example.com/v1beta1"), None);
}

#[test]
fn a_twin_becomes_a_full_struct_only_once_it_has_every_required_field() {
    let twin = PartialSpec::default().with_endpoints([spec::PartialEndpoints::default()]);
    let error = Spec::try_from(twin.clone()).unwrap_err();
    assert_eq!(error.to_string(), "endpoints[0].port: Required value; selector: Required value");
    let error = Fleet::try_from(Fleet::partial("a").with_spec(twin.clone())).unwrap_err();
    assert_eq!((error.object.as_str(), error.causes[1].field.as_str()), ("Fleet \"a\"", "spec.selector"));

    let mut stored = Fleet::default();
    assert!(stored.merge(&Fleet::partial("a").with_spec(twin)).is_err());
    assert_eq!(stored, Fleet::default());
}

#[test]
fn a_twin_gives_way_to_a_field_that_has_its_name() {
    let twin: depot::PartialDepot2 = Depot::partial("a")
        .with_namespace_2("field")
        .with_partial_spec(depot::PartialSpec { size: Some(1) })
        .with_spec(depot::PartialSpec2::default().with_3d(depot::spec::Partial3d::default().with_name("n")));
    let expected = json!({
        "apiVersion": "land.example.com/v1", "kind": "Depot", "metadata": {"name": "a"},
        "namespace": "field", "partialSpec": {"size": 1}, "spec": {"3d": {"name": "n"}},
    });
    assert_eq!(to_value(twin).unwrap(), expected);
}
