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
    let again = json!({"matchLabels": {"tier": "web"}, "policy": {"resolve": "Always"}});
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
        (json!({"bayIdRef": {"name": "z", "policy": {"resolve": "Always"}}, "bayId": "given"}), 1, "not-found"),
        (json!({"bayIdRef": {"name": "a"}, "bayIdSelector": again}), 0, "bayIdSelector: resolved: id-b\n1 of 1"),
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
fn without_a_table_a_target_is_only_found() {
    let objects = [pier(json!({"bayIdRef": {"name": "a"}})), managed("coast", "Bay", "a", "db")];
    let (status, report) = run_on(&["resolve"], "crossplane/managed.yaml", &objects);
    assert_has(&report, "bayIdRef: found: ");
    assert_has(&report, "1 of 1 references found: 0 resolved, 0 waiting, 1 of unknown value");
    assert_eq!(status, 0);
}

#[test]
fn a_shipped_provider_has_its_table_and_its_provider_config() {
    let folder = tempfile::tempdir().unwrap();
    let in_aws = |text: &str| {
        let grouped = text.replace("harbour.sea.example.com", "lambda.aws.upbound.io").replace("Pier", "Function");
        grouped.replace("keeperArn", "role").replace("Keeper in sea", "Role in iam")
    };
    let config = "providerConfigRef: {type: object, properties: {name: {type: string}}}\n              forProvider:";
    let crd = in_aws(include_str!("crossplane/managed.yaml")).replacen("forProvider:", config, 1);
    fs::write(folder.path().join("crd.yaml"), crd).unwrap();
    let mut function: Value = in_aws(&pier(json!({"roleRef": {"name": "r"}})).to_string()).parse().unwrap();
    function["spec"]["providerConfigRef"] = json!({"name": "team"});
    let status = json!({"atProvider": {"arn": "arn:r"}});
    let role =
        json!({"apiVersion": "iam.aws.upbound.io/v1", "kind": "Role", "metadata": {"name": "r"}, "status": status});
    let (status, report) = run_on(&["resolve"], folder.path().to_str().unwrap(), &[function, role]);
    assert_has(&report, "roleRef: resolved: arn:r");
    assert_has(&report, r#"providerConfigRef: not-found: ProviderConfig.aws.upbound.io "team""#);
    assert_eq!(status, 1);
}

#[test]
fn a_table_is_read_from_a_provider_s_source() {
    let request = |field: &str, extractor: &str| {
        format!("\t\tExtract: {extractor},\n\t\tReference: mg.Spec.ForProvider.{field},\n")
    };
    let requests = [
        request("BayIDRef", "reference.ExternalName()"),
        request("Deck[i3].TideRef", "resource.ExtractParamPath(\"high_mark\", true)"),
        request("KeeperArnRef", "common.Badge()"),
        request("MoodRef", "common.Absent()"),
    ];
    let badge = "package common\n\nfunc Badge() reference.ExtractValueFn {\n\
                 \tr, err := paved.GetString(\"status.atProvider.badge\")\n\treturn r\n}\n";
    let folder = tempfile::tempdir().unwrap();
    let package = folder.path().join("v1");
    fs::create_dir(&package).unwrap();
    fs::write(folder.path().join("common.go"), badge).unwrap();
    fs::write(package.join("doc.go"), "// +groupName=harbour.sea.example.com\n").unwrap();
    let resolvers = format!("func (mg *Pier) ResolveReferences() error {{\n{}}}\n", requests.concat());
    fs::write(package.join("zz_generated.resolvers.go"), resolvers).unwrap();
    let expected = "  Pier.harbour.sea.example.com:
    bayidref: external-name
    deck.tideref: status.atProvider.highMark
    keeperarnref: status.atProvider.badge
    moodref: unknown
";
    assert_has(&stdout(crdc().arg("resolvers").arg(folder.path())), expected);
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
