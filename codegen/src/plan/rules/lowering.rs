//! The walk over a typed expression, its variables, and conversions between the ways of holding a value.

use super::costs::{self, NEW_LIST_COST, NEW_MAP_COST};
use super::operand::{Described, Lowered, Operand};
use crate::model::{self, Native, Schema, Typed};
use crate::name;
use crate::plan::lowered::{Bool, Charged, Element, Holding, Int, Node, Readable, ShapeOf, Text, Value, Variable};
use crate::plan::planner::Planner;

pub(super) struct Lowering<'p, 's> {
    pub planner: &'p mut Planner,
    this: &'s Schema,
    /// Names a pattern that the rule needs.
    pub place: &'p str,
    /// The variables of each enclosing macro, innermost last.
    scopes: Vec<Vec<Binding<'s>>>,
    /// How many expressions have been lowered, less those that have gone into sections.
    pub unsectioned: usize,
}

struct Binding<'s> {
    written: String,
    name: String,
    holds: Holds<'s>,
}

/// How a variable holds its value.
#[derive(Clone, Copy)]
pub(super) enum Holds<'s> {
    Int,
    Text,
    Node(Described<'s>),
    Value,
    DeferredValue,
    UnwrappedValue,
}

impl<'p, 's> Lowering<'p, 's> {
    pub fn new(planner: &'p mut Planner, this: &'s Schema, place: &'p str) -> Self {
        Self { planner, this, place, scopes: Vec::new(), unsectioned: 0 }
    }

