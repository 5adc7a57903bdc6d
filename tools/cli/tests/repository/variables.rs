//! The expected values are model-labelled from the source of Flux's `envsubst`.

use super::checkout::{Repository, shed};

/// `shown` allows no value, so its error quotes what it became.
fn showing(text: &str) -> String {
    shed("a", &["size: 1", &format!("shown: {text:?}")])
}

#[test]
fn each_of_flux_s_operators_applies() {
    let cases = [
        ("${A}-$A-$${A}-$$$", "ab.cd.ab-$A-${A}-$$"),
        ("${B:=x}${B:-y}${B=z}${A:=w}${E:+v}", "xyzab.cd.abv"),
        ("${B:=${C:=x}-${A}}", "x-ab.cd.ab"),
        ("n${#A}", "n8"),
        ("${A^}${A^^}${U,}${U,,}", "Ab.cd.abAB.CD.ABéAéa"),
        ("${A:3} ${A:3:2} ${A:1:-1} ${A:x} ${A:99}.", "cd.ab cd b.cd.a ab.cd.ab ."),
        ("${A/ab/x} ${A//ab/x} ${A/#ab/x} ${A/%ab/x} ${A//./}", "x.cd.ab x.cd.x x.cd.ab ab.cd.x abcdab"),
        (r"${A/./\/}", "ab/cd.ab"),
        ("${A#*.} ${A##*.} ${A%.*} ${A%%.*} ${A#[a-c]?} ${A#z}", "cd.ab ab ab.cd ab .cd.ab ab.cd.ab"),
    ];
    for (written, expected) in cases {
        let repository = Repository::new(&[("a.yaml", &showing(written))]);
        let run = repository.validate("a.yaml --set A=ab.cd.ab --set E= --set U=ÉA");
        run.expect(1, &["a.yaml:7:10: error", &format!("Unsupported value: {expected:?}"), "0 warnings"]);
    }
}

#[test]
fn a_value_is_read_as_yaml_unless_its_string_needs_quotes() {
    for (line, status, expected) in [
        ("size: ${N}", 0, ""),
        ("size: '${N:=9}'", 0, ""),
        ("size: ${M:=9}", 1, "a.yaml:6:9: error: Shed a: spec.size: Invalid value: 9"),
        ("size: 1\n  note: '${N}'", 1, "must be of type string"),
        ("size: 1\n  note: '*${N}'", 0, ""),
        ("size: 1\n  tools: ${LIST}", 1, "a.yaml:7:3: error: Shed a: spec.tools[0].weight"),
        ("${KEY}: 1", 0, ""),
        ("size: 1\n  note: ${OPEN}", 1, "this is not YAML"),
        ("size: 1\n  note: ${N-a}", 1, "unknown operator"),
        ("size: 1\n  note: ${}", 1, "a variable's name"),
    ] {
        let repository = Repository::new(&[
            ("a.yaml", &shed("a", &[line])),
            ("values.env", "# sizes\nN=2\n\nLIST=[{name: a, weight: 10}]\nKEY=size\nOPEN=[a\n"),
        ]);
        repository.validate("a.yaml --set-from values.env").expect(status, &[expected]);
    }
}

#[test]
fn a_variable_without_a_value_is_an_error_or_else_a_placeholder() {
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: ${SIZE}"]))]);
    repository
        .validate("a.yaml --substitute")
        .expect(1, &["6:3: error: Shed a: the variable SIZE has no value", "Required"]);
    repository.validate("a.yaml --substitute --skip-placeholders").expect(0, &["0 warnings"]);
    let switched_off = "a\n  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}";
    repository.write("a.yaml", &shed(switched_off, &["size: ${SIZE:=1}"]));
    repository.validate("a.yaml --substitute").expect(1, &["must be of type integer"]);
}

