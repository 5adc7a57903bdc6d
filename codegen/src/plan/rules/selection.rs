//! Fields and indexes. They read the document directly where the schema says what is there.

use super::lowering::Lowering;
use super::operand::{Costed, Described, Lowered, Operand};
use crate::model::{Native, Schema, Selection, Typed};
use crate::plan::lowered::{Bool, Node, Text, Value};

impl<'s> Lowering<'_, 's> {
    pub fn select(&mut self, Selection { operand, name, spelling }: &Selection) -> Operand<'s> {
        let operand = self.lower(operand);
        let expr = match operand.expr {
            Lowered::Node(object, described)
                if let Some(schema) = described.container()
                    && let Some(field) = schema.visible_property(name) =>
            {
                let node = if name == spelling && self.planner.hash_identifies(schema, name) {
                    Node::Field(Box::new(object), name.clone())
                } else {
                    Node::FieldSpelt(Box::new(object), name.clone(), spelling.clone())
                };
                Lowered::Node(node, Described::present(field))
            }
            Lowered::Node(map, described) if let Some(values) = described.container().and_then(Schema::values) => {
                Lowered::Node(Node::Entry(Box::new(map), name.clone()), Described::element(values))
            }
            other => {
                let key = Value::Text(Text::Literal(spelling.clone()));
                Lowered::Value(Value::Index(Box::new([self.value(other), key])))
            }
        };
        Costed { expr, cost: operand.cost + 1 }
    }

    pub fn has(&mut self, Selection { operand, name, spelling }: &Selection) -> Operand<'s> {
        let operand = self.lower(operand);
        let test = match operand.expr {
            Lowered::Node(object, described)
                if let Some(field) = described.container().and_then(|schema| schema.visible_property(name)) =>
            {
                Bool::HasField(object, name.clone(), self.shape_of(field))
            }
            other => Bool::HasKey(Box::new(self.value(other)), spelling.clone()),
        };
        Costed { expr: Lowered::Bool(test), cost: operand.cost }
    }

    pub fn index(&mut self, container: &Typed, key: &Typed) -> Operand<'s> {
        let container = self.lower(container);
        let key = self.lower(key);
        let expr = match (container.expr, key.expr.native()) {
            (Lowered::Node(list, described), Some(Native::Int))
                if let Some(items) = described.container().and_then(|schema| schema.items.as_deref()) =>
            {
                Lowered::Node(Node::Item(Box::new(list), Box::new(self.int(key.expr))), Described::element(items))
            }
            (Lowered::Node(map, described), Some(Native::String))
                if let Some(values) = described.container().and_then(Schema::values) =>
            {
                Lowered::Node(Node::Lookup(Box::new(map), Box::new(self.text(key.expr))), Described::element(values))
            }
            (other, _) => Lowered::Value(Value::Index(Box::new([self.value(other), self.value(key.expr)]))),
        };
        Costed { expr, cost: container.cost + 1 + qualifier_cost(key.cost) }
    }

    pub fn optional_index(&mut self, container: &Typed, key: &Typed) -> Operand<'s> {
        let container = self.lower_value(container);
        let key = self.lower_value(key);
        let expr = Value::OptionalIndex(Box::new([container.expr, key.expr]));
        Costed { expr: Lowered::Value(expr), cost: container.cost + qualifier_cost(key.cost) }
    }
}

/// The server does not always charge for the variable that a key starts from.
fn qualifier_cost(key_cost: u64) -> u64 {
    key_cost.saturating_sub(1)
}
