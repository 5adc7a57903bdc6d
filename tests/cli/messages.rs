//! Where each problem is placed, and what help comes with it.

use crate::cli::sandbox::{bad_topic, topic, validate};

#[test]
fn shows_the_place_the_line_and_a_summary() {
    let expected = "\
a.yaml:16:3: error: Topic b: spec.partitons: unknown field
16 |   partitons: 3
   |   ^ did you mean \"partitions\"?
1 file: 1 valid, 1 invalid, 0 errors, 0 skipped, 0 warnings
";
    let run = validate(&format!("{}---\n{}", topic("a", ""), topic("b", "  partitons: 3\n")), "");
    assert_eq!(run.expect(1, &[]).stdout, expected);
}

#[test]
fn suggests_values_kinds_versions_and_groups() {
    let changed = |from, to| validate(&topic("a", "").replace(from, to), "");
    changed("eu-west", "eu-wset").expect(1, &["a.yaml:7:11: error", "^ did you mean \"eu-west\"?"]);
    changed("Topic", "topic").expect(1, &["a.yaml:2:7: error", "did you mean \"Topic\"?"]);
    changed("Topic", "Tenant").expect(1, &["there is one in accounts.example.com/v1"]);
    changed("/v1", "/v2").expect(1, &["a.yaml:1:13: error", "served in messaging.example.com/v1"]);
    changed("/v1", "").expect(1, &["served in messaging.example.com/v1"]);
    changed("messaging", "mesaging").expect(1, &["a.yaml:1:13: warning", "did you mean \"messaging.example.com\"?"]);
    changed("apiVersion", "apiversion").expect(1, &["apiVersion: Required value"]);
    changed("kind", "Kind").expect(1, &["kind: Required value"]);
    changed("{name: shop}", "{name: no}").expect(1, &["read as a boolean; put it in quotes"]);
}

#[test]
fn names_a_character_that_only_looks_like_a_space() {
    const NO_BREAK: &str = "a no-break space (U+00A0)";
    let changed = |from, to| validate(&topic("a", "  partitions: 3\n").replace(from, to), "");
    changed("kind: ", "kind:\u{A0}").expect(1, &["a.yaml:2:6: error", NO_BREAK]);
    changed("\n  region", "\n\u{A0}\u{A0}region").expect(1, &["a.yaml:7:1: error", NO_BREAK]);
    changed("\n  partitions", "\n\u{A0}\u{A0}partitions").expect(1, &["unknown field", NO_BREAK]);
    changed(": 3", ": 3\u{200B}").expect(1, &["spec.partitions", "an invisible character (U+200B)"]);
    changed("eu-west", "\u{2003}eu-west").expect(1, &["spec.region", "a space of another width (U+2003)"]);
    let one_string = "apiVersion:\u{A0}messaging.example.com/v1\nkind:\u{A0}Topic\n";
    validate(one_string, "").expect(1, &["a.yaml:1:12: error", "is one string", NO_BREAK]);
    changed("  name: a", "  name: a\n  annotations: {note: 10\u{A0}km}").expect(0, &["0 warnings"]);
}

#[test]
fn something_missing_is_placed_at_its_parent() {
    validate(&topic("a", "  compaction: {}\n"), "")
        .expect(1, &["a.yaml:8:3: error: Topic a: spec.compaction.keyField"]);
    validate(&topic("a", "").replace("metadata:\n  name: a\n", ""), "").expect(1, &["a.yaml:1:1: error: Topic: meta"]);
}

#[test]
fn unchecked_rules_are_a_note() {
    let report = validate(&topic("a", "  partitions: many\n"), "-o json").json();
    assert_eq!(report["resources"][0]["validationErrors"].as_array().unwrap().len(), 1);
    assert_eq!(report["resources"][0]["notes"][0]["reason"], "rules-not-checked");
}

#[test]
fn warns_of_what_kubectl_drops() {
    let text = format!("{}...\n{}", topic("a", ""), bad_topic("b"));
    validate(&text, "").expect(0, &["a.yaml:9:1: warning", "silently drops", "1 warning"]);
}

#[test]
fn unknown_fields_have_three_levels() {
    let text = topic("a", "  colour: red\n");
    validate(&text, "").expect(1, &["error: Topic a: spec.colour"]);
    validate(&text, "--unknown-fields warn").expect(0, &["warning: Topic a: spec.colour"]);
    validate(&text, "--unknown-fields ignore").expect(0, &["0 warnings"]);
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    assert!(!validate(&bad_topic("a"), "").stdout.contains('\x1b'));
    validate(&bad_topic("a"), "--color always").expect(1, &["\x1b[91merror:\x1b[0m"]);
}
