//! The ways that kube-apiserver spells the path to a value, and the paths that extensions hold.

use std::fmt::Write;

use crate::document::{Id, Node, Tag};
use crate::schema::Shape;

/// `spec.labels.app`, as in schema errors; from `base` if that is above `node`, else from the root.
#[cold]
pub(crate) fn dotted(node: Node<'_>, base: Option<Id>) -> String {
    spell(node, base, None)
}

/// `spec.labels[app]`, as in all other errors.
#[cold]
pub(crate) fn keyed(node: Node<'_>, root: &'static Shape) -> String {
    spell(node, None, Some(root))
}

fn spell(node: Node<'_>, base: Option<Id>, mut shape: Option<&'static Shape>) -> String {
    let below_base = |step: &Node<'_>| Some(step.id()) != base && step.parent().is_some();
    let steps: Vec<_> = node.ancestors().take_while(below_base).collect();
    let mut path = String::new();
    for step in steps.into_iter().rev() {
        if step.parent().is_some_and(|parent| parent.tag() == Tag::List) {
            let _ = write!(path, "[{}]", step.index());
            shape = shape.and_then(|list| list.items);
        } else if let Some(values) = shape.filter(|map| map.field(step.key()).is_none()).and_then(|map| map.values) {
            path.extend(["[", step.key(), "]"]);
            shape = Some(values);
        } else {
            path = join(&path, step.key());
            shape = shape.and_then(|object| object.field(step.key()));
        }
    }
    path
}

pub(crate) fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() { child.to_owned() } else { format!("{parent}.{child}") }
}

/// The names in a path such as `metadata.annotations[example.com/zone]`.
pub fn steps(mut path: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        path = path.strip_prefix('.').unwrap_or(path);
        if path.is_empty() {
            return None;
        }
        let step;
        (step, path) = match path.strip_prefix('[') {
            Some(inside) => inside.split_once(']').unwrap_or((inside, "")),
            None => path.split_at(path.bytes().position(|byte| matches!(byte, b'.' | b'[')).unwrap_or(path.len())),
        };
        Some(step)
    })
}

/// The value at `path` below `node`, unless it is absent or null.
pub(crate) fn follow<'a>(node: Node<'a>, path: &str) -> Option<Node<'a>> {
    let child = |node: Node<'a>, step: &str| match node.tag() {
        Tag::List => node.children().nth(step.parse().ok()?),
        _ => node.get(step),
    };
    steps(path).try_fold(node, child).filter(|found| !found.is_null())
}
