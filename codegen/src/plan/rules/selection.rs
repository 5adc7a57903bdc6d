//! Fields and indexes. They read the document directly where the schema says what is there.

use super::costs;
use super::lowering::Lowering;
use super::operand::{Described, Lowered, Operand};
use crate::model::{Metering, Native, Schema, Selection, Typed};
use crate::plan::lowered::{Bool, Charged, Node, Text, Value};

impl<'s> Lowering<'_, 's> {
    pub fn select(&mut self, Selection { operand, name, spelling }: &Selection) -> Operand<'s> {
        let operand = self.path(operand);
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
                let key = Charged { expr: Value::Text(Text::Literal(spelling.clone())), cost: 0 };
                let value = Value::Index(Box::new(self.value(other)), Box::new(key));
                return Charged { expr: Lowered::Value(value), cost: operand.cost };
            }
        };
        Charged { expr, cost: operand.cost + 1 }
    }

    pub fn has(&mut self, Selection { operand, name, spelling }: &Selection) -> Operand<'s> {
        let Charged { expr: container, cost } = self.path(operand);
        // The step costs one unit, and `has` gets one back.
        let (test, cost) = match container {
            Lowered::Node(object, described)
                if let Some(field) = described.container().and_then(|schema| schema.visible_property(name)) =>
            {
                (Bool::HasField(object, name.clone(), self.shape_of(field)), cost)
            }
            other if costs::is_read_for_nothing(operand) => {
                (Bool::HasKey(Metering::Free, Box::new(self.value(other)), spelling.clone()), cost)
            }
            other => (Bool::HasKey(Metering::Metered, Box::new(self.value(other)), spelling.clone()), cost - 1),
        };
        Charged { expr: Lowered::Bool(test), cost }
    }

    pub fn index(&mut self, container: &Typed, key: &Typed) -> Operand<'s> {
        let container = self.path(container);
        let key = self.unread(key);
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
            (other, _) => {
                let key = Charged { expr: self.value(key.expr), cost: key.cost };
                let value = Value::Index(Box::new(self.value(other)), Box::new(key));
                return Charged { expr: Lowered::Value(value), cost: container.cost };
            }
        };
        Charged { expr, cost: container.cost + key.cost + 1 }
    }

    pub fn optional_index(&mut self, container: &Typed, key: &Typed) -> Operand<'s> {
        let container = self.path(container);
        let key = self.unread(key);
        let key = Charged { expr: self.value(key.expr), cost: key.cost };
        let value = Value::OptionalIndex(Box::new(self.value(container.expr)), Box::new(key));
        Charged { expr: Lowered::Value(value), cost: container.cost }
    }

    /// What a field or an index is taken from.
    fn path(&mut self, typed: &Typed) -> Operand<'s> {
        let Charged { expr, cost } = self.lower(typed);
        Charged { expr, cost: costs::as_path(typed, cost) }
    }

    /// A key, or a branch of `? :`.
    pub fn unread(&mut self, typed: &Typed) -> Operand<'s> {
        let Charged { expr, cost } = self.lower(typed);
        Charged { expr, cost: costs::unread(typed, cost) }
    }
}
