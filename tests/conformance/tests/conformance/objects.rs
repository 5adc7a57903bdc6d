//! What every kind has beside its fields: constructors, traits, defaults, conditions and conversions.

use std::collections::BTreeMap;
use std::time::Duration;

use crdc_conformance::crds::VALIDATOR;
use crdc_conformance::crds::odd_example_com::v1::{Flag, Pool, pool};
use crdc_generated::Resource;
use crdc_generated::messaging_example_com::v1::{Topic, topic};
use crdc_runtime::{Condition, Conditions, DefaultError, IntOrString, Invalid, Request, Validate, convert};
use k8s_openapi::ListableResource;
use k8s_openapi::api::core::v1::{ContainerPort, ResourceRequirements};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use kube_core::object::{HasSpec, HasStatus};
use kube_core::{Selector, SelectorExt};
use serde_json::{Value, from_value, json, to_value};

const EARLIER: &str = "2020-01-01T00:00:00Z";

fn stored(spec: Value) -> Value {
    json!({"apiVersion": "odd.example.com/v1", "kind": "Pool", "metadata": {"name": "a"}, "spec": spec})
}

fn decoded(spec: Value) -> Pool {
    from_value(stored(spec)).unwrap()
}

fn written_spec(pool: &Pool) -> Value {
    to_value(pool).unwrap()["spec"].take()
}

fn orders() -> Topic {
    from_value(json!({"metadata": {"name": "orders"}, "spec": {"tenantRef": {"name": "a"}, "region": "us-east"}}))
        .unwrap()
}

#[test]
fn a_kind_has_what_kube_derive_gives() {
    let mut topic = Topic::new("orders", orders().spec);
    assert_eq!(topic, orders());
    topic.spec_mut().partitions = Some(3);
    *topic.status_mut() = Some(topic::Status::default());
    assert_eq!((topic.spec().partitions, topic.status().is_some()), (Some(3), true));
    assert_eq!((Topic::LIST_KIND, Pool::LIST_KIND), ("TopicList", "Pools"));
    assert_eq!(to_value(Flag::new("on")).unwrap()["metadata"], json!({"name": "on"}));
}

#[test]
fn new_takes_the_required_fields_and_sets_no_other() {
    assert_eq!(written_spec(&Pool::new("a", pool::Spec::new(5))), json!({"size": 5}));
    assert_eq!(Pool::default().spec, None);
}

