//! `crdc export`: what it prints, and what a real API server makes of that.

mod choice;
mod output;
mod server;
mod warnings;

use std::process::{Command, Output};

use crdc_document::Document;
use crdc_document::yaml;
use serde_json::{Value, json};

const KILN: &str = include_str!("kiln.yaml");

struct Exported {
    yaml: String,
    stderr: String,
}

fn run(input: &str, configure: impl FnOnce(&mut Command)) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input.yaml"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdc"));
    configure(command.current_dir(folder.path()).args(["export", "input.yaml"]));
    command.output().unwrap()
}

fn export(input: &str) -> Exported {
    export_with(input, &[])
}

fn export_with(input: &str, flags: &[&str]) -> Exported {
    let output = run(input, |command| _ = command.args(flags));
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{stderr}");
    Exported { yaml: String::from_utf8(output.stdout).unwrap(), stderr }
}

/// As kubectl reads them.
fn documents(yaml: &str) -> Vec<Value> {
    let mut doc = Document::new();
    let read = |part| {
        let root = yaml::parse(&mut doc, yaml, &part).unwrap().root?;
        Some(serde_json::from_str(&doc.node(root).to_go_json()).unwrap())
    };
    yaml::split(yaml).into_iter().filter_map(read).collect()
}

/// A CRD with one version whose `spec` has this schema.
fn crd(plural: &str, spec: Value) -> Value {
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.pottery.example.com")},
        "spec": {
            "group": "pottery.example.com", "scope": "Namespaced",
            "names": {"kind": plural.to_uppercase() + "Kind", "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn immutable_string() -> Value {
    json!({"type": "string", "x-crdc-immutable": true})
}

/// A list of objects nested `depth` deep, each with an immutable field.
fn nested(depth: usize) -> Value {
    let wrap = |inner, _| {
        object(
            json!({"id": immutable_string(), "next": {"type": "object", "properties": {"list": {"type": "array", "items": inner}}}}),
        )
    };
    (0..depth).fold(object(json!({})), wrap)
}

/// An immutable object whose comparison is far longer than one expression may be.
fn wide() -> Value {
    let set = json!({"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"});
    let mut wide = object((0..150).map(|number| (format!("set{number}"), set.clone())).collect());
    wide["x-crdc-immutable"] = json!(true);
    wide
}
