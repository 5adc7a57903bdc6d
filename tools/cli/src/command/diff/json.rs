//! For programs, with each finding on a line of its own.

use std::borrow::Cow;
use std::io::{self, Write};

use crdc::diff::{Changes, Finding, Location};
use crdc_report::json::{self, Spacing};
use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Serialize)]
struct JsonChanges<'a> {
    crds: usize,
    objects: usize,
    findings: Vec<JsonFinding<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsonFinding<'a> {
    crd: &'a str,
    version: &'a str,
    field: &'a str,
    harm: &'static str,
    level: &'static str,
    message: &'a str,
    hurts: Vec<&'static str>,
    #[serde(flatten)]
    location: JsonLocation<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    old: Option<JsonLocation<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waived: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example_before: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct JsonLocation<'a> {
    file: Cow<'a, str>,
    line: usize,
    column: usize,
}

pub(super) fn write(changes: &Changes, out: &mut impl Write) -> io::Result<()> {
    let findings = changes.findings.iter().map(finding).collect::<Result<_, _>>()?;
    json::write(out, Spacing::Tight, &JsonChanges { crds: changes.crds, objects: changes.objects, findings })
}

fn finding(finding: &Finding) -> serde_json::Result<JsonFinding<'_>> {
    Ok(JsonFinding {
        crd: &finding.crd,
        version: &finding.version,
        field: &finding.field,
        harm: finding.harm.as_str(),
        level: finding.level.as_str(),
        message: &finding.message,
        hurts: finding.hurts.iter().map(|victim| victim.as_str()).collect(),
        location: location(&finding.location),
        old: finding.old_location.as_ref().map(location),
        object: finding.object.as_deref(),
        waived: finding.waived.as_deref(),
        cause: finding.cause.as_deref(),
        example_before: finding.example_before.as_deref().map(serde_json::from_str).transpose()?,
        example: finding.example.as_deref().map(serde_json::from_str).transpose()?,
    })
}

fn location(location: &Location) -> JsonLocation<'_> {
    JsonLocation { file: location.file.to_string_lossy(), line: location.line, column: location.column }
}
