//! Comprehensions, and what the server charges for their turns.

use super::costs::{self, NEW_LIST_COST};
use super::lowering::{Holds, Lowering};
use super::operand::{Described, Lowered, Operand};
use crate::model::{Comprehension, Macro, Schema, Typed};
use crate::plan::lowered::{Bool, Charged, Each, Product, Quantifier, Range, Transform, Value};

/// For reading what has been gathered so far, and for the call that adds to it.
const ADDING_COST: u64 = 2;

impl<'s> Lowering<'_, 's> {
    pub fn comprehension(&mut self, comprehension: &Comprehension) -> Operand<'s> {
        let range = self.lower(&comprehension.range);
        let cost = range.cost + closing_cost(comprehension.form);
        let (range, holds) = self.range(range.expr, comprehension.variables.len());
        let variables = self.enter_scope(&comprehension.variables, &holds);
        let expr = self.turns(comprehension, Each { range, variables });
        self.leave_scope();
        Charged { expr, cost }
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
        let Comprehension { form, variables, filter, body, sorting, .. } = comprehension;
        let first = Typed::Variable(variables[0].clone());
        let keep = self.test(if *form == Macro::Filter { Some(body) } else { filter.as_ref() });
        let make = match form {
            Macro::All => return self.quantified(Quantifier::All, each, body),
            Macro::Exists => return self.quantified(Quantifier::Exists, each, body),
            Macro::ExistsOne => return self.quantified(Quantifier::ExistsOne, each, body),
            Macro::Filter => Product::ListItem(self.added(&first, appending_cost(&first))),
            Macro::TransformList => Product::ListItem(self.added(body, appending_cost(body))),
            Macro::TransformMapEntry => Product::MapEntries(self.added(body, ADDING_COST)),
            Macro::TransformMap => {
                let key = self.lower_value(&first);
                let value = self.added(body, ADDING_COST);
                Product::KeyAndValue(Charged { cost: key.cost + value.cost, expr: [key.expr, value.expr] })
            }
            Macro::SortBy => {
                let key = self.added(body, appending_cost(body));
                let item = self.lower_value(&first).expr;
                Product::SortKeyAndItem(*sorting, Charged { cost: key.cost, expr: [key.expr, item] })
            }
        };
        Lowered::Value(Value::Transform(Box::new(Transform { each, keep, make })))
    }

    fn quantified(&mut self, quantifier: Quantifier, each: Each, body: &Typed) -> Lowered<'s> {
        Lowered::Bool(Bool::Quantified(quantifier, Box::new(each), Box::new(self.test(Some(body)))))
    }

    /// Without a test every turn is kept.
    fn test(&mut self, test: Option<&Typed>) -> Charged<Bool> {
        match test {
            Some(test) => self.lower_bool(test),
            None => Charged { expr: Bool::Literal(true), cost: 0 },
        }
    }

    fn added(&mut self, value: &Typed, extra_cost: u64) -> Charged<Value> {
        let value = self.lower_value(value);
        Charged { cost: value.cost + extra_cost, expr: value.expr }
    }
}

/// The server appends a list of one item.
fn appending_cost(item: &Typed) -> u64 {
    if costs::is_folded(item) { ADDING_COST } else { ADDING_COST + NEW_LIST_COST }
}

/// For reading the result, and what then happens to it.
fn closing_cost(form: Macro) -> u64 {
    match form {
        // The count is compared with one.
        Macro::ExistsOne => 2,
        // The list is read once for its keys, and once more for the call that sorts it.
        Macro::SortBy => 4,
        _ => 1,
    }
}
