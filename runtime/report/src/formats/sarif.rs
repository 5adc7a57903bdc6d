//! SARIF 2.1.0, for code scanning.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::Report;
use crate::json::{self, Spacing};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: BTreeMap<&'static str, Driver>,
    column_kind: &'static str,
    results: Vec<SarifResult>,
}

#[derive(Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult {
    rule_id: &'static str,
    level: &'static str,
    message: Value,
    locations: Value,
}

/// `spell` gives a file's path as the service that shows the results knows it.
pub fn write(report: &Report, spell: impl Fn(&Path) -> String, out: &mut impl Write) -> io::Result<()> {
    let mut results = Vec::new();
    for (entry, problem) in report.problems() {
        let mut location = json!({"artifactLocation": {"uri": uri(&spell(&problem.file))}});
        if problem.line > 0 {
            location["region"] = json!({"startLine": problem.line, "startColumn": problem.column});
        }
        results.push(SarifResult {
            rule_id: problem.code.as_str(),
            level: problem.severity.as_str(),
            message: json!({"text": literal(&entry.about(&problem.to_string()))}),
            locations: json!([{"physicalLocation": location}]),
        });
    }
    let codes: BTreeSet<_> = results.iter().map(|result| result.rule_id).collect();
    let rules = codes.iter().map(|code| json!({"id": code})).collect();
    let driver = Driver { name: "crdc", version: env!("CARGO_PKG_VERSION"), rules };
    let run = Run { tool: [("driver", driver)].into(), column_kind: "unicodeCodePoints", results };
    json::write(out, Spacing::Wide, &Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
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
