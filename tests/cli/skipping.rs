//! Mixed repositories, and the flags that leave things out.

use crate::cli::sandbox::{CONFIG_MAP, Sandbox, bad_topic, topic, validate};

#[test]
fn other_kinds_and_other_files_are_skipped() {
    let sandbox = Sandbox::new(&[
        ("Chart.yaml", "apiVersion: v2\nname: shop\n"),
        ("empty.yaml", "# Nothing yet.\n"),
        ("map.yaml", CONFIG_MAP),
        ("patch.json", r#"[{"op": "remove", "path": "/spec"}]"#),
        ("tsconfig.json", "{\n  // a comment\n  \"a\": [1,]\n"),
    ]);
    let named = ["nothing was checked", "Chart.yaml: not a Kubernetes", "empty.yaml: it holds no", "map.yaml: no CRD"];
    sandbox.validate(".").expect(1, &named);
    sandbox.validate(". --allow-empty").expect(0, &["5 skipped"]);
    sandbox.write("topic.yaml", topic("a", ""));
    sandbox.validate(".").expect(0, &["1 valid, 0 invalid, 0 errors, 5 skipped"]);
    sandbox.validate("topic.yaml tsconfig.json").expect(1, &["tsconfig.json:", "1 error"]);
}

#[test]
fn an_empty_folder_is_no_success() {
    Sandbox::new(&[("a.txt", "")]).validate(".").expect(1, &["no .yaml, .yml or .json file"]);
}

#[test]
fn skips_and_rejects_kinds() {
    let text = format!("{}---\n{CONFIG_MAP}", bad_topic("a"));
    validate(&text, "-skip Tenant,Topic").expect(1, &["2 skipped", "a.yaml: its kind matches --skip"]);
    validate(&text, "-skip messaging.example.com/v1/Topic").expect(1, &["2 skipped"]);
    validate(&text, "-skip messaging.example.com/v2/Topic").expect(1, &["1 invalid"]);
    validate(&text, "-reject v1/ConfigMap").expect(1, &["error: ConfigMap settings: kind: this kind is refused"]);
}

#[test]
fn missing_schemas_in_a_known_group_can_be_ignored() {
    let text = format!("{}---\n{}", topic("a", ""), topic("b", "").replace("Topic", "Stream"));
    validate(&text, "").expect(1, &["has no kind \"Stream\""]);
    validate(&text, "-ignore-missing-schemas").expect(0, &["1 skipped"]);
}

#[test]
fn skips_files_by_pattern() {
    let bad = bad_topic("b");
    let sandbox = Sandbox::new(&[("a.yaml", &topic("a", "")), ("patches/b.yaml", &bad), ("c.tmpl.yaml", &bad)]);
    let flags = r". -ignore-filename-pattern /patches/ -ignore-filename-pattern \.tmpl\.";
    sandbox.validate(flags).expect(0, &["1 valid", "2 skipped"]);
}

#[test]
fn problems_past_the_limit_are_counted_and_skipped_ones_hide_none() {
    let schemas = "  - {version: 0, encoding: xml, extra: 1}\n".repeat(1200);
    let text = topic("a", &format!("  schemas:\n{schemas}  partitions: 0\n"));
    validate(&text, "").expect(1, &["more errors are not listed", "200 more unknown fields are not listed"]);
    validate(&text, "--skip-field spec.schemas").expect(1, &["spec.partitions"]);
    validate(&text, "--skip-field spec.schemas,spec.partitions").expect(0, &["1 valid"]);
}

#[test]
fn skips_fields() {
    let text = topic("a", "  schemas: [{version: 1}, {version: 2, encoding: xml}]\nsops: {mac: x}\n");
    validate(&text, "--skip-field sops,spec.schemas[*].encoding").expect(0, &["note:", "1 valid"]);
    validate(&text, "--skip-field sops --skip-field spec.schemas[0]").expect(1, &["spec.schemas[1].encoding"]);
    validate(&text, "--skip-field sop,spec").expect(1, &["sops: unknown field"]);
    let labelled = |value| topic("a", "").replace("name: a", &format!("name: a\n  labels: {{a.io/b: {value}}}"));
    validate(&labelled("a b"), "--skip-field metadata.labels[a.io/b]").expect(0, &["1 valid"]);
    validate(&labelled("1"), "--skip-field metadata").expect(1, &["cannot unmarshal"]);
}

#[test]
fn skips_placeholders_and_nothing_else() {
    let text = topic("t-${ENV}", "  partitions: ${COUNT}\n  retention: ENC[AES256_GCM,data:eA==,type:str]\n");
    validate(&text, "").expect(1, &["use --skip-placeholders"]);
    validate(&text, "--skip-placeholders").expect(0, &["1 valid"]);
    validate(&text.replace("eu-west", "mars"), "--skip-placeholders").expect(1, &["spec.region"]);
}
