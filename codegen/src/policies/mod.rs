//! Admission policies that enforce the extensions of a CRD.
//!
//! A policy's CEL mirrors the runtime's walk over the extensions. Each check is a *term*: an expression that gives
//! the text of its faults, or an empty string.

mod cel;
mod compare;
mod consistency;
mod guard;
mod immutability;
mod locks;
mod matching;
mod nodes;
mod policy;
mod references;
mod scope;
mod terms;
mod variables;
mod walk;
pub mod yaml;

pub use guard::guard;
pub use policy::{Bound, of};

use crate::diagnostics::Report;
use crate::model::Crd;

/// One CRD's ValidatingAdmissionPolicies, their bindings, its guard and what they leave unenforced, unless there is none of those.
///
/// They are those that `crdc export` prints, and cover every served version, whichever a filter has kept.
pub(crate) fn json(crd: &Crd) -> Option<String> {
    let mut report = Report::default();
    let (policies, bindings): (Vec<_>, Vec<_>) =
        policy::of(crd, &mut report).into_iter().map(|bound| (bound.policy, bound.binding)).unzip();
    let guard = guard(crd, &mut report);
    let unenforced: Vec<_> = report.remarks().iter().map(|remark| remark.message.clone()).collect();
    if policies.is_empty() && guard.is_none() && unenforced.is_empty() {
        return None;
    }
    let parts = [
        ("policies", nodes::list(policies)),
        ("bindings", nodes::list(bindings)),
        ("unenforced", nodes::strings(unenforced)),
    ];
    let webhooks = guard.map(|guard| ("webhooks", nodes::list([guard])));
    Some(nodes::map(parts.into_iter().chain(webhooks)).to_json())
}
