//! The parts of a document that is made here, and so has no place in the input.

use crate::diagnostics::Place;
use crate::tree::Tree;

pub(super) fn text(text: &str) -> Tree {
    Tree::string(text, Place::default())
}

pub(super) fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Tree)>) -> Tree {
    Tree::map(entries, Place::default())
}

pub(super) fn list(items: impl IntoIterator<Item = Tree>) -> Tree {
    Tree::list(items, Place::default())
}

pub(super) fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Tree {
    Tree::strings(items, Place::default())
}
