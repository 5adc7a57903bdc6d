//! The walk over a schema that pairs new values with old ones, and gathers the terms of their rules.

use crdc_runtime::support::Type;

use super::cel::{self, Change, NO_FAULT, Path};
use super::compare::{identity, index};
use super::program::{Program, Scope, batches, identifier};
use crate::diagnostics::{Place, Report};
use crate::model::{ListKind, Schema, Step, spell};

/// Which rules a walk gathers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    /// What is checked on every write: references and exclusive groups.
    Consistency,
    /// What an update may not do, unless its user is exempt.
    Immutability { warn: bool },
}

impl Rules {
    pub fn occur_in(self, schema: &Schema) -> bool {
        schema.any(&|below| match self {
            Self::Consistency => below.reference.is_some() || !below.exclusive.is_empty(),
            Self::Immutability { warn } => {
                below.immutable.as_ref().is_some_and(|rule| rule.warn == warn)
                    || !warn && below.exclusive.iter().any(|group| group.fixed)
            }
        })
    }
}

/// A place in the schema, as the rules there see it.
pub(super) struct Site<'a> {
    pub schema: &'a Schema,
    pub scope: &'a Scope,
    pub change: &'a Change,
    pub path: &'a Path,
}

/// The term of one rule, with the rule's key and place.
pub(super) struct Term {
    pub key: &'static str,
    pub at: Place,
    pub cel: String,
}

pub(super) struct Walk<'a> {
    pub program: &'a mut Program,
    pub report: &'a mut Report,
    pub rules: Rules,
    pub namespaced: bool,
    pub steps: Vec<Step<'a>>,
}

impl<'a> Walk<'a> {
    /// The terms at and below `schema`: one outside loops, and inside as many as it takes to keep each short.
    pub fn terms(&mut self, schema: &'a Schema, outer: &Scope, change: &Change, path: &Path) -> Vec<String> {
        let label = match self.steps.last() {
            Some(Step::Property(name)) => name,
            _ => "",
        };
        let mut scope = outer.inner();
        let change = &self.enter(schema, &mut scope, label, change);
        let site = Site { schema, scope: &scope, change, path };
        let mut terms = match self.rules {
            Rules::Consistency => self.consistency(&site),
            Rules::Immutability { warn } => self.immutability(&site, warn),
        };
        let rules = self.rules;
        for (step, child) in schema.children().filter(|(_, child)| rules.occur_in(child)) {
            self.steps.push(step);
            terms.extend(match step {
                Step::Property(name) => self.terms(child, &scope, &change.field(name), &path.field(name)),
                Step::Items | Step::Values => self.elements(&site, child),
            });
            self.steps.pop();
        }
        if !scope.is_global() || terms.is_empty() {
            return wrap_each(&scope, &terms);
        }
        let stem = format!("faults{}", identifier(label));
        let all = scope.wrap(&self.program.combine(&scope, &stem, &terms, cel::concatenation));
        vec![self.program.variable(&stem, &all)]
    }

    /// Keeps a term that the server can parse, and reports one that it cannot.
    pub fn keep(&mut self, site: &Site<'_>, Term { key, at, cel }: Term) -> Option<String> {
        if self.program.accepts(site.scope, &cel) {
            return Some(cel);
        }
        let path = spell(&self.steps);
        let why = "its CEL would be too long or too deeply nested for the API server";
        self.report.warning(at, format!("no policy enforces `{key}` at `{path}`: {why}; use the webhook"));
        None
    }

    /// Leaves early where no rule can fail, which makes an unchanged value of any size cheap.
    fn enter(&mut self, schema: &Schema, scope: &mut Scope, label: &str, change: &Change) -> Change {
        let is_scalar = !matches!(schema.ty, Type::Any | Type::Array | Type::Object);
        let mut change = change.clone();
        if self.rules == Rules::Consistency {
            scope.enclose(&format!("{0} == null || {0} == {1} ? {NO_FAULT} :\n", change.new, change.old), "");
            if !is_scalar && !self.steps.is_empty() {
                let ty = if schema.ty == Type::Array { "list" } else { "map" };
                change.old = format!("type({0}) == {ty} ? {0} : dyn(null)", change.old);
            }
        } else {
            let fits = cel::fits(&change.old, schema);
            scope.enclose(&format!("{} == {} || !{fits} ? {NO_FAULT} :\n", change.new, change.old), "");
        }
        if is_scalar { change } else { self.program.bind_change(scope, label, &change) }
    }

    /// Items and map values. One that is added or removed whole sets and unsets nothing.
    fn elements(&mut self, site: &Site<'_>, element: &'a Schema) -> Vec<String> {
        let Change { new, old } = site.change;
        let mut scope = site.scope.inner();
        let is_keyed = matches!(site.schema.list, ListKind::Map(_));
        let olds = match index(old, site.schema).filter(|_| is_keyed) {
            Some(index) => self.program.bind(&mut scope, "index", &format!("{old} == null ? dyn({{}}) : {index}")),
            None => old.clone(),
        };
        let (key, item) = (scope.local("key"), scope.local("new"));
        let id = identity(&item, site.schema).filter(|_| is_keyed).unwrap_or_else(|| key.clone());
        let unpaired = if self.rules == Rules::Consistency { "dyn(null)" } else { &item };
        let paired = format!("{olds}[?{id}].orValue({unpaired})");
        let each = format!("({new} == null ? dyn([]) : {new}).transformList({key}, {item}, {item} != {paired},\n");
        scope.enclose(&each, ").join('')");
        let change = Change { new: item.clone(), old: self.program.bind(&mut scope, "old", &paired) };
        let terms = self.terms(element, &scope, &change, &site.path.element(&format!("string({key})")));
        wrap_each(&scope, &terms)
    }
}

fn wrap_each(scope: &Scope, terms: &[String]) -> Vec<String> {
    batches(terms).into_iter().map(|batch| scope.wrap(&cel::concatenation(batch))).collect()
}
