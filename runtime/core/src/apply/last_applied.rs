//! The annotation in which client-side apply keeps a copy of the manifest.

use crdc_document::{Document, Id, Node, Tag};

use crate::kind::Kind;
use crate::metadata::{ANNOTATION_BYTES, DEFAULT_NAMESPACE};

/// Its key.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The most bytes of JSON for one of [`least_json_len`]: a number, with a comma and the quotes of its key.
const MOST_GROWTH: usize = 30;

/// The JSON of the manifest that was last applied client-side.
pub fn last_applied(object: Node<'_>) -> Option<&str> {
    object.get("metadata")?.get("annotations")?.get_str(LAST_APPLIED)
}

fn ensure_annotations(doc: &mut Document, manifest: Id) {
    let Some(metadata) = doc.node(manifest).get("metadata") else { return };
    if metadata.tag() == Tag::Object && metadata.get("annotations").is_none_or(Node::is_null) {
        let metadata = metadata.id();
        let annotations = doc.push(Tag::Object, 0, doc.text_end());
        doc.set(metadata, "annotations", annotations);
    }
}

/// Keeps the copy that `object` has up with what is `applied` server-side, or drops it if that is too large.
pub(super) fn refresh_last_applied(doc: &mut Document, object: Id, applied: Id) {
    if last_applied(doc.node(object)).is_none_or(str::is_empty) {
        return;
    }
    let path = format!("metadata.annotations[{LAST_APPLIED}]");
    let copy = doc.copy(applied);
    doc.delete(copy, &path);
    let json = doc.node(copy).to_go_json() + "\n";
    doc.put_text(object, &path, &json);
    if doc.at(object, "metadata.annotations").is_some_and(|annotations| size_of(annotations) > ANNOTATION_BYTES) {
        doc.delete(object, &path);
    }
}

fn size_of(annotations: Node<'_>) -> usize {
    annotations.children().map(|entry| entry.key().len() + entry.as_str().map_or(0, str::len)).sum()
}

/// Whether the copy would take the manifest's annotations past the server's limit.
pub fn outgrows_annotations(doc: &mut Document, kind: &Kind, manifest: Id) -> bool {
    let least = least_json_len(doc.node(manifest));
    // The manifest's own annotations count twice.
    if 2 * MOST_GROWTH * least < ANNOTATION_BYTES {
        return false;
    }
    least > ANNOTATION_BYTES || annotation_bytes(doc, kind, manifest).is_some_and(|bytes| bytes > ANNOTATION_BYTES)
}

/// It leaves out an earlier copy, which kubectl replaces.
fn least_json_len(manifest: Node<'_>) -> usize {
    let len = |node: Node<'_>| 1 + node.key_bytes().len() + node.as_str().map_or(0, str::len);
    let earlier = last_applied(manifest).map_or(0, |json| LAST_APPLIED.len() + json.len());
    manifest.descendants().map(len).sum::<usize>() - earlier
}

/// `None` if the metadata is not of a shape that the server takes.
fn annotation_bytes(doc: &mut Document, kind: &Kind, manifest: Id) -> Option<usize> {
    let object_at = |parent: Node<'_>, name| parent.get(name).filter(|found| found.tag() == Tag::Object).map(Node::id);
    let sent = doc.copy(manifest);
    ensure_annotations(doc, sent);
    let metadata = object_at(doc.node(sent), "metadata")?;
    let annotations = object_at(doc.node(metadata), "annotations")?;
    doc.remove(annotations, LAST_APPLIED);
    if !kind.namespaced {
        doc.remove(metadata, "namespace");
    } else if doc.node(metadata).get_str("namespace").is_none_or(str::is_empty) {
        doc.set_string(metadata, "namespace", DEFAULT_NAMESPACE);
    }
    let copy = doc.node(sent).to_go_json() + "\n";
    Some(size_of(doc.node(annotations)) + LAST_APPLIED.len() + copy.len())
}
