//! The questions that a claim can ask of one value. An absent value passes none but [`Test::Same`].

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crdc_codegen::model::Float;
use crdc_codegen::plan::Id;
use crdc_codegen::plan::validators::Check;
use crdc_codegen::tree::{Tree, Value};
use crdc_core::support::{Format, Type};
use crdc_document::Tag;

use super::path::Path;
use super::values;

/// A set of JSON's types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Kinds(u8);

impl Kinds {
    pub const ALL: Self = Self::of(Type::Any);
    pub const NULL: Self = Self(1 << Tag::Null as u8);
    pub const BOOL: Self = Self::of(Type::Boolean);
    pub const INT: Self = Self::of(Type::Integer);
    pub const FLOAT: Self = Self(1 << Tag::Float as u8);
    pub const NUMBER: Self = Self::of(Type::Number);
    pub const STRING: Self = Self::of(Type::String);
    pub const LIST: Self = Self::of(Type::Array);
    pub const OBJECT: Self = Self::of(Type::Object);

    pub const fn of(ty: Type) -> Self {
        Self(ty as u8)
    }

    pub fn of_value(value: &Tree) -> Self {
        match value.value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOL,
            Value::Int(_) => Self::INT,
            Value::Float(_) => Self::FLOAT,
            Value::String(_) => Self::STRING,
            Value::List(_) => Self::LIST,
            Value::Map(_) => Self::OBJECT,
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn includes(self, other: Self) -> bool {
        self.or(other) == self
    }
}

/// Values that are equal to others in any order.
#[derive(Clone)]
pub(crate) struct Members {
    pub values: Rc<[Tree]>,
    sorted: Rc<[String]>,
}

impl Members {
    pub fn new(values: impl IntoIterator<Item = Tree>) -> Self {
        let values: Rc<[Tree]> = values.into_iter().map(values::as_stored).collect();
        let mut sorted: Vec<_> = values.iter().map(values::spelling).collect();
        sorted.sort();
        Self { values, sorted: sorted.into() }
    }

    pub fn contains(&self, value: &Tree) -> bool {
        self.sorted.binary_search(&values::spelling(value)).is_ok()
    }
}

impl PartialEq for Members {
    fn eq(&self, other: &Self) -> bool {
        self.sorted == other.sorted
    }
}

impl Eq for Members {}

impl Hash for Members {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sorted.hash(state);
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// Even as null.
    Exists,
    Is(Kinds),
    Among(Members),
    /// A fraction that is among them as it is, or with its decimals cut off.
    AmongOnceTruncated(Members),
    Above(Float),
    Below(Float),
    MultipleOf(Float),
    /// It has more characters, items or members than this.
    Larger(usize),
    Matches(Rc<str>),
    Format(Format),
    /// No two items agree in these keys or, with no keys, as a whole.
    Unique(Vec<String>),
    /// The two are equal, or both absent.
    Same(Path),
    /// Of two numbers.
    Less(Path),
    /// It passes a branch of a junctor, which is not looked into.
    Fits(Id<Check>),
}

impl Test {
    pub fn among(values: impl IntoIterator<Item = Tree>) -> Self {
        Self::Among(Members::new(values))
    }

    /// The other value that it reads.
    pub fn other(&self) -> Option<&Path> {
        if let Self::Same(other) | Self::Less(other) = self { Some(other) } else { None }
    }
}

/// The answer that a test must give, if the value is of certain kinds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Demand {
    pub of: Kinds,
    pub test: Test,
    pub truth: bool,
}

impl Demand {
    pub fn new(test: Test, truth: bool) -> Self {
        Self { of: Kinds::ALL, test, truth }
    }

    /// Those that the value must be among.
    pub fn members(&self) -> Option<&Members> {
        match &self.test {
            Test::Among(members) if self.truth => Some(members),
            _ => None,
        }
    }
}
