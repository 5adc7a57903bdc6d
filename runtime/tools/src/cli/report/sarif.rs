//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use serde_core::ser::{Serialize, SerializeMap, Serializer};

use super::top::Top;
use super::{Entry, Report};
use crate::check::Problem;
use crate::cli::json::{self, Items, Members, Spacing};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub(in crate::cli) fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    json::write(out, Spacing::Wide, &SarifLog(report))
}

struct SarifLog<'a>(&'a Report<'a>);

impl Serialize for SarifLog<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("$schema", SCHEMA)?;
        map.serialize_entry("version", "2.1.0")?;
        map.serialize_entry("runs", &[SarifRun(self.0)])?;
        map.end()
    }
}

struct SarifRun<'a>(&'a Report<'a>);

impl Serialize for SarifRun<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(report) = *self;
        let top = &Top::find();
        let results = || report.problems().map(|(entry, problem)| SarifResult { report, top, entry, problem });
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("tool", &Members([("driver", Driver(report))]))?;
        map.serialize_entry("columnKind", "unicodeCodePoints")?;
        map.serialize_entry("results", &Items(results))?;
        map.end()
    }
}

struct Driver<'a>(&'a Report<'a>);

impl Serialize for Driver<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let codes: BTreeSet<_> = self.0.problems().map(|(_, problem)| problem.code.as_str()).collect();
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("name", "crdc")?;
        map.serialize_entry("version", env!("CARGO_PKG_VERSION"))?;
        map.serialize_entry("rules", &Items(|| codes.iter().map(|code| Members([("id", code)]))))?;
        map.end()
    }
}

struct SarifResult<'a> {
    report: &'a Report<'a>,
    top: &'a Top,
    entry: &'a Entry,
    problem: &'a Problem,
}

impl Serialize for SarifResult<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { report, top, entry, problem } = *self;
        let location = PhysicalLocation { uri: uri(&top.path_to(&report.file_of(entry, problem))), problem };
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("ruleId", problem.code.as_str())?;
        map.serialize_entry("level", problem.severity.as_str())?;
        map.serialize_entry("message", &Members([("text", literal(&entry.about(&problem.to_string())))]))?;
        map.serialize_entry("locations", &[Members([("physicalLocation", location)])])?;
        map.end()
    }
}

struct PhysicalLocation<'a> {
    uri: String,
    problem: &'a Problem,
}

impl Serialize for PhysicalLocation<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Problem { line, column, .. } = *self.problem;
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("artifactLocation", &Members([("uri", &self.uri)]))?;
        if line > 0 {
            map.serialize_entry("region", &Members([("startLine", line), ("startColumn", column)]))?;
        }
        map.end()
    }
}

/// In a SARIF message `{0}` is a placeholder, and `[text](target)` a link.
fn literal(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") { text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") } else { text }
}

fn uri(file: &str) -> String {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let is_absolute = Path::new(file).is_absolute();
    let path = if is_absolute { path.trim_start_matches('/') } else { path.trim_start_matches("./") };
    let mut uri = String::from(if is_absolute { "file:///" } else { "" });
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
