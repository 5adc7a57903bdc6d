use std::fs;

use crate::dialects::{assert_has, crdc, explain, section};

/// Explains the kilns with one more input file.
fn with_file(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("extra.yaml");
    fs::write(&file, text).unwrap();
    explain(&["config-connector", file.to_str().unwrap(), "PotteryKiln"])
}

#[test]
fn gaps_and_totals_are_those_of_the_kind() {
    let report = explain(&["config-connector", "ack", "potterykiln"]);
    let gaps = report.split_once("Not worked out\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let subjects: Vec<_> = gaps.map(|line| line.trim().split_once(':').unwrap().0).collect();
    let expected = ["spec.colour", "spec.ownerRef", "spec.mysteryRef", "chimneyRef"];
    assert_eq!(subjects, expected.map(|path| format!("PotteryKiln {path}")));
    assert_has(&report, "  immutable fields: 11\n  references: 8\n  references with no known target: 2\n");
}

#[test]
fn a_build_counts_the_gaps_in_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let output = crdc().args(["generate", "ack", "--name", "kinds", "--out"]).arg(folder.path()).output().unwrap();
    assert!(output.status.success());
    let expected = "warning: the dialects could not work out 3 things; `crdc explain` lists them\n";
    assert_eq!(String::from_utf8_lossy(&output.stderr), expected);
}

#[test]
fn no_dialect_means_no_rules() {
    let report = explain(&["config-connector", "ack", "--dialect", "none"]);
    assert_has(&report, "immutable fields: 0\n  references: 0\n");
}

#[test]
fn an_overlay_adds_to_a_dialect_and_settles_its_gaps() {
    let report = with_file(
        r#"
apiVersion: crdc/v1
kind: Overlay
crd: potterykilns.pottery.cnrm.cloud.google.com
fields:
  spec.mysteryRef: {x-crdc-reference: {to: [{kind: PotteryGlaze}]}}
  spec.glazeRef: {x-crdc-reference: {crossNamespace: false}}
  spec.door: {x-kubernetes-immutable: true}
  spec.fuel: {x-crdc-immutable: {message: "no\e[2J"}}
  spec: {x-crdc-exclusive: [{fields: [glazeRef, spareRef], required: true}]}
"#,
    );
    assert!(!report.contains("PotteryKiln spec.mysteryRef"), "{report}");
    let glaze = section(&report, "spec.glazeRef");
    assert_has(&glaze, "reference: own namespace only  (overlay, ");
    assert_has(&glaze, "to PotteryGlaze pottery.cnrm.cloud.google.com  (dialect, ");
    assert_has(&section(&report, "spec.fuel"), r#"forbids set, unset, change; says "no\u{1b}[2J""#);
    assert_has(&section(&report, "spec.door"), "forbids set, unset, change  (overlay, ");
    assert_has(&section(&report, "spec"), "exclusive: exactly one of glazeRef, spareRef  (overlay, ");
}

#[test]
fn a_broken_mapping_is_a_gap_even_under_an_overlay() {
    let report = with_file(
        r#"
apiVersion: core.cnrm.cloud.google.com/v1alpha1
kind: ServiceMapping
metadata: {name: pottery.cnrm.cloud.google.com}
spec:
  resources:
  - 7
  - kind: PotteryKiln
    containers: project
    resourceReferences:
    - {key: mysteryRef, targetField: lost, gvk: {group: pottery.cnrm.cloud.google.com, kind: PotteryGlaze}}
    - {key: topicRef, valueTemplate: "{{", gvk: []}
---
apiVersion: crdc/v1
kind: Overlay
crd: potterykilns.pottery.cnrm.cloud.google.com
fields:
  spec.mysteryRef: {x-crdc-reference: {required: true}}
"#,
    );
    assert_has(&report, "a `PotteryGlaze` can never supply the value");
    assert_has(&report, "PotteryKiln spec.topicRef: no known target: its service mapping needs");
}

#[test]
fn a_misspelt_kind_gets_a_suggestion() {
    let output = crdc().args(["explain", "ack", "Mailbx"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), "did you mean `Mailbox`?");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = crdc().args(["explain", "ack"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_dialects_condition_that_does_not_compile_is_a_gap_and_its_target_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("things.yaml");
    // The dialect picks the global template by comparing `location` with a string.
    let crd = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: computethings.compute.cnrm.cloud.google.com}
spec:
  group: compute.cnrm.cloud.google.com
  scope: Namespaced
  names: {kind: ComputeThing, plural: computethings}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              location: {type: integer}
              otherRef:
                type: object
                properties:
                  name: {type: string}
                  external:
                    type: string
                    description: >-
                      Allowed value: string of the format `a/global/{{value}}` or `b/{{value}}`,
                      where {{value}} is the `name` field of a `ComputeOther` resource.
"#;
    fs::write(&file, crd).unwrap();
    let report = explain(&[file.to_str().unwrap()]);
    assert_has(&report, "Not worked out\n  type mismatch: `==` cannot take int and string");
    let reference = section(&report, "spec.otherRef");
    assert_has(&reference, "template: b/{{value}}");
    assert!(!reference.contains("a/global"), "{reference}");
}
