//! The expected answers are model-labelled from Crossplane's source.

use std::fs;

use serde_json::{Value, json};

use crate::dialects::{assert_has, crdc, explain, run_on, section, stdout};

fn pier(for_provider: Value) -> Value {
    let spec = json!({"forProvider": for_provider});
    json!({"apiVersion": "harbour.sea.example.com/v1", "kind": "Pier", "metadata": {"name": "p"}, "spec": spec})
}

fn managed(service: &str, kind: &str, name: &str, tier: &str) -> Value {
    let annotations = json!({"crossplane.io/external-name": format!("id-{name}")});
    let metadata = json!({"name": name, "labels": {"tier": tier}, "annotations": annotations});
    json!({"apiVersion": format!("{service}.sea.example.com/v1"), "kind": kind, "metadata": metadata})
}

fn fleet(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "fleet.example.com/v1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

#[test]
fn descriptions_give_the_target_the_literal_and_the_selector() {
    let report = explain(&["crossplane", "Pier"]);
    let of = |field: &str| section(&report, &format!("spec.forProvider.{field}"));
    assert_has(&of("bayIdRef"), "literal bayId, which may be set too; selector bayIdSelector");
    assert_has(&of("bayIdRef"), "to Bay coast.sea.example.com");
    assert_has(&of("craneRefs[*]"), "literal craneIds, which may be set too; selector liftSelector");
    assert_has(&of("craneRefs[*]"), "to Crane harbour.sea.example.com");
    assert_has(&of("keeperArnRef"), "to Keeper sea.example.com");
    assert_has(&of("keeperArnRef"), "value: status.atProvider.arn");
    assert_has(&of("tideRef"), "no known target; literal tide");
    assert_has(&report, "references: 4\n");
}

#[test]
fn a_reference_comes_before_its_selector_and_may_be_optional() {
    let web = json!({"matchLabels": {"tier": "web"}});
    let none = json!({"matchLabels": {"tier": "none"}});
    for (for_provider, status, expected) in [
        (json!({"bayIdSelector": web}), 0, "bayIdSelector: resolved: id-b\n1 of 1"),
        (json!({"bayIdSelector": web, "bayIdRef": {"name": "a"}}), 0, "bayIdRef: resolved: id-a\n1 of 1"),
        (json!({"liftSelector": web}), 0, "resolved: id-x\n  spec.forProvider.liftSelector: resolved: id-y\n2 of 2"),
        (json!({"bayIdSelector": none}), 1, r#"no Bay.coast.sea.example.com in "default" with tier=none was found"#),
        (json!({"bayIdSelector": {"namespace": "other"}}), 1, "not-found"),
        (json!({"bayIdSelector": {"matchControllerRef": true}}), 1, "under the same controller"),
        (json!({"bayIdRef": {"name": "z"}}), 1, "not-found"),
        (json!({"bayIdRef": {"name": "z"}, "bayId": "given"}), 0, "may stay unresolved"),
        (json!({"bayIdRef": {"name": "z", "policy": {"resolution": "Optional"}}}), 0, "may stay unresolved"),
    ] {
        let objects = [
            pier(for_provider),
            managed("coast", "Bay", "c", "web"),
            managed("coast", "Bay", "b", "web"),
            managed("coast", "Bay", "a", "db"),
            managed("harbour", "Crane", "y", "web"),
            managed("harbour", "Crane", "x", "web"),
        ];
        let (got, report) = run_on(&["resolve"], "crossplane", &objects);
        assert_has(&report, expected);
        assert_eq!(got, status, "{report}");
        assert_eq!(run_on(&["validate"], "crossplane", &objects[..1]).0, 0);
    }
}

#[test]
fn an_xrd_defines_a_composite_and_its_claim() {
    let composition = json!({"name": "a"});
    let secret = json!({"name": "a"});
    for (object, expected) in [
        (
            fleet(
                "Ferry",
                "a",
                json!({"seats": 1, "compositionRef": composition, "writeConnectionSecretToRef": secret}),
            ),
            "",
        ),
        (fleet("Ferry", "a", json!({"seats": "many"})), "spec.seats: Invalid value"),
        (fleet("Ferry", "a", json!({"seats": 13})), "unlucky"),
        (fleet("Ferry", &"a".repeat(64), json!({"seats": 1})), "metadata.name: Too long"),
        (fleet("XFerry", "a", json!({})), "spec.seats: Required"),
        (fleet("XFerry", "a", json!({"seats": 1, "writeConnectionSecretToRef": secret})), "namespace: Required"),
        (fleet("XFerry", "a", json!({"seats": 1, "compositeDeletePolicy": "Background"})), "unknown field"),
        (fleet("Tug", "a", json!({"crossplane": {"compositionRef": composition}})), ""),
        (fleet("Tug", "a", json!({"compositionRef": composition})), "spec.compositionRef: unknown field"),
    ] {
        let (status, report) = run_on(&["validate"], "crossplane", &[object]);
        assert_has(&report, expected);
        assert_eq!(status, i32::from(!expected.is_empty()), "{report}");
    }
    stdout(crdc().args(["check", "crossplane/xrds.yaml"]));
}

#[test]
fn export_leaves_an_xrd_s_crds_to_crossplane() {
    let exported = stdout(crdc().args(["export", "crossplane"]));
    assert_eq!(exported.matches("kind: CustomResourceDefinition").count(), 2);
    assert_eq!(exported.matches("kind: ValidatingAdmissionPolicy\n").count(), 1);
    assert_has(&exported, "spec.port: field is immutable");
}

#[test]
fn a_mistake_in_an_xrd_is_shown_where_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let written = include_str!("crossplane/xrds.yaml");
    for (from, to, expected) in [
        ("{type: integer}", "{type: int}", "xrd.yaml:20:29"),
        ("  claimNames", "  scope: Cluster\n  claimNames", "only an XRD whose scope is `LegacyCluster`"),
        ("Foreground", "Sideways", "xrd.yaml:8:33"),
    ] {
        fs::write(folder.path().join("xrd.yaml"), written.replace(from, to)).unwrap();
        let output = crdc().arg("explain").arg(folder.path()).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), expected);
        assert_eq!(output.status.code(), Some(1));
    }
}
