//! The part of an object that an entry of its `managedFields` names.

use crdc_document::{Document, Id, Tag};

use super::children::{Child, all_children, is_granular};
use super::field_set::FieldSet;
use crate::shape::Shape;

/// Drops from `object` what `fields`, which is a `fieldsV1`, does not name.
pub fn keep_owned(doc: &mut Document, shape: &'static Shape, object: Id, fields: Id) {
    let owned = FieldSet::read(doc.node(fields)).unwrap_or_default();
    keep(doc, shape, object, &owned, &[]);
}

/// `keys` are those of the list in which `value` is an item.
fn keep(doc: &mut Document, shape: &'static Shape, value: Id, owned: &FieldSet, keys: &[&str]) {
    let node = doc.node(value);
    // Even in an atomic object: the entry may be older than the CRD's map type.
    let names_members = node.tag() == Tag::Object && !owned.below.is_empty();
    if !names_members && !is_granular(node, shape) {
        return;
    }
    let mut kept = Vec::new();
    for child in all_children(node, shape) {
        if let Some(below) = owned.below.get(&child.name) {
            keep(doc, child.shape, child.id, below, shape.map_keys());
            kept.push(child.id);
        } else if is_needed_key(doc, &child, keys) {
            kept.push(child.id);
        }
    }
    doc.set_children(value, &kept);
}

/// A key that the manager left to its default stays out. Any other is needed to find the item again.
fn is_needed_key(doc: &Document, member: &Child, keys: &[&str]) -> bool {
    let node = doc.node(member.id);
    keys.contains(&node.key()) && member.shape.default != Some(node.to_go_json().as_str())
}
