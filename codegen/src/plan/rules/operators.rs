//! Logic, conditionals, `in` and comparisons.

use super::costs;
use super::failing::Fallible;
use super::lowering::Lowering;
use super::operand::{Lowered, Operand};
use crate::model::{Comparison, Connective, Constant, Metering, Native, Typed};
use crate::plan::lowered::{Bool, Charged, Choice, Int, Section, Text, Value};

/// A term with this many expressions becomes a [`Section`]. Few rules that people write have one.
const SECTION_SIZE: usize = 200;
/// What then stands in its place counts as this many.
const CALL_SIZE: usize = 4;

impl<'s> Lowering<'_, 's> {
    pub fn logic(&mut self, connective: Connective, left: &Typed, right: &Typed) -> Operand<'s> {
        let left = self.term(left);
        let right = self.term(right);
        if left.expr.can_fail() {
            // The left side's cost counts as paid only if it has not failed.
            let operands = Box::new([left, right]);
            return Charged { expr: Lowered::Bool(Bool::Absorbing(connective, operands)), cost: 0 };
        }
        Charged { expr: Lowered::Bool(Bool::Logic(connective, Box::new(left.expr), Box::new(right))), cost: left.cost }
    }

    /// One side of `&&` or `||`.
    fn term(&mut self, typed: &Typed) -> Charged<Bool> {
        let before = self.unsectioned;
        let Charged { expr: test, cost } = self.lower_bool(typed);
        if self.unsectioned - before < SECTION_SIZE {
            return Charged { expr: test, cost };
        }
        self.unsectioned = before + CALL_SIZE;
        Charged { expr: Bool::Section(Box::new(Section { variables: self.variables_in_scope(), test })), cost }
    }

    pub fn conditional(&mut self, condition: &Typed, then: &Typed, otherwise: &Typed) -> Operand<'s> {
        let Charged { expr: condition, cost } = self.lower_bool(condition);
        let then = self.unread(then);
        let otherwise = self.unread(otherwise);
        let expr = match then.expr.shared_native(&otherwise.expr) {
            Some(Native::Bool) => Lowered::Bool(Bool::Choice(self.choice(condition, then, otherwise, Self::bool))),
            Some(Native::Int) => Lowered::Int(Int::Choice(self.choice(condition, then, otherwise, Self::int))),
            Some(Native::String) => Lowered::Text(Text::Choice(self.choice(condition, then, otherwise, Self::text))),
            None => Lowered::Value(Value::Choice(self.choice(condition, then, otherwise, Self::value))),
        };
        Charged { expr, cost }
    }

    fn choice<E>(
        &self,
        condition: Bool,
        then: Operand<'s>,
        otherwise: Operand<'s>,
        convert: fn(&Self, Lowered<'s>) -> E,
    ) -> Box<Choice<E>> {
        let branch = |branch: Operand<'s>| Charged { expr: convert(self, branch.expr), cost: branch.cost };
        Box::new(Choice { condition, then: branch(then), otherwise: branch(otherwise) })
    }

    pub fn membership(&mut self, wanted: &Typed, container: &Typed, metering: Metering) -> Operand<'s> {
        match container {
            // The server folds this, and so hides any error on the left.
            Typed::Constant(Constant::List(items)) if items.is_empty() && metering == Metering::Metered => {
                Charged { expr: Lowered::Bool(Bool::Literal(false)), cost: 0 }
            }
            Typed::Constant(list @ Constant::List(items)) if !items.is_empty() => {
                let wanted = self.lower(wanted);
                let cost = wanted.cost + costs::of_constant(list) + costs::of_search_among(items, metering);
                Charged { expr: Lowered::Bool(self.among(wanted.expr, items)), cost }
            }
            _ => {
                let wanted = self.lower_value(wanted);
                let container = self.lower_value(container);
                let test = Bool::In(metering, Box::new([wanted.expr, container.expr]));
                Charged { expr: Lowered::Bool(test), cost: wanted.cost + container.cost + flat_cost(metering) }
            }
        }
    }

    fn among(&self, wanted: Lowered<'s>, items: &[Constant]) -> Bool {
        let bools = || items.iter().map(Constant::as_bool).collect();
        let ints = || items.iter().map(Constant::as_int).collect();
        let texts = || items.iter().map(|item| item.as_str().map(str::to_owned)).collect();
        match wanted.native() {
            Some(Native::Bool) if let Some(items) = bools() => Bool::AmongBools(Box::new(self.bool(wanted)), items),
            Some(Native::Int) if let Some(items) = ints() => Bool::AmongInts(Box::new(self.int(wanted)), items),
            Some(Native::String) if let Some(items) = texts() => Bool::AmongTexts(Box::new(self.text(wanted)), items),
            _ => Bool::AmongValues(Box::new(self.value(wanted)), items.to_vec()),
        }
    }

    pub fn comparison(
        &mut self,
        comparison: Comparison,
        metering: Metering,
        left: &Typed,
        right: &Typed,
    ) -> Operand<'s> {
        let left = self.lower(left);
        let right = self.lower(right);
        let shared = left.expr.shared_native(&right.expr);
        // Strings and values are charged by their size, in the helper that compares them.
        let own_cost = if matches!(shared, Some(Native::Bool | Native::Int)) { 1 } else { flat_cost(metering) };
        let cost = left.cost + right.cost + own_cost;
        let operands = [left.expr, right.expr];
        let texts = |operands: [Lowered<'s>; 2]| Box::new(operands.map(|operand| self.text(operand)));
        let test = match (shared, comparison) {
            (Some(Native::Bool), _) => Bool::CompareBools(comparison, Box::new(operands.map(|side| self.bool(side)))),
            (Some(Native::Int), _) => Bool::CompareInts(comparison, Box::new(operands.map(|side| self.int(side)))),
            (Some(Native::String), Comparison::Equal) => Bool::SameText(texts(operands)),
            (Some(Native::String), Comparison::NotEqual) => Bool::Not(Box::new(Bool::SameText(texts(operands)))),
            _ => Bool::CompareValues(comparison, metering, Box::new(operands.map(|side| self.value(side)))),
        };
        Charged { expr: Lowered::Bool(test), cost }
    }
}

/// What is not charged by size costs one unit.
fn flat_cost(metering: Metering) -> u64 {
    u64::from(metering == Metering::Free)
}
