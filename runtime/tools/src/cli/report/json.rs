//! kubeconform's JSON, with places and warnings added.

use std::io::{self, Write};

use crdc_core::tooling::path;
use serde_core::ser::{Serialize, SerializeMap, Serializer};

use super::{Counts, Entry, Report};
use crate::check::{Problem, Severity, Status};
use crate::cli::json::{self, Items, Members, Spacing};

pub(super) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    json::write(out, Spacing::Wide, &JsonReport(report))
}

struct JsonReport<'a>(&'a Report<'a>);

impl Serialize for JsonReport<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(report) = *self;
        let Counts { valid, invalid, errors, skipped } = report.counts;
        let summary = Members([("valid", valid), ("invalid", invalid), ("errors", errors), ("skipped", skipped)]);
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("resources", &Items(|| report.notable().map(|entry| Resource { report, entry })))?;
        map.serialize_entry("summary", &summary)?;
        if !report.unchecked.is_empty() {
            map.serialize_entry("skippedKinds", &report.unchecked)?;
        }
        map.end()
    }
}

struct Resource<'a> {
    report: &'a Report<'a>,
    entry: &'a Entry,
}

impl Serialize for Resource<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let outcome = &self.entry.outcome;
        let errors = || outcome.errors().map(Problem::statement).collect::<Vec<_>>().join("; ");
        let (status, message) = match outcome.status {
            Status::Valid => ("statusValid", String::new()),
            Status::Invalid => ("statusInvalid", errors()),
            Status::Error => ("statusError", errors()),
            Status::Skipped(reason) => ("statusSkipped", reason.to_owned()),
        };
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("filename", &*self.report.file(self.entry))?;
        map.serialize_entry("line", &outcome.identity.line)?;
        map.serialize_entry("kind", &outcome.identity.kind)?;
        map.serialize_entry("version", &outcome.identity.api_version)?;
        map.serialize_entry("namespace", &outcome.identity.namespace)?;
        map.serialize_entry("name", &outcome.identity.name)?;
        map.serialize_entry("status", status)?;
        map.serialize_entry("msg", &message)?;
        let lists = [("validationErrors", Severity::Error), ("warnings", Severity::Warning), ("notes", Severity::Note)];
        for (name, severity) in lists {
            let problems = || outcome.problems.iter().filter(move |problem| problem.severity == severity).map(Detail);
            map.serialize_entry(name, &Items(problems))?;
        }
        map.end()
    }
}

struct Detail<'a>(&'a Problem);

impl Serialize for Detail<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(problem) = self;
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("path", &pointer(&problem.field))?;
        map.serialize_entry("field", &problem.field)?;
        map.serialize_entry("msg", &problem.message)?;
        map.serialize_entry("reason", problem.code.as_str())?;
        if let Some(file) = &problem.file {
            map.serialize_entry("filename", file)?;
        }
        map.serialize_entry("line", &problem.line)?;
        map.serialize_entry("column", &problem.column)?;
        if let Some(help) = &problem.help {
            map.serialize_entry("help", help)?;
        }
        map.end()
    }
}

/// kubeconform's paths are JSON pointers.
fn pointer(field: &str) -> String {
    path::steps(field).fold(String::new(), |path, step| path + "/" + &step.replace('~', "~0").replace('/', "~1"))
}
