//! For people: each problem with its source line.

use std::io::{self, Write};

use crdc_document::escape::Printable;

use super::Report;
use crate::{Palette, Status, position};

pub fn write(report: &Report, palette: Palette, out: &mut impl Write) -> io::Result<()> {
    for entry in report.notable() {
        for problem in &entry.outcome.problems {
            writeln!(out, "{}", problem.render_as(&entry.about(&problem.statement()), palette))?;
        }
        let verdict = match entry.outcome.status {
            Status::Valid if report.verbose => "valid".to_owned(),
            Status::Skipped(reason) if report.verbose => format!("skipped: {reason}"),
            _ => continue,
        };
        let position = position(report.file(entry), entry.outcome.identity.line, 0);
        writeln!(out, "{position}: {}", Printable(&entry.about(&verdict)))?;
    }
    writeln!(out, "{}", palette.bold(&report.summary()))
}
