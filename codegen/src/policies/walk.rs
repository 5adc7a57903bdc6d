//! The walk over a schema that pairs new values with old ones, and gathers the terms of their rules.

use crdc_core::support::Type;

use super::cel::{self, Change, FaultPath, NO_FAULT};
use super::compare::{identity, index, is_scalar};
use super::scope::Scope;
use super::terms::{Guarded, Terms};
use super::variables::{Variables, batches, identifier};
use super::{consistency, immutability};
use crate::diagnostics::Report;
use crate::keywords::Action;
use crate::model::{ListKind, Schema, Step};

/// Which rules a walk gathers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// What is checked on every write: references and exclusive groups.
    Consistency,
    /// What an update may not do, unless its user is exempt.
    Immutability(Action),
}

impl Pass {
    /// At `schema` or below it.
    pub fn has_rules_in(self, schema: &Schema) -> bool {
        match self {
            Self::Consistency => schema.any(&consistency::has_rules),
            Self::Immutability(action) => schema.any(&|below| immutability::has_rules(below, action)),
        }
    }
}

pub(super) struct Walk<'a> {
    pub variables: &'a mut Variables,
    pub report: &'a mut Report,
    pub pass: Pass,
    pub namespaced: bool,
    /// From the root to the schema being walked.
    pub steps: Vec<Step<'a>>,
}

impl<'a> Walk<'a> {
    /// The terms at and below `schema`: one outside loops, and inside as many as it takes to keep each short.
    pub fn terms(&mut self, schema: &'a Schema, outer: &Scope, change: &Change, path: &FaultPath) -> Vec<String> {
        let label = match self.steps.last() {
            Some(Step::Property(name)) => name,
            _ => "",
        };
        let mut scope = outer.inner();
        let change = self.enter(schema, &mut scope, label, change);
        let site = Guarded { schema, scope: &scope, change: &change, path, namespaced: self.namespaced };
        let mut terms = self.own_terms(&site);
        for (step, child) in schema.children() {
            if !self.pass.has_rules_in(child) {
                continue;
            }
            self.steps.push(step);
            let below = match step {
                Step::Property(name) => self.terms(child, &scope, &change.field(name), &path.field(name)),
                Step::Items | Step::Values => self.element_terms(&site, child),
            };
            self.steps.pop();
            terms.extend(below);
        }
        if !scope.is_global() || terms.is_empty() {
            return wrap_each(&scope, &terms);
        }
        let stem = format!("faults{}", identifier(label));
        let all = self.variables.combine(&scope, &stem, &terms, cel::concatenation);
        vec![self.variables.declare(&stem, &scope.wrap(&all))]
    }

    fn own_terms(&mut self, site: &Guarded<'_>) -> Vec<String> {
        let mut terms = Terms { variables: self.variables, report: self.report, steps: &self.steps, kept: Vec::new() };
        match self.pass {
            Pass::Consistency => consistency::add_terms(site, &mut terms),
            Pass::Immutability(action) => immutability::add_terms(site, action, &mut terms),
        }
        terms.kept
    }

    /// Leaves early where no rule can fail, which makes an unchanged value of any size cheap. Returns the two sides as
    /// the rules inside `scope` read them.
    fn enter(&mut self, schema: &Schema, scope: &mut Scope, label: &str, change: &Change) -> Change {
        let Change { new, old } = change;
        let cannot_fail = match self.pass {
            // Another version may give the field another type.
            Pass::Consistency => format!("{new} == null || {new} == {old} || !{}", cel::fits(new, schema)),
            Pass::Immutability(_) => format!("{new} == {old} || !{}", cel::fits(old, schema)),
        };
        scope.enclose(&format!("{cannot_fail} ? {NO_FAULT} :\n"), "");
        let mut change = change.clone();
        if is_scalar(schema) {
            return change;
        }
        // An old value of another type counts as absent. The root is always a map.
        if self.pass == Pass::Consistency && !self.steps.is_empty() {
            let ty = if schema.ty == Type::Array { "list" } else { "map" };
            change.old = format!("type({old}) == {ty} ? {old} : dyn(null)");
        }
        self.variables.bind_change(scope, label, &change)
    }

    /// The terms of a list's items or a map's values, in a loop over those that differ from their old selves.
    fn element_terms(&mut self, site: &Guarded<'_>, element: &'a Schema) -> Vec<String> {
        let Change { new, old } = site.change;
        let mut scope = site.scope.inner();
        // The items of a map list are paired by their identities, and all else by position or key.
        let is_map_list = matches!(site.schema.list, ListKind::Map(_));
        let olds = match index(old, site.schema) {
            Some(index) if is_map_list => {
                self.variables.bind(&mut scope, "index", &format!("{old} == null ? dyn({{}}) : {index}"))
            }
            _ => old.clone(),
        };
        let key = scope.local("key");
        let item = scope.local("new");
        let id = match identity(&item, site.schema) {
            Some(identity) if is_map_list => identity,
            _ => key.clone(),
        };
        let unpaired = match self.pass {
            Pass::Consistency => "dyn(null)",
            // An element that is added whole sets nothing, so it stands in for its own old value.
            Pass::Immutability(_) => &item,
        };
        let paired = format!("{olds}[?{id}].orValue({unpaired})");
        let each = format!("({new} == null ? dyn([]) : {new}).transformList({key}, {item}, {item} != {paired},\n");
        scope.enclose(&each, ").join('')");
        let change = Change { new: item.clone(), old: self.variables.bind(&mut scope, "old", &paired) };
        let terms = self.terms(element, &scope, &change, &site.path.element(&format!("string({key})")));
        wrap_each(&scope, &terms)
    }
}

fn wrap_each(scope: &Scope, terms: &[String]) -> Vec<String> {
    batches(terms).into_iter().map(|batch| scope.wrap(&cel::concatenation(batch))).collect()
}
