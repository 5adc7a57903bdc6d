//! The Test Anything Protocol, version 13: a test for each object.

use std::io::{self, Write};

use super::{Report, Status};
use crate::escape::Printable;

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "TAP version 13")?;
    for (number, outcome) in (1..).zip(&report.outcomes) {
        let mut name = report.file(outcome).into_owned();
        if !outcome.identity.kind.is_empty() {
            name = format!("{name} ({})", outcome.identity);
        }
        // A bare `#` would start a directive, and `# TODO` excuses a failure.
        let name = Printable(&name).to_string().replace('\\', r"\\").replace('#', r"\#");
        match outcome.status {
            Status::Valid => writeln!(out, "ok {number} - {name}"),
            Status::Skipped(reason) => writeln!(out, "ok {number} - {name} # SKIP {reason}"),
            Status::Invalid | Status::Error => writeln!(out, "not ok {number} - {name}"),
        }?;
        outcome
            .problems
            .iter()
            .try_for_each(|problem| writeln!(out, "# {}", Printable(&report.line(outcome, problem))))?;
    }
    writeln!(out, "1..{}", report.outcomes.len())
}
