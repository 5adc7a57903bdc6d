//! The results of `validate`, and the formats that they are written in.

mod github;
mod json;
mod junit;
mod outcome;
mod sarif;
mod tap;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::PossibleValue;

pub(super) use outcome::{Counts, Identity, Outcome, Problem, Severity, Status, UNREADABLE};

use super::input::Input;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Json,
    Junit,
    Sarif,
    Github,
    Tap,
}

impl ValueEnum for Format {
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

impl Format {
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

pub(super) struct Report<'a> {
    pub inputs: &'a [Input],
    pub counts: Counts,
    outcomes: Vec<Outcome>,
    verbose: bool,
}

impl<'a> Report<'a> {
    /// `unlisted` counts the objects that are not among `outcomes`.
    pub fn new(inputs: &'a [Input], outcomes: Vec<Outcome>, unlisted: Counts, verbose: bool) -> Self {
        Self { inputs, counts: unlisted.with(&outcomes), outcomes, verbose }
    }

    pub fn has_io_error(&self) -> bool {
        self.problems().any(|(_, problem)| problem.rule == UNREADABLE)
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

    fn file(&self, outcome: &Outcome) -> Cow<'a, str> {
        self.inputs[outcome.file].name()
    }

    /// `file:line:column`, or as much of that as is known.
    fn place(&self, outcome: &Outcome, line: usize, column: usize) -> String {
        let known = [line, column].into_iter().filter(|&number| number > 0);
        known.fold(self.file(outcome).into_owned(), |place, number| format!("{place}:{number}"))
    }

    /// A problem on one line, for formats that name its object elsewhere.
    fn line(&self, outcome: &Outcome, problem: &Problem) -> String {
        let place = self.place(outcome, problem.line, problem.column);
        format!("{place}: {}: {}", problem.severity.name(), problem.sentence())
    }

    fn problems(&self) -> impl Iterator<Item = (&Outcome, &Problem)> {
        self.outcomes.iter().flat_map(|outcome| outcome.problems.iter().map(move |problem| (outcome, problem)))
    }

    /// The outcomes that have something to say, or all of them with `--verbose`.
    fn notable(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| self.verbose || !outcome.problems.is_empty())
    }
}

/// What goes before the item at `index` of a JSON list.
fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}
