//! JUnit XML: a suite for each file, and a case for each object.

use std::io::{self, Write};

use super::markup::Xml;
use super::{Counts, Entry, Report, one_line, tally};
use crate::Status;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="crdc" {}>"#, attributes(report.counts))?;
    for entries in report.entries.chunk_by(|a, b| a.file == b.file) {
        let file = report.files[entries[0].file].to_string_lossy();
        let counts = tally(Counts::default(), entries);
        writeln!(out, r#"  <testsuite name="{}" {}>"#, Xml(&file), attributes(counts))?;
        for entry in entries {
            write_case(report, entry, out)?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn attributes(counts: Counts) -> String {
    let Counts { invalid, errors, skipped, .. } = counts;
    format!(r#"tests="{}" failures="{invalid}" errors="{errors}" skipped="{skipped}""#, counts.total())
}

fn write_case(report: &Report, entry: &Entry, out: &mut impl Write) -> io::Result<()> {
    let file = report.file(entry).to_string_lossy();
    let name =
        if entry.outcome.identity.kind.is_empty() { file.to_string() } else { entry.outcome.identity.to_string() };
    writeln!(out, r#"    <testcase name="{}" classname="{file}" file="{file}">"#, Xml(&name), file = Xml(&file))?;
    if let Status::Skipped(reason) = entry.outcome.status {
        writeln!(out, r#"      <skipped message="{}"/>"#, Xml(reason))?;
    }
    if !entry.outcome.problems.is_empty() {
        let element = match entry.outcome.status {
            Status::Invalid => "failure",
            Status::Error => "error",
            Status::Valid | Status::Skipped(_) => "system-out",
        };
        write!(out, "      <{element}")?;
        if let Some(first) = entry.outcome.errors().next() {
            write!(out, r#" type="{}" message="{}""#, first.code.as_str(), Xml(&first.to_string()))?;
        }
        write!(out, ">")?;
        for problem in &entry.outcome.problems {
            writeln!(out, "{}", Xml(&one_line(problem)))?;
        }
        writeln!(out, "</{element}>")?;
    }
    writeln!(out, "    </testcase>")
}
