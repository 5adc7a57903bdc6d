//! A lowered expression of any type, and what it costs.

use crdc_core::support::Type;

use crate::model::{Constant, Native, Schema};
use crate::plan::lowered::{Bool, Charged, Int, Node, Text, Value};

pub(super) type Operand<'s> = Charged<Lowered<'s>>;

pub(super) enum Lowered<'s> {
    Bool(Bool),
    Int(Int),
    Text(Text),
    Node(Node, Described<'s>),
    Value(Value),
}

/// What the schema says about a node.
#[derive(Clone, Copy)]
pub(super) struct Described<'s> {
    pub schema: &'s Schema,
    may_be_null: bool,
}

impl<'s> Described<'s> {
    /// `self`, or a property: rules never run on null, and a null property is absent.
    pub fn present(schema: &'s Schema) -> Self {
        Self { schema, may_be_null: false }
    }

    /// An item, or a map's value.
    pub fn element(schema: &'s Schema) -> Self {
        Self { schema, may_be_null: schema.nullable }
    }

    pub fn native(self) -> Option<Native> {
        match (self.schema.ty, self.schema.format.as_str()) {
            _ if self.may_be_null => None,
            (Type::String, "byte" | "duration" | "date" | "date-time") => None,
            (Type::String, _) => Some(Native::String),
            (Type::Integer, _) => Some(Native::Int),
            (Type::Boolean, _) => Some(Native::Bool),
            _ => None,
        }
    }

    /// The schema of a node that is sure to be a list, a map or an object.
    pub fn container(self) -> Option<&'s Schema> {
        let is_container = matches!(self.schema.ty, Type::Array | Type::Object);
        if is_container && !self.may_be_null { Some(self.schema) } else { None }
    }
}

impl Lowered<'_> {
    pub fn constant(constant: &Constant) -> Self {
        match constant {
            Constant::Bool(truth) => Self::Bool(Bool::Literal(*truth)),
            Constant::Int(int) => Self::Int(Int::Literal(*int)),
            Constant::String(text) => Self::Text(Text::Literal(text.clone())),
            other => Self::Value(Value::Constant(other.clone())),
        }
    }

    /// The plain type that the value is sure to have, if reading it succeeds.
    pub fn native(&self) -> Option<Native> {
        match self {
            Self::Bool(_) => Some(Native::Bool),
            Self::Int(_) => Some(Native::Int),
            Self::Text(_) => Some(Native::String),
            Self::Node(_, described) => described.native(),
            Self::Value(_) => None,
        }
    }

    pub fn shared_native(&self, other: &Lowered<'_>) -> Option<Native> {
        if self.native() == other.native() { self.native() } else { None }
    }
}
