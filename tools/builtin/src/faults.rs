//! Saying what is wrong with a place, in the server's kinds of cause.

use crdc_core::builtin::{Note, Notes};
use crdc_core::support::Change;
use crdc_core::tooling::Hint;
use crdc_core::{Reason, Release};
use crdc_document::go::text::quote;

use super::compare::first_difference;
use super::form::Form;
use super::formats::Format;
use super::place::{Place, abridged};
use super::types::Types;

pub(super) struct Faults<'a, 'n> {
    pub types: &'a Types,
    pub root: &'a Form,
    pub release: Release,
    pub notes: &'a mut Notes<'n>,
}

impl<'a> Faults<'a, '_> {
    pub fn has(&self, change: Change) -> bool {
        self.release.has(change)
    }

    pub fn required(&mut self, place: Place<'_>, detail: &str) {
        self.refuse(place, Reason::Required, detail);
    }

    pub fn invalid(&mut self, place: Place<'_>, detail: &str) {
        self.refuse(place, Reason::Invalid, detail);
    }

    pub fn forbidden(&mut self, place: Place<'_>, detail: &str) {
        self.refuse(place, Reason::Forbidden, detail);
    }

    pub fn refuse(&mut self, place: Place<'_>, reason: Reason, detail: &str) {
        self.note(place, reason, &shown(place), detail, Hint::None);
    }

    /// Refuses a place where nothing is.
    pub fn require(&mut self, place: Place<'_>, detail: &str) {
        if !place.exists() {
            self.required(place, detail);
        }
    }

    /// Refuses a place where something is.
    pub fn forbid(&mut self, place: Place<'_>, detail: &str) {
        if place.exists() {
            self.forbidden(place, detail);
        }
    }

    /// Refuses a string that is none of `members`.
    pub fn one_of(&mut self, place: Place<'_>, members: &'static [&'static str]) {
        if place.as_str().is_some_and(|text| !members.contains(&text)) {
            let listed: Vec<_> =
                members.iter().filter(|member| !member.is_empty()).map(|member| quote(member)).collect();
            let detail = format!("supported values: {}", listed.join(", "));
            self.note(place, Reason::NotSupported, &shown(place), &detail, Hint::OneOf(members));
        }
    }

    pub fn format(&mut self, place: Place<'_>, format: Format) {
        for problem in place.node().map(|node| format.problems(node, self.release)).unwrap_or_default() {
            self.invalid(place, &problem);
        }
    }

    /// The same, for the key of a map's value.
    pub fn key_format(&mut self, place: Place<'_>, format: Format) {
        for problem in format.text_problems(place.key(), self.release) {
            self.invalid_key(place, &problem);
        }
    }

    pub fn invalid_key(&mut self, place: Place<'_>, detail: &str) {
        self.note(place, Reason::Invalid, &quote(place.key()), detail, Hint::None);
    }

    /// Refuses a value that differs from `old`, and says where.
    pub fn immutable(&mut self, place: Place<'_>, old: Place<'_>) {
        let Some(difference) = self.difference(place, old) else { return };
        let inner = self.path(difference);
        if inner == self.path(place) {
            self.invalid(place, "field is immutable");
        } else {
            self.invalid(place, &format!("field is immutable, and {inner} has changed"));
        }
    }

    /// The first place at or below `place` that differs from its like in `old`.
    pub fn difference<'d>(&self, place: Place<'d>, old: Place<'d>) -> Option<Place<'d>> {
        first_difference(self.types, self.form(place), place, old)
    }

    fn form(&self, place: Place<'_>) -> &'a Form {
        let mut steps: Vec<_> =
            place.missing.into_iter().chain(place.anchor.ancestors().map(|node| node.key())).collect();
        steps.pop();
        steps.iter().rev().fold(self.root, |form, step| self.types.child(form, step))
    }

    pub fn path(&self, place: Place<'_>) -> String {
        let above = self.types.path(self.root, place.anchor);
        match place.missing {
            None => above,
            Some(name) if above.is_empty() => name.to_owned(),
            Some(key) if matches!(self.form(place.anchor.into()), Form::Map(_)) => format!("{above}[{key}]"),
            Some(name) => format!("{above}.{name}"),
        }
    }

    fn note(&mut self, place: Place<'_>, reason: Reason, value: &str, detail: &str, hint: Hint) {
        let field = self.path(place);
        self.notes.refuse(Note { node: place.anchor, field, reason, value: Some(value), detail, hint });
    }
}

fn shown(place: Place<'_>) -> String {
    place.node().map_or_else(|| "null".to_owned(), abridged)
}
