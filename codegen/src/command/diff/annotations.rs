//! SARIF and GitHub's annotations, through the writers that `validate` and `check` use.

use std::path::PathBuf;

use crdc_runtime::cli::findings::{self, Annotations, Subject};
use crdc_runtime::yaml::Severity;

use crate::Error;
use crate::diff::{Changes, Finding, Level};

pub(super) fn write(changes: &Changes, format: Annotations) -> Result<(), Error> {
    let files: Vec<PathBuf> = changes.findings.iter().map(|finding| finding.location.file.clone()).collect();
    let subjects = changes.findings.iter().enumerate().map(|(file, finding)| subject(file, finding)).collect();
    findings::annotate(files, subjects, format).map_err(Error::io("standard output"))
}

fn subject(file: usize, finding: &Finding) -> Subject {
    let mut message = format!("{}: {}", finding.subject(), finding.message);
    if let Some(reason) = &finding.waived {
        message.extend(["; waived: ", reason]);
    } else if let Some(example) = &finding.example {
        message.extend(["; example: ", example]);
    }
    let severity = match finding.level {
        Level::Certain => Severity::Error,
        Level::Possible => Severity::Warning,
        Level::Note => Severity::Note,
    };
    let line = finding.location.line;
    let column = finding.location.column;
    let code = finding.harm.as_str();
    let located = findings::Finding { file, line, column, excerpt: String::new(), caret: 0, severity, code, message };
    Subject { file, line, api_version: "", kind: "", name: String::new(), findings: vec![located] }
}
