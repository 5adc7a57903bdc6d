//! kubeconform's JSON, with places and warnings added.

use std::io::{self, Write};

use super::{Counts, Outcome, Problem, Report, Severity, Status, comma};
use crate::escape::Json;

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{{\n  \"resources\": [")?;
    for (index, outcome) in report.notable().enumerate() {
        write!(out, "{}\n    ", comma(index))?;
        write_resource(report, outcome, out)?;
    }
    let Counts { valid, invalid, errors, skipped } = report.counts;
    let summary = format!(r#""valid": {valid}, "invalid": {invalid}, "errors": {errors}, "skipped": {skipped}"#);
    writeln!(out, "\n  ],\n  \"summary\": {{{summary}}}\n}}")
}

fn write_resource(report: &Report<'_>, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let errors = || outcome.errors().map(Problem::statement).collect::<Vec<_>>().join("; ");
    let (status, message) = match outcome.status {
        Status::Valid => ("statusValid", String::new()),
        Status::Invalid => ("statusInvalid", errors()),
        Status::Error => ("statusError", errors()),
        Status::Skipped(reason) => ("statusSkipped", reason.to_owned()),
    };
    let identity = &outcome.identity;
    write!(out, r#"{{"filename": {}, "line": {}"#, Json(&report.file(outcome)), identity.line)?;
    write!(out, r#", "kind": {}, "version": {}"#, Json(&identity.kind), Json(&identity.api_version))?;
    write!(out, r#", "namespace": {}, "name": {}"#, Json(&identity.namespace), Json(&identity.name))?;
    write!(out, r#", "status": "{status}", "msg": {}"#, Json(&message))?;
    let lists = [("validationErrors", Severity::Error), ("warnings", Severity::Warning), ("notes", Severity::Note)];
    for (name, severity) in lists {
        write!(out, r#", "{name}": ["#)?;
        for (index, problem) in outcome.problems.iter().filter(|problem| problem.severity == severity).enumerate() {
            write!(out, "{}\n      ", comma(index))?;
            write_problem(problem, out)?;
        }
        write!(out, "]")?;
    }
    write!(out, "}}")
}

fn write_problem(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let Problem { field, message, rule, line, column, .. } = problem;
    write!(out, r#"{{"path": {}, "field": {}, "msg": {}"#, Json(&pointer(field)), Json(field), Json(message))?;
    write!(out, r#", "reason": "{rule}", "line": {line}, "column": {column}"#)?;
    if let Some(help) = &problem.help {
        write!(out, r#", "help": {}"#, Json(help))?;
    }
    write!(out, "}}")
}

/// kubeconform's paths are JSON pointers.
fn pointer(field: &str) -> String {
    crdc_core::tooling::path::steps(field)
        .fold(String::new(), |path, step| path + "/" + &step.replace('~', "~0").replace('/', "~1"))
}
