//! Giving the values of a merged object the places that they have in the manifest's text.

use std::collections::HashMap;

use crdc_core::support::{ANY, Shape};
use crdc_document::{Document, Id, Node, Tag};

/// A patch leaves out what is unchanged, so such a value comes from the cluster although the manifest has it too.
pub(super) fn take_from(doc: &mut Document, shape: &'static Shape, merged: Id, manifest: Id) {
    let mut waiting = vec![(merged, manifest, shape)];
    while let Some((merged, written, shape)) = waiting.pop() {
        doc.place_like(merged, written);
        waiting.extend(counterparts(doc.node(merged), doc.node(written), shape));
    }
}

fn counterparts(merged: Node<'_>, written: Node<'_>, shape: &'static Shape) -> Vec<(Id, Id, &'static Shape)> {
    let is_list = merged.tag() == Tag::List;
    let merge_key = shape.patch.and_then(|rule| rule.merge_key);
    if merged.tag() != written.tag() || is_list && merge_key.is_none() && merged.len() != written.len() {
        return Vec::new();
    }
    let name = |child: Node<'_>| match merge_key {
        _ if !is_list => child.key().to_owned(),
        Some(key) => child.get(key).map(Node::to_go_json).unwrap_or_default(),
        None => child.index().to_string(),
    };
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for child in written.children().collect::<Vec<_>>().into_iter().rev() {
        namesakes.entry(name(child)).or_default().push(child.id());
    }
    let mut pairs = Vec::new();
    for child in merged.children() {
        let below = if is_list { shape.items } else { shape.declared(child.key()).or(shape.values) };
        if let Some(counterpart) = namesakes.get_mut(&name(child)).and_then(Vec::pop) {
            pairs.push((child.id(), counterpart, below.unwrap_or(&ANY)));
        }
    }
    pairs
}