    pub fn lower(&mut self, typed: &Typed) -> Operand<'s> {
        self.unsectioned += 1;
        let operand = self.lower_unfolded(typed);
        if costs::is_folded(typed) { Charged { cost: 0, ..operand } } else { operand }
    }

    fn lower_unfolded(&mut self, typed: &Typed) -> Operand<'s> {
        let own = Described::present(self.this);
        match typed {
            Typed::Constant(constant) => {
                Charged { expr: Lowered::constant(constant), cost: costs::of_constant(constant) }
            }
            Typed::This => Charged { expr: Lowered::Node(Node::This, own), cost: 1 },
            Typed::OldSelf { optional: false } => Charged { expr: Lowered::Node(Node::Old, own), cost: 1 },
            Typed::OldSelf { optional: true } => Charged { expr: Lowered::Value(Value::OptionalOld), cost: 1 },
            Typed::Variable(written) => Charged { expr: self.variable(written), cost: 1 },
            Typed::Select(selection) => self.select(selection),
            Typed::Has(selection) => self.has(selection),
            Typed::Index { operand, key, optional: false } => self.index(operand, key),
            Typed::Index { operand, key, optional: true } => self.optional_index(operand, key),
            Typed::Not(operand) => {
                let operand = self.lower_bool(operand);
                Charged { expr: Lowered::Bool(Bool::Not(Box::new(operand.expr))), cost: operand.cost + 1 }
            }
            Typed::Logic(connective, left, right) => self.logic(*connective, left, right),
            Typed::Compare(comparison, metering, left, right) => self.comparison(*comparison, *metering, left, right),
            Typed::In { wanted, container, metering } => self.membership(wanted, container, *metering),
            Typed::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            Typed::Call(call) => self.call(call),
            Typed::List(items) => self.list(items),
            Typed::Map(entries) => self.map(entries),
            Typed::Comprehension(comprehension) => self.comprehension(comprehension),
            Typed::IfPresent { optional, variable, body } => self.if_present(optional, variable, body),
        }
    }

    pub fn lower_bool(&mut self, typed: &Typed) -> Charged<Bool> {
        let Charged { expr, cost } = self.lower(typed);
        Charged { expr: self.bool(expr), cost }
    }

    pub fn lower_value(&mut self, typed: &Typed) -> Charged<Value> {
        let Charged { expr, cost } = self.lower(typed);
        Charged { expr: self.value(expr), cost }
    }

    pub fn value(&self, lowered: Lowered<'s>) -> Value {
        match lowered {
            Lowered::Bool(inner) => Value::Bool(inner),
            Lowered::Int(inner) => Value::Int(inner),
            Lowered::Text(inner) => Value::Text(inner),
            Lowered::Node(node, described) => Value::Node(node, self.shape_of(described.schema)),
            Lowered::Value(value) => value,
        }
    }

    pub fn bool(&self, lowered: Lowered<'s>) -> Bool {
        if let Lowered::Bool(inner) = lowered { inner } else { Bool::Read(self.source(lowered, Native::Bool)) }
    }

    pub fn int(&self, lowered: Lowered<'s>) -> Int {
        if let Lowered::Int(inner) = lowered { inner } else { Int::Read(self.source(lowered, Native::Int)) }
    }

    pub fn text(&self, lowered: Lowered<'s>) -> Text {
        if let Lowered::Text(inner) = lowered { inner } else { Text::Read(self.source(lowered, Native::String)) }
    }

    /// A node of another type goes through a value, so that it fails with "no such overload".
    fn source(&self, lowered: Lowered<'s>, wanted: Native) -> Readable {
        match lowered {
            Lowered::Node(node, described) if described.native() == Some(wanted) => Readable::Node(node),
            other => Readable::Value(Box::new(self.value(other))),
        }
    }

    pub fn shape_of(&self, schema: &Schema) -> ShapeOf {
        if std::ptr::eq(schema, self.this) { ShapeOf::This } else { ShapeOf::Other(self.planner.shape_of(schema)) }
    }

    /// Brings a macro's variables into scope until [`Lowering::leave_scope`], and returns their names.
    pub fn enter_scope(&mut self, variables: &[String], holds: &[Holds<'s>]) -> Vec<String> {
        let mut scope: Vec<Binding<'s>> = Vec::new();
        for (written, &holds) in variables.iter().zip(holds) {
            let is_taken = |name: &str| {
                matches!(name, "cx" | "this")
                    || self.scopes.iter().flatten().chain(&scope).any(|binding| binding.name == name)
            };
            let mut name = name::module(written);
            while is_taken(&name) {
                name.push('_');
            }
            scope.push(Binding { written: written.clone(), name, holds });
        }
        let names = scope.iter().map(|binding| binding.name.clone()).collect();
        self.scopes.push(scope);
        names
    }

    pub fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    pub fn variables_in_scope(&self) -> Vec<(String, Holding)> {
        let holding = |holds| match holds {
            Holds::Int => Holding::Int,
            Holds::Text => Holding::Text,
            Holds::Node(_) => Holding::Node,
            Holds::Value => Holding::Value,
            Holds::UnwrappedValue => Holding::UnwrappedValue,
            Holds::DeferredValue => Holding::DeferredValue,
        };
        self.scopes.iter().flatten().map(|binding| (binding.name.clone(), holding(binding.holds))).collect()
    }

    fn variable(&self, written: &str) -> Lowered<'s> {
        for (depth, scope) in self.scopes.iter().rev().enumerate() {
            let Some(slot) = scope.iter().position(|binding| binding.written == written) else { continue };
            let variable = Variable { name: scope[slot].name.clone(), depth, slot };
            return match scope[slot].holds {
                Holds::Int => Lowered::Int(Int::Variable(variable)),
                Holds::Text => Lowered::Text(Text::Variable(variable)),
                Holds::Node(described) => Lowered::Node(Node::Variable(variable), described),
                Holds::Value => Lowered::Value(Value::Variable(variable)),
                Holds::DeferredValue => Lowered::Value(Value::DeferredVariable(variable)),
                Holds::UnwrappedValue => Lowered::Value(Value::UnwrappedVariable(variable)),
            };
        }
        unreachable!("the checker resolved `{written}`")
    }

    fn list(&mut self, items: &[model::Element]) -> Operand<'s> {
        let mut cost = NEW_LIST_COST;
        let mut elements = Vec::new();
        for item in items {
            let element = self.element(item);
            cost += element.cost;
            elements.push(element.expr);
        }
        Charged { expr: Lowered::Value(Value::List(elements)), cost }
    }

    fn map(&mut self, entries: &[(Typed, model::Element)]) -> Operand<'s> {
        let mut cost = NEW_MAP_COST;
        let mut lowered = Vec::new();
        for (key, value) in entries {
            let key = self.lower_value(key);
            let value = self.element(value);
            cost += key.cost + value.cost;
            lowered.push((key.expr, value.expr));
        }
        Charged { expr: Lowered::Value(Value::Map(lowered)), cost }
    }

    fn element(&mut self, element: &model::Element) -> Charged<Element> {
        let Charged { expr, cost } = self.lower_value(&element.value);
        Charged { expr: if element.optional { Element::IfPresent(expr) } else { Element::Always(expr) }, cost }
    }

    fn if_present(&mut self, optional: &Typed, variable: &String, body: &Typed) -> Operand<'s> {
        let optional = self.lower_value(optional);
        let name = self.enter_scope(std::slice::from_ref(variable), &[Holds::UnwrappedValue]).remove(0);
        let body = self.lower_value(body);
        self.leave_scope();
        let expr = Value::IfPresent(Box::new(optional), name, Box::new(body));
        Charged { expr: Lowered::Value(expr), cost: 0 }
    }
}
