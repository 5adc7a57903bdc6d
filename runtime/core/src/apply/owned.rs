//! What a shape says of a field set.

use crdc_document::{Node, Tag};

use super::children::{by_name, children, is_granular, shape_below};
use super::field_set::FieldSet;
use crate::keywords::Type;
use crate::shape::{ListType, Shape};

impl FieldSet {
    /// What a manager owns by applying `value`.
    pub(super) fn of(value: Node<'_>, shape: &'static Shape) -> Self {
        if !is_granular(value, shape) {
            return Self::MEMBER;
        }
        let mut set = Self::default();
        let children = children(value, shape);
        let repeated = if value.tag() == Tag::List { by_name(&children) } else { Default::default() };
        for child in &children {
            if repeated.get(child.name.as_str()).is_some_and(|namesakes| namesakes.len() > 1) {
                set.insert(&child.name, Self::MEMBER);
                continue;
            }
            let node = value.document().node(child.id);
            let mut places = Self::of(node, child.shape);
            places.is_member |= !child.is_declared || node.tag() == Tag::Object && node.is_empty();
            set.insert(&child.name, places);
        }
        set
    }

    /// With each field that the schema names, and in which it has anything. Such a field goes with its last owner.
    pub(super) fn with_declared(mut self, shape: &'static Shape) -> Self {
        self.add_declared(shape);
        self
    }

    fn add_declared(&mut self, shape: &'static Shape) {
        for (name, places) in &mut self.below {
            let (below, is_declared) = shape_below(shape, name);
            places.is_member |= is_declared;
            places.add_declared(below);
        }
    }

    /// Where a CRD has made a list or an object atomic, whoever owned a part of it owns the whole.
    pub(super) fn fit_to(&mut self, shape: &'static Shape) {
        let is_atomic = shape.atomic || shape.ty == Type::Array && matches!(shape.list, ListType::Atomic);
        if is_atomic && !self.below.is_empty() {
            *self = Self::MEMBER;
        }
        for (name, places) in &mut self.below {
            places.fit_to(shape_below(shape, name).0);
        }
    }
}
