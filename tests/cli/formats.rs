//! `--output`.

use crdc_testkit::Run;
use serde_json::json;

use crate::cli::sandbox::{CONFIG_MAP, Sandbox, bad_topic, topic, validate};

/// One object of each status.
fn report(flags: &str) -> Run {
    let objects = [topic("a", ""), bad_topic("b"), CONFIG_MAP.to_owned()].join("---\n");
    let run = Sandbox::new(&[("a b,c.yaml", &objects), ("z.yaml", "apiVersion: [")]).validate(&format!(". {flags}"));
    run.expect(1, &[]);
    run
}

#[test]
fn json_has_kubeconforms_fields() {
    let short = report("-output json").json();
    assert_eq!(short["summary"], json!({"valid": 1, "invalid": 1, "errors": 1, "skipped": 1}));
    let resource = &short["resources"][0];
    let named = ["kind", "name", "version", "status"].map(|name| &resource[name]);
    assert_eq!(named, ["Topic", "b", "messaging.example.com/v1", "statusInvalid"]);
    assert!(resource["filename"].as_str().unwrap().ends_with("a b,c.yaml"));
    let error = &resource["validationErrors"][0];
    assert_eq!(json!([error["path"], error["line"], error["column"]]), json!(["/spec/partitions", 16, 15]));

    let long = report("-output json -verbose").json();
    let statuses: Vec<_> = long["resources"].as_array().unwrap().iter().map(|resource| &resource["status"]).collect();
    assert_eq!(statuses, ["statusValid", "statusInvalid", "statusSkipped", "statusError"]);
}

/// The names of the members, as they come, in JSON whose strings hold no `":`.
fn keys(run: &Run) -> String {
    let mut pieces: Vec<_> = run.stdout.split("\":").filter_map(|before| before.rsplit('"').next()).collect();
    pieces.pop();
    pieces.join(" ")
}

#[test]
fn members_keep_their_order() {
    let sandbox = Sandbox::new(&[("a.yaml", &topic("a", "  partitons: 1\n"))]);
    assert_eq!(
        keys(&sandbox.validate("a.yaml -o json")),
        "resources filename line kind version namespace name status msg validationErrors path field msg reason line \
         column help warnings notes summary valid invalid errors skipped"
    );
    assert_eq!(
        keys(&sandbox.validate("a.yaml -o sarif")),
        "$schema version runs tool driver name version rules id columnKind results ruleId level message text \
         locations physicalLocation artifactLocation uri region startColumn startLine"
    );
    assert_eq!(
        keys(&sandbox.run("resolve a.yaml -o json", "")),
        "references file line object group kind namespace name field target group kind namespace name state message"
    );
}

#[test]
fn summary_goes_beside_a_format_for_machines() {
    assert_eq!(report("-o json").stderr, "");
    let summary = "2 files: 1 valid, 1 invalid, 1 error, 1 skipped, 0 warnings\n";
    let skipped = "note: skipped for want of a schema: v1/ConfigMap (1)\n";
    assert_eq!(report("-o json --summary").stderr, [summary, skipped].concat());
}

#[test]
fn sarif_places_each_result() {
    let log = report("--output sarif").json();
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"], json!([{"id": "FieldValueInvalid"}, {"id": "syntax"}]));
    let place = json!({"artifactLocation": {"uri": "a%20b%2Cc.yaml"}, "region": {"startLine": 16, "startColumn": 15}});
    assert_eq!(log["runs"][0]["results"][0]["locations"][0]["physicalLocation"], place);
}

#[test]
fn junit_has_a_case_for_each_object() {
    let totals = r#"<testsuites name="crdc" tests="4" failures="1" errors="1" skipped="1">"#;
    let parts = [totals, r#"<testcase name="Topic a""#, r#"<failure type="FieldValueInvalid""#, "<error ", "<skipped "];
    report("--output junit").expect(1, &parts);
}

#[test]
fn github_annotates_lines() {
    report("--output github").expect(1, &["::error file=a b%2Cc.yaml,line=16,col=15,title=FieldValueInvalid::Topic b"]);
}

#[test]
fn tap_numbers_each_object() {
    let parts = ["TAP version 13\nok 1 - ", "(Topic a)\nnot ok 2 - ", "settings) # SKIP", "\nnot ok 4 - ", "\n1..4\n"];
    report("--output tap").expect(1, &parts);
}

#[test]
#[cfg(unix)]
fn hostile_text_stays_text() {
    let hostile = "x\x1b[2J\n::stop <evil a=\"&\">]]> # TODO %0A\u{202e}\u{9b}\u{ffff}[a](b){0}";
    let manifest = json!({
        "apiVersion": "messaging.example.com/v1", "kind": "Topic", "metadata": {"name": hostile}, "spec": {hostile: 1},
    });
    let sandbox = Sandbox::new(&[(&format!("{hostile}.json"), &manifest.to_string())]);
    let run = |format: &str| sandbox.validate(&format!(". --verbose --output {format}"));
    for format in ["text", "json", "junit", "sarif", "github", "tap"] {
        let printed = run(format).expect(1, &["evil"]).stdout.clone();
        assert!(
            !printed.contains(['\x1b', '\u{202e}', '\u{9b}', '\u{ffff}']) && !printed.contains("\n::stop"),
            "{printed}"
        );
    }
    assert_eq!(run("json").json()["resources"][0]["name"], hostile);
    assert!(
        run("sarif").json()["runs"][0]["results"][0]["message"]["text"].as_str().unwrap().contains(r"\[a\](b){{0}}")
    );
    assert!(!run("junit").expect(1, &["&#60;evil a=&#34;&#38;&#34;&#62;]]&#62;"]).stdout.contains("<evil"));
    let deleting = validate(&topic("a", "  \"a\\x7f\": 1\n"), "-o json");
    assert!(!deleting.expect(1, &[r"spec.a\u007f"]).stdout.contains('\x7f'));
    assert!(!run("github").expect(1, &["%250A"]).stdout.contains("%0A"));
    run("tap").expect(1, &[r"\# TODO"]);
}
