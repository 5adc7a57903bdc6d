//! The server validates a write only in its own version, and to that version the annotation is mere text. So a write that
//! changes it is also judged in the versions whose values it holds.

use std::collections::BTreeSet;
use std::mem;

use crdc_document::{Document, Id, Numbers};

use super::annotation::{Kept, PATH, written};
use super::{Audience, Version, Versions};
use crate::fault::{Fault, Hint, Stage};
use crate::kind::{Kind, Serving};
use crate::session::{Session, Subject};
use crate::tally::Tally;
use crate::verdict::{Cause, Reason};

impl Versions {
    /// `subject` is in the version of `kind`.
    pub(crate) fn guard(&self, doc: &mut Document, kind: &Kind, subject: Subject<'_>, tally: &mut Tally) {
        let object = subject.object;
        let before = subject.old.and_then(|old| written(doc.node(old)));
        if written(doc.node(object)) == before {
            return;
        }
        let place = doc.id_at(object, PATH).unwrap_or(object);
        let kept = Kept::of(doc.node(object), self);
        let kept_before = subject.old.map(|old| Kept::of(doc.node(old), self));
        let had = |version| kept_before.as_ref().is_some_and(|kept| kept.has(version));
        let mut objections = Vec::new();
        if kept.is_damaged {
            objections.push("it is damaged; only a conversion may write it".to_owned());
        }
        let others = self.all.iter().filter(|version| version.api_version != kind.api_version);
        for version in others.filter(|&version| kept.has(version) || had(version)) {
            objections.extend(Inquiry { versions: self, kind, version, subject }.objections(doc));
        }
        for objection in objections {
            tally.refuse(Stage::Other, doc.node(place), Cause::new(PATH, Reason::Forbidden, "", &objection));
        }
        if had(self.stored_in()) && !kept.has(self.stored_in()) {
            let message = format!("without this, the update drops what only {} can hold", self.stored_in().name());
            let cause = Cause { field: PATH.to_owned(), reason: Reason::Forbidden, message };
            tally.warnings.add(doc.node(place), Fault::new(Stage::Other, doc.node(place), cause));
        }
    }
}

/// Into what a change of the annotation does in one version.
struct Inquiry<'a> {
    versions: &'a Versions,
    kind: &'a Kind,
    version: &'static Version,
    subject: Subject<'a>,
}

impl Inquiry<'_> {
    fn objections(&self, doc: &mut Document) -> Vec<String> {
        let Subject { object, old, .. } = self.subject;
        let name = self.version.name();
        let Some(changed) = self.converted(doc, Some(object)) else { return Vec::new() };
        let unchanged = self.converted(doc, old);
        let mut objections = Vec::new();
        // Only the status subresource may write the status.
        if self.kind.status {
            let bare = self.converted(doc, None);
            let status = |object| doc.at(object, "status");
            let is_alike = |other| match (status(changed), status(other)) {
                (Some(a), Some(b)) => a.equals(b, Numbers::ByValue),
                (a, b) => a.is_none() && b.is_none(),
            };
            if !unchanged.into_iter().chain(bare).any(is_alike) {
                objections.push(format!("it changes the status that {name} shows"));
            }
        }
        let excused = unchanged.map(|unchanged| self.faults(doc, unchanged)).unwrap_or_default();
        let is_stored = std::ptr::eq(self.version, self.versions.stored_in());
        for fault @ (cause, hides_rules) in &self.faults(doc, changed) {
            if !excused.contains(fault) || *hides_rules && is_stored {
                objections.push(format!("with it, {name} refuses the object: {cause}"));
            }
        }
        objections
    }

    /// The new object in this version, had it the annotation of `donor`.
    fn converted(&self, doc: &mut Document, donor: Option<Id>) -> Option<Id> {
        let copy = doc.copy(self.subject.object);
        match donor {
            Some(donor) => doc.restore(copy, PATH, donor),
            None => doc.delete(copy, PATH),
        }
        self.in_version(doc, copy)
    }

    fn in_version(&self, doc: &mut Document, object: Id) -> Option<Id> {
        self.versions.convert(doc, object, self.version.api_version, Audience::Server).ok()
    }

    /// By the version's schema and rules. With each, whether it says that the rules were not run.
    fn faults(&self, doc: &mut Document, object: Id) -> BTreeSet<(Cause, bool)> {
        let old = self.subject.old.and_then(|old| self.in_version(doc, old));
        let kind = Kind {
            api_version: self.version.api_version,
            shape: self.version.shape,
            serving: &Serving::PLAIN,
            stored_as: None,
            scale: None,
            marks: None,
            siblings: &[],
            has_rules: self.version.has_rules,
            ..*self.kind
        };
        let mut session = Session::default();
        mem::swap(&mut session.doc, doc);
        let faults = session.faults(&kind, Subject { object, old, ..self.subject });
        let found = faults.iter().map(|fault| (fault.cause.clone(), matches!(fault.hint, Hint::RulesNotChecked)));
        let found = found.collect();
        mem::swap(&mut session.doc, doc);
        found
    }
}
