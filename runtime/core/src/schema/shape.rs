//! The facts that generated code states about each distinct schema.

use super::Check;
use crate::cel::Rule;
use crate::document::{Node, Tag, key_hash, same_bytes};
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
    pub(crate) fn includes(self, tag: Tag) -> bool {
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
pub type NamedFormat<'a> = (Format, &'a str);

/// What happens when an object lacks a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence {
    Optional,
    Required,
    Defaulted,
}

#[derive(Clone, Copy)]
pub enum ListType {
    Atomic,
    Set,
    Map(&'static [&'static str]),
}

pub type Field = (&'static str, &'static Shape, Presence);

pub type LinkedCheck = dyn Fn(&mut Check<'_>, Node<'_>) + Send + Sync;

pub struct Shape {
    pub ty: Type,
    pub format: Option<NamedFormat<'static>>,
    pub nullable: bool,
    /// Keeps the fields that have no schema.
    pub preserve: bool,
    /// Has `apiVersion`, `kind` and `metadata`: the root, or an embedded resource.
    pub resource: bool,
    /// As JSON.
    pub default: Option<&'static str>,
    pub fields: &'static [Field],
    /// The [`key_hash`] of each field's name, eight to a word.
    pub hashes: &'static [u64],
    /// The positions of the fields that are not optional.
    pub expected: &'static [u32],
    /// `additionalProperties`.
    pub values: Option<&'static Shape>,
    pub items: Option<&'static Shape>,
    pub list: ListType,
    /// The keywords that constrain the value, compiled.
    pub check: Option<fn(&mut Check<'_>, Node<'_>)>,
    /// Stands in for `check`.
    pub linked_check: Option<&'static LinkedCheck>,
    pub rules: &'static [&'static Rule],
}

impl Shape {
    pub const ANY: Self = Self {
        ty: Type::Any,
        format: None,
        nullable: false,
        preserve: false,
        resource: false,
        default: None,
        fields: &[],
        hashes: &[],
        expected: &[],
        values: None,
        items: None,
        list: ListType::Atomic,
        check: None,
        linked_check: None,
        rules: &[],
    };
    pub const BOOLEAN: Self = Self { ty: Type::Boolean, ..Self::ANY };
    pub const INTEGER: Self = Self { ty: Type::Integer, ..Self::ANY };
    pub const NUMBER: Self = Self { ty: Type::Number, ..Self::ANY };
    pub const STRING: Self = Self { ty: Type::String, ..Self::ANY };
    pub const INT_OR_STRING: Self = Self { ty: Type::IntOrString, ..Self::ANY };
    pub const ARRAY: Self = Self { ty: Type::Array, ..Self::ANY };
    pub const OBJECT: Self = Self { ty: Type::Object, ..Self::ANY };

    /// The position in `fields` of the one called `name`, whose hash is `hash`. Eight are tried at once.
    #[inline(always)]
    pub(crate) fn position(&self, name: &[u8], hash: u8) -> Option<usize> {
        const ONES: u64 = u64::MAX / 255;
        for (word, hashes) in self.hashes.iter().enumerate() {
            let differences = hashes ^ (ONES * u64::from(hash));
            let mut alike = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
            while alike != 0 {
                let position = word * 8 + alike.trailing_zeros() as usize / 8;
                if same_bytes(self.fields.get(position)?.0.as_bytes(), name) {
                    return Some(position);
                }
                alike &= alike - 1;
            }
        }
        None
    }

    pub(crate) fn requires(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.0 == name && field.2 == Presence::Required)
    }

    pub(crate) fn field(&self, name: &str) -> Option<&'static Shape> {
        self.position(name.as_bytes(), key_hash(name.as_bytes())).map(|found| self.fields[found].1)
    }

    /// The schema that the CRD gives a member, by name or as a map's value.
    pub(crate) fn member(&self, name: &str) -> Option<&'static Shape> {
        self.field(name).or(self.values.filter(|&values| !std::ptr::eq(values, &UNDECLARED)))
    }

    pub(crate) fn map_keys(&self) -> &'static [&'static str] {
        if let ListType::Map(keys) = self.list { keys } else { &[] }
    }
}

pub static BOOLEAN: Shape = Shape::BOOLEAN;
pub static INTEGER: Shape = Shape::INTEGER;
pub static NUMBER: Shape = Shape::NUMBER;
pub static STRING: Shape = Shape::STRING;
pub static INT_OR_STRING: Shape = Shape::INT_OR_STRING;
/// Any value, kept whole.
pub static ANY: Shape = Shape { preserve: true, ..Shape::ANY };
/// Any object, kept whole.
pub static OPAQUE_OBJECT: Shape = Shape { preserve: true, ..Shape::OBJECT };
/// The values under `additionalProperties: true`: anything, but objects lose their members.
pub static UNDECLARED: Shape = Shape { nullable: true, ..Shape::ANY };
