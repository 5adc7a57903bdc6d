//! Merging what is applied into what is stored, by the schema's list and map types.

use std::collections::HashSet;

use crdc_document::{Document, Id};

use super::children::{Child, by_name, children, is_granular, is_open};
use crate::shape::Shape;

/// `applied`, with all of `live` that it does not replace.
pub fn merge(doc: &mut Document, shape: &'static Shape, applied: Id, live: Id) -> Id {
    let wanted = doc.node(applied);
    let stored = doc.node(live);
    // A null says nothing about the children, so they stay.
    if wanted.is_null() && is_open(stored, shape) {
        return doc.copy_member(live);
    }
    if wanted.tag() != stored.tag() || !is_granular(wanted, shape) {
        return doc.copy_member(applied);
    }
    let wanted = children(wanted, shape);
    let stored = children(stored, shape);
    let partners = by_name(&stored);
    let mut merged = Vec::new();
    for origin in interleave(&wanted, &stored) {
        merged.push(match origin {
            Origin::Live(child) => doc.copy_member(child.id),
            Origin::Applied(child) => match partners.get(child.name.as_str()).map(Vec::as_slice) {
                Some([partner]) => merge(doc, child.shape, child.id, partner.id),
                _ => doc.copy_member(child.id),
            },
        });
    }
    let result = doc.copy_member_alone(applied);
    doc.set_children(result, &merged);
    result
}

enum Origin<'a> {
    Applied(&'a Child),
    Live(&'a Child),
}

/// The applied children keep their order. Each that only the live value has comes as early as it can without passing
/// the shared one that is wanted next.
fn interleave<'a>(wanted: &'a [Child], stored: &'a [Child]) -> Vec<Origin<'a>> {
    let names = |children: &'a [Child]| children.iter().map(|child| child.name.as_str()).collect::<HashSet<_>>();
    let wanted_names = names(wanted);
    let stored_names = names(stored);
    let mut shared =
        wanted.iter().map(|child| &child.name).filter(|name| stored_names.contains(name.as_str())).peekable();
    let mut stored = stored.iter().peekable();
    let mut order = Vec::new();
    for child in wanted {
        while let Some(passed) = stored.next_if(|next| shared.peek() != Some(&&next.name)) {
            if !wanted_names.contains(passed.name.as_str()) {
                order.push(Origin::Live(passed));
            }
        }
        order.push(Origin::Applied(child));
        shared.next_if_eq(&&child.name);
    }
    order.extend(stored.filter(|rest| !wanted_names.contains(rest.name.as_str())).map(Origin::Live));
    order
}
