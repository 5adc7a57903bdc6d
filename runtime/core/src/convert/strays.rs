//! The members that a server would prune. One of them in a converted object makes it forget who owns what.

use std::ops::ControlFlow;

use crdc_document::{Document, Id, Node, Tag};

use super::shape_of;
use crate::apply::{MisfitKind, Repeats, misfits};
use crate::keywords::Type;
use crate::shape::Shape;
use crate::write::is_too_deep;

/// Those at and below `value`, nulls included.
pub fn strays<'a>(value: Node<'a>, shape: &'static Shape) -> Vec<Node<'a>> {
    let mut found = Vec::new();
    let _ = visit(value, shape, &mut |stray| {
        found.push(stray);
        ControlFlow::Continue(())
    });
    found
}

/// `value` itself if it has none, and otherwise a copy.
pub(super) fn without(doc: &mut Document, value: Id, shape: &'static Shape) -> Id {
    if visit(doc.node(value), shape, &mut |_| ControlFlow::Break(())).is_continue() {
        return value;
    }
    let copy = doc.copy(value);
    let with_owner = |stray: Node<'_>| Some((stray.parent()?.id(), stray.id()));
    let mut strays: Vec<_> = strays(doc.node(copy), shape).into_iter().filter_map(with_owner).collect();
    strays.sort_unstable();
    for siblings in strays.chunk_by(|a, b| a.0 == b.0) {
        let owner = siblings[0].0;
        doc.retain(owner, |member| siblings.binary_search(&(owner, member.id())).is_err());
    }
    copy
}

/// The same, unless something in it has the wrong type.
pub(super) fn fitting(doc: &mut Document, value: Id, shape: &'static Shape) -> Option<Id> {
    let node = doc.node(value);
    if !matches!(node.tag(), Tag::List | Tag::Object) {
        return (shape.ty.includes(node.tag()) || node.is_null() && shape.nullable).then_some(value);
    }
    if shape.ty == Type::Any {
        return Some(value);
    }
    let value = without(doc, value, shape);
    // What is nested that deep has no schema, and so no wrong type.
    let found = if is_too_deep(doc, value) { Vec::new() } else { misfits(doc.node(value), shape, Repeats::Allowed) };
    let is_mistyped = found.iter().any(|misfit| matches!(misfit.kind, MisfitKind::WrongType(_)));
    (shape.ty.includes(doc.node(value).tag()) && !is_mistyped).then_some(value)
}

/// A null counts as absent where the schema does not allow one.
#[inline]
pub(super) fn is_void(value: Node<'_>, shape: &Shape) -> bool {
    value.is_null() && !shape.nullable && shape.ty != Type::Any
}

fn visit<'a>(
    value: Node<'a>,
    shape: &'static Shape,
    found: &mut impl FnMut(Node<'a>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if let Some(items) = shape.items {
        return value.children().filter(|item| !item.is_empty()).try_for_each(|item| visit(item, items, found));
    }
    if value.tag() != Tag::Object || shape.preserve && shape.fields.is_empty() && shape.values.is_none() {
        return ControlFlow::Continue(());
    }
    for member in value.children() {
        match shape_of(member, shape) {
            Some(below) if !member.is_empty() => visit(member, below, found)?,
            Some(below) if !is_void(member, below) => {}
            _ => found(member)?,
        }
    }
    ControlFlow::Continue(())
}
