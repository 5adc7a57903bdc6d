//! The parts of a value that server-side apply tells apart, and what it calls them.

use crdc_document::{Id, Node, Tag, write_string};

use super::ownership::ChildName;
use crate::shape::{ANY, ListType, Shape};

/// A child of a list or an object.
pub(super) struct Child {
    pub id: Id,
    pub name: ChildName,
    pub shape: &'static Shape,
    /// It is a field that the schema names.
    pub is_declared: bool,
}

/// Whether its children are owned one by one.
pub(super) fn is_granular(value: Node<'_>, shape: &Shape) -> bool {
    match value.tag() {
        Tag::Object => !shape.atomic,
        Tag::List => !matches!(shape.list, ListType::Atomic),
        _ => false,
    }
}

pub(super) fn children(parent: Node<'_>, shape: &'static Shape) -> Vec<Child> {
    if parent.tag() == Tag::List {
        return parent.children().map(|node| item(node, shape)).collect();
    }
    parent.children().map(|node| member(node, shape)).collect()
}

fn member(node: Node<'_>, object: &'static Shape) -> Child {
    let declared = object.declared(node.key());
    Child {
        id: node.id(),
        name: ChildName::Member(node.key().to_owned()),
        shape: declared.or(object.values).unwrap_or(&ANY),
        is_declared: declared.is_some(),
    }
}

fn item(node: Node<'_>, list: &'static Shape) -> Child {
    let shape = list.items.unwrap_or(&ANY);
    let name = match list.list {
        ListType::Map(keys) => keys_of(node, keys, shape),
        ListType::Set | ListType::Atomic => node.to_go_json(),
    };
    Child { id: node.id(), name: ChildName::Item(name), shape, is_declared: false }
}

/// As a JSON object with sorted names. A key that is left out has its default.
fn keys_of(item: Node<'_>, keys: &[&str], shape: &Shape) -> String {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    let mut members = Vec::new();
    for key in keys {
        let default = || Some(shape.field(key)?.default?.to_owned());
        if let Some(value) = item.get(key).map(Node::to_go_json).or_else(default) {
            let mut name = String::new();
            write_string(&mut name, key);
            members.push(format!("{name}:{value}"));
        }
    }
    format!("{{{}}}", members.join(","))
}
