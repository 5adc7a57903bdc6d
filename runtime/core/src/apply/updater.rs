//! What one write does to who owns what.

use crdc_document::{Document, Id, Numbers};

use super::compare::{Changes, compare};
use super::field_set::FieldSet;
use super::last_applied::{last_applied, refresh_last_applied};
use super::managers::{Entry, Managers, Operation};
use super::merge::merge;
use super::misfits::{Repeats, misfits};
use super::remove::without;
use crate::kind::Kind;
use crate::shape::Shape;
use crate::validator::Validator;

/// What nobody ever owns.
const UNOWNED: [&str; 10] = [
    "apiVersion",
    "kind",
    "metadata",
    "metadata.name",
    "metadata.namespace",
    "metadata.creationTimestamp",
    "metadata.selfLink",
    "metadata.uid",
    "metadata.generation",
    "metadata.resourceVersion",
];

/// The manager for which the server keeps up what client-side apply left.
const KUBECTL: &str = "kubectl";

/// A field that an apply would take from another manager.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// Such as `"helm" using apps/v1`.
    pub manager: String,
    /// Such as `.spec.replicas`.
    pub field: String,
}

pub(crate) enum UpdaterError {
    Conflicts(Vec<Conflict>),
    /// The object does not fit this version, in which a manager has named its fields.
    Unconvertible(String),
}

/// Its objects have no `managedFields`, and are spelt as the server would send them.
pub(crate) struct Updater<'a> {
    pub validator: &'a Validator,
    pub kind: &'static Kind,
    /// Who writes, and when. Its fields are empty.
    pub writer: Entry,
    /// What this part of the API does not write.
    pub ignored: FieldSet,
}

