//! Each lint, on a field that departs from the convention and on one that keeps to it.

use crate::check::{check, crd, crdc};

const CONDITIONS: &str = "conditions: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [type], \
    items: {type: object, required: [lastTransitionTime, message, reason, status, type], properties: {type: {type: string}}}}";
const STRUCT: &str = "{type: object, x-kubernetes-map-type: atomic, properties: {b: {type: string}}}";

/// A lint, what it finds, and what it passes. Each is the `properties` of `status`, and any more of its keywords.
fn cases() -> Vec<(&'static str, String, String)> {
    let list = |more: &str, items: &str| format!("{{a: {{type: array, {more} items: {items}}}}}");
    let field = |name: &str, keywords: &str| format!("{{{name}: {{{keywords}}}}}");
    let string = |name: &str| field(name, "type: string");
    let set = "x-kubernetes-list-type: set,";
    vec![
        ("list-type", list("", STRUCT), list("x-kubernetes-list-type: atomic,", STRUCT)),
        ("set-of-objects", list(set, STRUCT), list(set, "{type: string}")),
        ("conditions", string("conditions"), format!("{{{CONDITIONS}}}")),
        ("empty-item", list("", STRUCT), list("", "{type: object, required: [b], properties: {b: {type: string}}}")),
        (
            "required-default",
            field("a", "type: string, default: b") + ", required: [a]",
            string("a") + ", required: [a]",
        ),
        ("integer-format", field("a", "type: integer"), field("a", "type: integer, format: int32")),
        ("float", field("a", "type: number"), field("a", "type: integer")),
        ("nullable", field("a", "type: string, nullable: true"), string("a")),
        (
            "map",
            field("a", "type: object, additionalProperties: {type: integer}"),
            field("a", "type: object, additionalProperties: {type: string}"),
        ),
        ("phase", string("currentPhase"), string("phaser")),
        ("timestamp", string("startTimestamp"), string("startTime")),
        ("reference-name", string("secretReference"), string("preferences")),
        ("camel-case", string("max_size"), string("maxSize")),
        ("description", string("a"), field("a", "type: string, description: A thing.")),
        (
            "description-start",
            field("size", "type: string, description: Size of it."),
            field("size", "type: string, description: size of it."),
        ),
        ("upper-bound", string("a"), field("a", "type: string, enum: [b]")),
        ("lower-bound", string("a"), field("a", "type: string, minLength: 1")),
        ("boolean", field("a", "type: boolean"), string("a")),
        ("duration", field("a", "type: string, format: duration"), string("a")),
        ("required-status", string("a") + ", required: [a]", string("a")),
    ]
}

fn with_status(properties: &str) -> String {
    crd(&format!("{{type: object, description: status of it., properties: {properties}}}"))
        .replace("{spec:", "{status:")
}

fn found(text: &str, flags: &str) -> Vec<String> {
    let entry = check(text, flags);
    let reasons = entry["warnings"].as_array().unwrap().iter().map(|warning| warning["reason"].as_str().unwrap());
    reasons.filter(|reason| *reason != "suspicious").map(str::to_owned).collect()
}

#[test]
fn each_lint_finds_its_own_departure_and_passes_the_convention() {
    for (name, departs, keeps) in cases() {
        assert_eq!(found(&with_status(&departs), &format!("--lint {name}")), [name]);
        assert!(found(&with_status(&keeps), &format!("--lint {name}")).is_empty(), "{name}");
    }
    let plain = with_status("{}");
    assert_eq!(found(&plain, "--lint status-subresource"), ["status-subresource"]);
    assert!(found(&(plain + "    subresources: {status: {}}\n"), "--lint status-subresource").is_empty());
}

#[test]
fn lints_are_chosen_by_set_and_fail_only_when_asked_to() {
    let text = with_status("{a: {type: boolean}}");
    assert!(found(&text, "").is_empty());
    assert_eq!(found(&text, "--lint recommended"), ["description"]);
    assert_eq!(found(&text, "--lint all --allow description,status-subresource"), ["boolean"]);
    assert_eq!(crdc(&text, "check kite.yaml --lint boolean --deny-warnings").status, 1);
    assert_eq!(crdc(&text, "check kite.yaml --lint bool").status, 2);
}
