//! What decoding refuses, and what it keeps beside the fields.

use std::collections::BTreeMap;

use crdc_conformance::crds::odd_example_com::v1::{Option as Odd, Pool, pool};
use crdc_runtime::Misfit;
use kube_core::DeserializeGuard;
use serde_json::{Value, from_value, json, to_value};
use serde_test::{Configure, Token, assert_ser_tokens};

fn stored(spec: Value) -> Value {
    let metadata = json!({"name": "a", "namespace": "n"});
    json!({"apiVersion": "odd.example.com/v1", "kind": "Pool", "metadata": metadata, "spec": spec})
}

fn refusal(spec: Value) -> String {
    let said = from_value::<Pool>(stored(spec)).unwrap_err().to_string();
    said.strip_prefix(r#"Pool "n/a" does not fit its type: "#).unwrap().to_owned()
}

fn written_spec(pool: &Pool) -> Value {
    to_value(pool).unwrap()["spec"].take()
}

#[test]
fn a_wrong_or_missing_value_is_an_error_that_names_the_object_and_the_field() {
    let cases = [
        (json!({}), "spec.size: Required value"),
        (json!({"size": null}), "spec.size: Invalid value: expected an integer of 64 bits, found null"),
        (json!({"size": 1.5}), "spec.size: Invalid value: expected an integer of 64 bits, found a number"),
        (json!({"size": 1, "note": []}), "spec.note: Invalid value: expected a string, found a list"),
        (json!({"size": 1, "ports": [{}, null]}), "spec.ports[1]: Invalid value: expected an object, found null"),
        (json!({"size": 1, "zones": {"a\n": 1}}), "spec.zones.a\\n: Invalid value: expected an object, found a number"),
        (
            json!({"note": true}),
            "spec.note: Invalid value: expected a string, found a boolean; spec.size: Required value",
        ),
    ];
    for (spec, expected) in cases {
        assert_eq!(refusal(spec), expected);
    }
    assert!(refusal(json!({"size": 1, "ports": vec![1; 25]})).ends_with("Too many: 15: more causes are not listed"));
    assert_eq!(from_value::<pool::Spec>(json!({})).unwrap_err().to_string(), "size: Required value");
}

#[test]
fn the_error_has_the_name_even_if_the_metadata_comes_last() {
    let error = serde_json::from_str::<Pool>(r#"{"spec": {}, "metadata": {"name": "late"}}"#).unwrap_err();
    assert!(error.to_string().starts_with(r#"Pool "late" does not fit"#), "{error}");
}

#[test]
fn a_guard_keeps_the_error_to_its_object() {
    let list = json!([stored(json!({})), stored(json!({"size": 1}))]).to_string();
    let guards: Vec<DeserializeGuard<Pool>> = serde_json::from_str(&list).unwrap();
    assert!(guards[0].0.as_ref().unwrap_err().error.contains("spec.size") && guards[1].0.is_ok());
}

#[test]
fn what_a_substitute_refuses_is_an_error_and_what_it_lacks_is_kept() {
    let decode = |quota: Value| from_value::<Odd>(json!({"spec": {"type": "", "quota": quota}}));
    assert!(decode(json!({"cpu": 4000})).unwrap_err().to_string().contains("spec.quota"));
    let odd = decode(json!({"cpu": 4, "gpu": 1})).unwrap();
    assert_eq!(to_value(odd).unwrap()["spec"]["quota"], json!({"cpu": 4, "gpu": 1}));
}

#[test]
fn each_unfit_entry_says_what_it_is() {
    let mut object =
        stored(json!({"size": 1.000_000_000_1, "note": null, "gone": 1, "since": [], "zones": {"a": null}}));
    object["metadata"] = json!({"name": "a", "newer": 1, "creationTimestamp": "2026-01-01T01:00:00+01:00"});
    let pool: Pool = from_value(object.clone()).unwrap();
    let entries: BTreeMap<_, _> = pool.unfit.iter().map(|entry| (entry.path, entry.misfit)).collect();
    let expected = [
        ("metadata.creationTimestamp", Misfit::Respelled),
        ("metadata.newer", Misfit::Unknown),
        ("spec.gone", Misfit::Unknown),
        ("spec.note", Misfit::Respelled),
        ("spec.since", Misfit::Tolerated),
        ("spec.size", Misfit::Respelled),
        ("spec.zones.a", Misfit::Respelled),
    ];
    assert_eq!(entries, expected.map(|(path, misfit)| (path.to_owned(), misfit)).into());
    assert_eq!(to_value(&pool).unwrap(), object);
}

#[test]
fn another_spelling_is_kept_until_the_field_changes() {
    let mut pool: Pool = from_value(stored(json!({"size": 1, "note": null}))).unwrap();
    pool.spec.as_mut().unwrap().note = Some("set".into());
    assert_eq!(written_spec(&pool), json!({"size": 1, "note": "set"}));
}

#[test]
fn a_removed_entry_or_a_replaced_spec_leaves_nothing_stale() {
    let spec = json!({"size": 1, "old": 1, "older": 1, "ports": [{"a": 1}, {"protocol": "TCP", "b": 2}]});
    let mut pool: Pool = from_value(stored(spec)).unwrap();
    assert!(!pool.unfit.remove("spec.ol") && !pool.unfit.remove("spec.old.below"));
    assert!(pool.unfit.remove("spec.old") && pool.unfit.remove("spec.ports[1]"));
    assert_eq!(written_spec(&pool), json!({"size": 1, "older": 1, "ports": [{"a": 1}, {"protocol": "TCP"}]}));

    pool.set_spec(pool::Spec::new(2));
    assert_eq!((written_spec(&pool), pool.unfit.is_empty()), (json!({"size": 2}), true));
}

#[test]
fn a_binary_format_is_told_how_many_members_follow() {
    let spec = pool::Spec { note: Some("a".into()), ..pool::Spec::new(1) };
    let members = [Token::Str("note"), Token::Str("a"), Token::Str("size"), Token::I64(1)];
    assert_ser_tokens(&spec.compact(), &[&[Token::Map { len: Some(2) }], &members[..], &[Token::MapEnd]].concat());
}
