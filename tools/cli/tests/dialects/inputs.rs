//! Inputs that lack their kind, and overlays of many paths.

use std::fs;

use serde_json::{Map, json};

use crate::dialects::{assert_has, crdc, explain};

const CRD: &str = "ack/fences/crds.yaml";

/// Whether `explain` accepts `text` beside a CRD, and what it says on standard error.
fn load(text: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input.yaml"), text).unwrap();
    let output = crdc().args(["explain", CRD]).arg(folder.path()).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn an_input_without_its_kind_is_an_error() {
    let overlay = "crd: fences.fences.services.k8s.aws\nfields: {}\n";
    let definition = "spec: {group: example.com, names: {kind: Cup}}\n";
    for (text, wanted) in [
        (format!("apiVersion: crdc/v1\n{overlay}"), "kind: Overlay"),
        (overlay.to_owned(), "kind: Overlay"),
        ("apiVersion: apiextensions.k8s.io/v1\n".to_owned(), "kind: CustomResourceDefinition"),
        (definition.to_owned(), "kind: CustomResourceDefinition"),
        (format!("kind: CRD\napiVersion: apiextensions.k8s.io/v1\n{definition}"), "kind: CustomResourceDefinition"),
        ("{apiVersion: v1, kind: List, items: [{apiVersion: crdc/v1}]}".to_owned(), "kind: Overlay"),
        ("{apiVersion: core.cnrm.cloud.google.com/v1alpha1, spec: {resources: []}}".to_owned(), "kind: ServiceMapping"),
    ] {
        let (accepted, said) = load(&text);
        assert!(!accepted, "{text}");
        assert_has(&said, "input.yaml:1:");
        assert_has(&said, wanted);
    }
}

#[test]
fn other_documents_are_still_passed_over() {
    for text in ["replicas: 3", "{apiVersion: apiextensions.k8s.io/v1, kind: ConversionReview}", "crd: {install: true}"]
    {
        assert_eq!(load(text), (true, String::new()), "{text}");
    }
}

#[test]
fn a_path_finds_what_earlier_ones_added() {
    let names = || (0..2000).map(|number| format!("field{number}"));
    let added: Map<_, _> = names().map(|name| (name, json!({"type": "string"}))).collect();
    let marked: Map<_, _> = names().map(|name| (format!("spec.{name}"), json!({"x-crdc-immutable": true}))).collect();
    let folder = tempfile::tempdir().unwrap();
    for (file, fields) in [("1.json", json!({"spec": {"properties": added}})), ("2.json", json!(marked))] {
        let overlay = json!({"apiVersion": "crdc/v1", "kind": "Overlay", "crd": "fences.fences.services.k8s.aws", "fields": fields});
        fs::write(folder.path().join(file), overlay.to_string()).unwrap();
    }
    assert_has(&explain(&[CRD, folder.path().to_str().unwrap()]), "immutable fields: 2000\n");
}
