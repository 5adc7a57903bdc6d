//! Comprehensions, and what the server charges for their turns.

use super::lowering::{Holds, Lowering};
use super::operand::{Costed, Described, Lowered, Operand};
use crate::model::{Comprehension, Macro, Schema, Typed};
use crate::plan::lowered::{Bool, Charged, Each, Product, Quantifier, Range, Transform, Value};

/// For testing whether to go on, and for updating the answer so far.
const ALL_STEP_COST: u64 = 3;
const EXISTS_STEP_COST: u64 = 4;
/// For appending to a comprehension's list.
const APPEND_COST: u64 = 12;
/// For adding to a map, or to what is to be sorted.
const INSERT_COST: u64 = 1;

impl<'s> Lowering<'_, 's> {
    pub fn comprehension(&mut self, comprehension: &Comprehension) -> Operand<'s> {
        let range = self.lower(&comprehension.range);
        let cost = range.cost + 1;
        let (range, holds) = self.range(range.expr, comprehension.variables.len());
        let variables = self.enter_scope(&comprehension.variables, &holds);
        self.loop_depth += 1;
        let expr = self.turns(comprehension, Each { range, variables, step_cost: 0 });
        self.loop_depth -= 1;
        self.leave_scope();
        Costed { expr, cost }
    }

    /// What to iterate over, and how each variable then holds its value.
    fn range(&self, range: Lowered<'s>, variable_count: usize) -> (Range, Vec<Holds<'s>>) {
        let is_single = variable_count == 1;
        match range {
            Lowered::Node(list, described)
                if let Some(items) = described.container().and_then(|schema| schema.items.as_deref()) =>
            {
                let item = Holds::Node(Described::element(items));
                if is_single {
                    (Range::Items(list), vec![item])
                } else {
                    (Range::IndexedItems(list), vec![Holds::Int, item])
                }
            }
            Lowered::Node(map, described) if let Some(values) = described.container().and_then(Schema::values) => {
                let value = Holds::Node(Described::element(values));
                if is_single {
                    (Range::Keys(map), vec![Holds::Text])
                } else {
                    (Range::Entries(map), vec![Holds::Text, value])
                }
            }
            other if is_single => (Range::Elements(self.value(other)), vec![Holds::DeferredValue]),
            other => (Range::Pairs(self.value(other)), vec![Holds::Value, Holds::DeferredValue]),
        }
    }

    fn turns(&mut self, comprehension: &Comprehension, each: Each) -> Lowered<'s> {
        let Comprehension { form, variables, filter, body, .. } = comprehension;
        let first = Typed::Variable(variables[0].clone());
        let keep = self.test(if *form == Macro::Filter { Some(body) } else { filter.as_ref() });
        let make = match form {
            Macro::All => return self.quantified(Quantifier::All, Each { step_cost: ALL_STEP_COST, ..each }, body),
            Macro::Exists => {
                return self.quantified(Quantifier::Exists, Each { step_cost: EXISTS_STEP_COST, ..each }, body);
            }
            Macro::ExistsOne => return self.quantified(Quantifier::ExistsOne, each, body),
            Macro::Filter => Product::ListItem(self.one(&first, APPEND_COST)),
            Macro::TransformList => Product::ListItem(self.one(body, APPEND_COST - 1)),
            Macro::TransformMap => Product::KeyAndValue(self.two(&first, body)),
            Macro::TransformMapEntry => Product::MapEntries(self.one(body, INSERT_COST)),
            Macro::SortBy => Product::SortKeyAndItem(self.two(body, &first)),
        };
        Lowered::Value(Value::Transform(Box::new(Transform { each, keep, make })))
    }

    fn quantified(&mut self, quantifier: Quantifier, each: Each, body: &Typed) -> Lowered<'s> {
        Lowered::Bool(Bool::Quantified(quantifier, Box::new(each), Box::new(self.test(Some(body)))))
    }

    /// Without a test every turn is kept.
    fn test(&mut self, test: Option<&Typed>) -> Charged<Bool> {
        let test = match test {
            Some(test) => self.lower_bool(test),
            None => Costed { expr: Bool::Literal(true), cost: 0 },
        };
        self.charged(test)
    }

    fn one(&mut self, value: &Typed, extra_cost: u64) -> Charged<Value> {
        let value = self.lower_value(value);
        Charged { cost: value.cost + extra_cost, expr: value.expr }
    }

    fn two(&mut self, first: &Typed, second: &Typed) -> Charged<[Value; 2]> {
        let first = self.lower_value(first);
        let second = self.lower_value(second);
        Charged { cost: first.cost + INSERT_COST, expr: [first.expr, second.expr] }
    }
}
