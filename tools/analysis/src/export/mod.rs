//! What `crdc export` prints: the chosen CRDs, and then their policies.

mod owners;

use crdc_codegen::compiler::Checked;
use crdc_codegen::diagnostics::{Error, Origin, Report, suggestion};
use crdc_codegen::model::Crd;
use crdc_codegen::policies;
use crdc_codegen::policies::{Bound, yaml};
use crdc_codegen::settings::Installing;
use crdc_codegen::tree::Tree;
use crdc_core::support::Change;
use crdc_report::Diagnostic;

use crate::kinds;

/// The newest of the things that policies use.
const POLICIES_NEED: Change = Change::TwoVariableMacros;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    CrdsAndPolicies,
    /// For CRDs that someone else installs.
    Policies,
}

/// What becomes of an extension that no policy can enforce.
#[derive(Clone, Copy, PartialEq)]
pub enum Unenforced {
    Error,
    /// The user has a webhook for it.
    Warning,
}

/// A CRD is chosen if any entry names it. With no entry at all, every CRD is.
pub struct Choice {
    /// `Kind` or `Kind.group`.
    pub kinds: Vec<String>,
    /// Each stands for the groups below it too.
    pub groups: Vec<String>,
    pub contents: Contents,
    pub unenforced: Unenforced,
}

pub struct Export {
    pub yaml: String,
    /// What the policies leave unenforced.
    pub warnings: Vec<Diagnostic>,
}

pub fn export(checked: &Checked, choice: &Choice) -> Result<Export, Error> {
    choice.check(&checked.crds)?;
    let mut report = Report::default();
    let mut printed = Vec::new();
    let mut bound = Vec::new();
    let mut guards = Vec::new();
    for crd in checked.crds.iter().filter(|crd| choice.includes(crd)) {
        match choice.contents {
            Contents::Policies => report_overlaid_keywords(&crd.plain, &mut report),
            // A CRD that a dialect derived is installed by the vendor's controller.
            Contents::CrdsAndPolicies if crd.at.origin == Origin::Dialect => {}
            Contents::CrdsAndPolicies => printed.push(crd),
        }
        let own = policies_of(crd, choice.unenforced, &mut report);
        // The CRD would be installed and its policy refused, which leaves it unprotected.
        if !own.is_empty() && !checked.release.has(POLICIES_NEED) {
            let since = POLICIES_NEED.since();
            let instead = format!("on {}, enforce them with `crdc serve`", checked.release);
            let message = format!("the policy for this CRD's extensions needs Kubernetes {since} or later; {instead}");
            report.error(crd.at, message);
        }
        bound.extend(own);
        guards.extend(policies::guard(crd, &mut report));
    }
    if choice.is_empty() {
        owners::ensure_one(&printed)?;
    }
    let crds = printed.iter().map(|crd| &crd.plain);
    let yaml = yaml::stream(crds.chain(bound.iter().flat_map(|each| [&each.policy, &each.binding])).chain(&guards));
    Ok(Export { yaml, warnings: report.conclude(&checked.sources, Installing::Required)? })
}

fn policies_of(crd: &Crd, unenforced: Unenforced, report: &mut Report) -> Vec<Bound> {
    let mut gaps = Report::default();
    let bound = policies::of(crd, &mut gaps);
    for gap in gaps.remarks() {
        match unenforced {
            Unenforced::Error => report.error(gap.place, format!("{}, and pass --allow-unenforced", gap.message)),
            Unenforced::Warning => report.warning(gap.place, &gap.message),
        }
    }
    bound
}

impl Choice {
    fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.groups.is_empty()
    }

    fn includes(&self, crd: &Crd) -> bool {
        self.is_empty()
            || self.kinds.iter().any(|kind| kinds::is_named(crd, kind))
            || self.groups.iter().any(|group| is_in_group(crd, group))
    }

    /// Each entry must name something, and a kind only one thing.
    fn check(&self, crds: &[Crd]) -> Result<(), Error> {
        for kind in &self.kinds {
            let named = kinds::named(crds, kind)?;
            if self.contents == Contents::CrdsAndPolicies && owners::ensure_one(&named).is_err() {
                let names: Vec<_> = named.iter().map(|crd| format!("`{kind}.{}`", crd.group)).collect();
                return Err(Error::Usage(format!("several owners have a kind `{kind}`; write {}", names.join(" or "))));
            }
        }
        for group in &self.groups {
            if !crds.iter().any(|crd| is_in_group(crd, group)) {
                let hint = suggestion(group, crds.iter().map(|crd| crd.group.as_str()));
                return Err(Error::Usage(format!("no group `{group}` is among the inputs{hint}")));
            }
        }
        Ok(())
    }
}

fn is_in_group(crd: &Crd, group: &str) -> bool {
    crd.group.strip_suffix(group).is_some_and(|below| below.is_empty() || below.ends_with('.'))
}

/// What an overlay adds besides extensions is in the CRD, so it takes effect only if that is applied.
fn report_overlaid_keywords(tree: &Tree, report: &mut Report) {
    const LEFT_OUT: &str = "is not enforced by the policies alone, since it is a part of the CRD";
    /// These change no verdict. The type and the properties of `metadata` are implied by a mark on a label.
    const HARMLESS: [&str; 6] = ["description", "title", "example", "externalDocs", "type", "metadata"];
    for entry in tree.entries() {
        let is_overlaid = entry.at.origin == Origin::Overlay;
        if !is_overlaid || entry.key == "properties" {
            report_overlaid_keywords(&entry.value, report);
        } else if !HARMLESS.contains(&entry.key.as_str()) {
            report.warning(entry.at, format!("`{}` {LEFT_OUT}", entry.key));
        }
    }
    for item in tree.items() {
        if item.at.origin == Origin::Overlay {
            report.warning(item.at, format!("this entry {LEFT_OUT}"));
        } else {
            report_overlaid_keywords(item, report);
        }
    }
}
