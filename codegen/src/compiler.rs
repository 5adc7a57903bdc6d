//! The front half of the compiler: load, lower, check.

use std::path::PathBuf;

use crdc_core::Release;
use crdc_report::Diagnostic;

use crate::demand::Demand;
use crate::diagnostics::{Error, Place, Report, Sources};
use crate::load::InputFile;
use crate::lower::Lowered;
use crate::model::Crd;
use crate::settings::Settings;
use crate::tree::Tree;
use crate::{check, copies, load, lower};

/// Input that has no mistakes.
pub struct Checked {
    /// By group, then kind.
    pub crds: Vec<Crd>,
    pub sources: Sources,
    pub release: Release,
    pub warnings: Vec<Diagnostic>,
    /// What the dialects could not work out.
    pub gaps: Vec<(Place, String)>,
}

/// Input, and all that is wrong with it.
pub struct Examined {
    /// Sound only if the report has no error.
    pub crds: Vec<Crd>,
    pub sources: Sources,
    pub report: Report,
    /// Those that are only read, since they are not in demand.
    pub unneeded: Vec<Tree>,
}

/// Without `preferred`, a second copy of a CRD is a mistake unless the two are identical.
pub fn examine(files: Vec<InputFile>, settings: Settings, preferred: Option<&[PathBuf]>) -> Examined {
    examine_on_demand(files, settings, preferred, None)
}

/// With a `demand`, only the CRDs that it needs are checked.
pub fn examine_on_demand(
    files: Vec<InputFile>,
    settings: Settings,
    preferred: Option<&[PathBuf]>,
    demand: Option<&Demand>,
) -> Examined {
    let mut report = Report::default();
    let (sources, mut documents) = load::load(files, &mut report);
    copies::drop_generated(&mut documents.crds, &sources);
    if let Some(preferred) = preferred {
        copies::settle(&mut documents.crds, preferred, &sources, &mut report);
    }
    copies::drop_identical(&mut documents.crds);
    let conversions = documents.conversions.clone();
    let Lowered { crds, unneeded } = lower::lower(documents, settings.dialect, demand, &sources, &mut report);
    let crds = check::check(crds, &unneeded, &conversions, &sources, settings, &mut report);
    Examined { crds, sources, report, unneeded }
}

pub fn analyze(files: Vec<InputFile>, settings: Settings, preferred: Option<&[PathBuf]>) -> Result<Checked, Error> {
    let checked = examine(files, settings, preferred).conclude(settings)?;
    if checked.crds.is_empty() { Err(Error::NoCrds) } else { Ok(checked) }
}

impl Examined {
    pub fn conclude(self, settings: Settings) -> Result<Checked, Error> {
        let Self { crds, sources, mut report, unneeded: _ } = self;
        let warnings = report.conclude(&sources, settings.installing)?;
        report.gaps.sort();
        report.gaps.dedup();
        Ok(Checked { crds, sources, release: settings.release, warnings, gaps: report.gaps })
    }
}

impl Checked {
    pub fn warning_texts(&self) -> Vec<String> {
        self.warnings
            .iter()
            .map(Diagnostic::render)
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
