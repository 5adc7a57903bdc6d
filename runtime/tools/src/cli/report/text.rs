//! For people: each problem with its source line.

use std::io::{self, Write};

use super::{Entry, Report, place};
use crate::check::{Problem, Severity, Status};
use crate::escape::{Printable, printable};

/// The terminal's codes, or nothing.
#[derive(Default)]
struct Palette {
    bold: &'static str,
    red: &'static str,
    yellow: &'static str,
    cyan: &'static str,
    plain: &'static str,
}

const COLORS: Palette =
    Palette { bold: "\x1b[1m", red: "\x1b[1;31m", yellow: "\x1b[1;33m", cyan: "\x1b[1;36m", plain: "\x1b[0m" };

pub(super) fn write(report: &Report<'_>, color: bool, out: &mut impl Write) -> io::Result<()> {
    let palette = if color { COLORS } else { Palette::default() };
    for entry in report.notable() {
        for problem in &entry.outcome.problems {
            write_problem(report, entry, problem, &palette, out)?;
        }
        let verdict = match entry.outcome.status {
            Status::Valid if report.verbose => "valid".to_owned(),
            Status::Skipped(reason) if report.verbose => format!("skipped: {reason}"),
            _ => continue,
        };
        let place = place(&report.file(entry), entry.outcome.identity.line, 0);
        writeln!(out, "{}: {}", Printable(&place), Printable(&entry.about(&verdict)))?;
    }
    writeln!(out, "{}{}{}", palette.bold, report.summary(), palette.plain)
}

fn write_problem(
    report: &Report<'_>,
    entry: &Entry,
    problem: &Problem,
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let Palette { bold, plain, .. } = palette;
    let accent = match problem.severity {
        Severity::Error => palette.red,
        Severity::Warning => palette.yellow,
        Severity::Note => palette.cyan,
    };
    let place = report.place_of(entry, problem);
    let statement = entry.about(&problem.statement());
    let severity = problem.severity.as_str();
    writeln!(out, "{bold}{}:{plain} {accent}{severity}:{plain} {}", Printable(&place), Printable(&statement))?;
    if problem.line == 0 || problem.severity == Severity::Note {
        return Ok(());
    }
    // Escapes are wider than the characters that they stand for.
    let before: String = problem.excerpt.chars().take(problem.caret).collect();
    let indent = printable(&before).chars().count();
    let gutter = problem.line.ilog10().max(3) as usize + 2;
    writeln!(out, "{:>gutter$} | {}", problem.line, Printable(&problem.excerpt))?;
    write!(out, "{:gutter$} | {:indent$}{accent}^", "", "")?;
    if let Some(help) = &problem.help {
        write!(out, " {}", Printable(help))?;
    }
    writeln!(out, "{plain}")
}
