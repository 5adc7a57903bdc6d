//! What a program printed, and assertions on it.

use std::process::Output;

use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    /// Asserts the exit status, and that each of `parts` was printed to one stream or the other.
    #[track_caller]
    pub fn expect(&self, status: i32, parts: &[&str]) -> &Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{printed}");
        for part in parts {
            assert!(printed.contains(part), "no {part:?} in:\n{printed}");
        }
        self
    }

    /// Asserts that `part` was printed to neither stream.
    #[track_caller]
    pub fn never(&self, part: &str) -> &Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert!(!printed.contains(part), "{part:?} is in:\n{printed}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
