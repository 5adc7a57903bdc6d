//! CEL's types, and those that a schema gives its values.

use std::fmt;

use crdc_core::support::Type;

use crate::model::Schema;

#[derive(Clone, PartialEq)]
pub(super) enum Ty<'s> {
    Dyn,
    /// Not yet known, like the items of `[]`; it takes on any other type.
    Free,
    /// Stands in a signature.
    Parameter(char),
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    Type,
    Opaque(&'static str),
    List(Box<Ty<'s>>),
    Map(Box<Ty<'s>>, Box<Ty<'s>>),
    Optional(Box<Ty<'s>>),
    Object(Object<'s>),
}

/// Objects at two places in a schema have different types, however alike they are.
#[derive(Clone, Copy)]
pub(super) struct Object<'s>(pub &'s Schema);

impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<'s> Ty<'s> {
    /// `None` for a value that rules cannot read.
    pub fn of(schema: &'s Schema) -> Option<Self> {
        Some(match (schema.ty, schema.format.as_str()) {
            (Type::Any, _) => return None,
            (Type::IntOrString, _) => Self::Dyn,
            (Type::Boolean, _) => Self::Bool,
            (Type::Integer, _) => Self::Int,
            (Type::Number, _) => Self::Double,
            (Type::String, "byte") => Self::Bytes,
            (Type::String, "duration") => Self::Duration,
            (Type::String, "date" | "date-time") => Self::Timestamp,
            (Type::String, _) => Self::String,
            (Type::Array, _) => Self::of(schema.items.as_deref()?)?.list(),
            (Type::Object, _) => match schema.values() {
                Some(values) => Self::String.map_to(Self::of(values)?),
                None => Self::Object(Object(schema)),
            },
        })
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    pub fn map_to(self, value: Self) -> Self {
        Self::Map(Box::new(self), Box::new(value))
    }

    /// How many names it takes to write it.
    pub fn parts(&self) -> usize {
        match self {
            Self::List(inner) | Self::Optional(inner) => 1 + inner.parts(),
            Self::Map(key, value) => 1 + key.parts() + value.parts(),
            _ => 1,
        }
    }

    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Optional(_))
    }

    /// What an optional holds; any other type stays.
    pub fn unwrapped(self) -> Self {
        if let Self::Optional(inner) = self { *inner } else { self }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Uint | Self::Double)
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Dyn | Self::Free)
    }

    pub fn is_comparable(&self) -> bool {
        use Ty::*;
        self.is_open() || matches!(self, Bool | Int | Uint | Double | String | Bytes | Duration | Timestamp)
    }

    /// The type that holds both, if they go together.
    pub fn join(&self, other: &Self) -> Option<Self> {
        use Ty::*;
        Some(match (self, other) {
            (Free, known) | (known, Free) => known.clone(),
            (Dyn, _) | (_, Dyn) => Dyn,
            (Null, nullable @ (Object(_) | Opaque(_) | Optional(_) | Duration | Timestamp))
            | (nullable @ (Object(_) | Opaque(_) | Optional(_) | Duration | Timestamp), Null) => nullable.clone(),
            (List(a), List(b)) => a.join(b)?.list(),
            (Optional(a), Optional(b)) => a.join(b)?.optional(),
            (Map(a, x), Map(b, y)) => a.join(b)?.map_to(x.join(y)?),
            (a, b) if a == b => a.clone(),
            _ => return None,
        })
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::List(items) => return write!(f, "list({items})"),
            Self::Map(key, value) => return write!(f, "map({key}, {value})"),
            Self::Optional(value) => return write!(f, "optional({value})"),
            Self::Parameter(letter) => return write!(f, "{letter}"),
            Self::Dyn | Self::Free => "dyn",
            Self::Null => "null",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Duration => "duration",
            Self::Timestamp => "timestamp",
            Self::Type => "type",
            Self::Opaque(name) => name,
            Self::Object(_) => "object",
        })
    }
}
