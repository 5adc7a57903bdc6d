//! The outcomes of one run, and the formats that they are written in.

mod counts;
pub mod github;
pub mod json;
pub mod junit;
mod markup;
pub mod sarif;
pub mod tap;
pub mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use counts::Counts;

use crate::{Code, Diagnostic, Outcome, Severity, counted};

/// An outcome, and the file that it is from.
pub struct Entry {
    /// An index into the report's files.
    pub file: usize,
    /// If that is a kustomization: the file in which the object is written.
    pub written_in: Option<PathBuf>,
    pub outcome: Outcome,
}

impl Entry {
    pub fn new(file: usize, outcome: Outcome) -> Self {
        Self { file, written_in: None, outcome }
    }

    /// `text` after the object's name, if it has one.
    fn about(&self, text: &str) -> String {
        let identity = &self.outcome.identity;
        if identity.kind.is_empty() { text.to_owned() } else { format!("{identity}: {text}") }
    }
}

/// `counts` and those of `entries`.
fn tally(mut counts: Counts, entries: &[Entry]) -> Counts {
    for entry in entries {
        counts.add(entry.outcome.status);
    }
    counts
}

/// A problem on one line, for formats that name its object elsewhere.
fn one_line(problem: &Diagnostic) -> String {
    format!("{}: {}: {problem}", problem.position(), problem.severity.as_str())
}

pub struct Report {
    pub files: Vec<PathBuf>,
    pub counts: Counts,
    /// How many objects were skipped for want of a schema, by `apiVersion/Kind`.
    pub unchecked: BTreeMap<String, usize>,
    /// Whether to list the entries that have no problem.
    pub verbose: bool,
    entries: Vec<Entry>,
}

impl Report {
    /// `unlisted` counts the objects that are not among `entries`.
    pub fn new(files: Vec<PathBuf>, entries: Vec<Entry>, unlisted: Counts) -> Self {
        Self { files, counts: tally(unlisted, &entries), unchecked: BTreeMap::new(), verbose: false, entries }
    }

    pub fn has_failure(&self) -> bool {
        self.counts.invalid + self.counts.errors > 0
    }

    pub fn has_io_error(&self) -> bool {
        self.problems().any(|(_, problem)| problem.code == Code::Unreadable)
    }

    pub fn warnings(&self) -> usize {
        self.problems().filter(|(_, problem)| problem.severity == Severity::Warning).count()
    }

    pub fn summary(&self) -> String {
        let Counts { valid, invalid, errors, skipped } = self.counts;
        format!(
            "{}: {valid} valid, {invalid} invalid, {}, {skipped} skipped, {}",
            counted(self.files.len(), "file"),
            counted(errors, "error"),
            counted(self.warnings(), "warning")
        )
    }

    fn file<'e>(&'e self, entry: &'e Entry) -> &'e Path {
        entry.written_in.as_ref().unwrap_or(&self.files[entry.file])
    }

    fn problems(&self) -> impl Iterator<Item = (&Entry, &Diagnostic)> {
        self.entries.iter().flat_map(|entry| entry.outcome.problems.iter().map(move |problem| (entry, problem)))
    }

    fn notable(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.verbose || !entry.outcome.problems.is_empty())
    }
}
