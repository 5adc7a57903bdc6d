//! Finding the references that an object sets.

use crate::document::{Id, Node, Tag};
use crate::extensions::{Marks, Path, Reference};
use crate::kind::Kind;
use crate::path::steps;

pub(super) struct Site {
    pub field: String,
    pub place: Vec<&'static str>,
    pub value: Id,
    /// The object that has the reference, or the list of them, as a field.
    pub holder: Id,
    pub reference: &'static Reference,
}

pub(super) fn find(kind: &Kind, root: Node<'_>) -> Vec<Site> {
    let mut search = Search { sites: Vec::new(), place: Vec::new() };
    if let Some(marks) = kind.marks {
        search.visit(marks, root, root.id(), &Path::Root);
    }
    search.sites
}

/// The declaration at `path`, if that is a reference.
pub(super) fn declared(kind: &Kind, path: &str) -> Option<&'static Reference> {
    let below = |marks: &'static Marks, step: &str| {
        marks.fields.iter().find(|(name, _)| *name == step).map(|(_, below)| *below).or(marks.items).or(marks.values)
    };
    steps(path).try_fold(kind.marks?, below)?.reference
}

pub(super) fn is_set(reference: &Reference, value: Node<'_>) -> bool {
    reference.parts(value).is_some_and(|parts| parts.name.or(parts.external).is_some())
}

struct Search {
    sites: Vec<Site>,
    place: Vec<&'static str>,
}

impl Search {
    fn visit(&mut self, marks: &'static Marks, node: Node<'_>, holder: Id, path: &Path<'_>) {
        if let Some(reference) = marks.reference.filter(|reference| is_set(reference, node)) {
            self.sites.push(Site {
                field: path.to_string(),
                place: self.place.clone(),
                value: node.id(),
                holder,
                reference,
            });
        }
        for &(name, below) in marks.fields {
            if let Some(field) = node.get(name) {
                self.descend(name, below, field, node.id(), &path.field(name));
            }
        }
        match (node.tag(), marks.items, marks.values) {
            (Tag::List, Some(items), _) => {
                for item in node.children() {
                    self.descend("*", items, item, holder, &Path::Item(path, item.index()));
                }
            }
            (Tag::Object, _, Some(values)) => {
                for value in node.children() {
                    self.descend("*", values, value, holder, &Path::Key(path, value.key()));
                }
            }
            _ => {}
        }
    }

    fn descend(&mut self, step: &'static str, marks: &'static Marks, node: Node<'_>, holder: Id, path: &Path<'_>) {
        if marks.on_create {
            self.place.push(step);
            self.visit(marks, node, holder, path);
            self.place.pop();
        }
    }
}
