//! The parts of a value that server-side apply tells apart, and what it calls them.

use std::collections::HashMap;

use crdc_document::{Id, Node, Tag, write_string};

use crate::shape::{ANY, ListType, Shape};

/// A child of a list or an object.
pub(super) struct Child {
    pub id: Id,
    /// As in `managedFields`: `f:name`, `k:{"port":80}` or `v:"value"`.
    pub name: String,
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

/// Whether it has such children.
pub(super) fn is_open(value: Node<'_>, shape: &Shape) -> bool {
    is_granular(value, shape) && !value.is_empty()
}

/// None unless it is granular.
pub(super) fn children(parent: Node<'_>, shape: &'static Shape) -> Vec<Child> {
    if is_granular(parent, shape) { all_children(parent, shape) } else { Vec::new() }
}

pub(super) fn all_children(parent: Node<'_>, shape: &'static Shape) -> Vec<Child> {
    if parent.tag() == Tag::List {
        return parent.children().map(|node| item(node, shape)).collect();
    }
    parent.children().map(|node| member(node, shape)).collect()
}

/// The children by name. A built-in kind may store several items with one key.
pub(super) fn by_name(children: &[Child]) -> HashMap<&str, Vec<&Child>> {
    let mut named = HashMap::<_, Vec<_>>::with_capacity(children.len());
    for child in children {
        named.entry(child.name.as_str()).or_default().push(child);
    }
    named
}

/// The shape of the child that has this name, and whether it is a field that the schema names.
pub(super) fn shape_below(parent: &'static Shape, name: &str) -> (&'static Shape, bool) {
    let Some(key) = name.strip_prefix("f:") else { return (parent.items.unwrap_or(&ANY), false) };
    let declared = parent.declared(key);
    (declared.or(parent.values).unwrap_or(&ANY), declared.is_some())
}

fn member(node: Node<'_>, object: &'static Shape) -> Child {
    let name = ["f:", node.key()].concat();
    let (shape, is_declared) = shape_below(object, &name);
    Child { id: node.id(), name, shape, is_declared }
}

fn item(node: Node<'_>, list: &'static Shape) -> Child {
    let shape = list.items.unwrap_or(&ANY);
    let name = match list.list {
        ListType::Map(keys) => keys_of(node, keys, shape),
        ListType::Set | ListType::Atomic => format!("v:{}", node.to_go_json()),
    };
    Child { id: node.id(), name, shape, is_declared: false }
}

/// The name of an item that has none of its keys.
pub(super) const KEYLESS: &str = "k:{}";

/// The names are sorted. A key that is left out has its default.
fn keys_of(item: Node<'_>, keys: &[&str], shape: &Shape) -> String {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    let mut name = "k:{".to_owned();
    for key in keys {
        let default = || Some(shape.field(key)?.default?.to_owned());
        let Some(value) = item.get(key).map(Node::to_go_json).or_else(default) else { continue };
        if !name.ends_with('{') {
            name.push(',');
        }
        write_string(&mut name, key);
        name.push(':');
        name.push_str(&value);
    }
    name + "}"
}
