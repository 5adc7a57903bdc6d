//! An object without some of its places.

use crdc_document::{Content, Document, Id, Tag};

use super::children::children;
use super::field_set::FieldSet;
use crate::shape::Shape;

/// A list or an object that loses its last child becomes null, and that is what the server then judges.
pub(super) fn without(doc: &mut Document, shape: &'static Shape, value: Id, places: &FieldSet) -> Id {
    if places.below.is_empty() || !matches!(doc.node(value).tag(), Tag::List | Tag::Object) {
        return doc.copy_member(value);
    }
    let mut kept = Vec::new();
    for child in children(doc.node(value), shape) {
        match places.below.get(&child.name) {
            Some(below) if below.is_member => {}
            Some(below) => kept.push(without(doc, child.shape, child.id, below)),
            None => kept.push(doc.copy_member(child.id)),
        }
    }
    let rest = doc.copy_member_alone(value);
    if kept.is_empty() {
        let null = doc.make(Content::Null);
        doc.replace(rest, null);
    } else {
        doc.set_children(rest, &kept);
    }
    rest
}
