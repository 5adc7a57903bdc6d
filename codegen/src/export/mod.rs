//! Admission policies that enforce the extensions of a CRD, and what `crdc export` prints.
//!
//! A policy's CEL mirrors `crdc_runtime`'s walk over the extensions. Each check is a *term*: an expression that gives
//! the text of its faults, or an empty string.

mod cel;
mod compare;
mod consistency;
mod immutability;
mod locks;
mod matching;
mod nodes;
#[cfg(feature = "cli")]
mod owners;
mod policy;
mod references;
mod scope;
#[cfg(feature = "cli")]
mod stream;
mod terms;
mod variables;
mod walk;
pub(crate) mod yaml;

#[cfg(feature = "cli")]
pub(crate) use stream::{Choice, Contents, export};

use crate::diagnostics::Report;
use crate::model::Crd;

/// One CRD's ValidatingAdmissionPolicies and their bindings, as `{"policies": [...], "bindings": [...]}`.
///
/// They are those that `crdc export` prints, and cover every served version, whichever a filter has kept.
#[allow(dead_code, reason = "for generated code")]
pub(crate) fn policies_json(crd: &Crd) -> String {
    let mut policies = Vec::new();
    let mut bindings = Vec::new();
    for bound in policy::of(crd, &mut Report::default()) {
        policies.push(bound.policy);
        bindings.push(bound.binding);
    }
    nodes::map([("policies", nodes::list(policies)), ("bindings", nodes::list(bindings))]).to_json()
}
