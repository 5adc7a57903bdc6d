//! `yaml::check` gives a library user what `validate` prints.

use crdc_runtime::Reason;
use crdc_runtime::yaml::{Code, Outcome, Severity, Status, check};
use serde_json::{Value, json};

use crate::cli::sandbox::{CONFIG_MAP, bad_topic, topic, validate};
use crate::crds;

fn places(outcome: &Outcome) -> Vec<(usize, usize, Code)> {
    outcome.problems.iter().map(|problem| (problem.line, problem.column, problem.code)).collect()
}

/// A valid topic, one with two mistakes, another group's object, broken text, and a topic with a duplicate key.
fn mixed_file() -> String {
    let mistaken = topic("b", "  partitions: 0\n  retension: {}\n");
    let repeated = topic("c", "  region: eu-west\n");
    [&topic("a", ""), &mistaken, CONFIG_MAP, "a: [\n", &repeated].join("---\n")
}

#[test]
fn each_object_has_a_verdict_and_each_problem_a_place() {
    let outcomes = check(&crds::VALIDATOR, mixed_file());
    let [valid, invalid, skipped, broken, repeated] = outcomes.as_slice() else { panic!("{outcomes:?}") };
    assert_eq!((valid.status, places(valid)), (Status::Valid, vec![]));
    assert_eq!(
        (invalid.status, invalid.identity.to_string(), invalid.identity.line),
        (Status::Invalid, "Topic b".into(), 9)
    );
    assert_eq!(places(invalid), [(16, 15, Code::Cause(Reason::Invalid)), (17, 3, Code::UnknownField)]);
    assert_eq!(invalid.problems[1].field, "spec.retension");
    assert!(matches!(skipped.status, Status::Skipped(_)));
    assert_eq!((broken.status, broken.problems[0].code), (Status::Error, Code::Syntax));
    assert_eq!((repeated.status, places(repeated)), (Status::Valid, vec![(31, 3, Code::DuplicateKey)]));
    assert_eq!(repeated.problems[0].severity, Severity::Warning);
}

#[test]
fn the_problems_are_those_of_the_command() {
    let report = validate(&mixed_file(), "--output json --verbose").json();
    let resources = report["resources"].as_array().unwrap();
    let outcomes = check(&crds::VALIDATOR, mixed_file());
    assert_eq!(outcomes.len(), resources.len());
    for (outcome, resource) in outcomes.iter().zip(resources) {
        let lists = ["validationErrors", "warnings", "notes"].map(|name| resource[name].as_array().unwrap());
        let printed = lists.into_iter().flatten().map(|p| json!([p["line"], p["column"], p["reason"], p["msg"]]));
        let returned = outcome.problems.iter().map(|p| json!([p.line, p.column, p.code.as_str(), p.message]));
        assert_eq!(Value::from_iter(returned), Value::from_iter(printed));
    }
}

#[test]
fn a_file_is_decoded_as_kubectl_decodes_it() {
    let marked = format!("\u{feff}{}", bad_topic("a").replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [marked.as_bytes(), &utf16] {
        assert_eq!(places(&check(&crds::VALIDATOR, file)[0]), [(8, 15, Code::Cause(Reason::Invalid))]);
    }
    let binary = check(&crds::VALIDATOR, b"\x7fELF\0\0");
    assert_eq!((binary[0].status, places(&binary[0])), (Status::Error, vec![(0, 0, Code::Syntax)]));
    assert_eq!(check(&crds::VALIDATOR, "# nothing\n"), []);
}

#[test]
fn each_item_of_a_list_is_placed() {
    let list = "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret}\n\
                - {apiVersion: messaging.example.com/v1, kind: Topik}\n";
    let outcomes = check(&crds::VALIDATOR, list);
    assert_eq!(outcomes.iter().map(|outcome| outcome.identity.line).collect::<Vec<_>>(), [4, 5]);
    assert_eq!(places(&outcomes[1]), [(5, 48, Code::UnknownKind)]);
    assert_eq!(outcomes[1].problems[0].help.as_deref(), Some("did you mean \"Topic\"?"));
}
