//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::Report;
use crate::json::{self, Spacing};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// `spell` gives a file's path as the service that shows the results knows it.
pub fn write(report: &Report, spell: impl Fn(&Path) -> String, out: &mut impl Write) -> io::Result<()> {
    let mut codes = BTreeSet::new();
    let mut results = Vec::new();
    for (entry, problem) in report.problems() {
        codes.insert(problem.code.as_str());
        let mut location = json!({"artifactLocation": {"uri": uri(&spell(&problem.file))}});
        if problem.line > 0 {
            location["region"] = json!({"startLine": problem.line, "startColumn": problem.column});
        }
        results.push(json!({
            "ruleId": problem.code.as_str(),
            "level": problem.severity.as_str(),
            "message": {"text": literal(&entry.about(&problem.to_string()))},
            "locations": [{"physicalLocation": location}],
        }));
    }
    let rules: Vec<_> = codes.iter().map(|code| json!({"id": code})).collect();
    let driver = json!({"name": "crdc", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    let mut run = json!({"tool": {"driver": driver}, "columnKind": "unicodeCodePoints"});
    run["results"] = results.into();
    json::write(out, Spacing::Wide, &Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}

/// The standard wants the version before the runs.
#[derive(serde::Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [serde_json::Value; 1],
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
