//! JUnit XML: a suite for each file, and a case for each object.

use std::io::{self, Write};

use super::{Counts, Outcome, Problem, Report, Status};
use crate::escape::Xml;

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="crdc" {}>"#, attributes(report.counts))?;
    for outcomes in report.outcomes.chunk_by(|a, b| a.file == b.file) {
        let (file, counts) = (report.file(&outcomes[0]), Counts::default().with(outcomes));
        writeln!(out, r#"  <testsuite name="{}" {}>"#, Xml(&file), attributes(counts))?;
        outcomes.iter().try_for_each(|outcome| write_case(report, outcome, out))?;
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn attributes(counts: Counts) -> String {
    let Counts { invalid, errors, skipped, .. } = counts;
    format!(r#"tests="{}" failures="{invalid}" errors="{errors}" skipped="{skipped}""#, counts.total())
}

fn write_case(report: &Report<'_>, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let file = report.file(outcome);
    let name = if outcome.identity.kind.is_empty() { file.to_string() } else { outcome.identity.to_string() };
    writeln!(out, r#"    <testcase name="{}" classname="{file}" file="{file}">"#, Xml(&name), file = Xml(&file))?;
    if let Status::Skipped(reason) = outcome.status {
        writeln!(out, r#"      <skipped message="{}"/>"#, Xml(reason))?;
    }
    if !outcome.problems.is_empty() {
        let element = match outcome.status {
            Status::Invalid => "failure",
            Status::Error => "error",
            Status::Valid | Status::Skipped(_) => "system-out",
        };
        write!(out, "      <{element}")?;
        if let Some(first @ Problem { rule, .. }) = outcome.errors().next() {
            write!(out, r#" type="{rule}" message="{}""#, Xml(&first.sentence()))?;
        }
        write!(out, ">")?;
        outcome.problems.iter().try_for_each(|problem| writeln!(out, "{}", Xml(&report.line(outcome, problem))))?;
        writeln!(out, "</{element}>")?;
    }
    writeln!(out, "    </testcase>")
}
