//! The CRDs that a run does without, as entries of its report.

use std::path::PathBuf;

use crdc_report::formats::Entry;
use crdc_report::{Diagnostic, Identity, Outcome, Severity, Status};

const KIND: &str = "CustomResourceDefinition";

/// A CRD that is faulty or repeated, or a document of `--crds` that cannot be read.
pub struct LeftOut {
    /// Empty if it is not known.
    pub name: String,
    /// There is at least one.
    pub problems: Vec<Diagnostic>,
}

impl LeftOut {
    pub fn is_error(&self) -> bool {
        self.problems.iter().any(|problem| problem.severity == Severity::Error)
    }
}

/// One among the manifests may have been found at fault already.
pub(super) fn add_entries(all: &[LeftOut], files: &mut Vec<PathBuf>, entries: &mut Vec<Entry>) {
    for left_out in all {
        let Some(first) = left_out.problems.first() else { continue };
        let is_reported = |Entry { file, outcome, .. }: &Entry| {
            outcome.status.is_failure() && outcome.identity.name == left_out.name && files[*file] == first.file
        };
        if entries.iter().any(is_reported) {
            continue;
        }
        let file = files.iter().position(|file| *file == first.file).unwrap_or_else(|| {
            files.push(first.file.clone());
            files.len() - 1
        });
        let identity = match left_out.name.as_str() {
            "" => Identity::default(),
            name => {
                Identity::new("apiextensions.k8s.io/v1".into(), KIND.into(), String::new(), name.into(), first.line)
            }
        };
        let status = if left_out.is_error() { Status::Error } else { Status::Skipped("no object is checked by it") };
        let entry = Entry::new(file, Outcome::new(status, identity, left_out.problems.clone()));
        entries.insert(entries.partition_point(|entry| entry.file <= file), entry);
    }
}
