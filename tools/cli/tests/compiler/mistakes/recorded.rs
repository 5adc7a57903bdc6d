//! Tables of CRDs that crdc refuses or accepts, each beside what a real server said of its rows.
//!
//! `cargo xtask record` writes the server's answers to `answers/`.

use std::path::{Path, PathBuf};

use crdc_testkit::{Cluster, confirm_record, read_record};
use serde_json::{Value, json};

use super::{assert_mistake, compile};
use crate::compiler::crd;

struct Table {
    name: &'static str,
    rows: &'static str,
    /// Makes a CRD of a row's input.
    crd: fn(&str) -> String,
}

const DEFINITIONS: Table = Table { name: "definitions", rows: include_str!("../definitions.txt"), crd: with_edit };
const SCHEMAS: Table = Table { name: "schemas", rows: include_str!("../schemas.txt"), crd: with_schema };
const RULES: Table = Table { name: "rules", rows: include_str!("../rules.txt"), crd: with_rule };
const EXTENSIONS: Table = Table { name: "extensions", rows: include_str!("../extensions.txt"), crd: with_schema };
const WARNED: Table = Table { name: "warned", rows: include_str!("../warned.txt"), crd: with_schema };
const ACCEPTED: Table = Table { name: "accepted", rows: include_str!("../accepted.txt"), crd: with_schema };

fn with_schema(spec: &str) -> String {
    crd("Thing", spec)
}

fn with_rule(rule: &str) -> String {
    let properties = "{count: {type: integer}, name: {type: string}, tags: {type: array, items: {type: string}}}";
    with_schema(&format!(
        "{{type: object, properties: {properties}, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}"
    ))
}

fn with_edit(edit: &str) -> String {
    let (before, after) = edit.split_once("  ->  ").unwrap();
    with_schema("{type: object}").replacen(&before.replace("\\n", "\n"), &after.replace("\\n", "\n"), 1)
}

struct Row {
    input: &'static str,
    /// Part of crdc's error or warning.
    message: Option<&'static str>,
}

impl Table {
    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for line in self.rows.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            rows.push(match line.split_once("  =>  ") {
                Some((input, message)) => Row { input, message: Some(message) },
                None => Row { input: line, message: None },
            });
        }
        rows
    }

    fn record(&self) -> PathBuf {
        Path::new("tests/compiler/answers").join(self.name).with_extension("jsonl")
    }

    /// Each row, with the server's reasons for refusing it.
    fn recorded_rows(&self) -> Vec<(Row, Vec<String>)> {
        let rows = self.rows();
        let answers = read_record(&self.record(), rows.len());
        let mut paired = Vec::new();
        for (row, mut answer) in rows.into_iter().zip(answers) {
            assert_eq!(answer["input"], row.input, "run `cargo xtask record`");
            paired.push((row, serde_json::from_value(answer["refusals"].take()).unwrap()));
        }
        paired
    }

    fn assert_both_refuse(&self) {
        for (row, refusals) in self.recorded_rows() {
            assert!(!refusals.is_empty(), "the server accepts {}", row.input);
            // A costly rule would be another mistake than the row's.
            assert!(!refusals.concat().contains("exceeds budget"), "{}: {refusals:?}", row.input);
            assert_mistake(&(self.crd)(row.input), row.message.unwrap());
        }
    }

    fn server_answer(&self, cluster: &Cluster, row: &Row) -> Value {
        let reply = cluster.try_crd(&(self.crd)(row.input).replace('»', ""));
        let mut refusals = Vec::new();
        match reply.code {
            201 => {}
            400 => refusals.push(reply.body["message"].as_str().unwrap().to_owned()),
            422 => {
                for cause in reply.body["details"]["causes"].as_array().unwrap() {
                    let [field, message] = ["field", "message"].map(|key| cause[key].as_str().unwrap());
                    refusals.push(format!("{field}: {message}"));
                }
            }
            _ => panic!("{reply:?}"),
        }
        refusals.sort();
        json!({"input": row.input, "refusals": refusals})
    }
}

fn assert_compiles(row: &Row) {
    let warnings = compile(&with_schema(row.input)).unwrap_or_else(|error| panic!("{error}")).warnings;
    match row.message {
        Some(message) => assert!(warnings.concat().contains(message), "{}: {warnings:#?}", row.input),
        None => assert!(warnings.is_empty(), "{warnings:#?}"),
    }
}

#[test]
fn around_the_schema() {
    DEFINITIONS.assert_both_refuse();
}

#[test]
fn in_a_schema() {
    SCHEMAS.assert_both_refuse();
}

#[test]
fn in_a_rule() {
    RULES.assert_both_refuse();
}

#[test]
fn in_an_extension_that_the_server_would_drop() {
    for (row, refusals) in EXTENSIONS.recorded_rows() {
        assert!(refusals.is_empty(), "{}: {refusals:?}", row.input);
        assert_mistake(&with_schema(row.input), row.message.unwrap());
    }
}

#[test]
fn some_refusals_of_the_server_are_only_warnings() {
    for (row, refusals) in WARNED.recorded_rows() {
        assert!(!refusals.is_empty(), "the server accepts {}", row.input);
        assert_compiles(&row);
    }
}

#[test]
fn what_the_server_accepts_compiles() {
    for (row, refusals) in ACCEPTED.recorded_rows() {
        assert!(refusals.is_empty(), "{}: {refusals:?}", row.input);
        assert_compiles(&row);
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_real_server_gives_the_recorded_answers() {
    let cluster = Cluster::start();
    for table in [DEFINITIONS, SCHEMAS, RULES, EXTENSIONS, WARNED, ACCEPTED] {
        let answers: Vec<_> = table.rows().iter().map(|row| table.server_answer(&cluster, row)).collect();
        confirm_record(&table.record(), &answers);
    }
}
