//! What each kind's own code in the server does to a write, before the verdict and after it.

mod others;
pub(crate) mod pod;
pub(crate) mod service;
mod table;

use crdc_core::Release;
use crdc_core::builtin::Habits;
use crdc_core::support::Serving;
use crdc_core::tooling::Subject;
use crdc_document::{Document, Id, Node};
pub(crate) use table::ALL;

use super::compare::first_difference;
use super::defaults::{Defaulter, supply};
use super::form::Form;
use super::spot::Spot;
use super::types::Types;

/// Changes the new object of a write. The step after the verdict may read the time.
type Step = fn(&mut Writing<'_>);

pub(crate) struct Strategy {
    pub habits: Habits,
    pub serving: Serving,
    /// A change at one of these paths raises `generation`. With none, the kind has no generation.
    generation: &'static [&'static str],
    /// The server compares those as Go does, where an empty list or map differs from the stored none.
    compares_strictly: bool,
    /// A new object keeps the status that it comes with.
    is_born_with_status: bool,
    prepare: Option<Step>,
    complete: Option<Step>,
    /// Fills in the defaults of what the other two have changed, as reading it does.
    pub read: Option<Defaulter>,
}

/// A write in progress, whose objects are decoded.
pub(crate) struct Writing<'a> {
    pub doc: &'a mut Document,
    pub types: &'a Types,
    pub root: &'a Form,
    pub subject: Subject<'a>,
    pub release: Release,
    pub now: &'a str,
}

/// The strategy for the kind whose struct has this name.
pub(crate) fn of(root: &str) -> &'static Strategy {
    ALL.iter().find(|strategy| strategy.0 == root).map_or(&table::PLAIN, |strategy| &strategy.1)
}

impl Strategy {
    /// `has_status` is for a kind with that subresource.
    pub fn prepare(&self, mut writing: Writing<'_>, has_status: bool) {
        let Subject { object, old, status_only, .. } = writing.subject;
        match old {
            Some(old) if status_only => self.keep_all_but_status(writing.doc, object, old),
            Some(old) if has_status => writing.doc.restore(object, "status", old),
            None if has_status && !self.is_born_with_status => {
                writing.doc.delete(object, "status");
                supply(writing.doc, object, "status", "{}");
            }
            _ => {}
        }
        if let Some(prepare) = self.prepare {
            prepare(&mut writing);
        }
    }

    /// The metadata may change too, as far as the kind allows.
    fn keep_all_but_status(&self, doc: &mut Document, object: Id, old: Id) {
        for path in self.habits.unowned_by_status {
            doc.restore(object, path, old);
        }
    }

    pub fn complete(&self, mut writing: Writing<'_>) {
        let Subject { object, old, status_only, .. } = writing.subject;
        if !self.generation.is_empty() && !status_only {
            let before = old.and_then(|old| writing.doc.at(old, "metadata.generation")).and_then(Node::as_i64);
            if self.generation.iter().any(|path| self.counts_as_changed(&writing, path)) {
                writing.doc.put_int(object, "metadata.generation", before.unwrap_or(0) + 1);
            }
        }
        if let Some(complete) = self.complete {
            complete(&mut writing);
        }
    }

    fn counts_as_changed(&self, writing: &Writing<'_>, path: &str) -> bool {
        writing.changes(path) || self.compares_strictly && writing.has_empty_collection(path)
    }
}

impl Writing<'_> {
    /// Whether the value at `path` is new, or differs from the old one.
    fn changes(&self, path: &str) -> bool {
        let Some(old) = self.subject.old else { return true };
        let form = path.split('.').fold(self.root, |form, name| self.types.child(form, name));
        let at = |object| Spot::from(self.doc.node(object)).at(path);
        first_difference(self.types, form, at(self.subject.object), at(old)).is_some()
    }

    /// At or below the field `name` of the new object.
    fn has_empty_collection(&self, name: &str) -> bool {
        let form = self.types.child(self.root, name);
        let mut waiting: Vec<_> =
            self.doc.at(self.subject.object, name).map(|value| (value, form)).into_iter().collect();
        while let Some((value, form)) = waiting.pop() {
            if value.is_empty() && matches!(form, Form::List(..) | Form::Map(_)) {
                return true;
            }
            waiting.extend(value.children().map(|child| (child, self.types.child(form, child.key()))));
        }
        false
    }
}
