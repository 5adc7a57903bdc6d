//! The type and metadata of an `x-kubernetes-embedded-resource`. Defaults are filled in between [`decode`] and [`judge`].

use crdc_document::{Document, Id, Node, Tag, path};

use super::{Meta, Names};
use crate::fault::Stage;
use crate::go::names;
use crate::release::Change;
use crate::shape::Shape;
use crate::tally::Tally;
use crate::verdict::{Cause, Reason};
use crate::wording::shown;

const TYPE_FIELDS: [&str; 2] = ["apiVersion", "kind"];

/// Drops the nulls that `shape` does not allow in what [`decode`] reads, as the server has by then.
pub(crate) fn drop_nulls(doc: &mut Document, object: Id, shape: &'static Shape) {
    for name in ["apiVersion", "kind", "metadata"] {
        let Some(declared) = shape.field(name) else { continue };
        match doc.node(object).get(name) {
            Some(member) if is_dropped(member, declared) => doc.remove(object, name),
            Some(member) => drop_nulls_below(doc, member.id(), declared),
            None => {}
        }
    }
}

fn drop_nulls_below(doc: &mut Document, id: Id, shape: &'static Shape) {
    let is_list = doc.node(id).tag() == Tag::List;
    let mut previous = None;
    let mut cursor = doc.first_child(id);
    while let Some(child) = cursor {
        cursor = doc.next_sibling(child);
        let declared = if is_list { shape.items } else { shape.field(doc.node(child).key()).or(shape.values) };
        match declared {
            Some(declared) if !is_list && is_dropped(doc.node(child), declared) => {
                doc.unlink(previous, child);
                continue;
            }
            Some(declared) => drop_nulls_below(doc, child, declared),
            None => {}
        }
        previous = Some(child);
    }
}

fn is_dropped(member: Node<'_>, shape: &Shape) -> bool {
    member.is_null() && !shape.nullable && shape.default.is_none()
}

/// Returns whether it could be decoded.
pub(crate) fn decode(doc: &mut Document, tally: &mut Tally, id: Id, root: &'static Shape) -> bool {
    let decoded = doc.node(id).get("metadata").map(Node::id).map(|meta| super::decode(doc, tally, meta));
    let object = doc.node(id);
    let release = tally.release();
    if let Some((meta, Err(problem))) = object.get("metadata").zip(decoded) {
        let cause = Cause::invalid(field(root, object, "metadata"), shown(meta, release), &problem.message);
        tally.refuse_with_hint(Stage::Decode, doc.node(problem.node), cause, problem.hint);
        return false;
    }
    let mut is_decoded = true;
    for name in TYPE_FIELDS {
        if let Some(node) = object.get(name).filter(|node| node.tag() != Tag::String) {
            let cause = Cause::invalid(field(root, object, name), shown(node, release), "must be a string");
            tally.refuse(Stage::Decode, node, cause);
            is_decoded = false;
        }
    }
    is_decoded
}

pub(crate) fn judge(object: Node<'_>, tally: &mut Tally, root: &'static Shape) {
    let release = tally.release();
    for name in TYPE_FIELDS {
        let Some(node) = object.get(name) else {
            let detail = if release.has(Change::TidierWording) { "" } else { "must not be empty" };
            let cause = Cause::new(field(root, object, name), Reason::Required, "", detail);
            tally.refuse(Stage::Embedded, object, cause);
            continue;
        };
        if let Some(problem) = node.as_str().and_then(|text| type_field_problem(name, text)) {
            let cause = Cause::invalid(field(root, object, name), shown(node, release), &problem);
            tally.refuse(Stage::Embedded, node, cause);
        }
    }
    if let Some(node) = object.get("metadata") {
        Meta { node, tally, stage: Stage::Embedded, root }.check(Names::PathSegment);
    }
}

fn field(root: &'static Shape, object: Node<'_>, name: &str) -> String {
    path::join(&root.path_to(object), name)
}

fn type_field_problem(name: &str, text: &str) -> Option<String> {
    if text.is_empty() {
        return Some("must not be empty".to_owned());
    }
    if name == "apiVersion" {
        if text.matches('/').count() > 1 {
            return Some(format!("unexpected GroupVersion string: {text}"));
        }
        return None;
    }
    let plain = text.len() < 64
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let problems = if plain { Vec::new() } else { names::dns1035_label(&text.to_lowercase()) };
    if problems.is_empty() {
        return None;
    }
    Some(format!("may have mixed case, but should otherwise match: {}", problems.join(",")))
}
