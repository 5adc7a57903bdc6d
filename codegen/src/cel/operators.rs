//! Type checking: the operators that are not in the table of functions.

use super::checker::{Checked, Checker};
use super::parser::{Expr, Operator};
use super::types::Ty;
use crate::model::{Metering, Typed};

impl<'s> Checker<'s> {
    pub fn binary(&mut self, at: usize, operator: Operator, left: &Expr<'_>, right: &Expr<'_>) -> Checked<'s> {
        let comparison = match operator {
            Operator::Logic(connective) => {
                let left = Box::new(self.condition(left));
                let right = Box::new(self.condition(right));
                return (Typed::Logic(connective, left, right), Ty::Bool);
            }
            Operator::In => return self.membership(at, left, right),
            Operator::Compare(comparison) => comparison,
        };
        let (left, a) = self.check(left);
        let (right, b) = self.check(right);
        let go_together = if comparison.is_equality() { a.join(&b).is_some() } else { can_be_ordered(&a, &b) };
        if !go_together {
            return self.mismatch(at, &format!("`{}` cannot take", comparison.symbol()), &a, &b);
        }
        let is_undecided = !comparison.is_equality() && a.is_open() && b.is_open();
        (Typed::Compare(comparison, metering(is_undecided), Box::new(left), Box::new(right)), Ty::Bool)
    }

    fn membership(&mut self, at: usize, wanted: &Expr<'_>, container: &Expr<'_>) -> Checked<'s> {
        let (wanted, wanted_type) = self.check(wanted);
        let (container, container_type) = self.check(container);
        let can_hold_it = match &container_type {
            Ty::List(member) | Ty::Map(member, _) => wanted_type.join(member).is_some(),
            other => other.is_open(),
        };
        if !can_hold_it {
            return self.mismatch(at, "`in` cannot take", &wanted_type, &container_type);
        }
        let metering = metering(container_type.is_open());
        (Typed::In { wanted: Box::new(wanted), container: Box::new(container), metering }, Ty::Bool)
    }

    pub fn conditional(
        &mut self,
        at: usize,
        condition: &Expr<'_>,
        then: &Expr<'_>,
        otherwise: &Expr<'_>,
    ) -> Checked<'s> {
        let condition = Box::new(self.condition(condition));
        let (then, a) = self.check(then);
        let (otherwise, b) = self.check(otherwise);
        match a.join(&b) {
            Some(ty) => (Typed::Conditional { condition, then: Box::new(then), otherwise: Box::new(otherwise) }, ty),
            None => self.mismatch(at, "the branches of `? :` differ:", &a, &b),
        }
    }

    pub fn index(&mut self, at: usize, operand: &Expr<'_>, key: &Expr<'_>, optional: bool) -> Checked<'s> {
        let (operand, container_type) = self.check(operand);
        let (key, key_type) = self.check(key);
        let value = match container_type.clone().unwrapped() {
            Ty::List(items) if key_type.join(&Ty::Int).is_some() => *items,
            Ty::Map(keys, values) if key_type.join(&keys).is_some() => *values,
            Ty::Dyn | Ty::Free => Ty::Dyn,
            _ => return self.mismatch(at, "cannot index:", &container_type, &key_type),
        };
        let ty = if optional || container_type.is_optional() { value.optional() } else { value };
        (Typed::Index { operand: Box::new(operand), key: Box::new(key), optional }, ty)
    }

    fn mismatch(&mut self, at: usize, action: &str, a: &Ty<'s>, b: &Ty<'s>) -> Checked<'s> {
        let hint = match (a, b) {
            (Ty::Object(_), Ty::Object(_)) => ": objects at different places have different types",
            _ if a.is_number() && b.is_number() => "; convert one with int() or double()",
            (_, Ty::Null) => "; test for a field with has()",
            _ => "",
        };
        self.fail(at, format!("type mismatch: {action} {a} and {b}{hint}"))
    }
}

/// The server charges by size only if the operands' types have told it which overload it is.
fn metering(is_undecided: bool) -> Metering {
    if is_undecided { Metering::Free } else { Metering::Metered }
}

/// Numbers of different types can be ordered, though not tested for equality.
fn can_be_ordered<'s>(a: &Ty<'s>, b: &Ty<'s>) -> bool {
    a.is_comparable() && b.is_comparable() && (a.join(b).is_some() || a.is_number() && b.is_number())
}
