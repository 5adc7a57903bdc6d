//! What holds for every input: no allocation when valid, and no panic or runaway when hostile.

use crdc_conformance::{CASES, EXAMPLES};
use crdc_runtime::{Invalid, Request};
use crdc_testkit::Random;
use serde_json::{Value, json};

fn object(kind: &str, spec: &str) -> Vec<u8> {
    format!(r#"{{"apiVersion":"cases.example.com/v1","kind":"{kind}","metadata":{{"name":"a","labels":{{"a":"b"}}}},"spec":{spec}}}"#).into()
}

fn create(object: &[u8]) -> Result<String, Invalid> {
    CASES.review(Request::create(object)).object
}

#[test]
fn a_valid_object_allocates_nothing_once_the_thread_is_warm() {
    let long_set = json!({"set": (0..500).collect::<Value>(), "keyed": (0..50).map(|id| json!({"id": id.to_string()})).collect::<Value>()});
    let objects = [
        object("Pruned", r#"{"filled": {"list": [null]}, "known": {"unknown": "\u00e9\n"}}"#),
        object("Joined", r#"{"nested": {"b": 1}, "any": {"a": 5}, "each": ["::1"]}"#),
        object("Patterned", r#"{"digits": "12", "large": "Zürich"}"#),
        object("Large", r#"{"tag": "Größe", "long": "é1", "computed": {"patterns": ["^1", "b$"], "names": ["ab"]}}"#),
        object("Oddity", r#"{"noneOfThese": "1.2.x/8"}"#),
        object("Listed", &long_set.to_string()),
        object("Explained", r#"{"plain": 4, "costly": [1, 2, 3]}"#),
        object("Ratcheted", r#"{"first": 1, "same": [{"id": "x"}, {"id": "y"}]}"#),
    ];
    let topic = json!({"apiVersion": "messaging.example.com/v1", "kind": "Topic", "metadata": {"name": "a"}, "spec": {
        "tenantRef": {"name": "shop"}, "region": "us-east", "retention": "1h", "schemas": [{"version": 1, "encoding": "json"}],
    }});
    let topic = topic.to_string().into_bytes();
    for (cases, examples) in [(CASES.compiled, EXAMPLES.compiled), (CASES.linked, EXAMPLES.linked)] {
        let all = || {
            for (validator, object) in objects.iter().map(|object| (cases, object)).chain([(examples, &topic)]) {
                assert_eq!(validator.validate(Request::create(object)), Ok(()));
                assert_eq!(validator.validate(Request::update(object, object)), Ok(()));
            }
        };
        for _ in 0..4 {
            all();
        }
        assert_eq!(allocation_counter::measure(all).count_total, 0);
    }
}

#[test]
fn neither_does_a_valid_struct_or_a_refusal_without_words() {
    let json = r#"{"metadata": {"name": "a", "labels": {"a": "b"}}, "spec": {"tenantRef": {"name": "shop"}, "region": "us-east"}}"#;
    let topic: crdc_generated::messaging_example_com::v1::Topic = serde_json::from_str(json).unwrap();
    let refused =
        [object("Pruned", "7"), object("Explained", r#"{"plain": 1}"#), object("Patterned", r#"{"digits": "x"}"#)];
    let all = || {
        assert_eq!(topic.validate(), Ok(()));
        assert!(refused.iter().all(|object| !CASES.compiled.is_valid(Request::create(object))));
    };
    all();
    assert_eq!(allocation_counter::measure(all).count_total, 0);
}

#[test]
fn the_deepest_nesting_fits_an_ordinary_stack() {
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let nested = |depth: usize| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        for (kind, field) in
            [("Pruned", "untyped"), ("Pruned", "open"), ("Pruned", "unknown"), ("Listed", "set"), ("Typed", "corner")]
        {
            let deep = object(kind, &format!(r#"{{"{field}": [{0}, {0}]}}"#, nested(10_000)));
            assert!(CASES.review(Request::update(&deep, &deep)).object.is_ok(), "{kind} {field}");
            assert_eq!(create(&deep).is_ok(), matches!(field, "untyped" | "unknown"), "{kind} {field}");
        }
        let refusal = create(&object("Pruned", &nested(20_000))).unwrap_err();
        assert!(refusal.to_string().contains("nested deeper than the limit"), "{refusal}");
    }
}

#[test]
fn what_is_not_an_object_of_a_known_kind_gets_a_cause() {
    for (input, expected) in [
        ("", "unexpected end of JSON at byte 0"),
        ("[]", "expected a JSON object"),
        (r#"{"kind": "Typed"}"#, "apiVersion: Required value"),
        (r#"{"kind": "Typed", "apiVersion": "cases.example.com/v2"}"#, "no such kind is known in version"),
    ] {
        let refusal = create(input.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

fn random_value(random: &mut Random, names: &[&str], depth: usize) -> Value {
    match random.below(if depth == 0 { 1 } else { 4 }) {
        0 => random
            .pick(&[
                json!(null),
                json!(true),
                json!(0),
                json!(i64::MIN),
                json!(1.0),
                json!(1e308),
                json!(""),
                json!("é1"),
            ])
            .clone(),
        1 => (0..random.below(4)).map(|_| random_value(random, names, depth - 1)).collect(),
        _ => (0..random.below(4)).map(|_| (*random.pick(names), random_value(random, names, depth - 1))).collect(),
    }
}

/// Validating what the server would store must change nothing more, and an update to itself must not panic.
#[test]
fn a_stored_object_is_admitted_as_it_is() {
    let mut random = Random(7);
    for entry in std::fs::read_dir("cases").unwrap() {
        let crd = std::fs::read_to_string(entry.unwrap().path().join("crd.yaml")).unwrap();
        let names: Vec<_> = crd.split([' ', '{', '\n']).filter_map(|word| word.strip_suffix(':')).collect();
        let kind = crd.split_once("{kind: ").and_then(|(_, rest)| rest.split(',').next()).unwrap();
        for _ in 0..Random::rounds(2_000) {
            let [new, old] = [(); 2].map(|()| object(kind, &random_value(&mut random, &names, 4).to_string()));
            let updates =
                [Request::update(&new, &old), Request::update_status(&new, &old), Request::update(&new, &new)];
            for update in updates {
                assert!(CASES.review(update).object.err().is_none_or(|invalid| !invalid.causes.is_empty()));
            }
            if let Ok(stored) = create(&new) {
                assert_eq!(create(stored.as_bytes()), Ok(stored));
            }
        }
    }
}
