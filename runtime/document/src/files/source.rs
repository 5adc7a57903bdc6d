//! One file's text.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::SyntaxError;
use crate::yaml::{self, Lines, Location};

pub struct SourceFile {
    /// As messages name it.
    pub path: PathBuf,
    pub text: String,
    /// Found on first use, as most files are never pointed into.
    lines: OnceLock<Lines>,
    mentions_api_version: OnceLock<bool>,
}

impl SourceFile {
    pub fn new(path: PathBuf, text: String) -> Self {
        Self { path, text, lines: OnceLock::new(), mentions_api_version: OnceLock::new() }
    }

    pub fn decode(path: PathBuf, bytes: Vec<u8>) -> Result<Self, SyntaxError> {
        Ok(Self::new(path, yaml::decode(bytes)?))
    }

    pub fn locate(&self, offset: usize) -> Location<'_> {
        self.lines.get_or_init(|| Lines::new(&self.text)).locate(&self.text, offset)
    }

    /// Whether a file that does not parse is some other tool's, such as JSON with comments.
    pub fn is_foreign(&self) -> bool {
        !self.mentions_api_version.get_or_init(|| self.text.contains("apiVersion"))
    }
}
