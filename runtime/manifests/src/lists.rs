//! A `List` into its items.

use crdc_document::{Document, Id, Node, Tag};

/// Replaces `objects` with `root` or, if that is a list, with its items at any depth, each as a root.
pub fn expand(doc: &mut Document, root: Option<Id>, objects: &mut Vec<Id>) {
    objects.clear();
    let mut next = root;
    let mut waiting = Vec::new();
    while let Some(id) = next {
        doc.make_root(id);
        match items_of(doc.node(id)) {
            Some(items) => {
                let items: Vec<_> = items.children().map(Node::id).collect();
                imply_type(doc, id, &items);
                waiting.extend(items.into_iter().rev());
            }
            None => objects.push(id),
        }
        next = waiting.pop();
    }
}

fn items_of(object: Node<'_>) -> Option<Node<'_>> {
    if !object.get_str("kind")?.ends_with("List") {
        return None;
    }
    object.get("items").filter(|items| matches!(items.tag(), Tag::List | Tag::Null))
}

/// As in kubectl, an item of a `TopicList` that names no type is a `Topic`.
fn imply_type(doc: &mut Document, list: Id, items: &[Id]) {
    /// No real name is longer, and each item gets a copy.
    const LONGEST: usize = 512;
    let text = |name| doc.node(list).get_str(name).filter(|text| text.len() <= LONGEST);
    let Some(api_version) = text("apiVersion").map(str::to_owned) else { return };
    let Some(kind) = text("kind").and_then(|kind| kind.strip_suffix("List")).map(str::to_owned) else { return };
    if kind.is_empty() {
        return;
    }
    for &item in items {
        let node = doc.node(item);
        if node.tag() == Tag::Object && node.get("kind").or(node.get("apiVersion")).is_none() {
            doc.set_string(item, "apiVersion", &api_version);
            doc.set_string(item, "kind", &kind);
        }
    }
}
