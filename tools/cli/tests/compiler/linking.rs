//! The ways in that compile nothing: the commands with `--crds`, and `Config::link`.

use std::fs::{self, File};
use std::path::Path;

use crdc::crdc_runtime::support::work_spent;
use crdc::crdc_runtime::{Request, Validator};
use serde_json::{Value, json};

use crate::compiler::{crd, crdc, outcome};

fn object(spec: Value) -> Value {
    json!({"apiVersion": "example.com/v1", "kind": "Cup", "metadata": {"name": "a"}, "spec": spec})
}

/// Runs the command with no program to be found, and no home folder.
fn without_tools(folder: &Path, args: &str) -> std::process::Command {
    let mut command = crdc(folder, args);
    command.env_clear().env("PATH", "");
    command
}

#[test]
fn the_examples_are_checked_and_resolved_with_no_toolchain() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for args in ["validate --crds crds/ examples/", "validate -crds crds/ -strict examples/"] {
        let (status, said) = outcome(&mut without_tools(&root, args));
        assert!(status == 0 && said.contains("valid"), "{args}: {said}");
    }
    let (status, said) = outcome(&mut without_tools(&root, "resolve --crds crds/ examples/ --output order"));
    assert!(status == 0 && said.find("Tenant").unwrap() < said.find("Subscription").unwrap(), "{said}");
}

#[test]
fn an_edit_to_a_crd_counts_at_once_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("requests"), format!("{}\n", json!({"object": object(json!(3))}))).unwrap();
    for (maximum, allowed) in [(3, true), (2, false)] {
        fs::write(folder.path().join("cup.yaml"), crd("Cup", &format!("{{type: integer, maximum: {maximum}}}")))
            .unwrap();
        let mut review = without_tools(folder.path(), "review --crds cup.yaml");
        review.env("CRDC_CACHE", folder.path().join("cache"));
        let (status, said) = outcome(review.stdin(File::open(folder.path().join("requests")).unwrap()));
        assert_eq!((status, &serde_json::from_str::<Value>(&said).unwrap()["allowed"]), (0, &json!(allowed)));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_mistake_in_a_crd_stops_every_command_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cup.yaml"), crd("Cup", "{type: pot}")).unwrap();
    for command in ["validate .", "resolve .", "review", "serve --listen 127.0.0.1:0 --tls-cert c --tls-key k"] {
        let (status, said) = outcome(&mut without_tools(folder.path(), &format!("{command} --crds cup.yaml")));
        assert!(status == 1 && said.contains("cup.yaml:16:24"), "{command}: {said}");
    }
}

#[test]
fn identical_copies_of_a_crd_are_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.yaml"), crd("Cup", "{type: integer, maximum: 2}")).unwrap();
    fs::write(folder.path().join("b.yaml"), crd("Cup", "{maximum: 2, type: 'integer'} # Vendored.")).unwrap();
    let validator = crdc::Config::new(folder.path()).link().unwrap().validator;
    let verdict = |spec: i64| validator.validate(Request::create(object(json!(spec)).to_string().as_bytes()));
    assert!(verdict(2).is_ok() && verdict(3).is_err());
}

#[test]
#[cfg(unix)]
fn a_pipe_in_a_folder_is_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cup.yaml"), crd("Cup", "{type: integer}")).unwrap();
    fs::write(folder.path().join("a.json"), object(json!(1)).to_string()).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe.yaml")).status().unwrap().success());
    for args in ["validate --crds . .", "validate ."] {
        let (status, said) = outcome(&mut without_tools(folder.path(), args));
        assert!(status == 0 && said.contains(" valid"), "{args}: {said}");
    }
}

/// Test threads have the 2 MiB stack that a user's have.
#[test]
fn the_deepest_rules_are_linked_and_run_on_an_ordinary_stack() {
    let sum = format!("self{} == 496", " + 1".repeat(495));
    let loops = format!("{}self == 1{}", "[self].all(x, ".repeat(245), ")".repeat(245));
    let chain = vec!["self == 1"; 5_000].join(" && ");
    for rule in [sum, loops, chain] {
        let validator =
            linked(json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule, "message": "no"}]}));
        let verdict = |spec: i64| validator.validate(Request::create(object(json!(spec)).to_string().as_bytes()));
        assert_eq!(verdict(1), Ok(()));
        assert_eq!(verdict(2).unwrap_err().causes[0].message, r#"Invalid value: "integer": no"#);
    }
}

fn linked(spec: Value) -> &'static Validator {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cup.yaml"), crd("Cup", &spec.to_string())).unwrap();
    crdc::Config::new(folder.path()).link().unwrap().validator
}

#[test]
fn the_rules_of_a_default_cost_what_they_would_if_it_were_written() {
    let rules = json!([{"rule": "self.matches('^[a-z/]+$')"}]);
    let path = json!({"type": "string", "maxLength": 50, "default": "/home", "x-kubernetes-validations": rules});
    let validator =
        linked(json!({"type": "array", "maxItems": 9, "items": {"type": "object", "properties": {"path": path}}}));
    let cost = |item: Value| {
        let json = object(json!([item, item])).to_string();
        work_spent(validator, Request::create(json.as_bytes())).unwrap()
    };
    assert_eq!((cost(json!({})), cost(json!({"path": "/home"}))), (8, 8));
}

#[test]
fn a_lenient_reference_is_still_judged_where_a_value_can_break_it() {
    let text = json!({"type": "string"});
    let is_refused = |path: &str, addition: Value, value: Value| {
        let reference = json!({"to": [], "allowEmpty": true});
        let mut schema = json!({"type": "object", "properties": {"name": text, "namespace": text}});
        schema["x-crdc-reference"] = reference;
        *path.split('/').fold(&mut schema, |above, key| &mut above[key]) = addition;
        let json = object(json!({"saucerRef": value})).to_string();
        !linked(json!({"type": "object", "properties": {"saucerRef": schema}}))
            .is_valid(Request::create(json.as_bytes()))
    };
    let both = json!({"name": "a", "external": "b"});
    assert!(!is_refused("description", json!("Pruning drops `external`."), both.clone()));
    assert!(is_refused("properties/external", text.clone(), both.clone()));
    assert!(is_refused("x-kubernetes-preserve-unknown-fields", json!(true), both));
    assert!(is_refused("x-crdc-reference/crossNamespace", json!(false), json!({"name": "a", "namespace": "far"})));
    assert!(is_refused("x-crdc-reference/allowEmpty", json!(false), json!({})));
}
