//! The `x-crdc-*` extensions: the facts that generated code states, and the walk that enforces them.

mod exclusive;
mod immutable;
mod reference;

use std::collections::HashSet;
use std::fmt;

pub use exclusive::Exclusive;
pub use immutable::{Forbid, Immutable};
pub use reference::{ANY_KIND, Candidate, NAMESPACE_PREFIX, Reference, demand};

use crate::document::{ByKeys, Id, Index, Node, Numbers, Tag};
use crate::fault::Stage;
use crate::findings::Findings;
use crate::keywords::Type;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::path;
use crate::shape::{ANY, ListType, Shape};
use crate::verdict::{Cause, Reason};

/// The extensions at and below one place in a schema. Places without any are left out.
pub struct Marks {
    pub immutable: Option<Immutable>,
    pub exclusive: &'static [Exclusive],
    pub reference: Option<&'static Reference>,
    pub fields: &'static [(&'static str, &'static Marks)],
    pub items: Option<&'static Marks>,
    pub values: Option<&'static Marks>,
    /// Something here or below applies to a create too.
    pub on_create: bool,
}

impl Marks {
    pub const NONE: Self = Self {
        immutable: None,
        exclusive: &[],
        reference: None,
        fields: &[],
        items: None,
        values: None,
        on_create: false,
    };

    /// The reference that this field is, or is a list of.
    pub(crate) fn field_reference(&self) -> Option<&'static Reference> {
        self.reference.or(self.items.and_then(|items| items.reference))
    }
}

/// A path that costs nothing until it is printed.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root,
    Field(&'a Path<'a>, &'a str),
    Key(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    pub fn field(&'a self, name: &'a str) -> Self {
        match self {
            Self::Field(Self::Field(Self::Root, "metadata"), "labels" | "annotations") => Self::Key(self, name),
            _ => Self::Field(self, name),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Field(Self::Root, name) => f.write_str(name),
            Self::Field(parent, name) => write!(f, "{parent}.{name}"),
            Self::Key(parent, key) => {
                let (key, cut) = path::abridged(key);
                write!(f, "{parent}[{key}{cut}]")
            }
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// A field's values before and after a request. Null counts as absent.
#[derive(Clone, Copy)]
struct Change<'a> {
    new: Option<Node<'a>>,
    old: Option<Node<'a>>,
    /// False in a create, and inside an item that was added whole.
    is_update: bool,
    shape: &'static Shape,
    /// The nearest value that exists in the new object, where a cause is shown.
    place: Node<'a>,
}

impl<'a> Change<'a> {
    fn below(self, shape: Option<&'static Shape>, new: Option<Node<'a>>, old: Option<Node<'a>>) -> Self {
        let new = new.filter(|value| !value.is_null());
        let old = old.filter(|value| !value.is_null());
        Self { new, old, shape: shape.unwrap_or(&ANY), place: new.unwrap_or(self.place), ..self }
    }

    fn field(self, name: &str) -> Self {
        let new = self.new.and_then(|object| object.get(name));
        let old = self.old.and_then(|object| object.get(name));
        self.below(self.shape.field(name), new, old)
    }

    /// Whether a check that reads only this field is skipped.
    fn is_unchanged(self) -> bool {
        self.is_update
            && match (self.new, self.old) {
                (Some(new), Some(old)) => immutable::same(new, old, self.shape),
                (new, old) => new.is_none() && old.is_none(),
            }
    }
}

fn fits(value: Option<Node<'_>>, shape: &Shape) -> bool {
    value.is_none_or(|value| {
        shape.ty.includes(value.tag())
            || matches!(shape.ty, Type::Integer | Type::IntOrString) && value.as_f64().is_some_and(|n| n.fract() == 0.0)
    })
}

/// An empty list or map does not count as set.
fn is_set(value: Option<Node<'_>>, shape: &Shape) -> bool {
    let is_collection = |value: Node<'_>| value.tag() == Tag::List || shape.values.is_some();
    value.is_some_and(|value| !(value.is_empty() && is_collection(value)))
}

struct Enforcer<'a> {
    findings: &'a mut Findings,
    exempt: bool,
    root: Node<'a>,
    namespaced: bool,
    /// The values that the schema has faulted, gathered on first need.
    faulted: Option<HashSet<Id>>,
}

/// A whole object, and what the extensions need to know of its kind and its sender.
pub(crate) struct Submission<'a> {
    pub new: Node<'a>,
    pub old: Option<Node<'a>>,
    pub shape: &'static Shape,
    pub namespaced: bool,
    /// Its sender may change what is immutable.
    pub exempt: bool,
}

pub(crate) fn check<'a>(marks: &'static Marks, submission: Submission<'a>, findings: &'a mut Findings) {
    let Submission { new, old, shape, namespaced, exempt } = submission;
    let change = Change { new: Some(new), old, is_update: old.is_some(), shape, place: new };
    Enforcer { findings, exempt, root: new, namespaced, faulted: None }.visit(marks, change, &Path::Root);
}

