//! Changes that would cost far more than their size.

use crdc::Config;
use crdc::diff::{Changes, Diff, Level};
use serde_json::{Value, json};

use crate::diff::{crd, summary};

fn diff([old, new]: [Value; 2]) -> Changes {
    let nothing = tempfile::tempdir().unwrap();
    let [old, new] = [old, new].map(|spec| Config::new(nothing.path()).input_text("kite", crd(&spec.to_string())));
    Diff::new(old, new).run().unwrap()
}

/// Forty `oneOf`s in each other, around `innermost`.
fn nested(innermost: Value) -> Value {
    let mut schema = innermost;
    for level in 0..40 {
        schema = json!({"oneOf": [{"enum": [1000 + level]}, schema]});
    }
    schema["type"] = json!("integer");
    schema
}

#[test]
fn deeply_nested_junctors_are_compared_whole() {
    assert!(diff([9, 8].map(|most| nested(json!({"maximum": most})))).reaches(Level::Possible));

    let mut loosened = [nested(json!({"maximum": 9})), nested(json!({"maximum": 9}))];
    loosened[0]["minimum"] = json!(1);
    assert_eq!(diff(loosened).findings, []);
}

#[test]
fn each_of_many_required_fields_has_an_example() {
    let names: Vec<_> = (0..150).map(|number| format!("f{number}")).collect();
    let changes = diff([9, 8].map(|most| {
        let properties = names.iter().map(|name| (name.clone(), json!({"type": "string", "maxLength": most})));
        json!({"type": "object", "required": names, "properties": Value::Object(properties.collect())})
    }));
    assert_eq!(changes.findings.iter().filter(|finding| finding.example.is_some()).count(), names.len());
}

#[test]
fn a_new_field_whose_defaults_multiply_refuses_every_object() {
    let mut schema = json!({"type": "string", "default": "x".repeat(500)});
    for _ in 0..12 {
        let item = json!({"type": "object", "properties": {"next": schema}});
        schema = json!({"type": "array", "default": vec![json!({}); 10], "items": item});
    }
    let changes = diff([json!({"type": "object"}), json!({"type": "object", "properties": {"next": schema}})]);
    assert_eq!(summary(&changes), ["note default spec.next", "certain refused spec.next"]);
}
