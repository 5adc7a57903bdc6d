//! Estimating names, fields and literals, and finding the size of what an expression gives.

use crdc_core::support::Change;

use super::declared::Bounds;
use super::paths::{Path, Paths, Segment};
use super::size::{Contents, Size, sum};
use crate::cel::checker::Annotations;
use crate::cel::parser::{Entry, Expr, Syntax};
use crate::cel::types::Ty;
use crate::model::{Constant, Schema};

pub(super) const NEW_LIST_COST: u64 = 10;
pub(super) const NEW_MAP_COST: u64 = 30;

/// What is known about an expression.
#[derive(Clone)]
pub(super) struct Known<'w, 's> {
    pub cost: u64,
    pub ty: &'w Ty<'s>,
    pub path: Path,
    /// Set by a literal or a function, or once it has been looked up.
    pub size: Option<Size>,
    /// A variable's size, for when nothing else gives one.
    pub fallback_size: Option<Size>,
    pub contents: Option<Contents>,
    pub int_literal: Option<i64>,
}

/// A macro's variable.
pub(super) struct Variable<'s> {
    pub name: &'s str,
    pub path: Path,
    /// Without size tracking the path is the range's, and this is appended at each use.
    pub appended: Option<Segment<'s>>,
    pub size: Option<Size>,
    pub contents: Option<Contents>,
}

pub(super) struct Walk<'w, 's> {
    pub annotations: &'w Annotations<'s>,
    this: &'s Schema,
    pub bounds: Bounds<'w>,
    pub paths: Paths<'s>,
    /// Innermost last.
    pub variables: Vec<Variable<'s>>,
    pub sized_by: Vec<&'s Schema>,
}

impl<'w, 's> Walk<'w, 's> {
    pub fn new(annotations: &'w Annotations<'s>, this: &'s Schema, bounds: Bounds<'w>) -> Self {
        Self { annotations, this, bounds, paths: Paths::default(), variables: Vec::new(), sized_by: Vec::new() }
    }

    pub fn tracks_sizes(&self) -> bool {
        self.bounds.release.has(Change::SizeTracking)
    }

