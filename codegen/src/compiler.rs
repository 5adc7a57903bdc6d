//! The front half of the compiler: load, lower, check.

use std::path::PathBuf;

use crate::diagnostics::{Diagnostic, Error, Place, Report, Sources};
use crate::model::Crd;
use crate::{Dialect, check, load, lower};

/// Input that has no mistakes.
pub(crate) struct Checked {
    /// By group, then kind.
    pub crds: Vec<Crd>,
    pub sources: Sources,
    pub warnings: Vec<Diagnostic>,
    /// What the dialects could not work out.
    pub gaps: Vec<(Place, String)>,
}

pub(crate) fn analyze(files: Vec<(PathBuf, Vec<u8>)>, dialect: Dialect) -> Result<Checked, Error> {
    let mut report = Report::default();
    let (sources, documents) = load::load(files, &mut report);
    let lowered = lower::lower(documents, dialect, &sources, &mut report);
    let crds = check::check(lowered, &sources, &mut report);
    let warnings = report.conclude(&sources)?;
    if crds.is_empty() {
        return Err(Error::NoCrds);
    }
    report.gaps.sort();
    report.gaps.dedup();
    Ok(Checked { crds, sources, warnings, gaps: report.gaps })
}

impl Checked {
    pub fn warning_texts(&self) -> Vec<String> {
        self.warnings
            .iter()
            .map(Diagnostic::to_string)
            .chain(self.gap_summary().map(|summary| format!("warning: {summary}")))
            .collect()
    }

    /// The one line that a build says about the dialects' gaps.
    pub fn gap_summary(&self) -> Option<String> {
        let count = self.gaps.len();
        let things = if count == 1 { "thing" } else { "things" };
        (count > 0).then(|| format!("the dialects could not work out {count} {things}; `crdc explain` lists them"))
    }
}
