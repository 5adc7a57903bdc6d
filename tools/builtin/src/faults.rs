//! Saying what is wrong with a place, in the server's kinds of cause.

use crdc_core::builtin::{Note, Notes};
use crdc_core::support::Change;
use crdc_core::tooling::Hint;
use crdc_core::{Reason, Release};
use crdc_document::go::text::quote;

use super::compare::first_difference;
use super::form::Form;
use super::formats::Format;
use super::spot::{Spot, abridged};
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

    /// The first place at or below `place` that differs from its like in `old`.
    pub fn difference<'d>(&self, spot: Spot<'d>, old: Spot<'d>) -> Option<Spot<'d>> {
        first_difference(self.types, self.form(spot), spot, old)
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
        let field = self.path(spot);
        self.notes.refuse(Note { node: spot.anchor, field, reason, value: Some(value), detail, hint });
    }
}

fn shown(spot: Spot<'_>) -> String {
    spot.node().map_or_else(|| "null".to_owned(), abridged)
}
