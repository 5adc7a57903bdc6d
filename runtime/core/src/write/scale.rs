//! A write through the scale subresource. The server tracks its managers on a Scale, which has only the replicas.

use crdc_document::{Document, Id, Node};

use super::{BEFORE_FIRST_APPLY, Body, Conflict, Draft, Refusal, Writer};
use crate::apply::{Entry, FieldSet, Managers, Operation, merge};

impl Writer<'_> {
    /// `path` leads to the replicas, in `live` and in the object of `body`.
    pub(super) fn rescale(&self, doc: &mut Document, path: &str, live: Id, body: Body) -> Result<Draft, Refusal> {
        let count = |doc: &Document, object| doc.at(object, path).and_then(Node::as_i64);
        // A Scale leaves out replicas that are 0.
        let before = count(doc, live).filter(|&replicas| replicas != 0);
        let managers = Managers::of(doc.node(live)).unwrap_or_default();
        let mut owners = Owners { managers, replicas: FieldSet::of_paths(&[path]) };
        let object = match body {
            Body::Whole(object) => {
                let after = count(doc, object).filter(|&replicas| replicas != 0);
                if after != before && owners.all().next().is_some() {
                    owners.take_from(|_| true);
                    after.into_iter().for_each(|_| owners.give(self.scaler(Operation::Update)));
                }
                object
            }
            Body::Apply { wanted, is_forced } => {
                self.track_before_first_apply(&mut owners, before)?;
                let object = merge(doc, self.kind.merging_shape(), wanted, live);
                let after = count(doc, wanted);
                if owners.apply(self.scaler(Operation::Apply), [before, after], is_forced)? {
                    doc.put_int(object, path, 0);
                }
                if self.kind.builtin.is_none() && after.is_some() && after != before {
                    return Err(Refusal::Failed("the server cannot change a custom Scale by an apply".to_owned()));
                }
                object
            }
            Body::Patch(..) => return Err(Refusal::BadRequest("a patch is for the Scale itself".to_owned())),
        };
        Ok(Draft { managers: owners.managers, is_applied: true, ..Draft::whole(object, Some(live)) })
    }

    fn track_before_first_apply(&self, owners: &mut Owners, before: Option<i64>) -> Result<(), Refusal> {
        if owners.all().next().is_some() {
            return Ok(());
        }
        if self.kind.builtin.is_none() {
            return Err(Refusal::Failed(
                "the server cannot apply a Scale while no manager owns the replicas".to_owned(),
            ));
        }
        if before.is_some() {
            owners.give(Writer { manager: BEFORE_FIRST_APPLY, ..*self }.scaler(Operation::Update));
        }
        Ok(())
    }

    /// Its entry, which loses its time on the way back from the Scale.
    fn scaler(&self, operation: Operation) -> Entry {
        Entry { time: String::new(), ..self.updater(operation).writer }
    }
}

/// An object's managers, as far as they own its replicas.
struct Owners {
    managers: Managers,
    replicas: FieldSet,
}

impl Owners {
    fn all(&self) -> impl Iterator<Item = &Entry> {
        self.managers.0.iter().filter(|entry| !entry.fields.intersection(&self.replicas).is_empty())
    }

    fn give(&mut self, entry: Entry) {
        self.managers.add(Entry { fields: self.replicas.clone(), ..entry });
    }

    fn take_from(&mut self, is_meant: impl Fn(&Entry) -> bool) {
        for entry in self.managers.0.iter_mut().filter(|entry| is_meant(entry)) {
            entry.fields.subtract(&self.replicas);
        }
        self.managers.0.retain(|entry| !entry.fields.is_empty());
    }

    /// Returns whether the replicas go, since their last owner has left them out.
    fn apply(&mut self, own: Entry, [before, after]: [Option<i64>; 2], is_forced: bool) -> Result<bool, Refusal> {
        if after.is_none() {
            self.take_from(|entry| entry.is_of_same_manager(&own));
            return Ok(self.all().next().is_none());
        }
        if after != before {
            let others = self.all().filter(|entry| !entry.is_of_same_manager(&own));
            let conflict =
                |entry: &Entry| Conflict { manager: entry.description(), field: ".spec.replicas".to_owned() };
            let conflicts: Vec<_> = others.map(conflict).collect();
            if !is_forced && !conflicts.is_empty() {
                return Err(Refusal::Conflicts(conflicts));
            }
            self.take_from(|_| true);
        }
        self.give(own);
        Ok(false)
    }
}