impl Updater<'_> {
    /// Gives the writer what differs between `live` and `new`, and takes that from all others.
    pub fn update(&self, doc: &Document, managers: &mut Managers, live: Id, new: Id) -> Result<(), UpdaterError> {
        self.fit(doc, managers, [live, new])?;
        let (mut written, _) = self.take_changed(doc, managers, live, new);
        written.subtract(&FieldSet::of_paths(&UNOWNED));
        if !written.is_empty() {
            managers.add(Entry { operation: Operation::Update, fields: written, ..self.writer.clone() });
        }
        managers.cap_updaters();
        Ok(())
    }

    /// The object after `applied` is merged into `live`, and what the writer no longer applies is gone.
    pub fn apply(
        &self,
        doc: &mut Document,
        managers: &mut Managers,
        [live, applied]: [Id; 2],
        is_forced: bool,
    ) -> Result<Id, UpdaterError> {
        let shape = self.kind.merging_shape();
        let mut merged = merge(doc, shape, applied, live);
        self.fit(doc, managers, [live, merged])?;
        let mut own = Entry { fields: FieldSet::of(doc.node(applied), shape), ..self.writer.clone() };
        own.fields.cut(&self.ignored);
        let last = managers.take(&own);
        if let Some(last) = &last {
            let owners: Vec<_> = managers.0.iter().chain([&own]).collect();
            merged = self.drop_abandoned(doc, merged, last, &owners);
        }
        let (_, mut taken) = self.take_changed(doc, managers, live, merged);
        if !is_forced && !taken.is_empty() {
            let forgiven = self.last_applied_fields(doc, live).unwrap_or_default();
            taken.iter_mut().for_each(|entry| entry.fields.subtract(&forgiven));
            let conflicts: Vec<_> = taken.iter().flat_map(conflicts_with).collect();
            if !conflicts.is_empty() {
                return Err(UpdaterError::Conflicts(conflicts));
            }
        }
        if doc.node(merged).equals(doc.node(live), Numbers::ByValue) {
            own.time = last.map(|last| last.time).unwrap_or_default();
        }
        own.fields.subtract(&FieldSet::of_paths(&UNOWNED));
        if !own.fields.is_empty() {
            managers.0.push(own);
        }
        if self.writer.manager == KUBECTL {
            refresh_last_applied(doc, merged, applied);
        }
        Ok(merged)
    }

    /// The shape by which a manager of this version has named its fields, unless the version is gone.
    fn shape_in(&self, api_version: &str) -> Option<&'static Shape> {
        let other = self.validator.find(api_version, self.kind.kind)?;
        let is_the_same_object = other.builtin.is_none() && !other.serving.converts_by_webhook;
        Some(if is_the_same_object { other.shape } else { self.kind.merging_shape() })
    }

    /// Drops the managers of versions that are gone, and fits the others' fields to today's schema.
    fn fit(&self, doc: &Document, managers: &mut Managers, objects: [Id; 2]) -> Result<(), UpdaterError> {
        managers.0.retain(|entry| self.shape_in(&entry.api_version).is_some());
        for entry in &mut managers.0 {
            let Some(shape) = self.shape_in(&entry.api_version) else { continue };
            let is_another = !std::ptr::eq(shape, self.kind.merging_shape());
            if is_another && objects.iter().any(|&it| !misfits(doc.node(it), shape, Repeats::Allowed).is_empty()) {
                return Err(UpdaterError::Unconvertible(entry.api_version.clone()));
            }
            entry.fields.fit_to(shape);
        }
        Ok(())
    }

    /// Takes from every manager what is changed or removed. Returns what is written, and whom that was taken from.
    fn take_changed(&self, doc: &Document, managers: &mut Managers, live: Id, new: Id) -> (FieldSet, Vec<Entry>) {
        let changes_by = |shape| compare(Some(doc.node(live)), Some(doc.node(new)), shape);
        let mut own = changes_by(self.kind.merging_shape());
        own.cut(&self.ignored);
        let mut taken = Vec::new();
        for entry in &mut managers.0 {
            let elsewhere = self.shape_in(&entry.api_version).filter(|_| entry.api_version != self.kind.api_version);
            let elsewhere = elsewhere.map(changes_by);
            let Changes { written, removed } = elsewhere.as_ref().unwrap_or(&own);
            let fields = entry.fields.intersection(written);
            entry.fields.subtract(written);
            entry.fields.subtract(removed);
            if !fields.is_empty() {
                taken.push(Entry { fields, ..entry.clone() });
            }
        }
        managers.0.retain(|entry| !entry.fields.is_empty());
        (own.written, taken)
    }

    /// Removes what was `last` applied, unless one of the `owners` has it now.
    fn drop_abandoned(&self, doc: &mut Document, merged: Id, last: &Entry, owners: &[&Entry]) -> Id {
        let Some(last_shape) = self.shape_in(&last.api_version) else { return merged };
        let all_of = |doc: &Document, object, shape| FieldSet::of(doc.node(object), shape).with_declared(shape);
        let once_applied = last.fields.clone().with_declared(last_shape);
        let mut pruned = without(doc, last_shape, merged, &once_applied);

        let mut versions: Vec<_> = owners.iter().map(|owner| &owner.api_version).collect();
        versions.sort_by_key(|&version| (*version != last.api_version, version));
        versions.dedup();
        for version in versions {
            let Some(shape) = self.shape_in(version) else { continue };
            let mut unowned = all_of(doc, merged, shape);
            unowned.subtract(&all_of(doc, pruned, shape));
            for owner in owners.iter().filter(|owner| owner.api_version == *version) {
                unowned.subtract(&owner.fields.clone().with_declared(shape));
            }
            pruned = without(doc, shape, merged, &unowned);
        }

        // What nobody ever applied, such as a default, stays even so.
        let mut gone = all_of(doc, merged, last_shape);
        gone.subtract(&all_of(doc, pruned, last_shape));
        without(doc, last_shape, merged, &gone.intersection(&once_applied))
    }

    /// What kubectl may take without a conflict: the fields that are as it last applied them client-side.
    fn last_applied_fields(&self, doc: &mut Document, live: Id) -> Option<FieldSet> {
        let json = last_applied(doc.node(live)).filter(|_| self.writer.manager == KUBECTL)?.to_owned();
        let earlier = doc.parse_json_str(&json).ok()?;
        let shape = self.kind.merging_shape();
        let is_usable = doc.text_at(earlier, "apiVersion") == self.kind.api_version
            && !crate::write::is_too_deep(doc, earlier)
            && misfits(doc.node(earlier), shape, Repeats::Refused).is_empty();
        if !is_usable {
            return None;
        }
        let mut fields = FieldSet::of(doc.node(earlier), shape);
        let changes = compare(Some(doc.node(earlier)), Some(doc.node(live)), shape);
        fields.subtract(&changes.written);
        fields.subtract(&changes.removed);
        Some(fields)
    }
}

fn conflicts_with(entry: &Entry) -> impl Iterator<Item = Conflict> {
    entry.fields.paths().into_iter().map(|field| Conflict { manager: entry.description(), field })
}
