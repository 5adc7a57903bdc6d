//! What was found out about one object, or about a file that yields none.

use std::fmt;

use crate::cli::input::Source;
use crate::escape::shortened;

/// The rule of a file that the system would not let us read.
pub(in crate::cli) const UNREADABLE: &str = "unreadable";
/// In bytes. The server's messages quote whole values, which can be megabytes.
const LONGEST_TEXT: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::cli) enum Status {
    Valid,
    Invalid,
    /// It could not be judged.
    Error,
    Skipped(&'static str),
}

impl Status {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Invalid | Self::Error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cli) enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::cli) struct Problem {
    /// From 1, like `column`; 0 for a file as a whole.
    pub line: usize,
    pub column: usize,
    pub severity: Severity,
    pub field: String,
    pub message: String,
    /// The server's reason, or a name such as `unknown-field`.
    pub rule: &'static str,
    pub help: Option<String>,
    pub excerpt: String,
    /// The characters of `excerpt` before the place.
    pub caret: usize,
}

impl Problem {
    pub fn new(severity: Severity, rule: &'static str, field: &str, message: &str) -> Self {
        let (field, message) = (shortened(field, LONGEST_TEXT), without_middle(message));
        Self { line: 0, column: 0, severity, field, message, rule, help: None, excerpt: String::new(), caret: 0 }
    }

    pub fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub fn at(self, source: &Source, offset: usize) -> Self {
        let place = source.locate(offset);
        Self { line: place.line, column: place.column, excerpt: place.excerpt.to_owned(), caret: place.caret, ..self }
    }

    /// The message after its field.
    pub fn statement(&self) -> String {
        if self.field.is_empty() { self.message.clone() } else { format!("{}: {}", self.field, self.message) }
    }

    /// The statement and the help, on one line.
    pub fn sentence(&self) -> String {
        self.help.iter().fold(self.statement(), |statement, help| statement + "; " + help)
    }
}

/// The reason comes after the value, so a long message keeps its end.
fn without_middle(message: &str) -> String {
    if message.len() <= LONGEST_TEXT {
        return message.to_owned();
    }
    shortened(message, LONGEST_TEXT / 2) + &message[message.ceil_char_boundary(message.len() - LONGEST_TEXT / 2)..]
}

/// Empty where the input does not say.
#[derive(Default)]
pub(in crate::cli) struct Identity {
    pub api_version: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub line: usize,
}

impl fmt::Display for Identity {
    /// `Topic shop/orders`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind.as_str(), self.namespace.as_str(), self.name.as_str()) {
            ("", _, _) => Ok(()),
            (kind, _, "") => f.write_str(kind),
            (kind, "", name) => write!(f, "{kind} {name}"),
            (kind, namespace, name) => write!(f, "{kind} {namespace}/{name}"),
        }
    }
}

pub(in crate::cli) struct Outcome {
    /// An index into the inputs.
    pub file: usize,
    pub status: Status,
    pub identity: Identity,
    /// In the order of the file, with notes last.
    pub problems: Vec<Problem>,
}

impl Outcome {
    pub fn new(file: usize, status: Status, identity: Identity, mut problems: Vec<Problem>) -> Self {
        let is_note = |problem: &Problem| problem.severity == Severity::Note;
        problems.sort_unstable_by(|a, b| (is_note(a), a).cmp(&(is_note(b), b)));
        problems.dedup();
        problems.shrink_to_fit();
        Self { file, status, identity, problems }
    }

    /// `text` after the object's name, if it has one.
    pub fn about(&self, text: &str) -> String {
        if self.identity.kind.is_empty() { text.to_owned() } else { format!("{}: {text}", self.identity) }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.severity == Severity::Error)
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct Counts {
    pub valid: usize,
    pub invalid: usize,
    pub errors: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn add(&mut self, status: Status) {
        *match status {
            Status::Valid => &mut self.valid,
            Status::Invalid => &mut self.invalid,
            Status::Error => &mut self.errors,
            Status::Skipped(_) => &mut self.skipped,
        } += 1;
    }

    pub fn with(mut self, outcomes: &[Outcome]) -> Self {
        outcomes.iter().for_each(|outcome| self.add(outcome.status));
        self
    }

    pub fn total(self) -> usize {
        self.valid + self.invalid + self.errors + self.skipped
    }
}
