//! No report shows a Secret's value.

use super::checkout::{CRD, FORMATS, Repository, shed};

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";

#[test]
fn an_entry_that_has_run_into_its_value_is_named_by_its_place_alone() {
    let repository = Repository::new(&[("a.yaml", &format!("{HEAD}stringData: {{a:7391}}\n"))]);
    for format in FORMATS {
        repository
            .crdc(&format!("validate a.yaml --apply server-side -o {format}"))
            .expect(1, &["a.yaml"])
            .never("7391");
    }
    repository.crdc("validate a.yaml").expect(1, &["a.yaml"]).never("7391");
}

#[test]
fn a_fault_in_a_secret_shows_no_value() {
    let one_line = r#"{"apiVersion":"v1","kind":"Secret","metadata":{"name":"A"},"stringData":{"a":"7391"}}"#;
    for text in [
        format!("{HEAD}data:\n  a: 7391?\n"),
        format!("{HEAD}stringData:\n  a: 7391\n"),
        format!("{HEAD}stringData:\n  a: [x7391]\n"),
        format!("{HEAD}stringData: a=7391\n"),
        format!("{HEAD}stringData: {{'a b': x7391}}\n"),
        format!("{HEAD}strngData: {{a: x7391}}\n"),
        format!("{HEAD}stringData:\n  a: x7391\n  a: y\n"),
        format!("{HEAD}stringData:\n  a: \"7391\n"),
        format!("{HEAD}stringData:\n  a: *7391\n"),
        format!("{HEAD}stringData:\n  a: x${{7391\n"),
        format!("{HEAD}stringData:\n  a: |\n-----BEGIN KEY-----\n7391: a: b\n"),
        format!("{HEAD}type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: '{{7391'\n"),
        one_line.to_owned(),
        one_line.replace("v1", "v2"),
        format!(r#"{{"apiVersion":"v1","kind":"List","items":[{one_line}]}}"#),
        r#"{"apiVersion":"v1","kind":"SecretList","items":[{"metadata":{},"data":{"a":7391}}]}"#.to_owned(),
        format!(
            r#"{}{{"apiVersion":"v1","kind":"Namespace"}}"#,
            one_line.replace("\"A\"", "\"a\"").replace("Data", "")
        ),
    ] {
        let repository = Repository::new(&[("a.yaml", &text)]);
        for format in FORMATS {
            let run = repository.crdc(&format!("validate a.yaml --strict --substitute -o {format}"));
            run.expect(1, &["a.yaml"]).never("7391");
        }
        for line in ["check .", "explain .", "resolve --crds crds a.yaml", "diff crds crds --objects a.yaml"] {
            repository.crdc(line).never("7391");
        }
    }
}

#[test]
fn the_lines_of_other_documents_are_still_shown() {
    let referring = shed("a", &["size: 9", "secretRef: {kind: Secret, name: a}"]);
    let repository = Repository::new(&[("a.yaml", &format!("{HEAD}stringData: {{a: b}}\n---\n{referring}"))]);
    repository.validate("a.yaml").expect(1, &["|   size: 9", "1 valid"]);
}

#[test]
fn a_value_stays_secret_wherever_a_variable_takes_it() {
    let values = format!(
        "{HEAD}stringData: {{PIN: '7391', WORD: 'Q\"<7391', LIST: '[7391]', FLOAT: '73917391.5', LONG: {}}}\n",
        "7391".repeat(20_000)
    );
    let computed = CRD.replace("message: three has no note", "messageExpression: 'self.note.substring(2)'");
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: b, ";
    for text in [
        shed("a", &["size: ${PIN}"]),
        shed("a", &["size: ${FLOAT}"]),
        shed("a", &["size: 1", "shown: a-${WORD}-b"]),
        shed("a", &["size: 1", "shown: ${WORD,,}"]),
        shed("a", &["size: 1", "shown: ${LONG}"]),
        shed("a", &["size: 1", "${WORD}: 1"]),
        shed("a", &["size: 3", "note: ${WORD}"]),
        shed("${WORD}", &["size: 1"]),
        shed("a${PIN}\n  namespace: b${PIN}", &["size: 9"]),
        format!("{pod}workingDir: '${{LIST}}'}}]}}"),
        format!("{pod}env: [{{name: A, value: '${{PIN}}'}}]}}]}}"),
    ] {
        let repository = Repository::new(&[("a.yaml", &text), ("values.yaml", &values), ("crds/shed.yaml", &computed)]);
        for format in FORMATS {
            repository.validate(&format!("a.yaml --set-from values.yaml -o {format}")).expect(1, &[]).never("391");
        }
    }
}

#[test]
fn what_is_not_secret_in_the_same_object_is_shown() {
    let values = format!("{HEAD}stringData: {{PIN: x7391}}\n");
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: 9", "shown: ${PIN}"])), ("v.yaml", &values)]);
    repository.validate("a.yaml --set-from v.yaml").expect(1, &["value: 9:", r#"value: "<secret>": supported"#]);
}

#[test]
#[ignore = "needs kustomize"]
fn kustomize_s_complaints_and_patches_show_no_value() {
    let with_patch =
        |patch: &str| format!("resources: [s.yaml]\npatches:\n- target: {{kind: Secret}}\n  patch: |\n    {patch}\n");
    for (kustomization, expected) in [
        ("secretGenerator: [{name: a, literals: [x7391, b=y7391]}]".to_owned(), "invalid literal source"),
        ("secretGenerator: [{name: a, envs: [s.env]}]".to_owned(), "invalid utf8"),
        ("secretGenerator: [{name: A, literals: [b=y7391]}]".to_owned(), "metadata.name"),
        ("resources: [alias.yaml]".to_owned(), "unknown anchor"),
        ("resources: [s.yaml, missing.yaml]".to_owned(), "missing.yaml"),
        (with_patch("- {op: add, path: /stringData/b, value: 7391"), "PatchTransformer"),
        (with_patch("- {op: add, path: /stringData/b, value: 7391}"), "must be a string"),
        (with_patch("{kind: Secret, metadata: {name: a}, stringData: [x7391]}"), "wrong node kind"),
    ] {
        let repository = Repository::new(&[
            ("m/kustomization.yaml", &kustomization),
            ("m/s.yaml", &format!("{HEAD}stringData: {{a: z7391}}\n")),
            ("m/alias.yaml", &format!("{HEAD}stringData:\n  a: *x7391\n")),
        ]);
        std::fs::write(repository.path().join("m/s.env"), b"A=x7391\xff\n").unwrap();
        let run = repository.validate("--kustomize m/kustomization.yaml");
        // The folder's random name may have any digits.
        assert!(!run.stdout.replace(repository.path().to_str().unwrap(), "").contains("7391"), "{}", run.stdout);
        run.expect(1, &[expected]).never("55 51 57 49");
    }
}
