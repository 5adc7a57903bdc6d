//! `crdc export`: the plain CRDs, and admission policies that enforce their extensions.
//!
//! A policy's CEL mirrors `crdc_runtime`'s walk over the extensions. Each check is a *term*: an expression that gives
//! the text of its faults, or an empty string.

mod bypass;
mod cel;
mod compare;
mod consistency;
mod immutability;
mod policy;
mod references;
mod scope;
mod terms;
mod variables;
mod walk;
pub(crate) mod yaml;

use crdc_runtime::support::Change;

use crate::compiler::Checked;
use crate::diagnostics::{Diagnostic, Error, Origin, Report};
use crate::settings::Installing;
use crate::tree::Tree;

/// The newest of the things that policies use.
const POLICIES_NEED: Change = Change::TwoVariableMacros;

pub(crate) struct Export {
    pub yaml: String,
    /// What the policies leave unenforced.
    pub warnings: Vec<Diagnostic>,
}

pub(crate) fn export(checked: &Checked) -> Result<Export, Error> {
    let mut report = Report::default();
    let mut policies: Vec<Tree> = Vec::new();
    for crd in &checked.crds {
        bypass::report(crd, &mut report);
        for version in &crd.versions {
            let documents = policy::documents(crd, version, &mut report);
            // The CRD would be installed and its policy refused, which leaves it unprotected.
            if !documents.is_empty() && !checked.release.has(POLICIES_NEED) {
                let since = POLICIES_NEED.since();
                let instead = format!("on {}, enforce them with `crdc serve`", checked.release);
                report.error(
                    crd.at,
                    format!("the policy for this CRD's extensions needs Kubernetes {since} or later; {instead}"),
                );
            }
            policies.extend(documents);
        }
    }
    // A CRD that a dialect derived is installed by the vendor's controller.
    let own = checked.crds.iter().filter(|crd| crd.at.origin != Origin::Dialect);
    let yaml = yaml::stream(own.map(|crd| &crd.plain).chain(&policies));
    Ok(Export { yaml, warnings: report.conclude(&checked.sources, Installing::Required)? })
}
