//! The ways that kube-apiserver spells the path to a value, and the paths that extensions hold.

use crate::{Id, Node, Tag};

/// Each cause spells its whole path, so without these limits a huge key or nesting above many faults is quadratic.
const LONGEST_NAME: usize = 1024;
const MOST_STEPS: usize = 256;

/// `spec.labels.app`, as in schema errors; from `base` if that is above `node`, else from the root.
#[cold]
pub fn dotted(node: Node<'_>, base: Option<Id>) -> String {
    spell(node, base, |_| false)
}

/// The same, in place of what `path` holds.
pub fn respell(path: &mut String, node: Node<'_>, base: Option<Id>) {
    path.clear();
    push_steps(path, node, base, MOST_STEPS, &mut |_| false);
}

/// `is_map_key` is asked of each step in turn, from the top, unless the path is too long to start there.
pub fn spell(node: Node<'_>, base: Option<Id>, mut is_map_key: impl FnMut(Node<'_>) -> bool) -> String {
    const USUAL_LENGTH: usize = 88;
    let mut path = String::with_capacity(USUAL_LENGTH);
    push_steps(&mut path, node, base, MOST_STEPS, &mut is_map_key);
    path
}

/// Adds at most `room` steps, of which `node` is the last. Returns whether they reach the top.
fn push_steps(
    path: &mut String,
    node: Node<'_>,
    base: Option<Id>,
    room: usize,
    is_map_key: &mut impl FnMut(Node<'_>) -> bool,
) -> bool {
    let Some(parent) = node.parent().filter(|_| base != Some(node.id())) else { return true };
    if room == 0 {
        path.push('…');
        return false;
    }
    let is_whole = push_steps(path, parent, base, room - 1, is_map_key);
    let is_key = is_whole && is_map_key(node);
    if parent.tag() == Tag::List {
        path.push('[');
        match char::from_digit(node.index() as u32, 10) {
            Some(digit) => path.push(digit),
            None => path.push_str(&node.index().to_string()),
        }
        path.push(']');
        return is_whole;
    }
    let (name, cut) = abridged(node.key());
    if is_key {
        path.extend(["[", name, cut, "]"]);
        return is_whole;
    }
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(name);
    if !cut.is_empty() {
        path.push_str(cut);
    }
    is_whole
}

/// As much of a name as a path shows, and the mark of what was left out.
pub fn abridged(name: &str) -> (&str, &'static str) {
    if name.len() <= LONGEST_NAME { (name, "") } else { (&name[..name.floor_char_boundary(LONGEST_NAME)], "…") }
}

/// `child` as a member of the value at the path `parent`.
pub fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() { child.to_owned() } else { [parent, ".", child].concat() }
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