#[test]
fn values_come_from_objects_and_flags_win() {
    let sources = "\
{apiVersion: v1, kind: ConfigMap, data: {A: map, B: map, C: map, D: map, F: null}}
---
{apiVersion: v1, kind: Secret, data: {B: bmV2ZXIK}, stringData: {E: 'ENC[AES256_GCM,data:x]'}}
---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, spec: {postBuild: {substitute: {C: inline}}}}
";
    let repository = Repository::new(&[
        ("a.yaml", &showing("${A} ${C} ${D} ${F}.")),
        ("e.yaml", &showing("${E:=unknown}")),
        ("b.yaml", &showing("${B}")),
        ("values.yaml", sources),
        ("bad.env", "A=1\nhunter2\n"),
    ]);
    repository.validate("a.yaml --set D=flag --set-from values.yaml").expect(1, &[r#""map inline flag .""#]);
    repository.validate("e.yaml --set-from values.yaml").expect(0, &["has encrypted or unfilled variables"]);
    repository.validate("b.yaml --set-from values.yaml").expect(0, &[]);
    assert!(!repository.validate("a.yaml --set-from bad.env").expect(2, &["bad.env:2"]).stderr.contains("hunter2"));
    repository.validate("a.yaml --set-from a.yaml").expect(2, &["no ConfigMap"]);
    repository.validate("a.yaml --set 1A=x").expect(2, &["a variable's name"]);
}

#[test]
fn old_manifests_are_filled_in_too() {
    let old = shed("${NAME}", &["size: 1", "plot: ${PLOT:=north}"]);
    let repository = Repository::new(&[("old.yaml", &old), ("new.yaml", &old.replace("north", "south"))]);
    repository.validate("old.yaml --old old.yaml --set NAME=a").expect(0, &[]);
    repository.validate("new.yaml --old old.yaml --set NAME=a").expect(1, &["spec.plot: Forbidden"]);
}

#[test]
fn expansion_has_limits() {
    let deep = format!("{}x{}", "${B:=".repeat(10_000), "}".repeat(10_000));
    let doubling = format!("{}aa{}", "${A//a/".repeat(30), "}".repeat(30));
    for (text, expected) in [(deep, "limit of 32 levels"), (doubling, "limit of 1 MiB")] {
        Repository::new(&[("a.yaml", &showing(&text))]).validate("a.yaml --set A=aaaa").expect(1, &[expected]);
    }
}

#[test]
fn only_an_old_object_that_is_updated_is_filled_in() {
    // Filled in all at once, these would take 20 GB.
    let old: Vec<_> = (0..20_000).map(|number| shed(&format!("s{number}"), &["size: 1", "plot: ${LONG}"])).collect();
    let repository = Repository::new(&[
        ("old.yaml", &old.join("---\n")),
        ("new.yaml", &shed("s7", &["size: 1", "plot: north"])),
        ("values.env", &format!("LONG={}", "x".repeat(1_000_000))),
    ]);
    repository.validate("new.yaml --old old.yaml --set-from values.env").expect(1, &["spec.plot: Forbidden"]);
}

#[test]
fn a_line_for_a_shell_is_refused_by_its_cause() {
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: ${SIZE}"]))]);
    for (line, cause) in [("export SIZE=1", "`export`"), ("SIZE=\"1\"", "quotes"), ("SIZE='1' # one", "quotes")] {
        repository.write("a.env", &format!("# Sizes\n{line}\n"));
        repository.validate("a.yaml --set-from a.env").expect(2, &["a.env:2", cause]);
    }
}

#[test]
fn an_apostrophe_ends_a_string_that_needs_single_quotes() {
    let repository = Repository::new(&[("a.yaml", &showing("{it's ${WHO}}"))]);
    repository.validate("a.yaml --set WHO=Kim's").expect(1, &["this is not YAML", "must be doubled"]);
    repository.validate("a.yaml --set WHO=Kim''s").expect(1, &[r#""{it's Kim's}""#]);
}

#[test]
fn a_variable_without_a_value_stops_a_kind_that_has_no_crd() {
    let repository = Repository::new(&[("a.yaml", "{apiVersion: a.example.org/v1, kind: Rake, spec: {x: '${X}'}}")]);
    repository.validate("a.yaml --substitute").expect(1, &["the variable X has no value"]);
    repository.validate("a.yaml --set X=1 --allow-empty").expect(0, &["1 skipped"]);
}
