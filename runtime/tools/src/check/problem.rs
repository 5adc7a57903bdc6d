//! One thing to say about an object, and where.

use std::fmt;

use crdc_core::Reason;

use super::source::Source;
use crate::escape::shortened;

/// In bytes. The server's messages quote whole values, which can be megabytes.
const LONGEST_TEXT: usize = 4096;

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The object is refused.
    Error,
    /// The object is accepted, but perhaps not as its author meant it.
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

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Code {
    /// A [`Cause`](crdc_core::Cause), from the server's checks or from an extension.
    Cause(Reason),
    /// A field that the schema lacks.
    UnknownField,
    /// A kind or version that no CRD has, though it seems to be meant for one.
    UnknownKind,
    /// A kind that `--reject` names.
    RejectedKind,
    /// A key that is written twice in one mapping.
    DuplicateKey,
    /// Text that kubectl never reads.
    DroppedContent,
    /// A version that its CRD marks as deprecated.
    Deprecated,
    /// Other problems kept the CEL rules from running.
    RulesNotChecked,
    /// Text that is not YAML or JSON, or that is past a limit.
    Syntax,
    /// A file that the system would not let the program read.
    Unreadable,
    /// A kind that has no schema, under `--require-schemas`.
    MissingSchema,
    /// A second object with one kind, namespace and name in a file.
    DuplicateObject,
    /// A variable that has no value, or that cannot be substituted.
    Variable,
    /// An object that is too large for the annotation into which client-side apply copies it.
    ClientSideApply,
    /// An object that is too large for a request, or for etcd.
    TooLarge,
    /// An object without a namespace, whose old namesakes are all in other namespaces than the default one.
    UnpairedObject,
    /// A kustomization that does not build.
    Kustomize,
    /// Something that `crdc check` found in a CRD, such as `refused` or the name of a lint.
    Definition(&'static str),
}

impl Code {
    /// As in reports, such as `FieldValueInvalid` or `unknown-field`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cause(reason) => reason.as_str(),
            Self::UnknownField => "unknown-field",
            Self::UnknownKind => "unknown-kind",
            Self::RejectedKind => "rejected-kind",
            Self::DuplicateKey => "duplicate-key",
            Self::DroppedContent => "dropped-content",
            Self::Deprecated => "deprecated",
            Self::RulesNotChecked => "rules-not-checked",
            Self::Syntax => "syntax",
            Self::Unreadable => "unreadable",
            Self::MissingSchema => "missing-schema",
            Self::DuplicateObject => "duplicate-object",
            Self::Variable => "variable",
            Self::ClientSideApply => "client-side-apply",
            Self::TooLarge => "too-large",
            Self::UnpairedObject => "unpaired-object",
            Self::Kustomize => "kustomize",
            Self::Definition(name) => name,
        }
    }
}

/// Something to say about an object, at a place in its file. It displays as its field, message and help.
///
/// Its texts quote the file, so escape them for the place where they are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// From 1, or 0 for the file as a whole. What is missing is placed at the nearest thing above it.
    pub line: usize,
    /// From 1, in characters, or 0 for the file as a whole.
    pub column: usize,
    /// Whether it refuses the object.
    pub severity: Severity,
    /// A path such as `spec.ports[0].name`, or empty.
    pub field: String,
    /// For a cause, the server's words. Past 4 KiB its middle is left out.
    pub message: String,
    /// What kind of problem it is.
    pub code: Code,
    /// Advice, such as `did you mean "partitions"?`.
    pub help: Option<String>,
    /// The line, or of a long one the part around the place.
    pub(crate) excerpt: String,
    /// The characters of `excerpt` before the place.
    pub(crate) caret: usize,
    /// Of the place, in bytes.
    pub(crate) offset: usize,
    /// The file that brought it into what kustomize built.
    pub(crate) file: Option<String>,
}

impl Problem {
    pub(crate) fn new(severity: Severity, code: Code, field: &str, message: &str) -> Self {
        Self {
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
            file: None,
        }
    }

    /// Cuts its texts to size. That comes last, so that no secret in them is cut before it is found.
    pub(super) fn shorten(&mut self) {
        if self.field.len() > LONGEST_TEXT {
            self.field = shortened(&self.field, LONGEST_TEXT);
        }
        if self.message.len() > LONGEST_TEXT {
            self.message = without_middle(&self.message);
        }
    }

    pub(crate) fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn at(self, source: &Source, offset: usize) -> Self {
        let place = source.locate(offset);
        Self {
            line: place.line,
            column: place.column,
            excerpt: place.excerpt.to_owned(),
            caret: place.caret,
            offset,
            ..self
        }
    }

    /// The message after its field.
    pub(crate) fn statement(&self) -> String {
        if self.field.is_empty() { self.message.clone() } else { format!("{}: {}", self.field, self.message) }
    }
}

impl fmt::Display for Problem {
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
