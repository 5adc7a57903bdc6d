//! Deleting: at once, or after finalizers and a pod's grace.

use std::sync::Arc;

use crdc_core::tooling::{Kind, Session};
use crdc_core::write::Refusal;
use crdc_document::path::follow;
use crdc_document::{Document, Id, Node};
use http::StatusCode;
use serde_json::json;

use super::admission::{is_immortal, is_namespace};
use super::failure::details_of;
use super::read::list_json;
use super::record::{Record, Resource};
use super::selectors::Selection;
use super::{Ask, Failure, State, body, identity, time_in, view};

pub(super) const ORPHAN: &str = "orphan";
pub(super) const FOREGROUND: &str = "foregroundDeletion";

/// What becomes of an object's dependents.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Propagation {
    Orphan,
    Foreground,
    Background,
}

/// `DeleteOptions`.
#[derive(Default)]
pub(super) struct Deletion {
    pub propagation: Option<Propagation>,
    pub grace_seconds: Option<i64>,
    pub uid: String,
    pub version: String,
    pub is_dry_run: bool,
}

/// An object after a request to delete it.
pub(super) enum Fate {
    Gone(Arc<Record>),
    Waiting(Arc<Record>),
}

impl Deletion {
    /// From the body or, if there is none, from the query.
    fn of(ask: Ask<'_>) -> Result<Self, Failure> {
        let query = &ask.call.query;
        if ask.body.is_empty() {
            return Ok(Self {
                propagation: propagation(
                    query.get("propagationPolicy"),
                    query.get("orphanDependents").map(|text| text == "true"),
                )?,
                grace_seconds: query.number("gracePeriodSeconds")?.map(|seconds| seconds as i64),
                is_dry_run: query.choice("DeleteOptions", "dryRun", &["All"])?.is_some(),
                ..Self::default()
            });
        }
        Session::with(|session| {
            let options = body::object(session, ask, Some("meta.v1.DeleteOptions"))?;
            let doc = &session.doc;
            let at = |path| doc.at(options, path);
            Ok(Self {
                propagation: propagation(
                    at("propagationPolicy").and_then(Node::as_str),
                    at("orphanDependents").and_then(Node::as_bool),
                )?,
                grace_seconds: at("gracePeriodSeconds").and_then(Node::as_i64),
                uid: doc.text_at(options, "preconditions.uid").to_owned(),
                version: doc.text_at(options, "preconditions.resourceVersion").to_owned(),
                is_dry_run: at("dryRun").is_some_and(|steps| !steps.is_empty()),
            })
        })
    }

    /// The finalizers that `record` is to have, with the one that tells the collector what to do.
    fn finalizers_for(&self, record: &Record) -> Vec<String> {
        let asked_before =
            match record.finalizers.iter().map(String::as_str).find(|name| [ORPHAN, FOREGROUND].contains(name)) {
                Some(ORPHAN) => Some(Propagation::Orphan),
                Some(_) => Some(Propagation::Foreground),
                None => record.kind.habits().orphans_by_default.then_some(Propagation::Orphan),
            };
        let wanted = match self.propagation.or(asked_before).filter(|_| record.key.resource != Resource::EVENTS) {
            Some(Propagation::Orphan) => Some(ORPHAN),
            Some(Propagation::Foreground) => Some(FOREGROUND),
            Some(Propagation::Background) | None => None,
        };
        let mut finalizers = record.finalizers.clone();
        finalizers.retain(|name| Some(name.as_str()) == wanted || name != ORPHAN && name != FOREGROUND);
        finalizers.extend(wanted.filter(|name| !record.has_finalizer(name)).map(str::to_owned));
        finalizers
    }
}

fn propagation(policy: Option<&str>, orphans: Option<bool>) -> Result<Option<Propagation>, Failure> {
    Ok(Some(match (policy, orphans) {
        (None, None) => return Ok(None),
        (Some("Orphan"), None) | (None, Some(true)) => Propagation::Orphan,
        (Some("Background"), None) | (None, Some(false)) => Propagation::Background,
        (Some("Foreground"), None) => Propagation::Foreground,
        (Some(other), _) => {
            let choices = ["Foreground", "Background", "Orphan"];
            return Err(Failure::unsupported_option("DeleteOptions", "propagationPolicy", other, &choices));
        }
    }))
}

/// Whether nothing holds an object that is being deleted.
pub(super) fn is_released(kind: &Kind, object: Node<'_>) -> bool {
    let is_empty = |path| follow(object, path).is_none_or(Node::is_empty);
    let grace = follow(object, "metadata.deletionGracePeriodSeconds").and_then(Node::as_i64).unwrap_or(0);
    is_empty("metadata.finalizers") && grace == 0 && (!is_namespace(kind) || is_empty("spec.finalizers"))
}

