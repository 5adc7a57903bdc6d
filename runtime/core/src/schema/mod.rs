//! Pruning, defaulting and the structural keywords.

mod check;
mod junctors;
mod numbers;
mod pairs;
mod pattern;
mod shape;
mod uniqueness;
mod walk;

pub use check::{Check, Member, UNBOUNDED};
pub use junctors::Junctor;
pub use numbers::Bound;
pub(crate) use pairs::Pairs;
pub use pattern::Pattern;
pub use shape::{ANY, BOOLEAN, INT_OR_STRING, INTEGER, ListType, NUMBER, OPAQUE_OBJECT, Presence, STRING, Shape, Type};
pub use shape::{LinkedCheck, NamedFormat, UNDECLARED};
pub(crate) use walk::{Mode, Walk};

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
