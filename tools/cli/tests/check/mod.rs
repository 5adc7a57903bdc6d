//! `crdc check`, and what the other commands make of a CRD that would not install.

mod command;
mod costs;
mod definitions;
mod lints;
mod random_estimates;

use std::fs;
use std::process::Command;

use serde_json::Value;

/// A CRD whose `spec` schema stands on line 15.
fn crd(spec: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: kites.example.com}}
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: Kite, plural: kites}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties: {{spec: {spec}}}
"
    )
}

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs the command in a folder that holds `text` as `kite.yaml`.
fn crdc(text: &str, args: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kite.yaml"), text).unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_crdc")).args(args.split_whitespace()).current_dir(&folder).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The JSON report's entry for the one CRD in `text`.
fn check(text: &str, flags: &str) -> Value {
    let run = crdc(text, &format!("check kite.yaml --verbose --output json {flags}"));
    let mut report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let entry = report["resources"][0].take();
    assert_eq!(run.status, i32::from(entry["status"] != "statusValid"));
    entry
}

/// `list` is `validationErrors`, `warnings` or `notes`.
fn messages<'a>(entry: &'a Value, list: &str) -> Vec<&'a str> {
    entry[list].as_array().unwrap().iter().map(|problem| problem["msg"].as_str().unwrap()).collect()
}
