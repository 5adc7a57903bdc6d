//! Values and their types, as the server's messages name them.

use crate::document::{Node, Tag};
use crate::go::text;

/// A value as the server prints it after "Invalid value:".
#[cold]
pub(crate) fn shown(node: Node<'_>) -> String {
    match (node.tag(), node.as_str(), node.as_f64()) {
        (_, Some(string), _) => text::quote(string),
        (Tag::Float, _, Some(float)) => text::float(float),
        _ => node.to_go_json(),
    }
}

/// The type that Go decodes a value into, which some messages name.
pub(crate) fn go_type(node: Node<'_>) -> &'static str {
    match node.tag() {
        Tag::Null => "<nil>",
        Tag::Bool => "bool",
        Tag::Int => "int64",
        Tag::Float => "float64",
        Tag::String => "string",
        Tag::List => "[]interface {}",
        Tag::Object => "map[string]interface {}",
    }
}
