//! Reading the object under validation. A forgiven schema error can leave a value of the wrong type,
//! so every read checks it, as the server does.

use super::value::{List, Map};
use super::{Error, OVER_BUDGET, Res, Val};
use crate::allowance;
use crate::document::{Children, Node, Tag};
use crate::go::{duration, text, time};
use crate::keywords::Type;
use crate::shape::{Complaint, Shape};
use crate::wording::go_type;

impl<'a> Node<'a> {
    /// `self.name`, in a pruned object whose other fields have other hashes. A null property is absent.
    #[inline(always)]
    pub fn field(self, name: &str) -> Res<'a, Node<'a>> {
        self.property(self.member(name, false), name)
    }

    /// The same in any object, and for a property that the rule spells differently, such as `a__dash__b`.
    #[inline(always)]
    pub fn field_spelt(self, name: &str, spelling: &str) -> Res<'a, Node<'a>> {
        self.property(self.get(name), spelling)
    }

    #[inline(always)]
    fn property(self, member: Option<Node<'a>>, spelling: &str) -> Res<'a, Node<'a>> {
        member.filter(|member| !member.is_null()).ok_or_else(|| self.no_such_key(spelling))
    }

    /// `has(self.name)`, which fails if the value is there but cannot be read as `shape`.
    #[inline(always)]
    pub fn has(self, name: &str, shape: &'static Shape) -> Res<'a, bool> {
        match self.get(name) {
            Some(member) => member.is_readable(shape),
            None => self.map().map(|_| false),
        }
    }

    #[inline]
    fn is_readable(self, shape: &'static Shape) -> Res<'a, bool> {
        let plain = shape.ty.includes(self.tag()) && shape.format.is_none();
        Ok(!self.is_null() && (plain || self.value(shape).map(|_| true)?))
    }

    /// Comes before [`Node::entry`], so that a fault in the map is met before one in the key.
    #[inline]
    pub fn map(self) -> Res<'a, Self> {
        self.expect(Tag::Object, Type::Object)
    }

    /// Comes before [`Node::at`], likewise.
    #[inline]
    pub fn list(self) -> Res<'a, Self> {
        self.expect(Tag::List, Type::Array)
    }

    /// `self[key]`, in a map.
    pub fn entry(self, key: &str) -> Res<'a, Node<'a>> {
        self.find(key).ok_or_else(|| self.no_such_key(key))
    }

    /// `self[index]`, in a list.
    pub fn at(self, index: i64) -> Res<'a, Node<'a>> {
        let item = usize::try_from(index).ok().and_then(|index| self.item(index));
        item.ok_or_else(|| Error::new(self.scratch(), format_args!("index out of bounds: {index}")))
    }

    #[inline]
    pub fn items(self) -> Res<'a, Children<'a>> {
        Ok(self.list()?.children())
    }

    pub fn indexed(self) -> Res<'a, impl Iterator<Item = (i64, Node<'a>)>> {
        Ok((0..).zip(self.items()?))
    }

    pub fn keys(self) -> Res<'a, impl Iterator<Item = &'a str>> {
        Ok(self.map()?.children().map(Node::key))
    }

    pub fn entries(self) -> Res<'a, impl Iterator<Item = (&'a str, Node<'a>)>> {
        Ok(self.map()?.children().map(|member| (member.key(), member)))
    }

    #[inline]
    pub fn item_count(self) -> Res<'a, i64> {
        Ok(self.list()?.len() as i64)
    }

    #[inline]
    pub fn entry_count(self) -> Res<'a, i64> {
        Ok(self.map()?.len() as i64)
    }

    #[inline]
    pub fn string(self) -> Res<'a, &'a str> {
        self.as_str().ok_or_else(|| self.invalid_data(Type::String))
    }

    #[inline]
    pub fn int(self) -> Res<'a, i64> {
        self.as_i64().ok_or_else(|| self.invalid_data(Type::Integer))
    }

    #[inline]
    pub fn bool(self) -> Res<'a, bool> {
        self.as_bool().ok_or_else(|| self.invalid_data(Type::Boolean))
    }

    /// The value in the type that `shape` gives it.
    pub fn value(self, shape: &'static Shape) -> Res<'a> {
        Ok(match (shape.ty, self.tag()) {
            (_, Tag::Null) if shape.nullable => Val::Null,
            (Type::String, Tag::String) if shape.format.is_some() => return self.formatted(shape),
            (Type::String | Type::IntOrString, Tag::String) => Val::String(self.string()?),
            (Type::Integer | Type::IntOrString, Tag::Int) => Val::Int(self.int()?),
            (Type::Number, Tag::Int | Tag::Float) => Val::Double(self.as_f64().unwrap_or_default()),
            (Type::Boolean, Tag::Bool) => Val::Bool(self.bool()?),
            (Type::Array, Tag::List) => Val::List(List::Stored(self, shape)),
            (Type::Object, Tag::Object) => Val::Map(Map::Stored(self, shape)),
            (Type::Any, tag) if tag != Tag::Null => Val::Untyped(self),
            (ty, _) => return Err(self.invalid_data(ty)),
        })
    }

    fn formatted(self, shape: &Shape) -> Res<'a> {
        let text = self.string()?;
        let (what, decoded) = match shape.format.map_or("", |(_, spelling)| spelling) {
            "duration" => ("duration", duration::parse_lenient(text).map(Val::Duration)),
            "date" => ("date formatted string", time::parse_date(text).map(Val::Timestamp)),
            "date-time" => ("date-time formatted string", time::parse_date_time(text).map(Val::Timestamp)),
            "byte" if !allowance::admits_in(self.scratch(), text.len()) => return Err(OVER_BUDGET),
            "byte" => {
                let mut bytes = bumpalo::collections::Vec::new_in(self.scratch());
                (
                    "byte formatted string",
                    text::decode_base64_url(text, &mut bytes).map(|()| Val::Bytes(bytes.into_bump_slice())),
                )
            }
            _ => return Ok(Val::String(text)),
        };
        decoded.map_err(|why| Error::new(self.scratch(), format_args!("Invalid {what} {text}: {why}")))
    }

    #[inline]
    fn expect(self, tag: Tag, ty: Type) -> Res<'a, Self> {
        if self.tag() == tag { Ok(self) } else { Err(self.invalid_data(ty)) }
    }

    #[cold]
    fn no_such_key(self, key: &str) -> Error<'a> {
        match self.tag() {
            Tag::Object => Error::new(self.scratch(), format_args!("no such key: {key}")),
            _ => self.invalid_data(Type::Object),
        }
    }

    #[cold]
    fn invalid_data(self, ty: Type) -> Error<'a> {
        let got = |expected: &str| {
            Error::new(self.scratch(), format_args!("invalid data, expected {expected}, got {}", go_type(self)))
        };
        match ty {
            _ if self.is_null() => Error(&Complaint::Other("invalid data, got null for schema with nullable=false")),
            Type::IntOrString => {
                Error(&Complaint::Other("invalid data, expected XIntOrString value to be either a string or integer"))
            }
            Type::Object | Type::Any => {
                Error(&Complaint::Other("invalid data, expected a map for the provided schema with type=object"))
            }
            Type::Array => {
                Error(&Complaint::Other("invalid data, expected an array for the provided schema with type=array"))
            }
            Type::String => got("string"),
            Type::Number => got("float"),
            Type::Integer => got("int"),
            Type::Boolean => got("bool"),
        }
    }
}
