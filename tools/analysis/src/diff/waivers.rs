//! A file of findings that are accepted, each with its reason.

use std::collections::HashMap;
use std::path::Path;

use crdc_codegen::diagnostics::{Error, Place, Report, Sources};
use crdc_codegen::fields::Fields;
use crdc_codegen::load;
use crdc_codegen::settings::Installing;
use crdc_codegen::tree::Tree;

use super::finding::{Finding, Harm, Level};

#[derive(Default)]
pub(super) struct Waivers {
    sources: Sources,
    all: Vec<Waiver>,
}

struct Waiver {
    at: Place,
    target: Target,
    reason: String,
}

/// The findings that a waiver covers. Without a CRD or a version, it covers those of any.
#[derive(PartialEq, Eq, Hash)]
struct Target {
    crd: Option<String>,
    version: Option<String>,
    field: String,
    harm: Harm,
}

impl Waivers {
    pub fn read(file: &Path) -> Result<Self, Error> {
        let mut report = Report::default();
        let (sources, documents) = load::load(load::read(&[file.to_owned()])?, &mut report);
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

    /// Makes notes of the findings that are waived, and gives a warning for each waiver that has none.
    ///
    /// That is no error: once its change is merged, a waiver matches nothing in the next comparison.
    pub fn apply(&self, findings: &mut [Finding]) -> Result<Vec<String>, Error> {
        let positions: HashMap<_, _> = self.all.iter().map(|waiver| &waiver.target).zip(0..).collect();
        let mut is_used = vec![false; self.all.len()];
        for finding in findings {
            let mut covering: Vec<usize> =
                targets(finding).iter().filter_map(|it| positions.get(it).copied()).collect();
            // The reason that is written last counts.
            covering.sort_unstable();
            for position in covering {
                is_used[position] = true;
                finding.level = Level::Note;
                finding.waived = Some(self.all[position].reason.clone());
            }
        }
        let mut report = Report::default();
        for Waiver { at, target, reason: _ } in self.all.iter().filter(|waiver| !is_used[positions[&waiver.target]]) {
            let sought = format!("`{}` at `{}`", target.harm.as_str(), target.field);
            report.warning(
                *at,
                format!("this waiver matches no finding: none is {sought}; if its change is merged, remove it"),
            );
        }
        Ok(report.conclude(&self.sources, Installing::Assumed)?.iter().map(crdc_report::Diagnostic::render).collect())
    }
}

/// All that cover the finding.
fn targets(finding: &Finding) -> Vec<Target> {
    let mut all = Vec::new();
    for crd in [None, Some(&finding.crd)] {
        for version in [None, Some(&finding.version)] {
            let field = finding.field.clone();
            all.push(Target { crd: crd.cloned(), version: version.cloned(), field, harm: finding.harm });
        }
    }
    all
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
        let target = Target { crd, version, field: field?.to_owned(), harm: harm? };
        Some(Self { at: tree.at, target, reason: reason?.trim().to_owned() })
    }
}
