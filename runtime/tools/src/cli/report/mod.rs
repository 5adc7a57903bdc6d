//! The results of `validate`, and the formats that they are written in.

mod counts;
pub(super) mod github;
mod json;
mod junit;
pub(super) mod sarif;
mod tap;
mod text;
mod top;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::PossibleValue;

pub(super) use counts::Counts;

use super::input::Input;
use crate::check::{Code, Outcome, Problem, Severity};

#[derive(Clone, Copy)]
pub(super) enum ReportFormat {
    Text,
    Json,
    Junit,
    Sarif,
    Github,
    Tap,
}

impl ValueEnum for ReportFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Json, Self::Junit, Self::Sarif, Self::Github, Self::Tap]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Text => PossibleValue::new("text").alias("pretty"),
            Self::Json => "json".into(),
            Self::Junit => "junit".into(),
            Self::Sarif => "sarif".into(),
            Self::Github => "github".into(),
            Self::Tap => "tap".into(),
        })
    }
}

impl ReportFormat {
    pub fn write(self, report: &Report<'_>, color: bool, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Text => text::write(report, color, out),
            Self::Json => json::write(report, out),
            Self::Junit => junit::write(report, out),
            Self::Sarif => sarif::write(report, out),
            Self::Github => github::write(report, out),
            Self::Tap => tap::write(report, out),
        }
    }

    pub fn has_summary_line(self) -> bool {
        matches!(self, Self::Text | Self::Github)
    }
}

/// An outcome, and the file that it is from.
pub(super) struct Entry {
    /// An index into the inputs.
    pub file: usize,
    /// If that is a kustomization: the file in which the object is written.
    pub written_in: Option<String>,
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

/// `file:line:column`, or as much of that as is known.
fn place(file: &str, line: usize, column: usize) -> String {
    match (line, column) {
        (0, _) => file.to_owned(),
        (_, 0) => format!("{file}:{line}"),
        _ => format!("{file}:{line}:{column}"),
    }
}

/// `counts` and those of `entries`.
fn tally(mut counts: Counts, entries: &[Entry]) -> Counts {
    for entry in entries {
        counts.add(entry.outcome.status);
    }
    counts
}

pub(super) struct Report<'a> {
    pub inputs: &'a [Input],
    pub counts: Counts,
    /// How many objects were skipped for want of a schema, by `apiVersion/Kind`.
    pub unchecked: BTreeMap<String, usize>,
    entries: Vec<Entry>,
    verbose: bool,
}

impl<'a> Report<'a> {
    /// `unlisted` counts the objects that are not among `entries`.
    pub fn new(inputs: &'a [Input], entries: Vec<Entry>, unlisted: Counts, verbose: bool) -> Self {
        Self { inputs, counts: tally(unlisted, &entries), unchecked: BTreeMap::new(), entries, verbose }
    }

    pub fn has_io_error(&self) -> bool {
        self.problems().any(|(_, problem)| problem.code == Code::Unreadable)
    }

    pub fn summary(&self) -> String {
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let Counts { valid, invalid, errors, skipped } = self.counts;
        let warnings = self.problems().filter(|(_, problem)| problem.severity == Severity::Warning).count();
        format!(
            "{}: {valid} valid, {invalid} invalid, {}, {skipped} skipped, {}",
            counted(self.inputs.len(), "file"),
            counted(errors, "error"),
            counted(warnings, "warning")
        )
    }

    fn file<'e>(&'e self, entry: &'e Entry) -> Cow<'e, str> {
        entry.written_in.as_deref().map_or_else(|| self.inputs[entry.file].name(), Cow::Borrowed)
    }

    fn file_of<'e>(&'e self, entry: &'e Entry, problem: &'e Problem) -> Cow<'e, str> {
        problem.file.as_deref().map_or_else(|| self.file(entry), Cow::Borrowed)
    }

    fn place_of(&self, entry: &Entry, problem: &Problem) -> String {
        place(&self.file_of(entry, problem), problem.line, problem.column)
    }

    /// A problem on one line, for formats that name its object elsewhere.
    fn line(&self, entry: &Entry, problem: &Problem) -> String {
        format!("{}: {}: {problem}", self.place_of(entry, problem), problem.severity.as_str())
    }

    fn problems(&self) -> impl Iterator<Item = (&Entry, &Problem)> {
        self.entries.iter().flat_map(|entry| entry.outcome.problems.iter().map(move |problem| (entry, problem)))
    }

    /// The entries that have something to say, or all of them with `--verbose`.
    fn notable(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.verbose || !entry.outcome.problems.is_empty())
    }
}
