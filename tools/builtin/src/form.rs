//! The Go type of a value, as far as decoding tells types apart.

use std::collections::HashMap;

use crdc_core::leak;
use crdc_core::support::ListType;

/// A struct's position among the `Types`.
pub(super) type StructId = usize;

pub(super) enum Form {
    /// A type that decodes itself.
    Any,
    Bool,
    Int32,
    Int64,
    Number,
    Text,
    Enum(&'static [&'static str]),
    /// Base64.
    Bytes,
    Time,
    MicroTime,
    Quantity,
    IntOrString,
    List(ListType, Box<Form>),
    Map(Box<Form>),
    Struct(StructId),
}

impl Form {
    /// Reads a scalar's or a struct's name, `(A|B)` for an enum, `{}T` for a map, `[]T` for a list, `[=]T` for a set,
    /// or `[port,protocol]T` for a list with keys.
    pub fn parse(text: &'static str, structs: &HashMap<&str, StructId>) -> Self {
        if let Some(values) = text.strip_prefix("{}") {
            return Self::Map(Box::new(Self::parse(values, structs)));
        }
        if let Some((keys, items)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            let list = match keys {
                "" => ListType::Atomic,
                "=" => ListType::Set,
                _ => ListType::Map(leak::slice(keys.split(','))),
            };
            return Self::List(list, Box::new(Self::parse(items, structs)));
        }
        if let Some(members) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            return Self::Enum(leak::slice(members.split('|')));
        }
        match text {
            "bool" => Self::Bool,
            "int32" => Self::Int32,
            "int64" => Self::Int64,
            "number" => Self::Number,
            "string" => Self::Text,
            "bytes" => Self::Bytes,
            "time" => Self::Time,
            "micro-time" => Self::MicroTime,
            "quantity" => Self::Quantity,
            "int-or-string" => Self::IntOrString,
            name => structs.get(name).map_or(Self::Any, |&id| Self::Struct(id)),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Enum(_))
    }

    /// Go's zero value as JSON, which a null in a list or a map becomes.
    pub fn zero(&self) -> &'static str {
        match self {
            Self::Any | Self::Time | Self::MicroTime => "null",
            Self::Bool => "false",
            Self::Int32 | Self::Int64 | Self::Number | Self::Quantity | Self::IntOrString => "0",
            Self::Text | Self::Enum(_) | Self::Bytes => "\"\"",
            Self::List(..) => "[]",
            Self::Map(_) | Self::Struct(_) => "{}",
        }
    }

    /// What a value must be, for a message.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Any => "anything",
            Self::Bool => "true or false",
            Self::Int32 => "an integer of 32 bits",
            Self::Int64 => "an integer of 64 bits",
            Self::Number => "a number",
            Self::Text | Self::Enum(_) => "a string",
            Self::Bytes => "a string of base64",
            Self::Time => "a time such as 2006-01-02T15:04:05Z",
            Self::MicroTime => "a time such as 2006-01-02T15:04:05.000000Z",
            Self::Quantity => "a quantity such as 2, 500m or 1Gi",
            Self::IntOrString => "a string, or an integer of 32 bits",
            Self::List(..) => "a list",
            Self::Map(_) | Self::Struct(_) => "an object",
        }
    }
}
