//! Files, each beside what a real kubectl made of it.
//!
//! A line of `files.jsonl` has a `text`, or `bytes` with one character for each. If the file is refused, it also has the
//! `offset` and a part of the `message` of our error. `cargo xtask record` writes kubectl's side to `answers.jsonl`.

use std::path::Path;

use crdc_testkit::{Cluster, confirm_record, read_lines, read_record};
use serde_json::{Value, json};

use super::{limits, read};
use crate::SyntaxError;
use crate::yaml::decode;

const ANSWERS: &str = "src/yaml/tests/kubectl/answers.jsonl";

pub(super) fn cases() -> Vec<Value> {
    read_lines(Path::new("src/yaml/tests/kubectl/files.jsonl"))
}

fn contents(case: &Value) -> Vec<u8> {
    match case["bytes"].as_str() {
        Some(bytes) => bytes.chars().map(|byte| u8::try_from(byte).unwrap()).collect(),
        None => case["text"].as_str().unwrap().into(),
    }
}

fn our_documents(file: Vec<u8>) -> Result<Value, SyntaxError> {
    let documents = read(&decode(file)?)?;
    Ok(documents.iter().map(|json| serde_json::from_str::<Value>(json).unwrap()).collect())
}

#[test]
fn files_are_read_or_refused_as_recorded() {
    let cases = cases();
    for (case, recorded) in cases.iter().zip(read_record(Path::new(ANSWERS), cases.len())) {
        match our_documents(contents(case)) {
            Ok(documents) => assert_eq!(json!({"documents": documents}), recorded, "{case}"),
            Err(error) => {
                assert!(recorded["refused"].is_string(), "{case}: {error}, but kubectl gave {recorded}");
                assert_eq!(case["offset"], error.offset, "{case}: {error}");
                assert!(error.message.contains(case["message"].as_str().unwrap()), "{case}: {error}");
            }
        }
    }
}

const CREATE: [&str; 5] = ["create", "--dry-run=client", "--validate=false", "--output=json", "--filename=-"];

/// The JSON of each document, or kubectl's error. No document has a kind, so kubectl quotes each in a complaint.
fn quoted_documents(cluster: &Cluster, file: &[u8]) -> Result<Vec<Vec<u8>>, String> {
    let output = cluster.kubectl_with_bytes(&CREATE, file);
    assert!(output.stdout.is_empty(), "a file must not name a kind");
    let mut documents = Vec::new();
    for line in output.stderr.trim_ascii_end().split(|&byte| byte == b'\n') {
        let line = line.strip_prefix(b"error: ").unwrap_or(line);
        if let Some(quoted) = line.strip_prefix(br#"unable to decode "STDIN": Object 'Kind' is missing in '"#) {
            documents.push(quoted.strip_suffix(b"'").expect("a document on one line").to_vec());
        } else if line != b"no objects passed to create" {
            return Err(String::from_utf8_lossy(line).into_owned());
        }
    }
    Ok(documents)
}

/// What kubectl would send for `json`, which settles how numbers and broken characters are written.
fn as_sent(cluster: &Cluster, json: &[u8]) -> Value {
    // After a byte order mark, kubectl leaves the bytes as they are until it decodes the JSON.
    let start = concat!("\u{FEFF}", r#"{"apiVersion": "v1", "kind": "ConfigMap", "document": "#);
    let object = [start.as_bytes(), json, b"}"].concat();
    let mut sent: Value = serde_json::from_slice(&cluster.kubectl_with_bytes(&CREATE, &object).stdout).unwrap();
    sent["document"].take()
}

fn kubectls_answer(cluster: &Cluster, case: &Value) -> Value {
    match quoted_documents(cluster, &contents(case)) {
        Ok(documents) => json!({"documents": documents.iter().map(|json| as_sent(cluster, json)).collect::<Value>()}),
        Err(message) => json!({"refused": message}),
    }
}

#[test]
#[ignore = "needs kubectl, kube-apiserver and etcd"]
fn a_real_kubectl_gives_the_recorded_answers() {
    let cluster = Cluster::start();
    let answers: Vec<_> = cases().iter().map(|case| kubectls_answer(&cluster, case)).collect();
    confirm_record(Path::new(ANSWERS), &answers);

    // These are too large to record.
    for edge in limits::edges_shared_with_kubectl() {
        assert!(quoted_documents(&cluster, edge.within.as_bytes()).is_ok(), "{}", edge.message);
        assert!(quoted_documents(&cluster, edge.beyond.as_bytes()).is_err(), "{}", edge.message);
    }
}
