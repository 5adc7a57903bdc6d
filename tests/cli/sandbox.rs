//! A folder of manifests, and runs of the program in it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crdc_testkit::Run;
use tempfile::TempDir;

/// A valid topic of seven lines, and then `more`, which is inside `spec` if it is indented.
pub fn topic(name: &str, more: &str) -> String {
    let head = "apiVersion: messaging.example.com/v1\nkind: Topic";
    format!("{head}\nmetadata:\n  name: {name}\nspec:\n  tenantRef: {{name: shop}}\n  region: eu-west\n{more}")
}

/// A topic with one error, on its eighth line.
pub fn bad_topic(name: &str) -> String {
    topic(name, "  partitions: 0\n")
}

pub const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The program with the words of `line`, and a pipe for each stream.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crdc-example"));
        command.current_dir(self.path()).args(line.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str, stdin: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    pub fn validate(&self, line: &str) -> Run {
        self.run(&format!("validate {line}"), "")
    }
}

/// Validates `text` as `a.yaml`.
pub fn validate(text: &str, flags: &str) -> Run {
    Sandbox::new(&[("a.yaml", text)]).validate(&format!("a.yaml {flags}"))
}
