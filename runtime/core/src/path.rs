//! The ways that kube-apiserver spells the path to a value, and the paths that extensions hold.

use std::fmt::Write;

use crate::document::{Id, Node, Tag};
use crate::schema::Shape;

/// Each cause spells its whole path, so without these limits a huge key or nesting above many faults is quadratic.
const LONGEST_NAME: usize = 1024;
const MOST_STEPS: usize = 256;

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
    let mut above = node.ancestors().take_while(below_base);
    let steps: Vec<_> = above.by_ref().take(MOST_STEPS).collect();
    let mut path = String::new();
    if steps.len() == MOST_STEPS && above.next().is_some() {
        (path, shape) = ("…".to_owned(), None);
    }
    for step in steps.into_iter().rev() {
        let name = &step.key()[..step.key().floor_char_boundary(LONGEST_NAME)];
        let cut = if name.len() < step.key().len() { "…" } else { "" };
        if step.parent().is_some_and(|parent| parent.tag() == Tag::List) {
            let _ = write!(path, "[{}]", step.index());
            shape = shape.and_then(|list| list.items);
        } else if let Some(values) = shape.filter(|map| map.field(step.key()).is_none()).and_then(|map| map.values) {
            path.extend(["[", name, cut, "]"]);
            shape = Some(values);
        } else {
            path.extend([if path.is_empty() { "" } else { "." }, name, cut]);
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
pub fn follow<'a>(node: Node<'a>, path: &str) -> Option<Node<'a>> {
    let child = |node: Node<'a>, step: &str| match node.tag() {
        Tag::List => node.children().nth(step.parse().ok()?),
        _ => node.get(step),
    };
    steps(path).try_fold(node, child).filter(|found| !found.is_null())
}
