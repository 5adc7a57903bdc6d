//! Objects with very many faults or items. The expected answers are model-labelled from the manual.
//!
//! That long lists cost no more than their length is held by the tests of `Index`, which count comparisons.

use std::time::Duration;

use crdc_conformance::CASES;
use crdc_runtime::support::within;
use crdc_runtime::{Cause, Reason, Request, Verdict};
use serde_json::{Value, json};

/// Long enough to be indexed.
const LONG: usize = 200;

fn object(kind: &str, spec: Value) -> Vec<u8> {
    json!({"apiVersion": "cases.example.com/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec})
        .to_string()
        .into()
}

fn causes(verdict: Verdict) -> Vec<Cause> {
    verdict.object.err().map_or(Vec::new(), |invalid| invalid.causes)
}

#[test]
fn causes_past_the_limit_are_counted_and_still_stop_the_rules() {
    // The one fault that stops rules comes last, and the rule on `ruled` would fail.
    let mut plain = vec![json!(6); 3000];
    plain.push(json!("six"));
    let new = object("Ratcheted", json!({"plain": plain, "ruled": 9}));
    let causes = causes(CASES.review(Request::create(&new)));
    assert_eq!(causes.iter().filter(|cause| cause.field.starts_with("spec.plain[")).count(), 1000);
    assert!(causes[0].message.contains("some validation rules were not checked"), "{:?}", causes[0]);
    let last = causes.last().unwrap();
    assert_eq!((last.reason, last.message.as_str()), (Reason::TooMany, "Too many: 2001: more causes are not listed"));
    assert_eq!(causes.len(), 1002);
}

#[test]
fn an_update_is_forgiven_any_number_of_old_faults_but_no_new_one() {
    let keyed: Vec<_> = (0..3000).map(|id| json!({"id": id.to_string(), "size": 6})).collect();
    let old = object("Ratcheted", json!({"keyed": keyed}));
    assert_eq!(causes(CASES.review(Request::update(&old, &old))), []);

    let new = object("Ratcheted", json!({"keyed": keyed, "ruled": 9, "size": 6}));
    let causes = causes(CASES.review(Request::update(&new, &old)));
    assert_eq!(causes.iter().map(|cause| &cause.field).collect::<Vec<_>>(), ["spec.ruled", "spec.size"]);
}

#[test]
fn huge_values_make_no_huge_answer() {
    let new = object("Large", json!({"tag": "!".repeat(1 << 20)}));
    let [only] = &causes(CASES.review(Request::create(&new)))[..] else { panic!("one cause") };
    assert!(only.message.len() < 33 << 10 && only.message.contains("!…!") && only.message.ends_with("{0,256}$'"));

    let twice = (0..200).map(|number| json!({"id": format!("{:9000}", number / 2)}));
    let new = object("Listed", json!({"keyed": twice.collect::<Value>()}));
    let causes = causes(CASES.review(Request::create(&new)));
    assert!(causes.iter().map(|cause| cause.message.len()).sum::<usize>() < 300 << 10);
    assert_eq!(causes.last().unwrap().message, format!("Too many: {}: more causes are not listed", 101 - causes.len()));
}

#[test]
fn warnings_past_the_limit_are_counted() {
    let new = object("Ratcheted", (0..1500).map(|number| (format!("unknown{number}"), 0)).collect());
    let warnings = CASES.review(Request::create(&new)).warnings;
    assert_eq!((warnings.len(), warnings[1000].as_str()), (1001, "500 more warnings are not listed"));
}

#[test]
fn a_long_set_reports_the_second_of_each_value_and_keeps_ints_apart_from_floats() {
    let set = [vec![json!(1); LONG], vec![json!(1.0); LONG]].concat();
    let causes = causes(CASES.review(Request::create(&object("Listed", json!({"set": set})))));
    assert_eq!(causes.iter().map(|cause| &cause.field).collect::<Vec<_>>(), ["spec.set[1]", "spec.set[201]"]);
}

#[test]
fn an_immutable_keyed_list_with_repeated_keys_may_be_reordered() {
    let mut ports: Vec<_> = (0..LONG).map(|number| json!({"name": "a", "numbers": [number, -1]})).collect();
    let old = object("Ledger", json!({"ports": ports}));
    ports.reverse();
    // Neither the order in a set nor a null member is a change.
    ports[0] = json!({"name": "a", "numbers": [-1, LONG - 1], "note": null});
    let reordered = object("Ledger", json!({"ports": ports}));
    assert_eq!(causes(CASES.review(Request::update(&reordered, &old))), []);

    ports[LONG / 2]["note"] = json!("new");
    let changed = object("Ledger", json!({"ports": ports}));
    let [only] = &causes(CASES.review(Request::update(&changed, &old)))[..] else { panic!("one cause") };
    assert_eq!((only.field.as_str(), only.reason), ("spec.ports", Reason::Forbidden));
}

#[test]
fn a_time_limit_gives_up_on_costly_work_alone_and_leaves_no_trace() {
    let looping = object("Charged", json!({"rule": "inDyn", "count": vec![0; 100]}));
    let matching = object("Large", json!({"long": format!("{}1", "a".repeat(300))}));
    let cheap = object("Ratcheted", json!({"ruled": 1}));
    for validator in [CASES.compiled, CASES.linked] {
        let is_valid = |object| validator.validate(Request::create(object)).is_ok();
        assert_eq!(within(Duration::ZERO, || is_valid(&cheap)), Some(true));
        for costly in [&looping, &matching] {
            assert_eq!(within(Duration::ZERO, || is_valid(costly)), None);
            assert!(is_valid(costly));
        }
        assert_eq!(within(Duration::from_secs(3600), || is_valid(&looping)), Some(true));
    }
}
