//! Records of the same questions on each release of Kubernetes, which is named by its minor number.
//!
//! `answers.jsonl` is whole, and is of 1.34. `answers-1.32.jsonl` has a `[line, answer]` for each answer that differs
//! from that of the next release towards 1.34, and is left out if none does.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::record::{assert_same, confirm_record, is_recording, read_lines, read_record, write_lines};

const WHOLE: u8 = 34;

/// Like [`read_record`], for any release.
pub fn read_record_of(minor: u8, path: &Path, questions: usize) -> Vec<Value> {
    if minor == WHOLE {
        return read_record(path, questions);
    }
    let mut answers = read_record_of(neighbour(minor), path, questions);
    let differences = differences_file(minor, path);
    if differences.exists() {
        for mut difference in read_lines(&differences) {
            let line = difference[0].as_u64().expect("a line number");
            answers[line as usize - 1] = difference[1].take();
        }
    }
    answers
}

/// Like [`confirm_record`], for any release. Those nearer to 1.34 must be recorded first.
pub fn confirm_record_of(minor: u8, path: &Path, answers: &[Value]) {
    if minor == WHOLE {
        return confirm_record(path, answers);
    }
    if is_recording() {
        let known = read_record_of(neighbour(minor), path, answers.len());
        let numbered = (1..).zip(answers.iter().zip(&known));
        let differing = numbered.filter(|(_, (answer, known))| answer != known);
        let differences: Vec<_> = differing.map(|(line, (answer, _))| json!([line, answer])).collect();
        let file = differences_file(minor, path);
        if !differences.is_empty() {
            write_lines(&file, &differences);
        } else if file.exists() {
            fs::remove_file(file).expect("a writable folder");
        }
    }
    assert_same(path, answers, &read_record_of(minor, path, answers.len()));
}

fn neighbour(minor: u8) -> u8 {
    if minor < WHOLE { minor + 1 } else { minor - 1 }
}

fn differences_file(minor: u8, path: &Path) -> PathBuf {
    let stem = path.file_stem().expect("a file name").display();
    path.with_file_name(format!("{stem}-1.{minor}.jsonl"))
}
