//! Estimating operators and calls.

use crdc_core::support::Change;

use super::paths::Segment;
use super::size::{Contents, Size, sum};
use super::walk::{Known, Walk};
use crate::cel::parser::{Expr, Operator, Syntax};
use crate::cel::types::Ty;
use crate::model::Comparison;

/// The longest name of a named format.
const FORMAT_NAME: Size = Size::up_to(64);

impl<'w, 's> Walk<'w, 's> {
    pub fn call(
        &mut self,
        at: usize,
        target: Option<&Expr<'s>>,
        function: &str,
        args: &[Expr<'s>],
        known: &mut Known<'w, 's>,
    ) {
        let annotations = self.annotations;
        let Some(signatures) = annotations.overloads.get(&at) else {
            return match (target, args) {
                (Some(range), _) if let Some(&form) = annotations.macros.get(&at) => {
                    self.comprehension(form, range, args, known);
                }
                (Some(optional), [variable, body]) => self.if_present(function, optional, variable, body, known),
                // `has` is free.
                (None, [Expr { syntax: Syntax::Select { operand, .. }, .. }]) => known.cost = self.visit(operand).cost,
                // A named format.
                _ => known.cost = 1,
            };
        };
        // The server comes to the receiver last.
        let mut operands: Vec<_> = args.iter().map(|arg| self.argument(arg)).collect();
        if let Some(receiver) = target.filter(|_| signatures[0].is_method()) {
            operands.insert(0, self.argument(receiver));
        }
        let mut dearest = 0;
        for signature in signatures {
            let outcome = self.apply(signature.formula, &operands);
            dearest = dearest.max(outcome.cost);
            if let Some(size) = outcome.size {
                known.size = Some(known.size.map_or(size, |so_far| so_far.union(size)));
            }
            known.contents = outcome.contents.or(known.contents);
        }
        known.cost = sum(operands.iter().map(|operand| operand.cost).chain([dearest]));
    }

    pub fn index(&mut self, container: &Expr<'s>, key: &Expr<'s>, optional: bool, known: &mut Known<'w, 's>) {
        let container = self.argument(container);
        let key = self.argument(key);
        known.cost = sum([container.cost, key.cost, 1]);
        if optional || container.ty.is_optional() {
            return;
        }
        let segment = if matches!(container.ty, Ty::List(_)) { Segment::Items } else { Segment::Values };
        known.path = self.paths.append(container.path, segment);
        if self.tracks_sizes() {
            known.size = container.contents.map(|contents| contents.value).or_else(|| self.known_size(known));
        }
    }

    pub fn conditional(
        &mut self,
        condition: &Expr<'s>,
        then: &Expr<'s>,
        otherwise: &Expr<'s>,
        known: &mut Known<'w, 's>,
    ) {
        let condition = self.argument(condition);
        let then = self.argument(then);
        let otherwise = self.argument(otherwise);
        known.cost = sum([condition.cost, then.cost.max(otherwise.cost)]);
        known.size = Some(self.size(&then).union(self.size(&otherwise)));
        known.contents = Contents::union(then.contents, otherwise.contents);
    }

    pub fn binary(&mut self, operator: Operator, left: &Expr<'s>, right: &Expr<'s>) -> u64 {
        let left = self.argument(left);
        let right = self.argument(right);
        let own = match operator {
            Operator::Logic(_) => 0,
            Operator::In => match right.ty {
                Ty::List(_) => self.size(&right).max,
                Ty::Map(..) => 1,
                _ => self.size(&right).max.max(1),
            },
            Operator::Compare(Comparison::Equal) if let Some(cost) = self.library_equality(&left, &right) => cost,
            Operator::Compare(comparison) if comparison.is_equality() => self.reading_the_shorter(&left, &right),
            Operator::Compare(_) => match (left.ty, right.ty) {
                (Ty::String | Ty::Bytes, _) | (_, Ty::String | Ty::Bytes) => self.reading_the_shorter(&left, &right),
                (a, b) if a.is_open() && b.is_open() => self.reading_the_shorter(&left, &right).max(1),
                _ => 1,
            },
        };
        sum([left.cost, right.cost, own])
    }

    fn reading_the_shorter(&mut self, a: &Known<'w, 's>, b: &Known<'w, 's>) -> u64 {
        self.size(a).reading_cost().min(self.size(b).reading_cost())
    }

    /// `==`, but not `!=`, knows the types of Kubernetes' libraries.
    fn library_equality(&mut self, left: &Known<'w, 's>, right: &Known<'w, 's>) -> Option<u64> {
        if !self.bounds.release.has(Change::LibraryEqualityEstimates) || left.ty != right.ty {
            return None;
        }
        match left.ty {
            Ty::Opaque("Format") => Some(FORMAT_NAME.reading_cost()),
            Ty::Opaque("URL") => Some(right.size.unwrap_or(Size::exactly(1)).reading_cost()),
            Ty::Opaque(_) => Some(1),
            _ => None,
        }
    }
}
