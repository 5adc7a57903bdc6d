use serde_json::{Value, json};

use super::checkout::{Repository, shed};

const RAKE: &str = "apiVersion: tools.example.org/v2\nkind: Rake\nmetadata: {name: a}\n";

#[test]
fn skipped_kinds_are_named_and_can_fail_the_run() {
    let repository = Repository::new(&[
        ("m/a.yaml", &[&shed("a", &["size: 1"]), RAKE, RAKE].join("---\n")),
        ("m/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"),
    ]);
    let plain = repository.validate("m");
    assert_eq!(plain.expect(0, &[]).stdout, "2 files: 1 valid, 0 invalid, 0 errors, 3 skipped, 0 warnings\n");
    plain.expect(0, &["note: skipped for want of a schema: tools.example.org/v2/Rake (2)\n", "--save-crds"]);
    let report: Value = serde_json::from_str(&repository.validate("m -o json").stdout).unwrap();
    assert_eq!(report["skippedKinds"], json!({"tools.example.org/v2/Rake": 2}));
    repository.validate("m --require-schemas").expect(1, &["m/a.yaml:9:7: error: Rake a: kind:", "2 errors"]);
    assert_eq!(repository.validate("m --require-schemas --skip Rake").expect(0, &[]).stderr, "");
}

#[test]
fn an_object_that_a_file_holds_twice_gets_a_warning_however_the_file_is_shared() {
    let mut objects: Vec<_> = (0..1000).map(|number| shed(&format!("s{number}"), &["size: 1"])).collect();
    objects.push(shed("s1\n  namespace: other", &["size: 1"]));
    objects.push(shed("s1\n  namespace: default", &["size: 1"]));
    objects.push(shed("s2", &["size: 9"]));
    let repository = Repository::new(&[("m/a.yaml", &objects.join("---\n")), ("m/b.yaml", &objects[0])]);
    let alone = repository.validate("m -n 1");
    alone.expect(
        1,
        &["a.yaml:7009:1: warning: Shed default/s1: the object on line 8 has", "Shed s2: the object on line 15"],
    );
    alone.expect(1, &["1003 valid, 1 invalid, 0 errors, 0 skipped, 2 warnings"]);
    assert_eq!(repository.validate("m -n 4").stdout, alone.stdout);
    repository.validate("m --verbose").expect(1, &["1003 valid, 1 invalid, 0 errors, 0 skipped, 2 warnings"]);
}

#[test]
fn warnings_fail_a_run_only_if_they_are_denied() {
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: 1", "size: 2"]))]);
    repository.validate("a.yaml").expect(0, &["1 warning"]);
    repository.validate("a.yaml --deny-warnings").expect(1, &["1 warning, and --deny-warnings"]);
}