impl<'a> Enforcer<'a> {
    fn visit(&mut self, marks: &'static Marks, mut change: Change<'a>, path: &Path<'_>) {
        if !fits(change.old, change.shape) {
            change.old = None;
            change.is_update = false;
        }
        let guarded = change.is_update && !self.exempt;
        let applies =
            if guarded { change.new.or(change.old).is_some() } else { marks.on_create && change.new.is_some() };
        if !applies || !fits(change.new, change.shape) {
            return;
        }
        if guarded && let Some(immutable) = &marks.immutable {
            self.immutable(immutable, change, path);
        }
        if let Some(reference) = marks.reference {
            self.reference(reference, change, path);
        }
        for group in marks.exclusive {
            self.exclusive(group, change, path);
        }
        for &(name, below) in marks.fields.iter().filter(|(_, below)| guarded || below.on_create) {
            let field = change.field(name);
            let path = path.field(name);
            if let Some(reference) = below.field_reference() {
                self.reference_and_literal(reference, name, change, field, &path);
            }
            self.visit(below, field, &path);
        }
        if let Some(new) = change.new {
            self.elements(marks, new, change, path);
        }
    }

    /// Items and map values. One that is added or removed whole sets and unsets nothing.
    fn elements(&mut self, marks: &'static Marks, new: Node<'a>, change: Change<'a>, path: &Path<'_>) {
        let element = |shape, new, old: Option<Node<'a>>| Change {
            is_update: old.is_some(),
            ..change.below(shape, Some(new), old)
        };
        if let Some(values) = marks.values {
            for value in new.children() {
                let old = change.old.and_then(|old| old.find(value.key()));
                self.visit(values, element(change.shape.values, value, old), &Path::Key(path, value.key()));
            }
        }
        if let Some(items) = marks.items {
            let index = match (change.old, change.shape.list) {
                (Some(old), ListType::Map(keys)) => Some(Index::new(old, ByKeys(keys, Numbers::ByValue))),
                _ => None,
            };
            let mut in_order = change.old.into_iter().flat_map(Node::children);
            for item in new.children() {
                let old = index.as_ref().map_or_else(|| in_order.next(), |index| index.find(item));
                self.visit(items, element(change.shape.items, item, old), &Path::Item(path, item.index()));
            }
        }
    }

    fn own_namespace(&self) -> Option<&'a str> {
        let written = self.root.get("metadata").and_then(|meta| meta.get_str("namespace"));
        if self.namespaced { Some(written.unwrap_or(DEFAULT_NAMESPACE)) } else { None }
    }

    #[cold]
    fn schema_faulted(&mut self, node: Node<'_>) -> bool {
        let faults = self.findings.faults.listed();
        let anchors = || faults.iter().filter(|fault| fault.stage == Stage::Schema).map(|fault| fault.anchor).collect();
        self.faulted.get_or_insert_with(anchors).contains(&node.id())
    }

    #[cold]
    fn deny(&mut self, reason: Reason, change: Change<'a>, path: &Path<'_>, detail: &str) {
        self.findings.refuse(Stage::Other, change.place, Cause::new(path.to_string(), reason, "", detail));
    }
}
