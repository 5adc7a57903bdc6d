//! One thing to say about an input, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use crdc_document::escape::{printable, shortened};
use crdc_document::files::SourceFile;
use crdc_document::yaml::{Location, WITHHELD};

use crate::Code;

/// In bytes. The server's messages quote whole values, which can be megabytes.
const LONGEST_TEXT: usize = 4096;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but perhaps not as its author meant it.
    Warning,
    /// A remark on the other problems.
    Note,
}

impl Severity {
    /// `error`, `warning` or `note`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// Something to say about a CRD or an object, at a place in its file. It displays as its field, message and help.
///
/// Its texts quote the file as it is. [`Diagnostic::render`] escapes them for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Diagnostic {
    /// By the path that led to it. It is empty for text that came from no file.
    pub file: PathBuf,
    /// From 1, or 0 for the file as a whole. What is missing is placed at the nearest thing above it.
    pub line: usize,
    /// From 1, in characters, or 0 for the file as a whole.
    pub column: usize,
    /// Whether it refuses the input.
    pub severity: Severity,
    /// A path such as `spec.ports[0].name`, or empty.
    pub field: String,
    /// What is wrong. For a cause these are the server's words, and past 4 KiB their middle is left out.
    pub message: String,
    /// What kind of problem it is.
    pub code: Code,
    /// Advice, such as `did you mean "partitions"?`.
    pub help: Option<String>,
    /// The line, or of a long one the part around the place.
    pub(crate) excerpt: String,
    /// The characters of `excerpt` before the place.
    pub(crate) caret: usize,
    offset: usize,
}

/// For crdc's other crates.
#[doc(hidden)]
impl Diagnostic {
    pub fn new(severity: Severity, code: Code, field: &str, message: &str) -> Self {
        Self {
            file: PathBuf::new(),
            line: 0,
            column: 0,
            severity,
            field: field.to_owned(),
            message: message.to_owned(),
            code,
            help: None,
            excerpt: String::new(),
            caret: 0,
            offset: 0,
        }
    }

    pub fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    /// Adds to the help where the object was made, such as `in the build of …`.
    pub fn with_context(self, context: &str) -> Self {
        let help = self.help.as_ref().map_or_else(|| context.to_owned(), |help| format!("{help} ({context})"));
        self.with_help(Some(help))
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub fn at(self, source: &SourceFile, offset: usize) -> Self {
        Self { offset, ..self.located(&source.path, source.locate(offset)) }
    }

    pub fn located(self, file: &Path, location: Location<'_>) -> Self {
        let Location { line, column, excerpt, caret } = location;
        Self { file: file.to_owned(), line, column, excerpt: excerpt.to_owned(), caret, ..self }
    }

    pub fn at_whole_file(self) -> Self {
        Self { line: 0, column: 0, ..self }
    }

    /// For a line that may hold a secret, though its file does not say so.
    pub fn withholding_excerpt(self) -> Self {
        Self { excerpt: WITHHELD.to_owned(), caret: 0, ..self }
    }

    /// Of the place, in bytes.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn position(&self) -> String {
        position(&self.file, self.line, self.column)
    }

    /// The message after its field.
    pub fn statement(&self) -> String {
        if self.field.is_empty() { self.message.clone() } else { format!("{}: {}", self.field, self.message) }
    }

    /// Cuts its texts to size. That comes last, so that no secret in them is cut before it is found.
    pub(crate) fn shorten(&mut self) {
        if self.field.len() > LONGEST_TEXT {
            self.field = shortened(&self.field, LONGEST_TEXT);
        }
        if self.message.len() > LONGEST_TEXT {
            self.message = without_middle(&self.message);
        }
    }
}

/// `file:line:column`, or as much of that as is known, for a terminal.
pub fn position(file: &Path, line: usize, column: usize) -> String {
    let file = printable(&file.to_string_lossy());
    match (line, column) {
        (0, _) => file,
        (_, 0) => format!("{file}:{line}"),
        _ => format!("{file}:{line}:{column}"),
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.statement())?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

/// The reason comes after the value, so a long message keeps its end.
fn without_middle(message: &str) -> String {
    shortened(message, LONGEST_TEXT / 2 - '…'.len_utf8())
        + &message[message.ceil_char_boundary(message.len() - LONGEST_TEXT / 2)..]
}
