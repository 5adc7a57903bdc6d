//! A checked CEL expression: names are resolved, macros expanded and constants folded.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::diagnostics::Place;
use crate::functions::{Charge, Function};

/// A rule, a `messageExpression` or a reference's `when`.
pub struct Program {
    pub at: Place,
    /// Trimmed.
    pub source: String,
    pub typed: Typed,
    /// The first use of `oldSelf`.
    pub old_self_at: Option<Place>,
}

/// A float that is equal only to one with the same bits, so that what holds it can be shared by value.
#[derive(Clone, Copy)]
pub struct Float(pub f64);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Float {}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(Float),
    String(String),
    Bytes(Vec<u8>),
    Duration(i64),
    Type(&'static str),
    /// A position in the runtime's named formats.
    Format(usize),
    List(Vec<Constant>),
}

impl Constant {
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(truth) = self { Some(*truth) } else { None }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(int) = self { Some(*int) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }
}

/// The types that both back ends hold as plain Rust values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Native {
    Bool,
    Int,
    String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Connective {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Connective {
    /// The same in CEL and in Rust.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::And => "&&",
            Self::Or => "||",
        }
    }
}

impl Comparison {
    pub const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::Less, Self::LessOrEqual, Self::Greater, Self::GreaterOrEqual];

    /// The same in CEL and in Rust.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }
}

/// Whether an operation is charged by the size of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metering {
    Metered,
    Free,
}

/// The macros that range over a list or a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    /// `map` and `transformList`.
    TransformList,
    TransformMap,
    TransformMapEntry,
    SortBy,
}

#[derive(Debug)]
pub struct Comprehension {
    pub form: Macro,
    pub range: Typed,
    /// One or two.
    pub variables: Vec<String>,
    pub filter: Option<Typed>,
    pub body: Typed,
    /// How `sortBy` is charged for sorting.
    pub sorting: Metering,
}

/// `operand.spelling`.
#[derive(Debug)]
pub struct Selection {
    pub operand: Typed,
    /// The property or key that the spelling stands for.
    pub name: String,
    pub spelling: String,
}

/// An item of a list literal, or a value of a map literal.
#[derive(Debug)]
pub struct Element {
    pub value: Typed,
    /// Written with `?`: it is left out if it is an empty optional.
    pub optional: bool,
}

#[derive(Debug)]
pub struct Call {
    pub function: Function,
    /// The receiver comes first.
    pub args: Vec<Typed>,
    /// The result's type, if no overload can give another.
    pub result: Option<Native>,
    pub charge: Charge,
    pub metering: Metering,
}

#[derive(Debug)]
pub enum Typed {
    Constant(Constant),
    This,
    OldSelf {
        optional: bool,
    },
    Variable(String),
    Select(Box<Selection>),
    Has(Box<Selection>),
    Index {
        operand: Box<Typed>,
        key: Box<Typed>,
        optional: bool,
    },
    Not(Box<Typed>),
    Logic(Connective, Box<Typed>, Box<Typed>),
    Compare(Comparison, Metering, Box<Typed>, Box<Typed>),
    In {
        wanted: Box<Typed>,
        container: Box<Typed>,
        metering: Metering,
    },
    Conditional {
        condition: Box<Typed>,
        then: Box<Typed>,
        otherwise: Box<Typed>,
    },
    Call(Call),
    List(Vec<Element>),
    Map(Vec<(Typed, Element)>),
    Comprehension(Box<Comprehension>),
    /// `optFlatMap`.
    IfPresent {
        optional: Box<Typed>,
        variable: String,
        body: Box<Typed>,
    },
}

impl Typed {
    pub fn as_constant_string(&self) -> Option<&str> {
        if let Self::Constant(constant) = self { constant.as_str() } else { None }
    }
}
