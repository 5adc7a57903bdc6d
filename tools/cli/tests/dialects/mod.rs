//! The dialects, and `crdc explain`, through the command.

mod ack;
mod config_connector;
mod crossplane;
mod explain;
mod flux;
mod gateway;
mod inputs;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

fn crdc() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdc"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dialects"));
    command
}

#[track_caller]
fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn explain(arguments: &[&str]) -> String {
    stdout(crdc().arg("explain").args(arguments))
}

/// What a report says under the first heading for `field`.
#[track_caller]
fn section(report: &str, field: &str) -> String {
    let mut lines = report.lines().skip_while(|line| line.strip_prefix("  ") != Some(field));
    assert!(lines.next().is_some(), "no {field} in:\n{report}");
    lines.take_while(|line| line.starts_with("    ")).map(str::trim).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

fn review(request: Value) -> Value {
    let mut command = crdc();
    command.args(["review", "--crds", "config-connector", "--crds", "ack"]);
    let mut validator = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    writeln!(validator.stdin.take().unwrap(), "{request}").unwrap();
    serde_json::from_slice(&validator.wait_with_output().unwrap().stdout).unwrap()
}

/// The fields that the validator refuses.
fn refused(request: Value) -> Vec<String> {
    let answer = review(request);
    answer["causes"].as_array().unwrap().iter().map(|cause| cause["field"].as_str().unwrap().to_owned()).collect()
}

/// The value of an object's only reference, or else its state.
fn resolved(object: Value, target: Value) -> String {
    resolved_among(object, &[target])
}

fn resolved_among(object: Value, related: &[Value]) -> String {
    let answer = review(serde_json::json!({"object": object, "related": related}));
    let [reference] = &answer["references"].as_array().unwrap()[..] else { panic!("{answer}") };
    reference.get("value").unwrap_or(&reference["state"]).as_str().unwrap().to_owned()
}

/// The names in the order that `resolve` gives for these objects, or `None` if it finds none.
fn order(objects: &[Value]) -> Option<Vec<String>> {
    let list = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&list, &serde_json::json!({"apiVersion": "v1", "kind": "List", "items": objects})).unwrap();
    let mut command = crdc();
    command.args(["resolve", "--crds", "config-connector", "--crds", "ack", "--output", "order"]).arg(list.path());
    let output = command.output().unwrap();
    if !output.status.success() {
        assert_has(&String::from_utf8_lossy(&output.stderr), "no safe order");
        return None;
    }
    let name = |line: &str| line.split(['"', '/']).nth(2).unwrap().to_owned();
    Some(String::from_utf8(output.stdout).unwrap().lines().map(name).collect())
}

/// The exit status, and what `subcommand` prints about `objects` with the CRDs in `folder`.
fn run_on(subcommand: &[&str], folder: &str, objects: &[Value]) -> (i32, String) {
    let list = tempfile::NamedTempFile::new().unwrap();
    serde_json::to_writer(&list, &serde_json::json!({"apiVersion": "v1", "kind": "List", "items": objects})).unwrap();
    let output = crdc().args(subcommand).args(["--crds", folder]).arg(list.path()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

const NONE: [&str; 0] = [];
