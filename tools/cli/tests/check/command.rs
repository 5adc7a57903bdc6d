//! Reports, releases, and the other commands.

use crate::check::{check, crd, crdc, messages};

fn with_bad_column() -> String {
    crd("{type: string}") + "    additionalPrinterColumns: [{name: A, type: string, jsonPath: .spec, priority: high}]\n"
}

#[test]
fn every_format_gives_the_place() {
    for (format, place) in [
        ("text", "kite.yaml:16:83: error: CustomResourceDefinition kites.example.com: `priority`"),
        ("github", "::error file=kite.yaml,line=16,col=83"),
        ("sarif", "\"startLine\": 16"),
        ("junit", "kite.yaml:16:83"),
        ("tap", "kite.yaml:16:83"),
    ] {
        let run = crdc(&with_bad_column(), &format!("check kite.yaml --output {format}"));
        assert!(run.status == 1 && run.stdout.contains(place), "{}", run.stdout);
    }
}

#[test]
fn one_bad_document_does_not_hide_the_verdicts_on_the_others() {
    let others = crd("{type: pot}").replace("kite", "pot").replace("Kite", "Pot");
    let run = crdc(&format!("{}---\na: [\n---\n{others}", crd("{type: string}")), "check kite.yaml");
    assert!(run.status == 1 && run.stdout.contains("1 valid, 1 invalid, 1 error"), "{}", run.stdout);
    assert_eq!(crdc("a: b", "check kite.yaml").status, 1);
    assert_eq!(crdc("", "check missing.yaml").status, 2);
    assert_eq!(crdc("", "check kite.yaml --kubernetes 1.29").status, 2);
}

#[test]
fn the_release_decides_what_a_rule_may_call() {
    for (rule, first) in [
        ("self.namespace == ''", 32),
        ("isIP(self.a)", 31),
        ("self.a.format([1]) == ''", 32),
        ("format.uuid().validate(self.a).hasValue()", 32),
        ("[1].all(i, v, i < v)", 33),
        ("[self.a].first().hasValue()", 33),
        ("isSemver(self.a)", 34),
        ("[1].sort() == [1]", 35),
    ] {
        let properties = "{a: {type: string, maxLength: 9}, namespace: {type: string, maxLength: 9}}";
        let text = crd(&format!(
            "{{type: object, properties: {properties}, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}"
        ));
        assert_eq!(check(&text, &format!("--kubernetes 1.{first}"))["status"], "statusValid", "{rule}");
        let before = check(&text, &format!("--kubernetes 1.{}", first - 1));
        assert!(messages(&before, "validationErrors")[0].contains(&format!("needs Kubernetes 1.{first}")), "{rule}");
    }
}

#[test]
fn generating_warns_until_a_release_is_named() {
    let text = with_bad_column();
    let hoped = crdc(&text, "generate kite.yaml --out out --name kites --runtime version:1");
    assert!(
        hoped.status == 0 && hoped.stderr.contains("warning: this CRD will not install: `priority`"),
        "{}",
        hoped.stderr
    );
    let required = crdc(&text, "generate kite.yaml --out out --name kites --kubernetes 1.34");
    assert!(required.status == 1 && required.stderr.contains("kite.yaml:16:83"), "{}", required.stderr);
}

#[test]
fn export_refuses_and_validating_does_not_care() {
    let export = crdc(&with_bad_column(), "export kite.yaml");
    assert!(export.status == 1 && export.stdout.is_empty() && export.stderr.contains("`priority`"));
    let review = crdc(&with_bad_column(), "review --crds kite.yaml");
    assert_eq!((review.status, review.stderr.as_str()), (0, ""));
}

#[test]
fn policies_are_not_exported_for_a_release_that_cannot_run_them() {
    let marked = crd("{type: string, x-crdc-immutable: true}");
    let refused = crdc(&marked, "export kite.yaml --kubernetes 1.32");
    assert!(refused.status == 1 && refused.stdout.is_empty() && refused.stderr.contains("needs Kubernetes 1.33"));
    assert!(crdc(&marked, "export kite.yaml --kubernetes 1.33").stdout.contains("ValidatingAdmissionPolicy"));
    assert_eq!(crdc(&crd("{type: string}"), "export kite.yaml --kubernetes 1.30").status, 0);
}
