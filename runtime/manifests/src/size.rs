//! Objects that are too large to send to the server, or for it to store.

use std::fmt;

use crdc_core::tooling::Kind;
use crdc_document::{Document, Id, Node};

/// kube-apiserver's limit on the body of a request.
const REQUEST_BYTES: usize = 3 << 20;
/// etcd's default for `--max-request-bytes`.
pub const ETCD_BYTES: usize = 3 << 19;
/// About what the server adds to an object on its way to etcd: a key, a `uid` and a time.
const ADDED_BYTES: usize = 200;
/// The most bytes of JSON for one byte of a string, as in `\u003c`.
const LONGEST_ESCAPE: usize = 6;
/// The most bytes of JSON for the rest of a value: a number, with a comma and the quotes of its key.
const LONGEST_FRAME: usize = 32;

/// A limit that an object exceeds.
#[derive(Clone, Copy)]
pub enum Excess {
    Request,
    Storage { limit: usize },
}

impl Excess {
    /// For a manifest, as kubectl sends it.
    pub fn in_sending(doc: &Document, object: Id) -> Option<Self> {
        // kubectl ends the JSON with a line break.
        has_longer_json(doc, object, REQUEST_BYTES - 1).then_some(Self::Request)
    }

    /// For an object that is pruned and defaulted.
    pub fn in_storing(doc: &Document, kind: &Kind, object: Id, limit: usize) -> Option<Self> {
        let root = doc.node(object);
        // The server drops `managedFields` before it gives up.
        let managed = root.get("metadata").and_then(|metadata| metadata.get("managedFields"));
        let room = limit.saturating_sub(ADDED_BYTES) + managed.map_or(0, |entries| entries.to_go_json().len());
        let is_excessive = match (kind.builtin, kind.kind) {
            (None, _) | (Some(_), "CustomResourceDefinition") => has_longer_json(doc, object, room),
            (Some(_), _) => least_protobuf_len(root) > room,
        };
        is_excessive.then_some(Self::Storage { limit })
    }

    /// For a CRD whose JSON has this many bytes.
    pub fn of_json(bytes: usize, limit: usize) -> Option<Self> {
        if bytes >= REQUEST_BYTES {
            return Some(Self::Request);
        }
        (bytes + ADDED_BYTES > limit).then_some(Self::Storage { limit })
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request => {
                write!(f, "this is too large to send: a request to the server holds {REQUEST_BYTES} bytes")
            }
            Self::Storage { limit } => write!(
                f,
                "this is too large to store: etcd takes {limit} bytes, unless it is set up otherwise (--etcd-limit)"
            ),
        }
    }
}

/// The JSON is written only if its bounds leave a doubt.
fn has_longer_json(doc: &Document, object: Id, limit: usize) -> bool {
    let extent = doc.extent(object);
    if extent.bytes.saturating_mul(LONGEST_ESCAPE).saturating_add(extent.nodes * LONGEST_FRAME) <= limit {
        return false;
    }
    extent.bytes + extent.nodes > limit || doc.node(object).to_go_json().len() > limit
}

/// Built-in kinds are stored as protobuf, which has no names for fields, no escapes and no base64.
fn least_protobuf_len(object: Node<'_>) -> usize {
    const TAG_AND_LENGTH: usize = 2;
    let encoded = if object.get_str("kind") == Some("Secret") { "data" } else { "binaryData" };
    let mut bytes = 0;
    for member in object.children() {
        let texts = member.descendants().filter_map(Node::as_str);
        let written: usize = texts.map(|text| text.len() + TAG_AND_LENGTH).sum();
        bytes += if member.key() == encoded { written / 4 * 3 } else { written };
    }
    bytes
}
