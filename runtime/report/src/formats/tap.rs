//! The Test Anything Protocol, version 13: a test for each object.

use std::io::{self, Write};

use crdc_document::escape::{Printable, printable};

use super::{Report, one_line};
use crate::Status;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "TAP version 13")?;
    for (number, entry) in (1..).zip(&report.entries) {
        let mut name = report.file(entry).to_string_lossy().into_owned();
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
            writeln!(out, "# {}", Printable(&one_line(problem)))?;
        }
    }
    writeln!(out, "1..{}", report.entries.len())
}
