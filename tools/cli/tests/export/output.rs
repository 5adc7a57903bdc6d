//! The printed YAML.

use serde_json::{Value, json};

use crate::export::{KILN, crd, documents, export, immutable_string, object, run, wide};

#[test]
fn prints_the_plain_crd_then_a_policy_and_binding_for_each_action() {
    let exported = export(KILN);
    assert_eq!(exported.stderr, "");
    assert!(!exported.yaml.contains("x-crdc"));
    assert_eq!(exported.yaml, export(KILN).yaml);
    let [plain, deny, deny_binding, warn, warn_binding] = &documents(&exported.yaml)[..] else { panic!() };
    assert_eq!(plain["metadata"]["name"], "kilns.pottery.example.com");
    for (policy, binding, action, operations) in
        [(deny, deny_binding, "Deny", json!(["CREATE", "UPDATE"])), (warn, warn_binding, "Warn", json!(["UPDATE"]))]
    {
        assert_eq!(binding["spec"], json!({"policyName": policy["metadata"]["name"], "validationActions": [action]}));
        let rule = &policy["spec"]["matchConstraints"]["resourceRules"][0];
        assert_eq!((&rule["resources"], &rule["operations"]), (&json!(["kilns", "kilns/status"]), &operations));
    }
}

#[test]
fn a_crd_without_extensions_reads_back_as_it_was() {
    let long = "k".repeat(1100);
    let texts = [
        "y",
        "N",
        "on",
        "Off",
        "null",
        "~",
        "",
        "1e3",
        "0o7",
        "0x1F",
        "1_000",
        "1:30",
        ".inf",
        "=",
        "<<",
        "2024-02-29",
        "a: b",
        "a #b",
        "a:",
        " lead",
        "trail ",
        "- a",
        "*a",
        "'",
        "\"\\",
        "a\nb",
        "a\nb\n",
        "a\n\n",
        "\na",
        " a\nb",
        "a\n  b\n\n---\nc",
        "a \nb",
        "a\r\nb",
        "\t",
        "\u{1b}[0m",
        "\u{85}\u{2028}\u{202e}\u{feff}",
        "東京 🏺",
        &long,
    ];
    let mut default: Value = texts.iter().map(|&text| (text, json!([text, {text: text}]))).collect();
    default["others"] = json!([1.5e300, 1e-7, 0.5, i64::MIN, true, [], {}, [[1, 2], [null]]]);
    let input =
        crd("jars", json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "default": default}));
    let yaml = export(&input.to_string()).yaml;
    assert_eq!(documents(&yaml), [input]);
    assert!(!yaml.contains(['\u{1b}', '\u{202e}', '\r']));
    // PyYAML reads these differently from kubectl.
    for line in ["- \"=\"", "- \"2024-02-29\"", "- \"1:30\"", "- 1.0e-7", "- 1.5e+300"] {
        assert!(yaml.lines().any(|written| written.trim() == line), "{line}");
    }
}

#[test]
fn long_names_are_cut_and_stay_distinct() {
    let group = format!("{}com", format!("{}.", "g".repeat(60)).repeat(4));
    let names = ["a", "b"].map(|last| {
        let input = crd("jars", object(json!({"id": immutable_string()}))).to_string();
        let policy = &documents(&export(&input.replace("pottery.example.com", &format!("{group}{last}"))).yaml)[1];
        policy["metadata"]["name"].as_str().unwrap().to_owned()
    });
    assert!(names[0] != names[1] && names.iter().all(|name| name.len() <= 253), "{names:?}");
}

#[test]
fn a_long_comparison_is_spread_over_variables() {
    let exported = export(&crd("jars", wide()).to_string());
    assert_eq!(exported.stderr, "");
    let policy = &documents(&exported.yaml)[1];
    let variables = policy["spec"]["variables"].as_array().unwrap();
    let lengths = || variables.iter().map(|variable| variable["expression"].as_str().unwrap().len());
    assert!(lengths().sum::<usize>() > 100_000 && lengths().all(|length| length < 10_000));
}

#[test]
fn descriptions_say_what_is_immutable_in_every_version() {
    let spec = object(json!({
        "id": {"type": "string", "description": "Names the jar.", "x-crdc-immutable": true},
        "clay": {"type": "string", "description": "Immutable. What it is made of.", "x-crdc-immutable": true},
        "marks": {"type": "array", "items": {"type": "string"}, "x-crdc-immutable": {"forbid": ["remove-item"]}},
    }));
    let mut input = crd("jars", spec);
    let versions = input["spec"]["versions"].as_array_mut().unwrap();
    versions[0]["schema"]["openAPIV3Schema"]["properties"]["metadata"] =
        object(json!({"labels": object(json!({"studio": immutable_string()}))}));
    let unmarked = object(json!({"spec": object(json!({"id": {"type": "string"}}))}));
    versions.push(json!({"name": "v2", "served": true, "storage": false, "schema": {"openAPIV3Schema": unmarked}}));

    let plain = &documents(&export(&input.to_string()).yaml)[0];
    let root = |version: usize| &plain["spec"]["versions"][version]["schema"]["openAPIV3Schema"];
    let described = |version, field: &str| &root(version)["properties"]["spec"]["properties"][field]["description"];
    assert_eq!(described(0, "id"), "Names the jar.\n\nThis field is immutable.");
    assert_eq!(described(0, "clay"), "Immutable. What it is made of.");
    assert_eq!(described(0, "marks"), "This field is partly immutable: an update may not remove items.");
    assert_eq!(described(1, "id"), "This field is immutable.");
    assert_eq!(root(0)["description"], "The field metadata.labels[studio] is immutable.");
}

#[test]
fn wrong_input_prints_no_yaml() {
    let output = run(&KILN.replace("forbid: [set]", "forbid: [sett]"), |_| {});
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("did you mean `set`?"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = run(KILN, |command| _ = command.stdout(writer));
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
