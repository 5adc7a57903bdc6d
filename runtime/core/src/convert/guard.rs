//! The server validates a write only in its own version, and to that version the annotation is mere text. So a write that
//! changes what the annotation gives back is also judged in the versions whose values it holds.

use std::collections::BTreeSet;
use std::mem;

use crdc_document::{Document, Id, Node, Numbers, path};

use super::annotation::{Kept, PATH, written};
use super::{Version, Versions, strays};
use crate::fault::{Fault, Hint, Stage};
use crate::kind::{Kind, Serving};
use crate::session::{Session, Subject};
use crate::tally::Tally;
use crate::verdict::{Cause, Reason};

impl Versions {
    /// `subject` is in the version of `kind`.
    pub(crate) fn guard(&self, doc: &mut Document, kind: &Kind, subject: Subject<'_>, tally: &mut Tally) {
        let object = subject.object;
        let [text, text_before] = [Some(object), subject.old].map(|object| written(doc.node(object?)));
        if subject.status_only || text.is_none() && text_before.is_none() {
            return;
        }
        let is_changed = text != text_before;
        let place = doc.id_at(object, PATH).unwrap_or(object);
        let kept = Kept::of(doc.node(object), self);
        let kept_before = subject.old.map(|old| Kept::of(doc.node(old), self)).unwrap_or_default();
        let mut objections = Vec::new();
        if is_changed && (kept.is_damaged || kept.left_out().is_some()) {
            objections.push("it is damaged; only a conversion may write it".to_owned());
        }
        let Some(own) = self.find(kind.api_version) else { return };
        let others = self.all.iter().filter(|version| version.api_version != kind.api_version);
        for version in others.filter(|&version| kept.has(version) || kept_before.has(version)) {
            let old = subject.old.map(|old| self.show(doc, old, version));
            let trusted = old.map(|old| self.show(doc, old, own));
            objections.extend(Inquiry { versions: self, kind, version, subject, old, trusted }.objections(doc));
        }
        for objection in objections {
            tally.refuse(Stage::Other, doc.node(place), Cause::new(PATH, Reason::Forbidden, "", &objection));
        }
        if kept_before.has(self.stored_in()) && !kept.has(self.stored_in()) {
            let message = format!("without this, the update drops what only {} can hold", self.stored_in().name());
            let cause = Cause { field: PATH.to_owned(), reason: Reason::Forbidden, message };
            tally.warnings.add(doc.node(place), Fault::new(Stage::Other, doc.node(place), cause));
        }
    }
}

/// Into what the annotation of a write does in one version.
struct Inquiry<'a> {
    versions: &'a Versions,
    kind: &'a Kind,
    version: &'static Version,
    subject: Subject<'a>,
    /// The old object in that version.
    old: Option<Id>,
    /// The old object once it is back from there. Its annotation has only values that showed, and so were judged: one
    /// that was waiting for an edit to bring it back counts as new.
    trusted: Option<Id>,
}

impl Inquiry<'_> {
    fn objections(&self, doc: &mut Document) -> Vec<String> {
        let name = self.version.name();
        let changed = self.converted(doc, Some(self.subject.object));
        let unchanged = self.converted(doc, self.trusted);
        let mut objections = Vec::new();
        let is_status_changed = !are_alike(doc.at(changed, "status"), doc.at(unchanged, "status"));
        if self.kind.status && (is_status_changed || self.plants_status(doc)) {
            objections.push(format!(
                "it changes the status that {name} shows, which only the status subresource may; \
                 leave the annotation as the server has it"
            ));
        }
        let content = |object| doc.node(object).children().filter(|member| !member.is_named("metadata"));
        let is_in = |member: Node<'_>, object| are_alike(Some(member), doc.node(object).find(member.key()));
        if content(changed).all(|it| is_in(it, unchanged)) && content(unchanged).all(|it| is_in(it, changed)) {
            return objections;
        }
        let known = self.unknown_fields(doc, unchanged);
        for field in self.unknown_fields(doc, changed).difference(&known) {
            objections.push(format!("it adds {field}, which {name} lacks"));
        }
        let excused = self.faults(doc, unchanged);
        let is_stored = std::ptr::eq(self.version, self.versions.stored_in());
        for fault @ (cause, hides_rules) in &self.faults(doc, changed) {
            if !excused.contains(fault) || *hides_rules && is_stored {
                objections.push(format!("with it, {name} refuses the object: {cause}"));
            }
        }
        objections
    }

    /// Whether a new status is stored in the annotation, to show once the object has one around it. What a conversion
    /// meets on the way to storage, and cannot put back, it forgets.
    fn plants_status(&self, doc: &mut Document) -> bool {
        if self.versions.is_on_way_to_storage(self.kind.api_version, self.version) {
            return false;
        }
        let planted = self.kept_status(doc, Some(self.subject.object));
        !planted.is_empty() && [self.subject.old, self.trusted].iter().all(|&old| self.kept_status(doc, old) != planted)
    }

    /// The parts of its trees, as JSON.
    fn kept_status(&self, doc: &mut Document, object: Option<Id>) -> BTreeSet<String> {
        let kept = object.map(|object| Kept::of(doc.node(object), self.versions)).unwrap_or_default();
        let Some(trees) = kept.get(self.version).and_then(|json| doc.parse_json_str(json).ok()) else {
            return BTreeSet::new();
        };
        doc.node(trees).children().filter_map(|tree| tree.get("status")).map(Node::to_json).collect()
    }

    fn unknown_fields(&self, doc: &Document, object: Id) -> BTreeSet<String> {
        let strays = strays(doc.node(object), self.version.shape).into_iter().filter(|stray| !stray.is_null());
        strays.map(|stray| path::dotted(stray, Some(object))).collect()
    }

    /// The new object in this version, had it the annotation of `donor`.
    fn converted(&self, doc: &mut Document, donor: Option<Id>) -> Id {
        let copy = doc.copy(self.subject.object);
        match donor {
            Some(donor) => doc.restore(copy, PATH, donor),
            None => doc.delete(copy, PATH),
        }
        self.versions.show(doc, copy, self.version)
    }

    /// By the version's schema and rules. With each, whether it says that the rules were not run.
    fn faults(&self, doc: &mut Document, object: Id) -> BTreeSet<(Cause, bool)> {
        let old = self.old.map(|old| doc.copy(old));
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

fn are_alike(a: Option<Node<'_>>, b: Option<Node<'_>>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a.equals(b, Numbers::ByValue),
        _ => a.is_none() && b.is_none(),
    }
}
