//! The checked view.

use std::time::Duration;

use crdc_option_tests::voyages::ships_example_com::v1::voyage::checked_2::{self as checked, spec};
use crdc_runtime::Condition;
use crdc_runtime::k8s_openapi::jiff::civil::date;
use kube::{Resource, ResourceExt};
use serde_json::{Value, from_value, json};

use crate::{Voyage, voyage};

fn view(spec: Value) -> checked::Spec {
    voyage(spec).checked().unwrap().spec
}

fn failure(spec: Value) -> String {
    let error = voyage(spec).checked().unwrap_err();
    assert_eq!(error.object, r#"Voyage "sea/a""#);
    error.causes[0].to_string()
}

#[test]
fn a_default_is_no_option_even_where_the_spec_is_absent() {
    let spec = Voyage::default().checked().unwrap().spec;
    assert_eq!((spec.crew, spec.class, spec.note.as_deref()), (2_u8, spec::Class::Cargo, Some("none")));
    assert_eq!(view(json!({"note": null})).note, None);
}

#[test]
fn an_integer_has_the_width_of_its_format_or_else_of_its_bounds() {
    let spec = view(json!({"port": 443, "draught": 1, "trim": -128, "miles": 7, "decks": [1]}));
    assert_eq!(
        (spec.port, spec.draught, spec.trim, spec.miles),
        (Some(443_u16), Some(1_i32), Some(-128_i8), Some(7_u64))
    );
    assert_eq!(spec.decks, Some(vec![1_u8]));
}

#[test]
fn a_forgiven_bound_is_no_reason_to_fail() {
    for crew in [0, 101] {
        assert!(voyage(json!({"crew": crew})).validate().is_err());
        assert_eq!(view(json!({"crew": crew})).crew, crew);
    }
}

#[test]
fn times_durations_quantities_and_bytes_have_their_types() {
    let spec = view(json!({
        "leaves": "1970-01-01T01:01:00+01:00", "booked": "2026-01-05", "lasts": "2d", "seal": "+/8=", "load": 5,
        "selector": {"matchLabels": {"a": "b"}},
    }));
    assert_eq!((spec.leaves.unwrap().as_second(), spec.booked), (60, Some(date(2026, 1, 5))));
    assert_eq!((spec.lasts, spec.seal), (Some(Duration::from_hours(48)), Some(vec![0xfb, 0xff])));
    assert_eq!(spec.load.unwrap().0, "5");
    assert_eq!(spec.selector.unwrap().match_labels.unwrap()["a"], "b");
}

#[test]
fn a_group_of_fields_is_an_enum() {
    let spec = view(json!({
        "engine": {}, "sails": [], "spare": {}, "stops": [{"harbour": "a"}, {"buoy": 2}], "flag": {"size": 1},
        "fuel": {"burns": "oil", "coal": 1, "oil": 2},
    }));
    assert_eq!(spec.engine_or_sails, Some(spec::EngineOrSails::Engine(spec::Spare { power: 10 })));
    assert_eq!(spec.stops, Some(vec![spec::Stops::Harbour("a".into()), spec::Stops::Buoy(2)]));
    assert_eq!(spec.flag, Some(spec::Flag { country_or_company: None, size: Some(1) }));
    assert_eq!(spec.fuel.map(|fuel| (fuel.coal, fuel.oil)), Some((Some(1), Some(2))));
    assert_eq!(view(json!({"sails": []})).engine_or_sails, None);
}

#[test]
fn a_reference_is_a_name_an_external_value_or_a_literal() {
    let escort = |spec| view(spec).escort_ref;
    assert_eq!(escort(json!({})), None);
    assert_eq!(escort(json!({"escortId": "7"})), Some(spec::EscortRef::Literal("7".into())));
    let named = spec::EscortRef::Named { name: "b".into(), namespace: None };
    assert_eq!(escort(json!({"escortRef": {"name": "b"}})), Some(named));
    let external = spec::EscortRef::External { external: "x".into() };
    assert_eq!(escort(json!({"escortRef": {"name": "", "external": "x"}})), Some(external));

    let spec = view(json!({"tugRefs": [{"external": "x"}], "pilotRef": {}}));
    assert_eq!(spec.tug_refs, Some(vec![spec::TugRefs::External { external: "x".into() }]));
    assert_eq!(spec.pilot_ref_or_pilot_id, Some(spec::PilotRefOrPilotId::PilotRef(spec::PilotRef { from: None })));
}

#[test]
fn a_value_that_its_type_cannot_hold_is_named() {
    let cases = [
        (json!({"crew": 256}), "spec.crew: Invalid value: 256: does not fit in u8"),
        (json!({"decks": [1, -1]}), "spec.decks[1]: Invalid value: -1: does not fit in u8"),
        (
            json!({"class": "yacht"}),
            r#"spec.class: Unsupported value: "yacht": this program knows only ["cargo", "ferry"]"#,
        ),
        (json!({"leaves": []}), "spec.leaves: Invalid value: expected a string, found a list"),
        (json!({"lasts": "-1h"}), r#"spec.lasts: Invalid value: "-1h" is not a duration of zero or more"#),
        (json!({"seal": "hunter2!"}), "spec.seal: Invalid value: the text is not base64, at byte 7"),
        (json!({"load": "1.2.3"}), r#"spec.load: Invalid value: "1.2.3" is not a quantity"#),
        (json!({"engine": {}, "sails": ["a"]}), "spec: Forbidden: only one of engine, sails may be set"),
        (json!({"stops": [{}]}), "spec.stops[0]: Required value: one of harbour, buoy must be set"),
        (
            json!({"escortRef": {}}),
            "spec: Required value: one of escortRef.name, escortRef.external, escortId must be set",
        ),
    ];
    for (spec, expected) in cases {
        assert_eq!(failure(spec), expected);
    }
}

#[test]
fn a_status_from_a_newer_operator_does_not_keep_one_from_the_spec() {
    let stored: Voyage =
        from_value(json!({"metadata": {"name": "a", "uid": "1"}, "status": {"phase": "Sunk"}})).unwrap();
    let checked = stored.checked().unwrap();
    assert_eq!(checked.name_any(), "a");
    assert_eq!(checked.controller_owner_ref(&()), stored.controller_owner_ref(&()));
    assert_eq!(stored.checked_status().unwrap_err().causes[0].field, "status.phase");
    assert_eq!(Voyage::default().checked_status(), Ok(None));
}

#[test]
fn a_status_that_requires_more_still_shows_its_conditions() {
    let ready = json!({"type": "Ready", "status": "True", "lastTransitionTime": "2020-01-01T00:00:00Z"});
    let stored: Voyage = from_value(json!({"status": {"phase": "Moored", "conditions": [ready]}})).unwrap();
    assert!(stored.is_condition_true("Ready"));
    let next = stored.next_condition(Condition::new("Ready", true, "Again", ""));
    assert_eq!(next.last_transition_time, "2020-01-01T00:00:00Z");
}
