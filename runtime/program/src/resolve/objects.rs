//! The objects in a set of manifests, each with the outcomes of its references.

use std::path::PathBuf;

use crdc_core::Validator;
use crdc_core::references::{Batch, Manifests, Resolved, State, Target, Unresolved};
use crdc_core::tooling::DEFAULT_NAMESPACE;
use crdc_document::path::follow;
use crdc_document::{Document, Node};

use crate::console::{TROUBLE, WRONG_INPUT, say};
use crate::input::{Manifest, Position, read_objects};

pub(super) struct Object {
    pub place: Position,
    pub identity: Target,
    pub references: Vec<Link>,
}

/// One reference, resolved or not.
pub(crate) struct Link {
    pub field: String,
    pub target: Option<Target>,
    pub failure: Option<State>,
    /// Someone must edit a manifest: waiting for controllers will not mend it.
    pub is_broken: bool,
    /// The target need not be applied first.
    pub is_weak: bool,
    /// The value, or why there is none.
    pub detail: String,
}

impl Link {
    pub fn state(&self) -> &'static str {
        self.failure.map_or("resolved", State::as_str)
    }

    /// It has no value yet, but its target is there, and a controller may supply one.
    pub fn is_waiting(&self) -> bool {
        matches!(self.failure, Some(State::NotReady | State::MissingValue)) && !self.is_broken
    }

    /// What JSON calls `detail`.
    pub fn detail_key(&self) -> &'static str {
        if self.failure.is_none() { "value" } else { "message" }
    }
}

impl From<Result<Resolved, Unresolved>> for Link {
    fn from(outcome: Result<Resolved, Unresolved>) -> Self {
        match outcome {
            Ok(Resolved { field, target, value, is_weak, .. }) => {
                Self { field, target, failure: None, is_broken: false, is_weak, detail: value }
            }
            Err(Unresolved { field, target, key, state, cause, is_optional, is_weak, .. }) => {
                let lacks_key = state == State::MissingValue && key.is_some();
                let is_broken = !is_optional && (lacks_key || matches!(state, State::NotFound | State::Cycle));
                let cause = if is_optional { format!("{cause}, but it may stay unresolved") } else { cause };
                Self { field, target, failure: Some(state), is_broken, is_weak, detail: cause }
            }
        }
    }
}

/// The objects, and the exit status that reading them calls for.
pub(super) fn read(validator: &Validator, paths: &[PathBuf]) -> (Vec<Object>, u8) {
    let mut doc = Document::new();
    let mut manifests = Manifests::new();
    let mut found = Vec::new();
    let mut status = 0;
    for object in read_objects(paths) {
        match object {
            Ok(manifest) => {
                doc.clear();
                let Ok(root) = doc.parse_json_str(&manifest.json) else { continue };
                // An object that has only `generateName` can refer to others, though none can refer to it.
                let _ = manifests.insert_node(doc.node(root));
                found.push((manifest, identity(validator, doc.node(root))));
            }
            Err(unreadable) => {
                say(format_args!("error: {unreadable}"));
                status = status.max(if unreadable.is_io { TROUBLE } else { WRONG_INPUT });
            }
        }
    }
    if found.is_empty() && status == 0 {
        say("error: these paths hold no Kubernetes object");
        status = WRONG_INPUT;
    }
    let mut objects = Vec::new();
    let mut batch = Batch::new(validator, &manifests);
    for (Manifest { place, json }, identity) in found {
        objects.push(Object { place, identity, references: links_of(&mut batch, &json) });
    }
    (objects, status)
}

pub(crate) fn links_of(batch: &mut Batch<'_>, object: &str) -> Vec<Link> {
    batch.resolve(object).into_iter().map(Link::from).collect()
}

fn identity(validator: &Validator, object: Node<'_>) -> Target {
    let text = |path| follow(object, path).and_then(Node::as_str);
    let group = text("apiVersion").and_then(|both| both.split_once('/')).map_or("", |(group, _)| group);
    let kind = text("kind").unwrap_or_default();
    let namespace = text("metadata.namespace").unwrap_or(DEFAULT_NAMESPACE);
    let name = text("metadata.name").or(text("metadata.generateName")).unwrap_or_default();
    Target::new(validator, group, kind, namespace, name)
}
