//! Files of answers from a real server or kubectl, with one line of JSON for each question.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;

/// The values of a file that has one on each line.
pub fn read_lines(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{}: {error}: {line}", path.display()));
    text.lines().map(parse).collect()
}

/// The recorded answers, of which there must be as many as there are `questions`.
pub fn read_record(path: &Path, questions: usize) -> Vec<Value> {
    let answers = read_lines(path);
    assert_eq!(answers.len(), questions, "{} is stale: run `cargo xtask record`", path.display());
    answers
}

/// Panics unless fresh `answers` are the recorded ones. Under `cargo xtask record`, it records them.
pub fn confirm_record(path: &Path, answers: &[Value]) {
    if is_recording() {
        write_lines(path, answers);
    }
    assert_same(path, answers, &read_record(path, answers.len()));
}

pub(crate) fn is_recording() -> bool {
    env::var_os("CRDC_RECORD").is_some()
}

pub(crate) fn write_lines(path: &Path, values: &[Value]) {
    let text: String = values.iter().map(|value| format!("{value}\n")).collect();
    fs::write(path, text).expect("a writable record");
}

pub(crate) fn assert_same(path: &Path, answers: &[Value], record: &[Value]) {
    for (line, (answer, recorded)) in (1..).zip(answers.iter().zip(record)) {
        assert!(answer == recorded, "{}:{line}\n  recorded: {recorded}\n  now:      {answer}", path.display());
    }
}
