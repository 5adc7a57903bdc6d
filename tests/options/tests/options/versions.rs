//! From one version's struct to another's.

use crdc_option_tests::versions::VALIDATOR;
use crdc_option_tests::versions::ships_example_com::v1::Route;
use crdc_option_tests::versions::ships_example_com::v1alpha1::Route as OldRoute;
use crdc_runtime::support::Document;
use crdc_runtime::support::convert::Audience;
use crdc_runtime::{FieldError, Request, Validator};
use serde_json::{Value, json};

fn old_route(spec: Value) -> OldRoute {
    serde_json::from_value(json!({"metadata": {"name": "a"}, "spec": spec})).unwrap()
}

#[test]
fn a_struct_converts_and_comes_back() -> Result<(), FieldError> {
    use crdc_option_tests::versions::messaging_example_com::{v1, v1alpha1};

    let spec = json!({"retention": "24h", "protocol": "amqp", "newer": 1});
    let old: v1alpha1::Queue = serde_json::from_value(json!({"metadata": {"name": "a"}, "spec": spec})).unwrap();
    let new = v1::Queue::try_from(&old)?;
    assert_eq!(v1alpha1::Queue::try_from(&new)?, old);
    assert_eq!(new.spec.unwrap().retention_seconds, Some(86400));
    Ok(())
}

#[test]
fn a_chain_passes_a_version_that_is_not_served_and_calls_its_hook() {
    let old = old_route(json!({"via": "oslo>kiel", "pilot": "ada"}));
    let mut new = Route::try_from(old.clone()).unwrap();
    assert_eq!(new.spec.as_ref().unwrap().stops, ["oslo", "kiel"]);
    assert_eq!(OldRoute::try_from(&new).unwrap(), old);

    let spec = new.spec.as_mut().unwrap();
    spec.stops.push("riga".to_owned());
    spec.tonnage = Some(9);
    let edited = OldRoute::try_from(&new).unwrap();
    assert_eq!(json!(edited.spec), json!({"via": "oslo > kiel > riga", "pilot": "ada"}));
    assert_eq!(Route::try_from(&edited).unwrap().spec, new.spec);

    assert!(edited.validate_update(&edited).is_ok());
    assert_eq!(edited.validate_update(&old).unwrap_err().causes[0].field, "spec.stops");
}

#[test]
fn a_struct_that_cannot_hold_the_result_is_an_error() {
    let error = Route::try_from(old_route(json!({"pilot": "ada"}))).unwrap_err();
    assert_eq!(error.causes[0].field, "spec.stops");
}

#[test]
fn without_its_hook_a_linked_validator_says_what_it_did_not_compare() {
    let linked = crdc::Config::new("versions").link().unwrap().validator;
    let old = old_route(json!({"via": "oslo"}));
    let [new, old] = [json!(Route::try_from(&old).unwrap()), json!(old)].map(|object| object.to_string());
    let verdict = linked.review(Request::update(new.as_bytes(), old.as_bytes()));
    assert!(verdict.object.is_ok() && verdict.warnings[0].contains("cannot convert"), "{verdict:?}");
}

#[test]
fn both_back_ends_convert_alike() {
    let linked = crdc::Config::new("../../crds/queue.yaml").link().unwrap().validator;
    let spec = json!({
        "topic": "a", "size": "1Gi", "retention": "1500ms", "order": "any", "paused": true, "protocol": "amqp",
        "settings": {"b": "2", "a": "1"}, "consumers": [{"id": "x", "batch": 1}],
    });
    let object = json!({"apiVersion": "messaging.example.com/v1alpha1", "kind": "Queue", "spec": spec}).to_string();
    let there_and_back = |validator: &Validator| {
        let mut doc = Document::new();
        let mut object = doc.parse_json_str(&object).unwrap();
        let versions = validator.kind_of(doc.node(object)).unwrap().versions().unwrap();
        ["messaging.example.com/v1", "messaging.example.com/v1alpha1"].map(|to| {
            object = versions.convert(&mut doc, object, to, Audience::Server).unwrap();
            doc.node(object).to_json()
        })
    };
    assert_eq!(there_and_back(&VALIDATOR), there_and_back(linked));
}

#[test]
fn any_sample_comes_back() {
    crdc_runtime::sample::assert_round_trips(&VALIDATOR);
}

#[test]
#[should_panic(expected = "which is refused")]
fn a_conversion_that_gives_an_invalid_object_is_found() {
    // A route without `via` has no `stops`.
    crdc_runtime::sample::assert_valid_conversions(&VALIDATOR);
}
