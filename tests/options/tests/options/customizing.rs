//! Derives, substitutes, attributes and filters.

use std::collections::HashSet;

use crdc::Config;
use crdc_option_tests::{all, filtered, own};
use serde_json::{json, to_value};

use crate::{fleet, fleet_json};

fn refusal(config: Config) -> String {
    config.generate_module().unwrap_err().to_string()
}

#[test]
fn eq_and_hash_hold_for_every_type() {
    let with_ratio = |ratio: f64| {
        fleet::<all::ships_example_com::v1::Fleet>(json!({"endpoints": [], "selector": {}, "ratio": ratio}))
    };
    assert_eq!(HashSet::from([with_ratio(0.5), with_ratio(0.5), with_ratio(1.5)]).len(), 2);
}

#[test]
fn a_derive_and_a_substitute_reach_their_places() {
    use own::land_example_com::v1::depot::spec::Gate;
    // In this kind `side` comes first, though the places that share its type have `number` first.
    assert!(Gate { number: Some(2), side: None } < Gate { number: Some(1), side: Some("port".into()) });
    let spec = filtered::ships_example_com::v1beta1::fleet::Spec { gate: Some(json!(7)), ..Default::default() };
    assert_eq!(to_value(spec).unwrap(), json!({"gate": 7}));
}

#[test]
fn attributes_stand_on_their_type_and_their_field() {
    let config =
        Config::new("crds").type_attribute("Fleet.spec.ports", "#[must_use]").field_attribute("*.zones", "#[a]");
    let text = &config.generate_module().unwrap().files["ships_example_com/v1/fleet.rs"];
    assert!(text.contains("#[must_use]\n    pub struct Ports {") && text.contains("#[a]\n        pub zones"), "{text}");
    assert_eq!(text.matches("#[a]").count(), 1);
}

#[test]
fn what_cannot_work_is_refused_with_its_place_and_cause() {
    let config = || Config::new("crds");
    let cases = [
        (config().derive("*", "Ord"), "`Ord` cannot be derived for the type at `Depot`: its `metadata` holds"),
        (config().derive("*.ports", "Copy"), "at `Fleet.spec.ports[*]`: its `protocol` holds a `String`"),
        (config().derive("*", "serde::Serialize"), "has that trait already"),
        (config().derive("Fleet.spec", "Default"), "`Default` cannot be derived for the type at `Fleet.spec"),
        (config().checked("Flete"), "no kind `Flete` is generated, so it can have no checked view; did you mean"),
        (config().substitute("*.nowhere", "u8"), "no field is at `*.nowhere`"),
        (config().field_attribute("Fleet.spec.ports[*]", "#[a]"), "no field is at `Fleet.spec.ports[*]`"),
        (config().type_attribute("Fleet", "derive(Eq)"), "is not an attribute"),
        (config().type_attribute("*.sampleLimit", "#[a]"), "no generated struct or enum is at `*.sampleLimit`"),
        (config().field_attribute("*.matchLabels", "#[a]"), "no generated field is at `*.matchLabels`"),
        (config().kind("Flete"), "no kind `Flete` is among the inputs; did you mean `Fleet`?"),
        (config().kind("Depot").api_version("v1beta1"), "none of the chosen kinds serves a version `v1beta1`"),
        (config().kind("Depot").kind("Fleet").api_version("v1beta1"), "`Depot` serves none of the chosen versions"),
    ];
    for (config, expected) in cases {
        let said = refusal(config);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn filters_keep_the_chosen_types_and_the_validators_of_their_targets() {
    let config = Config::new("crds").kind("Fleet.ships.example.com").api_version("ships.example.com/v1beta1");
    let files = config.generate_module().unwrap().files;
    let expected = [
        "land_example_com.rs",
        "land_example_com/validators.rs",
        "mod.rs",
        "ships_example_com.rs",
        "ships_example_com/fleets.json",
        "ships_example_com/fleets.policies.json",
        "ships_example_com/v1beta1/fleet.rs",
        "ships_example_com/validators.rs",
    ];
    assert_eq!(files.keys().collect::<Vec<_>>(), expected);
    let other_version = fleet_json(json!({"endpoints": [], "selector": {}}));
    assert!(filtered::VALIDATOR.validate_object(&other_version).unwrap_err().to_string().contains("no such kind"));
}

#[test]
fn a_flat_option_is_none_for_a_null_and_keeps_it() {
    let spec = json!({"endpoints": [], "selector": {}, "note": null});
    let mut typed: all::ships_example_com::v1::Fleet = fleet(spec.clone());
    assert_eq!(typed.spec.as_ref().unwrap().note, None::<String>);
    assert_eq!(to_value(&typed).unwrap(), fleet_json(spec));
    typed.spec.as_mut().unwrap().note = Some("set".into());
    assert_eq!(to_value(&typed).unwrap()["spec"]["note"], "set");
}
