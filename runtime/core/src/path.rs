//! The ways that kube-apiserver spells the path to a value, and the paths that extensions hold.

use std::fmt::Write;

use crate::document::{Id, Node, Tag};

/// Each cause spells its whole path, so without these limits a huge key or nesting above many faults is quadratic.
const LONGEST_NAME: usize = 1024;
const MOST_STEPS: usize = 256;

/// `spec.labels.app`, as in schema errors; from `base` if that is above `node`, else from the root.
#[cold]
pub(crate) fn dotted(node: Node<'_>, base: Option<Id>) -> String {
    spell(node, base, |_| false)
}

/// `is_map_key` is asked of each step in turn, from the top, unless the path is too long to start there.
pub fn spell(node: Node<'_>, base: Option<Id>, mut is_map_key: impl FnMut(Node<'_>) -> bool) -> String {
    let below_base = |step: &Node<'_>| Some(step.id()) != base && step.parent().is_some();
    let mut above = node.ancestors().take_while(below_base);
    let steps: Vec<_> = above.by_ref().take(MOST_STEPS).collect();
    let is_whole = steps.len() < MOST_STEPS || above.next().is_none();
    let mut path = String::from(if is_whole { "" } else { "…" });
    for step in steps.into_iter().rev() {
        let (name, cut) = abridged(step.key());
        let is_key = is_whole && is_map_key(step);
        if step.is_item() {
            let _ = write!(path, "[{}]", step.index());
        } else if is_key {
            path.extend(["[", name, cut, "]"]);
        } else {
            path.extend([if path.is_empty() { "" } else { "." }, name, cut]);
        }
    }
    path
}

/// As much of a name as a path shows, and the mark of what was left out.
pub(crate) fn abridged(name: &str) -> (&str, &'static str) {
    if name.len() <= LONGEST_NAME { (name, "") } else { (&name[..name.floor_char_boundary(LONGEST_NAME)], "…") }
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
