//! kubeconform's JSON, with places and warnings added.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use crdc_document::path;
use serde::Serialize;

use super::{Counts, Entry, Report};
use crate::json::{self, Spacing};
use crate::{Diagnostic, Outcome, Severity, Status};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsonReport<'a> {
    resources: Vec<Resource<'a>>,
    summary: Counts,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    skipped_kinds: &'a BTreeMap<String, usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Resource<'a> {
    filename: Cow<'a, str>,
    line: usize,
    kind: &'a str,
    version: &'a str,
    namespace: &'a str,
    name: &'a str,
    status: &'static str,
    msg: String,
    validation_errors: Vec<Detail<'a>>,
    warnings: Vec<Detail<'a>>,
    notes: Vec<Detail<'a>>,
}

#[derive(Serialize)]
struct Detail<'a> {
    path: String,
    field: &'a str,
    msg: &'a str,
    reason: &'static str,
    /// If it is not the resource's.
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<Cow<'a, str>>,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let resources = report.notable().map(|entry| resource(report, entry)).collect();
    json::write(out, Spacing::Wide, &JsonReport { resources, summary: report.counts, skipped_kinds: &report.unchecked })
}

fn resource<'a>(report: &'a Report, entry: &'a Entry) -> Resource<'a> {
    let outcome = &entry.outcome;
    let errors = outcome.errors().map(Diagnostic::statement).collect::<Vec<_>>().join("; ");
    let (status, msg) = match outcome.status {
        Status::Valid => ("statusValid", String::new()),
        Status::Invalid => ("statusInvalid", errors),
        Status::Error => ("statusError", errors),
        Status::Skipped(reason) => ("statusSkipped", reason.to_owned()),
    };
    let file = report.file(entry);
    Resource {
        filename: file.to_string_lossy(),
        line: outcome.identity.line,
        kind: &outcome.identity.kind,
        version: &outcome.identity.api_version,
        namespace: &outcome.identity.namespace,
        name: &outcome.identity.name,
        status,
        msg,
        validation_errors: details(outcome, Severity::Error, file),
        warnings: details(outcome, Severity::Warning, file),
        notes: details(outcome, Severity::Note, file),
    }
}

fn details<'a>(outcome: &'a Outcome, severity: Severity, file: &Path) -> Vec<Detail<'a>> {
    let mut details = Vec::new();
    for problem in outcome.problems.iter().filter(|problem| problem.severity == severity) {
        details.push(Detail {
            path: pointer(&problem.field),
            field: &problem.field,
            msg: &problem.message,
            reason: problem.code.as_str(),
            filename: (problem.file != file).then(|| problem.file.to_string_lossy()),
            line: problem.line,
            column: problem.column,
            help: problem.help.as_deref(),
        });
    }
    details
}

/// kubeconform's paths are JSON pointers.
fn pointer(field: &str) -> String {
    path::steps(field).fold(String::new(), |path, step| path + "/" + &step.replace('~', "~0").replace('/', "~1"))
}
