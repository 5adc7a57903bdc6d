//! `type` and `format`.

use crdc_document::Tag;

use crate::go::formats::Format;

/// A schema's `type`. Each value is the set of [`Tag`]s that plainly have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Type {
    #[default]
    Any = u8::MAX,
    Boolean = 1 << Tag::Bool as u8,
    Integer = 1 << Tag::Int as u8,
    Number = 1 << Tag::Int as u8 | 1 << Tag::Float as u8,
    String = 1 << Tag::String as u8,
    IntOrString = 1 << Tag::Int as u8 | 1 << Tag::String as u8,
    Array = 1 << Tag::List as u8,
    Object = 1 << Tag::Object as u8,
}

impl Type {
    #[inline]
    pub fn includes(self, tag: Tag) -> bool {
        self as u8 & 1 << tag as u8 != 0
    }

    /// As written in a schema.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any | Self::IntOrString => "",
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::String => "string",
            Self::Array => "array",
            Self::Object => "object",
        }
    }
}

/// A known `format`, and the schema's spelling of it.
pub type SpeltFormat<'a> = (Format, &'a str);
