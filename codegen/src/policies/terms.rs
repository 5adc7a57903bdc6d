//! The terms of the rules at one place in a schema.

use super::cel::{Change, FaultPath};
use super::scope::Scope;
use super::variables::Variables;
use crate::diagnostics::{Place, Report};
use crate::model::{Schema, Step, spell};

/// A place in the schema, as the rules there see it.
pub(super) struct Guarded<'a> {
    pub schema: &'a Schema,
    pub scope: &'a Scope,
    pub change: &'a Change,
    pub path: &'a FaultPath,
    /// Of the CRD.
    pub namespaced: bool,
}

/// Gathers the terms of one site.
pub(super) struct Terms<'a> {
    pub variables: &'a mut Variables,
    pub report: &'a mut Report,
    /// From the root to the site.
    pub steps: &'a [Step<'a>],
    pub kept: Vec<String>,
}

impl Terms<'_> {
    /// Keeps a term that the server can parse, and reports one that it cannot. `key` and `at` are its rule's.
    ///
    /// Each term must be added before the next is written, or an overflow is blamed on the wrong rule.
    pub fn add(&mut self, site: &Guarded<'_>, key: &str, at: Place, term: String) {
        if self.variables.accepts(site.scope, &term) {
            self.kept.push(term);
            return;
        }
        let path = spell(self.steps);
        let why = "its CEL would be too long or too deeply nested for the API server";
        self.report.warning(at, format!("no policy enforces `{key}` at `{path}`: {why}; use the webhook"));
    }
}
