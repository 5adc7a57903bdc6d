//! The reports of `validate`, for findings that the compiler made. Tied to this exact version.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches};

use super::console::{WRONG_INPUT, say, unless_pipe_closed};
use super::input::{Input, Origin};
use super::report::{Counts, Entry, Report, github, sarif};
use super::validate::{Appearance, etcd_limit, etcd_limit_flag, output_flags};
use crate::check::size::Excess;
use crate::check::{Code, Identity, Outcome, Problem, Severity, Status};

/// What was found about one object, or about text that yields none.
pub struct Subject {
    /// An index into the files.
    pub file: usize,
    pub line: usize,
    pub api_version: &'static str,
    /// Empty if there is no object.
    pub kind: &'static str,
    pub name: String,
    pub findings: Vec<Finding>,
}

pub struct Finding {
    /// Not always its subject's: an overlay may have brought it.
    pub file: usize,
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
    /// The characters of `excerpt` before the place.
    pub caret: usize,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
}

/// The flags that [`report`] reads.
pub fn flags() -> [Arg; 4] {
    output_flags()
}

/// The flag that [`excess`] reads.
pub fn size_flag() -> Arg {
    etcd_limit_flag()
}

/// Why a CRD is too large, if its JSON has this many bytes.
pub fn excess(bytes: usize, matches: &ArgMatches) -> Option<String> {
    Excess::of_json(bytes, etcd_limit(matches)).map(|excess| excess.to_string())
}

/// Writes the report, and gives the exit status.
pub fn report(files: Vec<PathBuf>, subjects: Vec<Subject>, matches: &ArgMatches) -> io::Result<ExitCode> {
    let appearance = Appearance::new(matches);
    let inputs = named(files);
    let entries = subjects.into_iter().flat_map(entries).collect();
    let report = Report::new(&inputs, entries, Counts::default(), appearance.verbose);
    let mut out = BufWriter::new(io::stdout().lock());
    unless_pipe_closed(appearance.format.write(&report, appearance.color, &mut out).and_then(|()| out.flush()))?;
    if appearance.summary && !appearance.format.has_summary_line() {
        say(report.summary());
    }
    let failed = report.counts.invalid + report.counts.errors > 0;
    Ok(if failed { ExitCode::from(WRONG_INPUT) } else { ExitCode::SUCCESS })
}

/// The formats that only point at lines.
#[derive(Clone, Copy)]
pub enum Annotations {
    Sarif,
    Github,
}

/// Writes the findings alone, for a command that has its own summary and exit status.
pub fn annotate(files: Vec<PathBuf>, subjects: Vec<Subject>, format: Annotations) -> io::Result<()> {
    let inputs = named(files);
    let report = Report::new(&inputs, subjects.into_iter().flat_map(entries).collect(), Counts::default(), false);
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match format {
        Annotations::Sarif => sarif::write(&report, &mut out),
        Annotations::Github => github::annotate(&report, &mut out),
    };
    unless_pipe_closed(written.and_then(|()| out.flush()))
}

fn named(files: Vec<PathBuf>) -> Vec<Input> {
    files.into_iter().map(|path| Input { path, origin: Origin::Named }).collect()
}

/// An entry is about one file, so each other file with findings gets one of its own, which only points at them.
fn entries(subject: Subject) -> Vec<Entry> {
    let has_error = subject.findings.iter().any(|finding| finding.severity == Severity::Error);
    let status = match (has_error, subject.kind) {
        (true, "") => Status::Error,
        (true, _) => Status::Invalid,
        (false, "") => Status::Skipped("not a CRD"),
        (false, _) => Status::Valid,
    };
    let identity = Identity {
        api_version: subject.api_version.to_owned(),
        kind: subject.kind.to_owned(),
        namespace: String::new(),
        name: subject.name,
        line: subject.line,
    };
    let mut by_file = std::collections::BTreeMap::from([(subject.file, Vec::new())]);
    for finding in subject.findings {
        by_file.entry(finding.file).or_default().push(problem(finding));
    }
    let mut entries = Vec::new();
    for (file, problems) in by_file {
        let outcome = if file == subject.file {
            Outcome::new(status, identity.clone(), problems)
        } else {
            let line = problems[0].line;
            Outcome::new(Status::Skipped("an overlay"), Identity { line, ..identity.clone() }, problems)
        };
        entries.push(Entry::new(file, outcome));
    }
    entries
}

fn problem(finding: Finding) -> Problem {
    let unplaced = Problem::new(finding.severity, Code::Definition(finding.code), "", &finding.message);
    Problem { line: finding.line, column: finding.column, excerpt: finding.excerpt, caret: finding.caret, ..unplaced }
}
