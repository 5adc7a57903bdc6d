//! GitHub Actions' workflow commands, which annotate a pull request's lines.

use std::io::{self, Write};

use super::{Report, Severity};
use crate::escape::Percent;

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    for (outcome, problem) in report.problems() {
        let command = if problem.severity == Severity::Note { "notice" } else { problem.severity.name() };
        let file = report.file(outcome);
        write!(out, "::{command} file={}", Percent(file.trim_start_matches("./"), &['%', ':', ',']))?;
        if problem.line > 0 {
            write!(out, ",line={},col={}", problem.line, problem.column)?;
        }
        writeln!(out, ",title={}::{}", problem.rule, Percent(&outcome.about(&problem.sentence()), &['%']))?;
    }
    writeln!(out, "{}", report.summary())
}
