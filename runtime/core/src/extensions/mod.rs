//! The `x-crdc-*` extensions: the facts that generated code states, and the walk that enforces them.

mod exclusive;
mod immutable;
mod lock;
mod reference;

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use crdc_document::{ByKeys, Id, Index, Node, Numbers, Tag, path};
pub use exclusive::Exclusive;
pub use immutable::{Forbid, Immutable};
pub use lock::{Lock, Trigger, Write};
pub use reference::{ANY_KIND, Candidate, NAMESPACE_PREFIX, Permission, Reference, Traits, demand};

use crate::fault::{Fault, Stage};
use crate::keywords::{Pattern, Type};
use crate::kind::Kind;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::shape::{ANY, ListType, Shape};
use crate::tally::Tally;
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
    /// Here and below there are only references that take any value, so nothing needs a look.
    pub is_inert: bool,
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
        is_inert: false,
    };

    /// The reference that this field is, or is a list of.
    pub fn field_reference(&self) -> Option<&'static Reference> {
        self.reference.or(self.items.and_then(|items| items.reference))
    }
}

/// The extensions of another served version.
pub struct Sibling {
    /// Its `apiVersion`, if an object must be converted to it.
    pub converted_to: Option<&'static str>,
    pub shape: &'static Shape,
    pub marks: &'static Marks,
    pub exempt_users: &'static [&'static Pattern],
}

fn is_exempt(user: Option<&str>, patterns: &[&Pattern]) -> bool {
    user.is_some_and(|user| patterns.iter().any(|pattern| pattern.is_match(user)))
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
    tally: &'a mut Tally,
    exempt: bool,
    root: Node<'a>,
    namespaced: bool,
    /// The values that the schema has faulted, gathered on first need.
    faulted: Option<HashSet<Id>>,
    written: Written,
    /// What other versions' extensions have found already, gathered on first need.
    said: Option<BTreeSet<Cause>>,
}

/// Which version an object was written in, as seen from the one whose extensions judge it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Written {
    Here,
    /// So this version's schema has not judged it.
    Elsewhere,
}

/// A whole object, and what the extensions need to know of its kind and its sender.
#[derive(Clone, Copy)]
pub(crate) struct Submission<'a> {
    pub new: Node<'a>,
    pub old: Option<Node<'a>>,
    pub namespaced: bool,
    pub user: Option<&'a str>,
}

/// The extensions of `kind`, and those of the siblings that see the same object.
#[inline]
pub(crate) fn check(kind: &Kind, written: Written, submission: Submission<'_>, tally: &mut Tally) {
    if let Some(marks) = kind.marks.filter(|marks| !marks.is_inert) {
        let own = Sibling { converted_to: None, shape: kind.shape, marks, exempt_users: kind.exempt_users };
        check_version(&own, written, submission, tally);
    }
    for sibling in kind.siblings.iter().filter(|sibling| sibling.converted_to.is_none() && !sibling.marks.is_inert) {
        check_version(sibling, Written::Elsewhere, submission, tally);
    }
}

pub(crate) fn check_version<'a>(version: &Sibling, written: Written, submission: Submission<'a>, tally: &'a mut Tally) {
    let Submission { new, old, namespaced, user } = submission;
    let change = Change { new: Some(new), old, is_update: old.is_some(), shape: version.shape, place: new };
    let exempt = old.is_some() && is_exempt(user, version.exempt_users);
    let mut enforcer = Enforcer { tally, exempt, root: new, namespaced, faulted: None, written, said: None };
    enforcer.visit(version.marks, change, &Path::Root);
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
        // A value of the wrong type is for the schema to report, unless that is another version's.
        let is_misfit = applies && !fits(change.new, change.shape);
        if !applies || is_misfit && self.written == Written::Here {
            return;
        }
        if guarded && let Some(immutable) = &marks.immutable {
            self.immutable(immutable, change, path);
        }
        if is_misfit {
            // It holds none of the fields that it held.
            for &(name, below) in marks.fields {
                self.visit(below, change.field(name), &path.field(name));
            }
            return;
        }
        if let Some(reference) = marks.reference {
            self.reference(reference, change, path);
        }
        for group in marks.exclusive {
            self.exclusive(group, change, path);
        }
        for &(name, below) in marks.fields.iter().filter(|(_, below)| (guarded || below.on_create) && !below.is_inert) {
            let reference = below.field_reference().filter(|it| it.required || it.literal.is_some());
            if !guarded && reference.is_none() && change.new.is_none_or(|object| object.get(name).is_none()) {
                continue;
            }
            let field = change.field(name);
            let path = path.field(name);
            if let Some(reference) = reference {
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
        let faults = self.tally.faults.listed();
        let anchors = || faults.iter().filter(|fault| fault.stage == Stage::Schema).map(|fault| fault.anchor).collect();
        self.faulted.get_or_insert_with(anchors).contains(&node.id())
    }

    #[cold]
    fn deny(&mut self, reason: Reason, change: Change<'a>, path: &Path<'_>, detail: &str) {
        let cause = Cause::new(path.to_string(), reason, "", detail);
        if self.is_news(&cause) {
            self.tally.refuse(Stage::Other, change.place, cause);
        }
    }

    #[cold]
    fn warn(&mut self, change: Change<'a>, path: &Path<'_>, detail: &str) {
        let cause = Cause { field: path.to_string(), reason: Reason::Forbidden, message: detail.to_owned() };
        if self.is_news(&cause) {
            self.tally.warnings.add(change.place, Fault::new(Stage::Other, change.place, cause));
        }
    }

    /// Versions often have the same extensions, and a fault is reported once.
    fn is_news(&mut self, cause: &Cause) -> bool {
        if self.written == Written::Here {
            return true;
        }
        let listed = self.tally.faults.listed().iter().chain(self.tally.warnings.listed());
        !self.said.get_or_insert_with(|| listed.map(|fault| fault.cause.clone()).collect()).contains(cause)
    }
}
