//! The part of an object that an entry of its `managedFields` names.

use std::collections::HashMap;

use crdc_document::{Document, Id, Tag};

use super::children::{Child, children, is_granular};
use super::ownership::{ChildName, owned_children};
use crate::shape::Shape;

/// Drops from `object` what the field set `owned` does not name.
pub fn keep_owned(doc: &mut Document, shape: &'static Shape, object: Id, owned: Id) {
    let mut waiting = vec![(object, shape, owned, None::<&'static Shape>)];
    while let Some((value, shape, owned, list)) = waiting.pop() {
        let node = doc.node(value);
        let parts: HashMap<ChildName, Id> = owned_children(doc.node(owned)).collect();
        // Even in an atomic object: the entry may be older than the CRD's map type.
        let names_members = node.tag() == Tag::Object && !parts.is_empty();
        if !names_members && !is_granular(node, shape) {
            continue;
        }
        let list_below = if node.tag() == Tag::List { Some(shape) } else { None };
        let mut kept = Vec::new();
        for child in children(node, shape) {
            if let Some(&below) = parts.get(&child.name) {
                kept.push(child.id);
                waiting.push((child.id, child.shape, below, list_below));
            } else if list.is_some_and(|list| is_needed_key(doc, &child, list)) {
                kept.push(child.id);
            }
        }
        doc.set_children(value, &kept);
    }
}

/// A key that the manager left to its default stays out. Any other is needed to find the item again.
fn is_needed_key(doc: &Document, member: &Child, list: &Shape) -> bool {
    let node = doc.node(member.id);
    list.map_keys().contains(&node.key()) && member.shape.default != Some(node.to_go_json().as_str())
}
