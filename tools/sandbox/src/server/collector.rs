//! What the controller manager does about deletions: it collects objects whose owners are gone, and empties namespaces.
//!
//! It runs after each request, until nothing is left to do.

use std::sync::Arc;

use crdc_core::tooling::{Kind, Session};
use crdc_core::write::Part;
use serde_json::{Value, json};

use super::delete::{Deletion, FOREGROUND, ORPHAN, Propagation, is_released};
use super::record::{Key, Owner, Record, Resource};
use super::route::{Call, Query, Verb};
use super::store::Change;
use super::view::{self, View};
use super::{Ask, State};

const MANAGER: &str = "kube-controller-manager";
const USER: &str = "system:serviceaccount:kube-system:generic-garbage-collector";

/// What an owner means for its dependent.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It is there, and stays.
    Solid,
    /// It waits for its dependents to go first.
    Waiting,
    Gone,
    /// The reference leads nowhere that can be looked up, so the dependent is left alone.
    Unknown,
}

impl State {
    pub(super) fn collect(&mut self) {
        while let Some(Change { before, after, .. }) = self.store.uncollected.pop_front() {
            match (&before, &after) {
                (_, Some(after)) if after.is_deleting || !after.owners.is_empty() => self.examine(&after.key),
                (Some(gone), None) => self.after_removal(gone),
                _ => {}
            }
            // An owner may have been waiting for this one.
            if let Some(before) = before {
                for owner in &before.owners {
                    if let Some(owner) = self.look_up(&before, owner).flatten().filter(|owner| owner.is_deleting) {
                        self.release_if_unblocked(&owner);
                    }
                }
            }
        }
    }

    fn after_removal(&mut self, gone: &Record) {
        for dependent in self.store.dependents(&gone.uid).collect::<Vec<_>>() {
            self.examine(&dependent.key);
        }
        if let Some(namespace) = self.store.get(&Key::of_namespace(gone.key.namespace())).filter(|it| it.is_deleting) {
            self.finalize_if_empty(&namespace);
        }
    }

    fn examine(&mut self, key: &Key) {
        let Some(record) = self.store.get(key).filter(|_| key.resource != Resource::EVENTS) else { return };
        if !record.is_deleting {
            return self.check_owners(&record);
        }
        let dependents: Vec<_> = self.store.dependents(&record.uid).collect();
        if record.has_finalizer(ORPHAN) {
            dependents.iter().for_each(|dependent| self.disown(dependent, &[&record.uid]));
            self.drop_finalizer(key, ORPHAN);
        } else if record.has_finalizer(FOREGROUND) {
            dependents
                .iter()
                .filter(|dependent| !dependent.is_deleting)
                .for_each(|dependent| self.examine(&dependent.key));
            self.release_if_unblocked(&record);
        }
        if key.resource == Resource::NAMESPACES {
            self.empty(&record);
        }
    }

    fn check_owners(&mut self, record: &Arc<Record>) {
        let standings: Vec<_> = record.owners.iter().map(|owner| self.standing(record, owner)).collect();
        if standings.contains(&Standing::Unknown) || standings.iter().all(|&standing| standing == Standing::Solid) {
            return;
        }
        if standings.contains(&Standing::Solid) {
            let lost = record.owners.iter().zip(standings).filter(|(_, standing)| *standing != Standing::Solid);
            return self.disown(record, &lost.map(|(owner, _)| &owner.uid).collect::<Vec<_>>());
        }
        let dependents: Vec<_> = self.store.dependents(&record.uid).collect();
        let propagation = if standings.contains(&Standing::Waiting) && !dependents.is_empty() {
            // Owners in a ring would wait for each other.
            if dependents.iter().any(|dependent| dependent.is_deleting && dependent.has_finalizer(FOREGROUND)) {
                self.unblock(record);
            }
            Propagation::Foreground
        } else if record.has_finalizer(ORPHAN) {
            Propagation::Orphan
        } else if record.has_finalizer(FOREGROUND) {
            Propagation::Foreground
        } else {
            Propagation::Background
        };
        self.remove(&record.key, propagation);
    }

    fn standing(&self, dependent: &Record, owner: &Owner) -> Standing {
        match self.look_up(dependent, owner) {
            None => Standing::Unknown,
            Some(None) => Standing::Gone,
            Some(Some(owner)) if owner.is_deleting && owner.has_finalizer(FOREGROUND) => Standing::Waiting,
            Some(Some(_)) => Standing::Solid,
        }
    }

