//! A folder of files, and runs of `crdc validate` in it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crdc_testkit::Run;
use tempfile::TempDir;

pub const CRD: &str = include_str!("crd.yaml");

/// An object whose `spec` starts on the sixth line.
pub fn shed(name: &str, spec: &[&str]) -> String {
    format!(
        "apiVersion: garden.example.com/v1\nkind: Shed\nmetadata:\n  name: {name}\nspec:\n  {}\n",
        spec.join("\n  ")
    )
}

pub const FORMATS: [&str; 6] = ["text", "json", "junit", "sarif", "github", "tap"];

pub struct Repository(TempDir);

impl Repository {
    /// It has the CRD of a shed in `crds/`.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let repository = Self(TempDir::new().unwrap());
        repository.write("crds/shed.yaml", CRD);
        for (name, text) in files {
            repository.write(name, text);
        }
        repository
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// `crdc` with the words of `line`. It is given no cluster.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crdc"));
        command.current_dir(self.path()).args(line.split_whitespace()).env("KUBECONFIG", self.path().join("none"));
        command
    }

    pub fn crdc(&self, line: &str) -> Run {
        run(&mut self.command(line), "")
    }

    #[cfg(unix)]
    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        let path = self.path().join(name);
        let _ = fs::remove_file(&path);
        std::os::unix::fs::symlink(target, path).unwrap();
    }

    pub fn validate(&self, line: &str) -> Run {
        run(&mut self.command(&format!("validate --crds crds {line}")), "")
    }

    pub fn git(&self, line: &str) -> String {
        let done = run(Command::new("git").args(line.split(' ')).current_dir(self.path()), "");
        done.expect(0, &[]).stdout.clone()
    }

    pub fn commit(&self) {
        self.commit_in(".");
    }

    pub fn commit_in(&self, folder: &str) {
        let settings = "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false";
        for line in ["init -q", "add .", "commit -qm t"] {
            self.git(&format!("-C {folder} {settings} {line}"));
        }
    }
}

pub fn run(command: &mut Command, stdin: &str) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A usage error leaves it unread.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    child.wait_with_output().unwrap().into()
}
