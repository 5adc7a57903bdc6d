//! For those who keep kube-derive's structs.

use std::collections::BTreeMap;

use kube::{CustomResource, CustomResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, CustomResource, Deserialize, JsonSchema, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Buoy", namespaced, status = "BuoyStatus")]
struct BuoySpec {
    bay: String,
    #[schemars(range(max = 9))]
    lights: Option<u32>,
    colour: Option<Colour>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
enum Colour {
    Red,
    Green,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
struct BuoyStatus {
    #[schemars(range(min = 0))]
    depth: i32,
}

fn config() -> crdc::Config {
    let crd = serde_json::to_string(&Buoy::crd()).unwrap();
    crdc::Config::new("buoy-overlay.yaml").input_text("Buoy::crd()", crd)
}

fn first_field(verdict: Result<(), crdc_runtime::Invalid>) -> String {
    verdict.unwrap_err().causes.remove(0).field
}

#[test]
fn a_derived_struct_is_validated_by_its_crd_and_an_overlay() {
    let validator = config().link().unwrap().validator;
    let old = Buoy::new("a", BuoySpec { bay: "north".into(), lights: None, colour: Some(Colour::Green) });
    assert_eq!(validator.validate_object(&old), Ok(()));

    let mut new = old.clone();
    new.spec.lights = Some(10);
    assert_eq!(first_field(validator.validate_object(&new)), "spec.lights");
    new.spec = BuoySpec { bay: "south".into(), lights: Some(1), colour: Some(Colour::Red) };
    assert_eq!(first_field(validator.validate_object_update(&new, &old)), "spec.bay");
    new.status = Some(BuoyStatus { depth: -1 });
    assert!(first_field(validator.validate_object_status_update(&new, &old)).ends_with("depth"));
}

/// docs/moving.md shows these lines.
#[test]
fn an_unchanged_object_passes_as_an_update() -> Result<(), Box<dyn std::error::Error>> {
    let old = Buoy::new("a", BuoySpec { bay: "north".into(), lights: None, colour: Some(Colour::Green) });
    let new = old.clone();

    let crd = serde_json::to_string(&Buoy::crd())?;
    let validator = crdc::Config::new("buoy-overlay.yaml").input_text("Buoy", crd).link()?.validator;
    validator.validate_object_update(&new, &old)?;
    Ok(())
}

#[test]
fn a_value_that_is_not_json_is_refused() {
    let invalid = crdc_option_tests::all::VALIDATOR.validate_object(&BTreeMap::from([([1], 2)])).unwrap_err();
    assert!(invalid.to_string().contains("cannot be written as JSON"), "{invalid}");
}

#[test]
fn flat_options_undo_the_derives_nullable_fields() {
    let file = |config: crdc::Config| config.generate_module().unwrap().files.remove("example_com/v1/buoy.rs").unwrap();
    assert!(file(config()).contains("pub lights: Option<Option<i64>>"));
    assert!(!file(config().flat_options()).contains("Option<Option"));
}
