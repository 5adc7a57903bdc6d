//! `kubectl apply`: the object that the server is asked to store, given a manifest and what the cluster holds.
//!
//! The manifest is completed where it stands, so that a finding still has its place in the file.

mod children;
mod client_side;
mod extract;
mod last_applied;
mod order;
mod ownership;
mod server_side;

use std::collections::HashMap;

use crdc_document::{Document, Id, Node, Tag};
pub use extract::keep_owned;
pub use last_applied::outgrows_annotations;
use last_applied::{ensure_annotations, last_applied};
use ownership::Ownership;
pub use server_side::merge_applied;

use crate::kind::Kind;
use crate::session::Session;

/// The manager of `kubectl apply --server-side`.
const DEFAULT_MANAGER: &str = "kubectl";

/// The metadata that only the server writes, which no manifest removes.
const SERVER_METADATA: [&str; 7] = [
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
];

/// How a manifest reaches the cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ApplyMode {
    /// As the object shows that it was applied before.
    #[default]
    Auto,
    /// `kubectl apply`.
    ClientSide,
    /// `kubectl apply --server-side --force-conflicts`.
    ServerSide,
    /// `kubectl replace`.
    Replace,
}

/// Who applies manifests, and how.
#[derive(Clone, Debug, Default)]
pub struct Applier {
    /// The command.
    pub mode: ApplyMode,
    /// `--field-manager`.
    pub manager: Option<String>,
}

/// Whether an object bears the marks of having been stored, which a manifest does not.
pub fn is_from_cluster(object: Node<'_>) -> bool {
    let Some(metadata) = object.get("metadata") else { return false };
    let has = |name| metadata.get_str(name).is_some_and(|text| !text.is_empty());
    let is_managed = metadata.get("managedFields").is_some_and(|entries| !entries.is_empty());
    has("uid") || has("resourceVersion") || has("creationTimestamp") || is_managed || last_applied(object).is_some()
}

impl Applier {
    /// Adds to `manifest` what applying it would keep of `live`. Both are in the session's document.
    pub fn merge(&self, session: &mut Session, kind: &'static Kind, manifest: Id, live: Id) {
        if self.mode == ApplyMode::Replace {
            return;
        }
        // The server drops what the schema no longer has as it reads the object.
        session.normalize(kind, live);
        let doc = &mut session.doc;
        if self.is_client_side(doc.node(live)) {
            let previous = last_applied(doc.node(live)).map(str::to_owned);
            let previous = previous.and_then(|json| doc.parse_json_str(&json).ok());
            // kubectl writes its annotation into every manifest, so none ever leaves out the whole map.
            ensure_annotations(doc, manifest);
            client_side::merge(doc, manifest, live, previous);
        } else {
            let ownership = Ownership::of(doc.node(live), self.manager.as_deref().unwrap_or(DEFAULT_MANAGER));
            let shape = kind.builtin.map_or(kind.shape, |builtin| builtin.shape());
            server_side::merge(doc, shape, manifest, live, ownership);
        }
        restore_server_metadata(doc, manifest, live);
    }

    /// With no sign of either way, it is server-side apply by a manager that owns nothing, which removes nothing.
    pub fn is_client_side(&self, live: Node<'_>) -> bool {
        if self.mode != ApplyMode::Auto {
            return self.mode == ApplyMode::ClientSide;
        }
        let manager = self.manager.as_deref().unwrap_or(DEFAULT_MANAGER);
        last_applied(live).is_some() && !ownership::has_applied(live, manager)
    }
}

fn restore_server_metadata(doc: &mut Document, manifest: Id, live: Id) {
    let metadata_of = |object| doc.node(object).get("metadata").filter(|found| found.tag() == Tag::Object);
    let Some(new) = metadata_of(manifest).map(Node::id) else { return };
    let Some(old) = metadata_of(live).map(Node::id) else { return };
    for name in SERVER_METADATA {
        if doc.node(new).get(name).is_none()
            && let Some(value) = doc.node(old).get(name).map(Node::id)
        {
            let copy = doc.copy(value);
            doc.set(new, name, copy);
        }
    }
}

/// An object's members by name. [`Node::find`] would not do, since these objects change afterwards.
fn members(object: Option<Node<'_>>) -> HashMap<&str, Node<'_>> {
    match object {
        Some(object) if object.tag() == Tag::Object => object.children().map(|member| (member.key(), member)).collect(),
        _ => HashMap::new(),
    }
}