    /// `None` if its kind is not served, or has namespaces while the dependent has none.
    fn look_up(&self, dependent: &Record, owner: &Owner) -> Option<Option<Arc<Record>>> {
        let kind = self.kinds.validator.find(&owner.api_version, &owner.kind)?;
        let namespace = if kind.namespaced { Some(dependent.key.namespace()).filter(|it| !it.is_empty())? } else { "" };
        Some(self.store.get(&Key::new(kind, namespace, &owner.name)).filter(|found| found.uid == owner.uid))
    }

    fn release_if_unblocked(&mut self, owner: &Record) {
        let blocks =
            |dependent: Arc<Record>| dependent.owners.iter().any(|it| it.uid == owner.uid && it.blocks_deletion);
        if owner.has_finalizer(FOREGROUND) && !self.store.dependents(&owner.uid).any(blocks) {
            self.drop_finalizer(&owner.key, FOREGROUND);
        }
    }

    fn empty(&mut self, namespace: &Record) {
        let contents: Vec<_> =
            self.store.within(&format!("{}/", namespace.key.name())).map(|it| it.key.clone()).collect();
        contents.iter().for_each(|key| self.remove(key, Propagation::Background));
        self.finalize_if_empty(namespace);
    }

    /// Takes off the namespace's own finalizer, which no request can.
    fn finalize_if_empty(&mut self, namespace: &Record) {
        let is_empty = self.store.within(&format!("{}/", namespace.key.name())).next().is_none();
        let Some(namespace) = self.store.get(&namespace.key).filter(|_| is_empty) else { return };
        Session::with(|session| {
            let object = view::parse(session, &namespace);
            let doc = &mut session.doc;
            let held = doc.children_at(object, "spec.finalizers");
            let others: Vec<_> = held.iter().copied().filter(|&name| doc.text_at(name, "") != "kubernetes").collect();
            doc.delete(object, "spec.finalizers");
            others.iter().for_each(|&name| doc.put_item(object, "spec.finalizers", name));
            if is_released(namespace.kind, doc.node(object)) {
                self.store.remove(&namespace.key);
            } else if others.len() < held.len() {
                self.commit(session, namespace.key.clone(), namespace.kind, object, false);
            }
        });
    }

    fn remove(&mut self, key: &Key, propagation: Propagation) {
        if let Some(record) = self.store.get(key) {
            // With no precondition, nothing refuses it.
            let _ = self.delete_record(&record, &Deletion { propagation: Some(propagation), ..Deletion::default() });
        }
    }

    fn drop_finalizer(&mut self, key: &Key, finalizer: &str) {
        let Some(record) = self.store.get(key) else { return };
        let rest: Vec<_> = record.finalizers.iter().filter(|name| *name != finalizer).collect();
        self.patch(&record, vec![json!({"op": "replace", "path": "/metadata/finalizers", "value": rest})]);
    }

    fn disown(&mut self, dependent: &Record, owner_uids: &[&String]) {
        let positions = dependent.owners.iter().enumerate().rev().filter(|(_, owner)| owner_uids.contains(&&owner.uid));
        let removal = |(position, _)| json!({"op": "remove", "path": format!("/metadata/ownerReferences/{position}")});
        self.patch(dependent, positions.map(removal).collect());
    }

    fn unblock(&mut self, dependent: &Record) {
        let path = |position| format!("/metadata/ownerReferences/{position}/blockOwnerDeletion");
        let operations =
            (0..dependent.owners.len()).map(|position| json!({"op": "add", "path": path(position), "value": false}));
        self.patch(dependent, operations.collect());
    }

    fn patch(&mut self, record: &Record, operations: Vec<Value>) {
        self.act(Verb::Patch, record.kind, Part::Object, &record.key, &operations.into());
    }

    /// A create or a JSON patch of the server's own. If it is refused, the object stays as it is, as in a cluster.
    pub(super) fn act(&mut self, verb: Verb, kind: &'static Kind, part: Part, key: &Key, body: &Value) {
        let call = &Call {
            verb,
            api_version: kind.api_version.to_owned(),
            namespace: key.namespace().to_owned(),
            plural: kind.plural.to_owned(),
            name: key.name().to_owned(),
            subresource: String::new(),
            query: Query::default(),
        };
        let content_type = if verb == Verb::Patch { "application/json-patch+json" } else { "application/json" };
        let body = body.to_string();
        let body = body.as_bytes();
        let _ =
            self.write(Ask { call, kind, part, body, content_type, manager: MANAGER, user: USER, view: View::Whole });
    }
}
