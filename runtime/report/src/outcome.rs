//! What was found out about one object, or about text that yields none.

use std::fmt;

use crate::{Diagnostic, Severity};

/// The verdict on an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// No problem is an error.
    Valid,
    /// `kubectl apply` would fail, or an extension refuses the object.
    Invalid,
    /// It could not be judged, and its problems say why.
    Error,
    /// It is not ours to judge, for this reason: a `Deployment`, say, or Helm's values.
    Skipped(&'static str),
}

impl Status {
    /// Whether it makes `validate` fail.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Invalid | Self::Error)
    }
}

/// Which object an [`Outcome`] is about. It displays as `Topic shop/orders`.
///
/// Each text is empty where the file does not say, and cut to 320 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// `apiVersion`.
    pub api_version: String,
    /// `kind`.
    pub kind: String,
    /// `metadata.namespace`.
    pub namespace: String,
    /// `metadata.name`, or else `metadata.generateName`.
    pub name: String,
    /// Where the object starts, from 1; or 0 if there is no object.
    pub line: usize,
}

impl Identity {
    #[doc(hidden)]
    pub fn new(api_version: String, kind: String, namespace: String, name: String, line: usize) -> Self {
        Self { api_version, kind, namespace, name, line }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind.as_str(), self.namespace.as_str(), self.name.as_str()) {
            ("", _, _) => Ok(()),
            (kind, _, "") => f.write_str(kind),
            (kind, "", name) => write!(f, "{kind} {name}"),
            (kind, namespace, name) => write!(f, "{kind} {namespace}/{name}"),
        }
    }
}

/// What was found out about one object, or about text that yields none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The verdict.
    pub status: Status,
    /// The object.
    pub identity: Identity,
    /// In the order of the file, with notes last.
    pub problems: Vec<Diagnostic>,
}

impl Outcome {
    #[doc(hidden)]
    pub fn new(status: Status, identity: Identity, mut problems: Vec<Diagnostic>) -> Self {
        problems.iter_mut().for_each(Diagnostic::shorten);
        let is_note = |problem: &Diagnostic| problem.severity == Severity::Note;
        problems.sort_unstable_by(|a, b| (is_note(a), a).cmp(&(is_note(b), b)));
        problems.dedup();
        problems.shrink_to_fit();
        Self { status, identity, problems }
    }

    /// The problems that make it fail.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().filter(|problem| problem.severity == Severity::Error)
    }
}
