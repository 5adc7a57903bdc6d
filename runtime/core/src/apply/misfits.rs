//! What keeps the server from telling the parts of an object apart. It checks that before it merges.

use std::collections::HashSet;
use std::fmt;

use crdc_document::{Id, Node, Tag};

use super::children::{KEYLESS, all_children};
use super::field_set::spell;
use crate::keywords::Type;
use crate::metadata::OBJECT_META;
use crate::shape::{ANY, ListType, Shape, UNDECLARED};

/// After this many, no more are looked for.
const MOST: usize = 100;

/// A value that server-side apply cannot take.
#[derive(Debug)]
pub struct Misfit {
    /// The value.
    pub node: Id,
    /// What is wrong with it.
    pub kind: MisfitKind,
}

/// What is wrong with a [`Misfit`].
#[derive(Debug, PartialEq)]
pub enum MisfitKind {
    /// It should be this.
    WrongType(&'static str),
    /// The schema has no such field.
    Undeclared,
    /// An item of a list with keys has none of them.
    Keyless,
    /// An item of a set is no scalar.
    NotScalar,
    /// An earlier item has this key, such as `[name="web"]`.
    Repeated(String),
}

impl fmt::Display for MisfitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongType(wanted) => write!(f, "expected {wanted}"),
            Self::Undeclared => f.write_str("field not declared in schema"),
            Self::Keyless => f.write_str("the item has none of its list's keys"),
            Self::NotScalar => f.write_str("an item of a set must be a scalar"),
            Self::Repeated(key) => write!(f, "duplicate entries for key {key}"),
        }
    }
}

/// Whether two items may have one key, as they may in what is stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeats {
    Allowed,
    Refused,
}

pub(crate) fn misfits(object: Node<'_>, shape: &'static Shape, repeats: Repeats) -> Vec<Misfit> {
    let mut search = Search { repeats, found: Vec::new() };
    search.value(object, shape, false);
    search.found
}

struct Search {
    repeats: Repeats,
    found: Vec<Misfit>,
}

impl Search {
    /// Below an object that keeps unknown fields, and outside metadata, `is_lenient` lets them pass.
    fn value(&mut self, value: Node<'_>, shape: &'static Shape, is_lenient: bool) {
        let is_lenient = is_lenient || shape.preserve;
        match (mistyped(value, shape), value.tag()) {
            (Some(wanted), _) => self.note(value, MisfitKind::WrongType(wanted)),
            _ if std::ptr::eq(shape, &ANY) || std::ptr::eq(shape, &UNDECLARED) => {}
            (None, Tag::Object) => self.members(value, shape, is_lenient),
            (None, Tag::List) => self.items(value, shape, is_lenient),
            (None, _) => {}
        }
    }

    fn members(&mut self, object: Node<'_>, shape: &'static Shape, is_lenient: bool) {
        let takes_any = is_lenient || shape.fields.is_empty() && !shape.resource;
        for member in object.children() {
            match shape.declared(member.key()).or(shape.values) {
                Some(below) => self.value(member, below, is_lenient && !std::ptr::eq(below, &OBJECT_META)),
                None if takes_any || shape.resource && matches!(member.key(), "apiVersion" | "kind") => {}
                None => self.note(member, MisfitKind::Undeclared),
            }
        }
    }

    fn items(&mut self, list: Node<'_>, shape: &'static Shape, is_lenient: bool) {
        for item in list.children() {
            self.value(item, shape.items.unwrap_or(&ANY), is_lenient);
        }
        if matches!(shape.list, ListType::Atomic) {
            return;
        }
        let mut seen = HashSet::new();
        for (item, child) in list.children().zip(all_children(list, shape)) {
            match shape.list {
                ListType::Map(_) if item.is_null() || child.name == KEYLESS => self.note(item, MisfitKind::Keyless),
                ListType::Set if matches!(item.tag(), Tag::Null | Tag::List | Tag::Object) => {
                    self.note(item, MisfitKind::NotScalar);
                }
                _ if self.repeats == Repeats::Refused && seen.contains(&child.name) => {
                    self.note(item, MisfitKind::Repeated(spell(&child.name)));
                }
                _ => _ = seen.insert(child.name),
            }
        }
    }

    fn note(&mut self, node: Node<'_>, kind: MisfitKind) {
        if self.found.len() < MOST {
            self.found.push(Misfit { node: node.id(), kind });
        }
    }
}

/// What the value should be, unless it is that. Only the kind of value counts, and a null is always right.
fn mistyped(value: Node<'_>, shape: &Shape) -> Option<&'static str> {
    let is_scalar = !matches!(value.tag(), Tag::List | Tag::Object);
    let (fits, wanted) = match shape.ty {
        _ if value.is_null() => return None,
        Type::Any | Type::IntOrString => return None,
        Type::String if shape.format.is_some_and(|format| format.1 != "byte") => (is_scalar, "a scalar"),
        Type::String => (value.tag() == Tag::String, "a string"),
        Type::Boolean => (value.tag() == Tag::Bool, "a boolean"),
        Type::Integer | Type::Number => (value.as_f64().is_some(), "a number"),
        Type::Array => (value.tag() == Tag::List, "a list"),
        Type::Object => (value.tag() == Tag::Object, "an object"),
    };
    if fits { None } else { Some(wanted) }
}
