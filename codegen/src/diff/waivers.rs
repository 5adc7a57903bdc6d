//! A file of findings that are accepted, each with its reason.

use std::path::Path;

use super::finding::{Finding, Harm, Level};
use crate::diagnostics::{Error, Place, Report, Sources};
use crate::fields::Fields;
use crate::load;
use crate::settings::Installing;
use crate::tree::Tree;

#[derive(Default)]
pub(super) struct Waivers {
    sources: Sources,
    all: Vec<Waiver>,
}

struct Waiver {
    at: Place,
    crd: Option<String>,
    version: Option<String>,
    field: String,
    harm: Harm,
    reason: String,
}

impl Waivers {
    pub fn read(file: &Path) -> Result<Self, Error> {
        let mut report = Report::default();
        let (sources, documents) = load::load(load::read(vec![file.to_owned()])?, &mut report);
        let mut all = Vec::new();
        for document in documents.others.iter().chain(&documents.crds).chain(&documents.overlays) {
            let mut fields = Fields::new(document, "a file of waivers", &mut report);
            fields.only(&["waivers"]);
            for written in fields.list("waivers") {
                all.extend(Waiver::read(written, &mut report));
            }
        }
        report.conclude(&sources, Installing::Assumed)?;
        Ok(Self { sources, all })
    }

    /// Makes notes of the findings that are waived. A waiver that has none is an error.
    pub fn apply(&self, findings: &mut [Finding]) -> Result<(), Error> {
        let mut report = Report::default();
        for waiver in &self.all {
            let mut is_used = false;
            for finding in findings.iter_mut().filter(|finding| waiver.covers(finding)) {
                finding.level = Level::Note;
                finding.waived = Some(waiver.reason.clone());
                is_used = true;
            }
            if !is_used {
                let Waiver { harm, field, .. } = waiver;
                report.error(
                    waiver.at,
                    format!("this waiver matches no finding: none is `{}` at `{field}`", harm.as_str()),
                );
            }
        }
        report.conclude(&self.sources, Installing::Assumed).map(drop)
    }
}

impl Waiver {
    fn read(tree: &Tree, report: &mut Report) -> Option<Self> {
        let mut fields = Fields::new(tree, "a waiver", report);
        fields.only(&["crd", "version", "field", "harm", "reason"]);
        fields.require("harm");
        let crd = fields.string("crd");
        let version = fields.string("version");
        let field = fields.required_text("field");
        let harm = fields.choice("harm", &Harm::ALL.map(|harm| (harm.as_str(), harm)));
        let reason = fields.required_text("reason");
        Some(Self {
            at: tree.at,
            crd,
            version,
            field: field?.to_owned(),
            harm: harm?,
            reason: reason?.trim().to_owned(),
        })
    }

    fn covers(&self, finding: &Finding) -> bool {
        self.harm == finding.harm
            && self.field == finding.field
            && self.crd.as_ref().is_none_or(|crd| *crd == finding.crd)
            && self.version.as_ref().is_none_or(|version| *version == finding.version)
    }
}