#[test]
fn parsing_an_enum_refuses_what_is_not_listed() {
    assert_eq!("us-east".parse(), Ok(topic::spec::Region::UsEast));
    let error = "moon".parse::<topic::spec::Region>().unwrap_err();
    assert_eq!(error.to_string(), r#""moon" is not one of ["eu-west", "us-east", "ap-south"]"#);
}

#[test]
fn generic_code_validates_any_kind_and_reads_its_metadata() {
    fn faults<K: Validate>(new: &K, old: &K) -> [Option<String>; 3] {
        let first = |verdict: Result<(), Invalid>| Some(verdict.err()?.causes.remove(0).field);
        [new.validate(), new.validate_update(old), new.validate_status_update(old)].map(first)
    }
    let mut moved = orders();
    moved.spec.region = topic::spec::Region::EuWest;
    let expected = [None, Some("spec.region".to_owned()), None];
    assert_eq!(faults(&moved, &orders()), expected);

    let mut any = Resource::from(moved);
    assert_eq!(faults(&any, &orders().into()), expected);
    assert_eq!((any.api_version(), any.kind()), ("messaging.example.com/v1", "Topic"));
    assert_eq!(any.metadata().name.as_deref(), Some("orders"));
    any.metadata_mut().name = None;
    assert!(any.validate().unwrap_err().causes.iter().any(|cause| cause.field == "metadata.name"));
}

#[test]
fn defaulted_agrees_with_what_is_stored_and_prunes_nothing() {
    for spec in [
        json!({"size": 1}),
        json!({"size": 1, "replicas": 0, "owner": null, "limits": {"depth": 9}}),
        json!({"size": 1, "replicas": null, "ports": [{}, {"protocol": "TCP"}], "zones": {"a": {}}}),
    ] {
        let reviewed = VALIDATOR.review(Request::create(stored(spec.clone()).to_string().as_bytes()));
        let expected: Value = serde_json::from_str(&reviewed.object.unwrap()).unwrap();
        assert_eq!(written_spec(&decoded(spec).defaulted()), expected["spec"]);
    }
    assert_eq!(
        written_spec(&decoded(json!({"size": 1, "gone": true})).defaulted()),
        json!({"size": 1, "replicas": 2, "gone": true, "owner": "nobody", "limits": {"depth": 4}})
    );
    assert_eq!(Pool::default().defaulted().spec, None);
}

#[test]
fn one_default_is_read_by_its_path() {
    assert_eq!(Pool::default_at::<i64>("spec.replicas").unwrap(), 2);
    assert_eq!(Pool::default_at::<i64>("spec.zones[*].weight").unwrap(), 1);
    assert_eq!(Pool::default_at::<pool::spec::Limits>("spec.limits").unwrap().depth, Some(4));
    assert_eq!(Pool::default_at("spec.ports[*].protocol").ok(), Some(pool::spec::ports::Protocol::Udp));
    assert!(matches!(Pool::default_at::<i64>("spec.replica"), Err(DefaultError::NoSuchField(_))));
    assert!(matches!(Pool::default_at::<i64>("spec.size"), Err(DefaultError::NoDefault(_))));
    assert!(matches!(Pool::default_at::<bool>("spec.replicas"), Err(DefaultError::WrongType(..))));
}

fn since_earlier(status: bool) -> Condition {
    Condition { last_transition_time: EARLIER.to_owned(), ..Condition::new("Ready", status, "First", "") }
}

fn keeps_the_time_until_the_status_changes(mut holder: impl Conditions) {
    let time = |holder: &dyn Conditions| holder.condition("Ready").unwrap().last_transition_time;
    assert!(holder.set_condition(since_earlier(true)));
    assert!(holder.set_condition(Condition::new("Full", false, "Other", "")));
    assert!(!holder.set_condition(Condition::new("Ready", true, "First", "")));
    assert!(holder.set_condition(Condition::new("Ready", true, "Second", "")));
    assert_eq!((time(&holder).as_str(), holder.is_condition_true("Ready")), (EARLIER, true));

    assert!(holder.set_condition(Condition::new("Ready", false, "Second", "")));
    assert!(convert::to_timestamp(&time(&holder)).unwrap() > convert::to_timestamp(EARLIER).unwrap());
    assert!(holder.remove_condition("Ready") && !holder.remove_condition("Ready"));
    assert_eq!((holder.condition("Ready"), holder.condition("Full").unwrap().reason.as_str()), (None, "Other"));
}

#[test]
fn every_holder_of_conditions_keeps_the_transition_time() {
    keeps_the_time_until_the_status_changes(None::<Vec<Condition>>);
    keeps_the_time_until_the_status_changes(Vec::<meta::Condition>::new());
    keeps_the_time_until_the_status_changes(orders());
    keeps_the_time_until_the_status_changes(Pool::default());
}

#[test]
fn a_kind_stamps_the_generation_and_keeps_a_condition_s_other_fields() {
    let mut topic = orders();
    topic.metadata.generation = Some(7);
    topic.set_condition(Condition::new("Ready", true, "Done", ""));
    assert_eq!(topic.condition("Ready").unwrap().observed_generation, Some(7));
    assert_eq!(topic.validate_status_update(&orders()), Ok(()));

    let mut ready = json!({"type": "Ready", "status": "True", "severity": "Info", "lastTransitionTime": EARLIER});
    let mut pool: Pool = from_value(json!({"metadata": {"generation": 7}, "status": {"conditions": [ready]}})).unwrap();
    pool.set_condition(Condition::new("Ready", true, "Done", "this CRD has no place for a message"));
    ready["reason"] = json!("Done");
    assert_eq!(to_value(&pool).unwrap()["status"], json!({"conditions": [ready]}));
}

#[test]
fn quantities_convert_and_round_up() {
    assert_eq!(Quantity::from(IntOrString::Int(2)), Quantity("2".into()));
    assert_eq!(IntOrString::from(Quantity("1Gi".into())), IntOrString::from("1Gi"));
    for (text, units, millis) in [
        ("1.5Ki", Some(1536), Some(1_536_000)),
        ("250m", Some(1), Some(250)),
        ("-1500u", Some(-1), Some(-2)),
        ("1Ei", Some(1 << 60), None),
        ("1e30", None, None),
        ("1 Gi", None, None),
    ] {
        let quantity = IntOrString::from(text);
        assert_eq!((convert::to_units(quantity.clone()).ok(), convert::to_milli_units(quantity).ok()), (units, millis));
    }
}

#[test]
fn times_durations_and_bytes_convert_both_ways() {
    for text in ["2026-01-05T01:00:00.5+01:00", "2026-01-05t00:00:00z", "2026-01-05"] {
        assert_eq!(convert::from_timestamp(convert::to_timestamp(text).unwrap()), "2026-01-05T00:00:00Z");
    }
    assert!(convert::to_timestamp("").is_err() && convert::to_timestamp("2026-02-30").is_err());

    for (text, rewritten) in [("1.5h", "1h30m"), ("1w 2d", "216h"), ("10 minutes", "10m"), ("1.5s", "1s500ms")] {
        assert_eq!(convert::from_duration(convert::to_duration(text).unwrap()), rewritten);
    }
    assert_eq!(convert::from_duration(Duration::ZERO), "0s");
    for text in ["", "5", "h", "-1h", "1.5d", "1y2d", "99999w"] {
        assert!(convert::to_duration(text).is_err(), "{text}");
    }

    assert_eq!(convert::from_bytes(&[0xfb, 0xff]), "+/8=");
    assert_eq!(convert::to_bytes("+/8="), Ok(vec![0xfb, 0xff]));
    assert_eq!(convert::to_bytes("hunter2!").unwrap_err().to_string(), "the text is not base64, at byte 7");
}

#[test]
fn reshaping_loses_nothing_and_makes_nothing_up() {
    let selector = json!({"matchExpressions": [{"key": "tier", "operator": "In", "values": ["web"]}]});
    let selector = Selector::try_from(convert::to_label_selector(&selector).unwrap()).unwrap();
    assert!(selector.matches(&[("tier".into(), "web".into())].into()) && !selector.matches(&BTreeMap::new()));
    // Dropped silently, this would leave a selector that matches everything.
    let error = convert::to_label_selector(&json!({"matchNames": ["a"]})).unwrap_err();
    assert!(error.to_string().ends_with(r#"LabelSelector: it has no "matchNames""#), "{error}");

    let resources: ResourceRequirements = convert::reshape(&json!({"limits": {"cpu": 2}})).unwrap();
    assert_eq!(resources.limits.unwrap()["cpu"].0, "2");
    let error = convert::reshape::<ContainerPort>(&json!({"name": "web"})).unwrap_err();
    assert!(error.to_string().ends_with(r#"it needs "containerPort""#), "{error}");
}
