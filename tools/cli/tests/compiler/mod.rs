//! The compiler through its two doors: the library and the command.

mod bounds;
mod building;
mod generating;
mod linking;
mod mistakes;

use std::path::Path;
use std::process::{Command, Output};

/// The line of [`crd`] on which its `spec` schema stands, from column 17.
const SPEC_LINE: usize = 16;

fn crd(kind: &str, spec: &str) -> String {
    let plural = kind.to_lowercase() + "s";
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: {plural}.example.com}}
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: {kind}, plural: {plural}}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {spec}
"
    )
}

/// Runs the command in `folder`, with a cache that outlives the test.
fn crdc(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdc"));
    command
        .args(args.split(' '))
        .current_dir(folder)
        .env("CRDC_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command
}

/// The exit status, and all that was printed.
fn outcome(command: &mut Command) -> (i32, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}
