//! GitHub Actions' workflow commands, which annotate a pull request's lines.

use std::io::{self, Write};
use std::path::Path;

use super::Report;
use super::markup::Percent;
use crate::Severity;

/// `spell` gives a file's path as GitHub knows it.
pub fn write(report: &Report, spell: impl Fn(&Path) -> String, out: &mut impl Write) -> io::Result<()> {
    for (entry, problem) in report.problems() {
        let command = if problem.severity == Severity::Note { "notice" } else { problem.severity.as_str() };
        write!(out, "::{command} file={}", Percent(&spell(&problem.file), &['%', ':', ',']))?;
        if problem.line > 0 {
            write!(out, ",line={},col={}", problem.line, problem.column)?;
        }
        writeln!(out, ",title={}::{}", problem.code.as_str(), Percent(&entry.about(&problem.to_string()), &['%']))?;
    }
    Ok(())
}
