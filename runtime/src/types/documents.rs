//! JSON values through a document, for the steps that core does as the server would.

use crdc_core::support::{Document, Node, Shape, Tag, fill_defaults, keep_owned, merge};

use super::Json;
use super::into_document::add_value;

/// `value` with the schema's defaults filled in. Unlike the server's pass over an object, this prunes nothing.
pub(super) fn with_defaults(value: &Json, shape: &'static Shape) -> Json {
    let mut doc = Document::new();
    let root = add_value(&mut doc, value);
    fill_defaults(&mut doc, root, shape);
    to_json(doc.node(root))
}

/// What a manager's first forced apply leaves.
pub(super) fn merged(stored: &Json, applied: &Json, shape: &'static Shape) -> Json {
    let mut doc = Document::new();
    let stored = add_value(&mut doc, stored);
    let applied = add_value(&mut doc, applied);
    let result = merge(&mut doc, shape, applied, stored);
    to_json(doc.node(result))
}

/// The part of `object` that a field set names.
pub(super) fn owned_part(object: &Json, fields: &Json, shape: &'static Shape) -> Json {
    let mut doc = Document::new();
    let object = add_value(&mut doc, object);
    let fields = add_value(&mut doc, fields);
    keep_owned(&mut doc, shape, object, fields);
    to_json(doc.node(object))
}

/// It recurses no deeper than the JSON value that the document was made from.
pub(super) fn to_json(node: Node<'_>) -> Json {
    match node.tag() {
        Tag::Null => Json::Null,
        Tag::Bool => node.as_bool().into(),
        Tag::Int => node.as_i64().into(),
        Tag::Float => node.as_f64().into(),
        Tag::String => node.as_str().into(),
        Tag::List => node.children().map(to_json).collect(),
        Tag::Object => node.children().map(|member| (member.key(), to_json(member))).collect(),
    }
}