impl State {
    pub(super) fn delete(&mut self, ask: Ask<'_>) -> Result<(StatusCode, String), Failure> {
        let Ask { kind, call, view, .. } = ask;
        let deletion = Deletion::of(ask)?;
        if is_immortal(kind, &call.name) {
            return Err(Failure::forbidden(kind, &call.name, "this namespace may not be deleted"));
        }
        let record = self.find(ask)?;
        let json = match self.delete_record(&record, &deletion)? {
            Fate::Gone(record) if !kind.habits().returns_deleted => {
                let mut details = details_of(kind, &call.name);
                details["uid"] = record.uid.as_str().into();
                json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "details": details})
                    .to_string()
            }
            Fate::Gone(record) | Fate::Waiting(record) => view.show(kind, &record)?,
        };
        Ok((StatusCode::OK, json))
    }

    /// Answers with the objects as they were.
    pub(super) fn delete_collection(&mut self, ask: Ask<'_>) -> Result<String, Failure> {
        let deletion = Deletion::of(ask)?;
        let selection = Selection::of(ask)?;
        let chosen =
            self.store.range(selection.resource, &selection.prefix, "").filter(|record| selection.includes(record));
        let limit = ask.call.query.number("limit")?.filter(|&limit| limit > 0).unwrap_or(u64::MAX);
        let chosen: Vec<_> = chosen.take(limit as usize).cloned().collect();
        let json = list_json(ask, &chosen, &json!({"resourceVersion": self.store.version().to_string()}))?;
        for record in &chosen {
            self.delete_record(record, &deletion)?;
        }
        Ok(json)
    }

    pub(super) fn delete_record(&mut self, record: &Arc<Record>, deletion: &Deletion) -> Result<Fate, Failure> {
        Session::with(|session| {
            let Record { key, kind, .. } = &**record;
            let object = view::load(session, kind, record)?;
            check_preconditions(&session.doc, record, object, deletion)?;
            let finalizers = deletion.finalizers_for(record);
            let grace = grace_of(kind, session.doc.node(object), deletion);
            let mut latest = record.clone();
            if grace.is_some() || !finalizers.is_empty() || is_namespace(kind) {
                mark(&mut session.doc, record, object, &finalizers, grace.unwrap_or(0));
                let is_held = !is_released(kind, session.doc.node(object));
                kind.write_stored(&mut session.doc, object).map_err(Refusal::from)?;
                let is_unchanged = *session.doc.node(object).to_go_json() == *record.json;
                latest = self.commit(session, key.clone(), kind, object, deletion.is_dry_run || is_unchanged);
                if is_held {
                    return Ok(Fate::Waiting(latest));
                }
            }
            if !deletion.is_dry_run {
                self.store.remove(key);
                let last = view::parse(session, &latest);
                session.doc.put_text(last, "metadata.resourceVersion", &self.store.version().to_string());
                latest = self.commit(session, key.clone(), kind, last, true);
            }
            Ok(Fate::Gone(latest))
        })
    }
}

fn check_preconditions(doc: &Document, record: &Record, object: Id, deletion: &Deletion) -> Result<(), Failure> {
    let name = record.key.name();
    if !deletion.uid.is_empty() && deletion.uid != record.uid {
        return Err(identity::wrong_uid(record.kind, name, &deletion.uid, &record.uid));
    }
    if !deletion.version.is_empty() && deletion.version != doc.text_at(object, "metadata.resourceVersion") {
        return Err(Failure::modified(record.kind, name));
    }
    Ok(())
}

/// The seconds that a pod gets to stop. No kubelet runs here, so one that gets any stays until it is deleted with none.
fn grace_of(kind: &Kind, object: Node<'_>, deletion: &Deletion) -> Option<i64> {
    if kind.builtin.is_none() || kind.kind != "Pod" {
        return None;
    }
    let number = |path| follow(object, path).and_then(Node::as_i64);
    let asked = deletion.grace_seconds.map(|seconds| if seconds < 0 { 1 } else { seconds });
    if let Some(given) = number("metadata.deletionGracePeriodSeconds") {
        return Some(asked.map_or(given, |asked| asked.min(given)));
    }
    let has_ended = matches!(follow(object, "status.phase").and_then(Node::as_str), Some("Succeeded" | "Failed"));
    let is_running = follow(object, "spec.nodeName").is_some() && !has_ended;
    Some(asked.or(number("spec.terminationGracePeriodSeconds")).filter(|_| is_running).unwrap_or(0))
}

/// Says in an object that it is being deleted.
fn mark(doc: &mut Document, record: &Record, object: Id, finalizers: &[String], grace: i64) {
    const GRACE: &str = "metadata.deletionGracePeriodSeconds";
    doc.delete(object, "metadata.finalizers");
    for finalizer in finalizers {
        let item = doc.push_string(finalizer);
        doc.put_item(object, "metadata.finalizers", item);
    }
    if !record.is_deleting || doc.at(object, GRACE).and_then(Node::as_i64).is_some_and(|given| given > grace) {
        doc.put_text(object, "metadata.deletionTimestamp", &time_in(grace));
    }
    if is_namespace(record.kind) {
        return doc.put_text(object, "status.phase", "Terminating");
    }
    doc.put_int(object, GRACE, grace);
    if let Some(generation) =
        doc.at(object, "metadata.generation").and_then(Node::as_i64).filter(|_| !record.is_deleting)
    {
        doc.put_int(object, "metadata.generation", generation + 1);
    }
}
