//! Saying what is wrong with a place, in the server's kinds of cause.

use std::collections::HashSet;

use crdc_core::builtin::{Note, Notes};
use crdc_core::support::Change;
use crdc_core::tooling::Hint;
use crdc_core::{Reason, Release};
use crdc_document::Id;
use crdc_document::go::text::quote;

use super::compare::first_difference;
use super::form::Form;
use super::formats::Format;
use super::gates::{Features, Gate};
use super::legacy::{Legacies, Legacy};
use super::spot::{Spot, abridged};
use super::types::Types;

pub(super) struct Faults<'a, 'n> {
    pub types: &'a Types,
    pub root: &'a Form,
    pub release: Release,
    features: Features,
    notes: &'a mut Notes<'n>,
    pub pass: Pass,
    /// Those that the running check belongs to.
    pub within: Legacies,
    /// Those that the old object has.
    inherited: Legacies,
    /// What the walk does not visit.
    passed_over: HashSet<Id>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// Over the old object, only to learn which legacies it has.
    Old,
    New,
}

impl<'a, 'n> Faults<'a, 'n> {
    pub fn new(types: &'a Types, root: &'a Form, features: Features, notes: &'a mut Notes<'n>) -> Self {
        Self {
            types,
            root,
            release: features.release(),
            features,
            notes,
            pass: Pass::New,
            within: Legacies::default(),
            inherited: Legacies::default(),
            passed_over: HashSet::new(),
        }
    }

    pub fn is_on(&self, gate: Gate) -> bool {
        self.features.has(gate)
    }

    /// Runs a check that an update is spared if the old object fails it too.
    pub fn legacy(&mut self, legacy: Legacy, check: impl FnOnce(&mut Self)) {
        let outer = self.within;
        self.within = outer.with(legacy);
        check(self);
        self.within = outer;
    }

    /// Keeps the walk from a value below the one whose rule is running.
    pub fn pass_over(&mut self, spot: Spot<'_>) {
        self.passed_over.extend(spot.node().map(|node| node.id()));
    }

    pub fn is_passed_over(&self, spot: Spot<'_>) -> bool {
        spot.exists() && self.passed_over.contains(&spot.anchor.id())
    }

    pub fn warn(&mut self, spot: Spot<'_>, message: String) {
        if self.pass == Pass::New {
            let field = self.path(spot);
            self.notes.warn(spot.anchor, &field, message);
        }
    }

    pub fn has(&self, change: Change) -> bool {
        self.release.has(change)
    }

    pub fn required(&mut self, spot: Spot<'_>, detail: &str) {
        self.refuse(spot, Reason::Required, detail);
    }

    pub fn invalid(&mut self, spot: Spot<'_>, detail: &str) {
        self.refuse(spot, Reason::Invalid, detail);
    }

    pub fn forbidden(&mut self, spot: Spot<'_>, detail: &str) {
        self.refuse(spot, Reason::Forbidden, detail);
    }

    pub fn refuse(&mut self, spot: Spot<'_>, reason: Reason, detail: &str) {
        self.note(spot, reason, &shown(spot), detail, Hint::None);
    }

    /// Refuses a place where nothing is.
    pub fn require(&mut self, spot: Spot<'_>, detail: &str) {
        if !spot.exists() {
            self.required(spot, detail);
        }
    }

    /// Refuses a place where something is.
    pub fn forbid(&mut self, spot: Spot<'_>, detail: &str) {
        if spot.exists() {
            self.forbidden(spot, detail);
        }
    }

