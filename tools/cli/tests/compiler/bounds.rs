//! Small CRDs that would cost far more than their size.

use crdc::crdc_runtime::{Request, Validator};
use crdc::{Config, Error};
use serde_json::{Value, json};

use crate::compiler::crd;

fn link(spec: &Value) -> Result<&'static Validator, Error> {
    let nothing = tempfile::tempdir().unwrap();
    Ok(Config::new(nothing.path()).input_text("cup", crd("Cup", &spec.to_string())).link()?.validator)
}

fn cup(spec: Value) -> String {
    json!({"apiVersion": "example.com/v1", "kind": "Cup", "metadata": {"name": "a"}, "spec": spec}).to_string()
}

/// Each level defaults to ten objects, which get the default of the next.
fn nested_defaults(levels: usize) -> Value {
    let mut schema = json!({"type": "string", "default": "x".repeat(500)});
    for _ in 0..levels {
        let item = json!({"type": "object", "properties": {"next": schema}});
        schema = json!({"type": "array", "default": vec![json!({}); 10], "items": item});
    }
    json!({"type": "object", "properties": {"next": schema}})
}

#[test]
fn defaults_add_no_more_than_a_server_could_store() {
    let empty = cup(json!({}));
    let filled = cup(json!({"next": []}));
    let with_null = cup(json!({"next": null}));
    assert!(link(&nested_defaults(3)).unwrap().is_valid(Request::create(empty.as_bytes())));

    let validator = link(&nested_defaults(12)).unwrap();
    let requests = [
        Request::create(empty.as_bytes()),
        Request::create(with_null.as_bytes()),
        Request::update(empty.as_bytes(), filled.as_bytes()),
        Request::update(filled.as_bytes(), empty.as_bytes()),
    ];
    for request in requests {
        let causes = validator.validate(request).unwrap_err().causes;
        assert!(causes.len() == 1 && causes[0].message.contains("defaults add more than 3 MiB"), "{causes:?}");
        assert!(!validator.is_valid(request));
    }
    assert!(validator.is_valid(Request::create(filled.as_bytes())));
}

fn mistakes(rules: Vec<Value>) -> Vec<String> {
    let spec =
        json!({"type": "object", "properties": {"size": {"type": "integer"}}, "x-kubernetes-validations": rules});
    let Err(Error::Input(mistakes)) = link(&spec) else { panic!("no mistakes") };
    mistakes.into_iter().map(|mistake| mistake.message).collect()
}

#[test]
fn every_misspelt_rule_is_reported_and_the_first_with_a_suggestion() {
    for rule in [json!({"rule": "self.sise > 0"}), json!({"rule": "true", "fieldPath": ".sise"})] {
        let messages = mistakes(vec![rule; 300]);
        assert_eq!(messages.len(), 300);
        assert_eq!(messages.iter().filter(|message| message.contains("did you mean `size`?")).count(), 100);
    }
}

#[test]
fn one_rule_lists_its_first_mistakes_and_counts_the_rest() {
    let messages = mistakes(vec![json!({"rule": format!("[{}].size() > 0", ["self.sise"; 300].join(", "))})]);
    assert_eq!(messages.len(), 101);
    assert!(messages[100].starts_with("200 more mistakes"), "{}", messages[100]);
}
