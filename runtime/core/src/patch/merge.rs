//! The JSON merge patch.

use crdc_document::{Document, Id, Node, Tag};

use super::Members;

pub(super) fn apply(doc: &mut Document, object: Id, patch: Id) {
    let mut members = Members::of(doc.node(object));
    for change in doc.children_at(patch, "") {
        let name = doc.node(change).key().to_owned();
        let nested = members.get(&name).filter(|&held| doc.node(held).tag() == Tag::Object);
        match (doc.node(change).tag(), nested) {
            (Tag::Null, _) => members.set(&name, None),
            (Tag::Object, Some(nested)) => apply(doc, nested, change),
            (_, Some(_)) => members.set(&name, Some(doc.copy_member(change))),
            (_, None) => {
                let added = doc.copy_member(change);
                drop_nulls(doc, added);
                members.set(&name, Some(added));
            }
        }
    }
    members.write(doc);
}

/// Removes every member that is null, at any depth. An item of a list stays.
pub fn drop_nulls(doc: &mut Document, value: Id) {
    let nulls = doc.node(value).descendants().skip(1).filter(|node| node.is_null() && !node.is_item());
    let mut owners: Vec<_> = nulls.filter_map(Node::parent).map(Node::id).collect();
    owners.sort_unstable();
    owners.dedup();
    for owner in owners {
        doc.retain(owner, |member| !member.is_null());
    }
}