    pub fn visit(&mut self, expr: &Expr<'s>) -> Known<'w, 's> {
        let ty = self.annotations.types.get(&expr.at).unwrap_or(&Ty::Dyn);
        let mut known = Known {
            cost: 0,
            ty,
            path: Path::default(),
            size: None,
            fallback_size: None,
            contents: None,
            int_literal: None,
        };
        match &expr.syntax {
            Syntax::Literal(constant) => literal(constant, &mut known),
            Syntax::Name(name) => self.name(name, &mut known),
            // The name of a type, such as `net.IP`, whose parts mean nothing alone.
            Syntax::Select { operand, field, .. } if !self.annotations.types.contains_key(&operand.at) => {
                self.name(field, &mut known);
            }
            Syntax::Select { operand, optional: true, .. } => known.cost = sum([self.argument(operand).cost, 1]),
            Syntax::Select { operand, field, .. } => {
                let operand = self.visit(operand);
                known.cost = sum([operand.cost, u64::from(matches!(operand.ty, Ty::Map(..) | Ty::Object(_)))]);
                known.path = self.paths.append(operand.path, Segment::Name(field));
            }
            Syntax::Index { operand, key, optional } => self.index(operand, key, *optional, &mut known),
            Syntax::Not(operand) => known.cost = sum([self.argument(operand).cost, 1]),
            Syntax::Binary(operator, left, right) => known.cost = self.binary(*operator, left, right),
            Syntax::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, &mut known);
            }
            Syntax::Call { target, function, args } => {
                self.call(expr.at, target.as_deref(), function, args, &mut known);
            }
            Syntax::List(items) => self.list(items, &mut known),
            Syntax::Map(entries) => self.map(entries, &mut known),
        }
        known
    }

    /// With size tracking an argument's size is looked up at once, before another path can overwrite its own.
    pub fn argument(&mut self, expr: &Expr<'s>) -> Known<'w, 's> {
        let mut known = self.visit(expr);
        if self.tracks_sizes() {
            known.size = self.known_size(&known);
        }
        known
    }

    pub fn known_size(&mut self, known: &Known<'_, 's>) -> Option<Size> {
        if let Some(size) = known.size.or_else(|| self.declared_size(known.path)) {
            return Some(size);
        }
        if self.is_scalar(known.ty) { Some(Size::exactly(1)) } else { known.fallback_size }
    }

    pub fn size(&mut self, known: &Known<'_, 's>) -> Size {
        self.known_size(known).unwrap_or(Size::UNKNOWN)
    }

    fn declared_size(&mut self, path: Path) -> Option<Size> {
        let found = self.bounds.find(self.this, self.paths.segments(path))?;
        self.sized_by.extend(found.schema);
        Some(Size::up_to(found.size))
    }

    /// Of the items of a list that the schema declares. That of a computed list's items is never known here.
    pub fn item_size(&mut self, list: &Known<'_, 's>) -> Size {
        let mut segments = self.paths.segments(list.path).to_vec();
        if segments.is_empty() {
            return Size::UNKNOWN;
        }
        segments.push(Segment::Items);
        let Some(found) = self.bounds.find(self.this, &segments) else { return Size::UNKNOWN };
        self.sized_by.extend(found.schema);
        Size::up_to(found.size)
    }

    pub fn is_scalar(&self, ty: &Ty<'_>) -> bool {
        match ty {
            Ty::Bool | Ty::Int | Ty::Uint | Ty::Double | Ty::Duration | Ty::Timestamp => true,
            Ty::Optional(inner) => self.tracks_sizes() && self.is_scalar(inner),
            _ => false,
        }
    }

    fn name(&mut self, name: &'s str, known: &mut Known<'w, 's>) {
        known.cost = 1;
        let Some(variable) = self.variables.iter().rfind(|variable| variable.name == name) else {
            known.path = self.paths.append(Path::default(), Segment::Name(name));
            return;
        };
        known.fallback_size = variable.size;
        known.contents = variable.contents;
        known.path = match variable.appended {
            Some(segment) => self.paths.append(variable.path, segment),
            None => variable.path,
        };
    }

    fn list(&mut self, items: &[Entry<'s>], known: &mut Known<'w, 's>) {
        known.cost = NEW_LIST_COST;
        let mut item_size = None;
        for item in items {
            self.widen(&item.value, &mut known.cost, &mut item_size);
        }
        known.size = Some(Size::exactly(items.len() as u64));
        self.set_contents(known, Contents::of_list(item_size.unwrap_or(Size::exactly(0))));
    }

    fn map(&mut self, entries: &[(Expr<'s>, Entry<'s>)], known: &mut Known<'w, 's>) {
        known.cost = NEW_MAP_COST;
        let mut key_size = None;
        let mut value_size = None;
        for (key, entry) in entries {
            self.widen(key, &mut known.cost, &mut key_size);
            self.widen(&entry.value, &mut known.cost, &mut value_size);
        }
        known.size = Some(Size::exactly(entries.len() as u64));
        let empty = Size::exactly(0);
        let contents = Contents { is_list: false, key: key_size.unwrap_or(empty), value: value_size.unwrap_or(empty) };
        self.set_contents(known, contents);
    }

    /// Adds one more part of a literal to its cost, and to the size that covers all such parts.
    fn widen(&mut self, part: &Expr<'s>, cost: &mut u64, covering: &mut Option<Size>) {
        let part = self.visit(part);
        let size = self.size(&part);
        *cost = sum([*cost, part.cost]);
        *covering = Some(covering.map_or(size, |so_far| so_far.union(size)));
    }

    pub fn set_contents(&self, known: &mut Known<'w, 's>, contents: Contents) {
        if self.tracks_sizes() {
            known.contents = Some(contents);
        }
    }
}

fn literal(constant: &Constant, known: &mut Known<'_, '_>) {
    known.int_literal = constant.as_int();
    known.size = Some(Size::exactly(match constant {
        Constant::String(text) => text.chars().count() as u64,
        Constant::Bytes(bytes) => bytes.len() as u64,
        _ => 1,
    }));
}
