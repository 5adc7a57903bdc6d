//! What one write does to who owns what.

use crdc_document::{Document, Id, Numbers};

use super::compare::{Changes, compare};
use super::field_set::FieldSet;
use super::last_applied::{last_applied, refresh_last_applied};
use super::managers::{Entry, Managers, Operation};
use super::merge::merge;
use super::misfits::{Repeats, misfits};
use super::remove::without;
use crate::convert::{Audience, Conversion, Unconvertible, Version};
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
    Conversion(Unconvertible),
}

/// The object before and after a write, in a version in which a manager has named its fields.
struct Sight {
    api_version: String,
    shape: &'static Shape,
    objects: [Id; 2],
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
    pub fn update(&self, doc: &mut Document, managers: &mut Managers, live: Id, new: Id) -> Result<(), UpdaterError> {
        self.fit(managers);
        let (mut written, _) = self.take_changed(doc, managers, [live, new])?;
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
        self.fit(managers);
        // The server fails here already, before anything is dropped, if a manager's version cannot show the objects.
        self.sights(doc, managers, [live, merged])?;
        let mut own = Entry { fields: FieldSet::of(doc.node(applied), shape), ..self.writer.clone() };
        own.fields.cut(&self.ignored);
        let last = managers.take(&own);
        if let Some(last) = &last {
            let owners: Vec<_> = managers.0.iter().chain([&own]).collect();
            merged = self.drop_abandoned(doc, merged, last, &owners)?;
        }
        let (_, mut taken) = self.take_changed(doc, managers, [live, merged])?;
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
        match self.kind.serving.conversion {
            Conversion::Declared(versions) => Some(versions.find(api_version)?.shape),
            Conversion::None if self.kind.builtin.is_none() => {
                Some(self.validator.find(api_version, self.kind.kind)?.shape)
            }
            _ => self.validator.find(api_version, self.kind.kind).map(|_| self.kind.merging_shape()),
        }
    }

    /// Drops the managers of versions that are gone, and fits the others' fields to today's schema.
    fn fit(&self, managers: &mut Managers) {
        managers.0.retain_mut(|entry| self.shape_in(&entry.api_version).map(|it| entry.fields.fit_to(it)).is_some());
    }

    fn convert(&self, doc: &mut Document, object: Id, to: &str) -> Result<Id, UpdaterError> {
        let from = doc.text_at(object, "apiVersion");
        let Some(versions) = self.kind.versions().filter(|_| from != to && !from.is_empty()) else { return Ok(object) };
        let converted = versions.convert(doc, object, to, Audience::Server).map_err(UpdaterError::Conversion)?;
        let fits = |version: &Version| misfits(doc.node(converted), version.shape, Repeats::Allowed).is_empty();
        if versions.find(to).is_some_and(fits) {
            Ok(converted)
        } else {
            Err(UpdaterError::Unconvertible(to.to_owned()))
        }
    }

    /// One for each version that a manager has used, other than the request's.
    fn sights(
        &self,
        doc: &mut Document,
        managers: &Managers,
        [live, new]: [Id; 2],
    ) -> Result<Vec<Sight>, UpdaterError> {
        let mut sights: Vec<Sight> = Vec::new();
        for Entry { api_version, .. } in managers.0.iter().filter(|entry| entry.api_version != self.kind.api_version) {
            let is_new = sights.iter().all(|sight| sight.api_version != *api_version);
            let Some(shape) = self.shape_in(api_version).filter(|_| is_new) else { continue };
            let objects = [self.convert(doc, live, api_version)?, self.convert(doc, new, api_version)?];
            let is_another = !std::ptr::eq(shape, self.kind.merging_shape());
            if is_another && objects.iter().any(|&it| !misfits(doc.node(it), shape, Repeats::Allowed).is_empty()) {
                return Err(UpdaterError::Unconvertible(api_version.clone()));
            }
            sights.push(Sight { api_version: api_version.clone(), shape, objects });
        }
        Ok(sights)
    }

    /// Takes from every manager what is changed or removed. Returns what is written, and whom that was taken from.
    fn take_changed(
        &self,
        doc: &mut Document,
        managers: &mut Managers,
        objects: [Id; 2],
    ) -> Result<(FieldSet, Vec<Entry>), UpdaterError> {
        let sights = self.sights(doc, managers, objects)?;
        let changes = |[live, new]: [Id; 2], shape| compare(Some(doc.node(live)), Some(doc.node(new)), shape);
        let mut own = changes(objects, self.kind.merging_shape());
        own.cut(&self.ignored);
        let mut taken = Vec::new();
        for entry in &mut managers.0 {
            let sight = sights.iter().find(|sight| sight.api_version == entry.api_version);
            let elsewhere = sight.map(|sight| changes(sight.objects, sight.shape));
            let Changes { written, removed } = elsewhere.as_ref().unwrap_or(&own);
            let fields = entry.fields.intersection(written);
            entry.fields.subtract(written);
            entry.fields.subtract(removed);
            if !fields.is_empty() {
                taken.push(Entry { fields, ..entry.clone() });
            }
        }
        managers.0.retain(|entry| !entry.fields.is_empty());
        Ok((own.written, taken))
    }

    /// Removes what was `last` applied, unless one of the `owners` has it now.
    fn drop_abandoned(
        &self,
        doc: &mut Document,
        merged: Id,
        last: &Entry,
        owners: &[&Entry],
    ) -> Result<Id, UpdaterError> {
        let Some(last_shape) = self.shape_in(&last.api_version) else { return Ok(merged) };
        let all_of = |doc: &Document, object, shape| FieldSet::of(doc.node(object), shape).with_declared(shape);
        let once_applied = last.fields.clone().with_declared(last_shape);
        let merged = self.convert(doc, merged, &last.api_version)?;
        let mut pruned = without(doc, last_shape, merged, &once_applied);

        let mut versions: Vec<_> = owners.iter().map(|owner| &owner.api_version).collect();
        versions.sort_by_key(|&version| (*version != last.api_version, version));
        versions.dedup();
        for version in versions {
            let Some(shape) = self.shape_in(version) else { continue };
            let whole = self.convert(doc, merged, version)?;
            pruned = self.convert(doc, pruned, version)?;
            let mut unowned = all_of(doc, whole, shape);
            unowned.subtract(&all_of(doc, pruned, shape));
            for owner in owners.iter().filter(|owner| owner.api_version == *version) {
                unowned.subtract(&owner.fields.clone().with_declared(shape));
            }
            pruned = without(doc, shape, whole, &unowned);
        }

        // What nobody ever applied, such as a default, stays even so.
        pruned = self.convert(doc, pruned, &last.api_version)?;
        let mut gone = all_of(doc, merged, last_shape);
        gone.subtract(&all_of(doc, pruned, last_shape));
        let left = without(doc, last_shape, merged, &gone.intersection(&once_applied));
        self.convert(doc, left, self.kind.api_version)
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
