//! One file's text.

use std::sync::OnceLock;

use crdc_core::tooling::SyntaxError;
use crdc_yaml::{Lines, Location};

pub(crate) struct Source {
    pub text: String,
    lines: OnceLock<Lines>,
    mentions_api_version: OnceLock<bool>,
}

impl Source {
    pub fn decode(bytes: Vec<u8>) -> Result<Self, SyntaxError> {
        Ok(Self { text: crdc_yaml::decode(bytes)?, lines: OnceLock::new(), mentions_api_version: OnceLock::new() })
    }

    pub fn locate(&self, offset: usize) -> Location<'_> {
        self.lines.get_or_init(|| Lines::new(&self.text)).locate(&self.text, offset)
    }

    /// Whether a file that does not parse is some other tool's, such as JSON with comments.
    pub fn is_foreign(&self) -> bool {
        !self.mentions_api_version.get_or_init(|| self.text.contains("apiVersion"))
    }
}
