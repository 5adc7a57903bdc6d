//! Edits to a sound CRD, each beside what a real server said of it. `cargo xtask record` writes `answers/`.

use std::path::{Path, PathBuf};

use crdc::Release;
use crdc_testkit::{Cluster, confirm_record_of, read_record, read_record_of};
use serde_json::json;

use crate::check::{check, crd, messages};

const SPEC: &str =
    "{type: object, properties: {size: {type: integer}, m: {type: object, additionalProperties: {type: string}}}}";

struct Table {
    name: &'static str,
    rows: &'static str,
}

const REFUSED: Table = Table { name: "refused", rows: include_str!("refused.txt") };
const INSTALLED: Table = Table { name: "installed", rows: include_str!("installed.txt") };

struct Row {
    edit: &'static str,
    message: Option<&'static str>,
}

impl Row {
    fn crd(&self) -> String {
        let sound = crd(SPEC);
        let edit = self.edit.replace("\\n", "\n");
        if let Some(key) = edit.strip_prefix("++ ") {
            format!("{sound}  {key}\n")
        } else if let Some(key) = edit.strip_prefix("+ ") {
            format!("{sound}    {key}\n")
        } else {
            let (before, after) = edit.split_once("  ->  ").unwrap();
            sound.replace(before, &if after.ends_with(',') { format!("{after} ") } else { after.to_owned() })
        }
    }
}

impl Table {
    fn rows(&self) -> Vec<Row> {
        let row = |line: &'static str| match line.split_once("  =>  ") {
            Some((edit, message)) => Row { edit, message: Some(message) },
            None => Row { edit: line, message: None },
        };
        self.rows.lines().filter(|line| !line.starts_with('#')).map(row).collect()
    }

    fn record(&self) -> PathBuf {
        Path::new("tests/check/answers").join(self.name).with_extension("jsonl")
    }

    /// `list` is where crdc's message is expected; the other list must be empty of errors.
    fn assert_agrees(&self, installs: bool, list: &str) {
        let rows = self.rows();
        for (row, answer) in rows.iter().zip(read_record(&self.record(), rows.len())) {
            assert_eq!(answer["edit"], row.edit, "run `cargo xtask record`");
            assert_eq!(answer["refusal"].is_null(), installs, "{answer}");
            let entry = check(&row.crd(), "");
            assert_eq!(entry["status"] == "statusValid", installs, "{}: {entry:#}", row.edit);
            let said = messages(&entry, list);
            match row.message {
                Some(message) => assert!(said.concat().contains(message), "{}: {said:#?}", row.edit),
                None => assert!(said.is_empty(), "{}: {said:#?}", row.edit),
            }
        }
    }
}

#[test]
fn what_the_server_refuses_is_an_error() {
    REFUSED.assert_agrees(false, "validationErrors");
}

#[test]
fn what_the_server_installs_is_at_most_a_warning() {
    INSTALLED.assert_agrees(true, "warnings");
}

#[test]
fn the_oldest_and_the_newest_release_give_their_own_verdicts() {
    for table in [REFUSED, INSTALLED] {
        let rows = table.rows();
        for release in [Release::OLDEST, Release::NEWEST] {
            for (row, answer) in rows.iter().zip(read_record_of(release.minor(), &table.record(), rows.len())) {
                let entry = check(&row.crd(), &format!("--kubernetes {release}"));
                assert_eq!(entry["status"] == "statusValid", answer["refusal"].is_null(), "{release}: {answer}");
            }
        }
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_real_server_gives_the_recorded_answers() {
    let cluster = Cluster::start();
    for table in [REFUSED, INSTALLED] {
        let answer = |row: &Row| {
            let reply = cluster.try_crd(&row.crd());
            assert!(matches!(reply.code, 201 | 400 | 422), "{reply:?}");
            // Some messages print pointers, and their causes come in any order, so only a cause's field is kept.
            let causes = reply.body["details"]["causes"].as_array().into_iter().flatten();
            let field = causes.filter_map(|cause| cause["field"].as_str()).min();
            let refusal = if reply.code == 201 { None } else { field.or(reply.body["message"].as_str()) };
            json!({"edit": row.edit, "refusal": refusal})
        };
        confirm_record_of(cluster.minor(), &table.record(), &table.rows().iter().map(answer).collect::<Vec<_>>());
    }
}
