//! The Test Anything Protocol, version 13: a test for each object.

use std::io::{self, Write};

use super::Report;
use crate::check::Status;
use crate::escape::{Printable, printable};

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "TAP version 13")?;
    for (number, entry) in (1..).zip(&report.entries) {
        let mut name = report.file(entry).into_owned();
        if !entry.outcome.identity.kind.is_empty() {
            name = format!("{name} ({})", entry.outcome.identity);
        }
        // A bare `#` would start a directive, and `# TODO` excuses a failure.
        let name = printable(&name).replace('\\', r"\\").replace('#', r"\#");
        match entry.outcome.status {
            Status::Valid => writeln!(out, "ok {number} - {name}"),
            Status::Skipped(reason) => writeln!(out, "ok {number} - {name} # SKIP {reason}"),
            Status::Invalid | Status::Error => writeln!(out, "not ok {number} - {name}"),
        }?;
        for problem in &entry.outcome.problems {
            writeln!(out, "# {}", Printable(&report.line(entry, problem)))?;
        }
    }
    writeln!(out, "1..{}", report.entries.len())
}
