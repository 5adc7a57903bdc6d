//! GitHub Actions' workflow commands, which annotate a pull request's lines.

use std::io::{self, Write};

use super::Report;
use super::top::Top;
use crate::check::Severity;
use crate::escape::Percent;

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    annotate(report, out)?;
    writeln!(out, "{}", report.summary())
}

pub(in crate::cli) fn annotate(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let top = Top::find();
    for (entry, problem) in report.problems() {
        let command = if problem.severity == Severity::Note { "notice" } else { problem.severity.as_str() };
        let file = report.file_of(entry, problem);
        write!(out, "::{command} file={}", Percent(&top.path_to(&file), &['%', ':', ',']))?;
        if problem.line > 0 {
            write!(out, ",line={},col={}", problem.line, problem.column)?;
        }
        writeln!(out, ",title={}::{}", problem.code.as_str(), Percent(&entry.about(&problem.to_string()), &['%']))?;
    }
    Ok(())
}
