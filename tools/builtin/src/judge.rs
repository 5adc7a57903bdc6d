//! The walk over a decoded object, which holds each value to its enum, its overlays and its type's rule.

use crdc_core::Release;
use crdc_document::Node;

use super::constraints;
use super::faults::{Faults, Pass};
use super::form::{Form, StructId};
use super::legacy::Legacies;
use super::overlay::Keywords;
use super::rules::{Judged, Rule};
use super::spot::Spot;

pub(super) struct Judge<'a, 'n> {
    pub rules: &'a [Option<Rule>],
    pub faults: Faults<'a, 'n>,
    /// The release whose structure this is, if that is older than the one asked for.
    pub stand_in: Option<Release>,
}

/// A value that is still to be judged.
struct Visit<'a> {
    form: &'a Form,
    value: Spot<'a>,
    /// In an update, its like in the old object. The items of a list have none.
    old: Option<Spot<'a>>,
    /// What the struct that holds it says of it, and what those above that say.
    keywords: Vec<&'a Keywords>,
    /// Those of the values above it.
    within: Legacies,
}

impl<'a> Visit<'a> {
    fn first(form: &'a Form, value: Spot<'a>, old: Option<Spot<'a>>) -> Self {
        Self { form, value, old, keywords: Vec::new(), within: Legacies::default() }
    }
}

impl<'a> Judge<'a, '_> {
    /// Judges all but the status, which a write of the object does not change.
    pub fn object(mut self, object: Node<'a>, old: Option<Node<'a>>) {
        let form = self.faults.root;
        if let Some(old) = old {
            self.faults.pass = Pass::Old;
            self.run(Visit::first(form, old.into(), None));
            self.faults.pass = Pass::New;
        }
        self.run(Visit::first(form, object.into(), old.map(Spot::from)));
    }

    /// Judges the status alone.
    pub fn status(mut self, object: Node<'a>, old: Option<Node<'a>>) {
        let form = self.faults.types.child(self.faults.root, "status");
        let status_of = |object| Spot::from(object).get("status");
        self.run(Visit::first(form, status_of(object), old.map(status_of)));
    }

    /// A loop, because the schema in a CRD can be as deep as any data.
    fn run(&mut self, first: Visit<'a>) {
        let mut waiting = vec![first];
        while let Some(visit) = waiting.pop() {
            if self.is_checked(&visit) {
                let legacies = visit.keywords.iter().filter_map(|keywords| keywords.legacy);
                self.faults.within = legacies.fold(visit.within, Legacies::with);
                self.visit(visit, &mut waiting);
            }
        }
    }

    fn is_checked(&self, visit: &Visit<'a>) -> bool {
        let ratchets = visit.keywords.iter().any(|keywords| keywords.ratchets);
        let is_spared = ratchets && visit.old.is_some_and(|old| !self.faults.differs(visit.value, old));
        !is_spared
            && !self.faults.is_passed_over(visit.value)
            && visit.keywords.iter().all(|keywords| keywords.is_checked_in(self.faults.release))
    }

    fn visit(&mut self, visit: Visit<'a>, waiting: &mut Vec<Visit<'a>>) {
        for keywords in &visit.keywords {
            constraints::check(keywords, visit.form, visit.value, &mut self.faults);
            if let Some(format) = keywords.named {
                constraints::name(format, Judged { new: visit.value, old: visit.old }, &mut self.faults);
            }
            if let Some(old) = visit.old.filter(|_| keywords.immutable) {
                self.faults.immutable(visit.value, old);
            }
        }
        match visit.form {
            _ if !visit.value.exists() => {}
            Form::Struct(id) => self.fields(*id, visit, waiting),
            Form::List(_, form) | Form::Map(form) => {
                let keywords: Vec<_> = visit.keywords.iter().filter_map(|keywords| keywords.items.as_deref()).collect();
                waiting.extend(visit.value.items().map(|value| Visit {
                    form,
                    value,
                    old: None,
                    keywords: keywords.clone(),
                    within: self.faults.within,
                }));
            }
            Form::Enum(members) if visit.keywords.iter().all(|keywords| keywords.members.is_none()) => {
                self.member(visit.value, members);
            }
            _ => {}
        }
    }

    fn fields(&mut self, id: StructId, mut visit: Visit<'a>, waiting: &mut Vec<Visit<'a>>) {
        let own = &self.faults.types.structs[id];
        constraints::check(&own.keywords, visit.form, visit.value, &mut self.faults);
        if let Some(rule) = self.rules[id] {
            rule(Judged { new: visit.value, old: visit.old }, &mut self.faults);
        }
        visit.keywords.push(&own.keywords);
        let is_root = visit.value.is_root();
        for field in own.fields.iter().filter(|field| !is_root || field.name != "status") {
            let value = visit.value.get(field.name);
            let keywords = visit.keywords.iter().filter_map(|keywords| keywords.property(field.name));
            if value.exists() || keywords.clone().any(|keywords| keywords.required || keywords.immutable) {
                let old = visit.old.map(|old| old.get(field.name));
                waiting.push(Visit {
                    form: &field.form,
                    value,
                    old,
                    keywords: keywords.collect(),
                    within: self.faults.within,
                });
            }
        }
    }

    /// A later release may have added to an enum.
    fn member(&mut self, value: Spot<'a>, members: &'static [&'static str]) {
        let is_near = |text| crdc_document::closest(text, members.iter().copied()).is_some();
        match (self.stand_in, value.as_str()) {
            (Some(recorded), Some(text)) if !is_near(text) => {
                let message =
                    format!("{text:?} is unknown in Kubernetes {recorded}, the newest that crdc has recorded");
                self.faults.warn(value, message);
            }
            _ => self.faults.one_of(value, members),
        }
    }
}