    /// Refuses a string that is none of `members`.
    pub fn one_of(&mut self, spot: Spot<'_>, members: &'static [&'static str]) {
        if spot.as_str().is_some_and(|text| !members.contains(&text)) {
            let listed: Vec<_> =
                members.iter().filter(|member| !member.is_empty()).map(|member| quote(member)).collect();
            let detail = format!("supported values: {}", listed.join(", "));
            self.note(spot, Reason::NotSupported, &shown(spot), &detail, Hint::OneOf(members));
        }
    }

    pub fn format(&mut self, spot: Spot<'_>, format: Format) {
        for problem in spot.node().map(|node| format.problems(node, self.release)).unwrap_or_default() {
            self.invalid(spot, &problem);
        }
    }

    /// The same, for a part of the string, or what the server makes of it.
    pub fn text_format(&mut self, spot: Spot<'_>, text: &str, format: Format) {
        for problem in format.text_problems(text, self.release) {
            self.invalid(spot, &problem);
        }
    }

    /// The same, for the key of a map's value.
    pub fn key_format(&mut self, spot: Spot<'_>, format: Format) {
        for problem in format.text_problems(spot.key(), self.release) {
            self.invalid_key(spot, &problem);
        }
    }

    pub fn invalid_key(&mut self, spot: Spot<'_>, detail: &str) {
        self.note(spot, Reason::Invalid, &quote(spot.key()), detail, Hint::None);
    }

    /// Refuses a value that differs from `old`, and says where.
    pub fn immutable(&mut self, spot: Spot<'_>, old: Spot<'_>) {
        let Some(difference) = self.difference(spot, old) else { return };
        let inner = self.path(difference);
        if inner == self.path(spot) {
            self.invalid(spot, "field is immutable");
        } else {
            self.invalid(spot, &format!("field is immutable, and {inner} has changed"));
        }
    }

    /// For the few immutable maps that the server compares as Go does, where an empty one differs from the stored none.
    pub fn not_newly_empty(&mut self, map: Spot<'_>, old: Spot<'_>) {
        if map.exists() && map.is_empty() && !old.exists() && old.is_stored() {
            self.forbidden(map, "the server takes an empty map here for a change; leave it out");
        }
    }

    /// Refuses a change to any field of a struct but the `mutable` ones.
    pub fn frozen(&mut self, spot: Spot<'_>, old: Spot<'_>, mutable: &[&str], detail: &str) {
        let Form::Struct(id) = self.form_of_either(spot, old) else { return };
        for field in self.types.structs[*id].fields.iter().filter(|field| !mutable.contains(&field.name)) {
            if let Some(difference) =
                first_difference(self.types, &field.form, spot.get(field.name), old.get(field.name))
            {
                self.forbidden(difference, detail);
            }
        }
    }

    pub fn differs(&self, spot: Spot<'_>, old: Spot<'_>) -> bool {
        self.difference(spot, old).is_some()
    }

    /// The first place at or below `place` that differs from its like in `old`.
    fn difference<'d>(&self, spot: Spot<'d>, old: Spot<'d>) -> Option<Spot<'d>> {
        first_difference(self.types, self.form_of_either(spot, old), spot, old)
    }

    /// A missing value knows only the first step that is missing on the way to it.
    fn form_of_either(&self, spot: Spot<'_>, old: Spot<'_>) -> &'a Form {
        self.form(if spot.exists() { spot } else { old })
    }

    fn form(&self, spot: Spot<'_>) -> &'a Form {
        let mut steps: Vec<_> =
            spot.missing.into_iter().chain(spot.anchor.ancestors().map(|node| node.key())).collect();
        steps.pop();
        steps.iter().rev().fold(self.root, |form, step| self.types.child(form, step))
    }

    pub fn path(&self, spot: Spot<'_>) -> String {
        let above = self.types.path(self.root, spot.anchor);
        match spot.missing {
            None => above,
            Some(name) if above.is_empty() => name.to_owned(),
            Some(key) if matches!(self.form(spot.anchor.into()), Form::Map(_)) => format!("{above}[{key}]"),
            Some(name) => format!("{above}.{name}"),
        }
    }

    fn note(&mut self, spot: Spot<'_>, reason: Reason, value: &str, detail: &str, hint: Hint) {
        if self.pass == Pass::Old {
            self.inherited = self.inherited.union(self.within);
        } else if !self.inherited.overlaps(self.within) {
            let field = self.path(spot);
            self.notes.refuse(Note { node: spot.anchor, field, reason, value: Some(value), detail, hint });
        }
    }
}

fn shown(spot: Spot<'_>) -> String {
    spot.node().map_or_else(|| "null".to_owned(), abridged)
}
