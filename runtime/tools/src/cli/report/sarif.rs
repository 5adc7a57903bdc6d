//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use super::{Outcome, Problem, Report, comma};
use crate::escape::Json;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let rules: BTreeSet<_> = report.problems().map(|(_, problem)| problem.rule).collect();
    let rules = rules.iter().map(|rule| format!(r#"{{"id": "{rule}"}}"#)).collect::<Vec<_>>().join(", ");
    let version = env!("CARGO_PKG_VERSION");
    writeln!(out, r#"{{"$schema": "{SCHEMA}", "version": "2.1.0", "runs": [{{"#)?;
    writeln!(out, r#"  "tool": {{"driver": {{"name": "crdc", "version": "{version}", "rules": [{rules}]}}}},"#)?;
    write!(out, r#"  "columnKind": "unicodeCodePoints", "results": ["#)?;
    for (index, (outcome, problem)) in report.problems().enumerate() {
        write!(out, "{}\n    ", comma(index))?;
        write_result(report, outcome, problem, out)?;
    }
    writeln!(out, "\n  ]\n}}]}}")
}

fn write_result(report: &Report<'_>, outcome: &Outcome, problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let Problem { rule, line, column, .. } = *problem;
    let (level, text) = (problem.severity.name(), literal(&outcome.about(&problem.sentence())));
    write!(out, r#"{{"ruleId": "{rule}", "level": "{level}", "message": {{"text": {}}}"#, Json(&text))?;
    let uri = uri(&report.file(outcome));
    write!(out, r#", "locations": [{{"physicalLocation": {{"artifactLocation": {{"uri": "{uri}"}}"#)?;
    if line > 0 {
        write!(out, r#", "region": {{"startLine": {line}, "startColumn": {column}}}"#)?;
    }
    write!(out, "}}}}]}}")
}

/// In a SARIF message `{0}` is a placeholder, and `[text](target)` a link.
fn literal(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") { text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") } else { text }
}

fn uri(file: &str) -> String {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let (scheme, path) = match Path::new(file).is_absolute() {
        true => ("file:///", path.trim_start_matches('/')),
        false => ("", path.trim_start_matches("./")),
    };
    let mut uri = scheme.to_owned();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
