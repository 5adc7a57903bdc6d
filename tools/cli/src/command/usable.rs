//! The CRDs that can be used, for the commands that go on without the others.

use std::collections::HashSet;
use std::mem;

use crdc::Error;
use crdc_codegen::compiler::{self, Checked};
use crdc_codegen::demand::Demand;
use crdc_codegen::diagnostics::Gravity;
use crdc_codegen::load::{InputFile, Share};
use crdc_codegen::settings::Installing;
use crdc_program::console::say;
use crdc_program::validate::LeftOut;
use crdc_report::Severity;

use super::cluster;
use super::failure::Failure;
use super::linked::CrdFlags;

pub(super) struct Usable {
    pub checked: Checked,
    pub left_out: Vec<LeftOut>,
    /// Those that lack a kind, since its CRD is left out.
    pub incomplete_groups: Vec<String>,
}

impl Usable {
    /// A mistake in an overlay or a conversion still stops the run, since it may touch any CRD.
    pub fn among(files: Vec<InputFile>, flags: &CrdFlags, demand: Option<&Demand>) -> Result<Self, Failure> {
        flags.check_preferred(&files)?;
        let is_named = |file: &&InputFile| matches!(file.share, Share::All) && file.path != *cluster::NAME;
        let named: HashSet<_> = files.iter().filter(is_named).map(|file| file.path.clone()).collect();
        let settings = flags.reading.settings(Installing::Assumed);
        let mut examined = compiler::examine_on_demand(files, settings, Some(&flags.prefer), demand);
        let faults = examined.report.take_faults_of_crds();
        examined.crds.retain(|crd| !faults.contains_key(&crd.plain.at));

        let mut left_out = Vec::new();
        for (start, remarks) in faults {
            let file = &examined.sources.file_of(start).path;
            // A repository may well hold two copies, or a CRD that only crdc cannot compile. Its user asked for neither.
            let is_refused = remarks.iter().any(|remark| remark.gravity == Gravity::Mistake)
                && !examined.report.repeats.contains(&start)
                && *file != *cluster::NAME;
            let severity = if is_refused || named.contains(file) { Severity::Error } else { Severity::Warning };
            let problems = remarks.iter().map(|remark| remark.diagnostic(severity, &examined.sources)).collect();
            let name = examined.report.definitions.get(&start).cloned().unwrap_or_default();
            left_out.push(LeftOut { name, problems });
        }
        let present: HashSet<_> = examined.crds.iter().map(|crd| &crd.name).collect();
        let absent = examined.report.definitions.values().filter(|name| !present.contains(name));
        let incomplete_groups = absent.filter_map(|name| Some(name.split_once('.')?.1.to_owned())).collect();

        let is_empty = examined.report.definitions.is_empty() && left_out.is_empty() && examined.unneeded.is_empty();
        if !examined.unneeded.is_empty() {
            let count = examined.unneeded.len();
            say(format_args!("note: CRDs that no manifest needs are not checked ({count}); `crdc check` looks at all"));
        }
        // Freeing them takes as long as reading them did, and the command is soon over.
        mem::forget(mem::take(&mut examined.unneeded));
        let checked = examined.conclude(settings)?;
        if is_empty && !flags.crds.is_empty() {
            return Err(Error::NoCrds.into());
        }
        checked.warning_texts().iter().for_each(say);
        Ok(Self { checked, left_out, incomplete_groups })
    }
}
