//! Reading the object under validation. A forgiven schema error can leave a value of the wrong type,
//! so every read checks it, as the server does.

use crdc_document::go::text;
use crdc_document::{Children, Node, Tag, allowance};

use super::value::{List, Map};
use super::{Error, OVER_BUDGET, Res, Val};
use crate::go::{duration, time};
use crate::keywords::Type;
use crate::shape::{Complaint, Shape};
use crate::wording::go_type;

/// What a rule can do with a value of the document.
pub trait Access<'a> {
    /// `self.name`, in a pruned object whose other fields have other hashes. A null property is absent.
    fn field(self, name: &str) -> Res<'a, Node<'a>>;
    /// The same in any object, and for a property that the rule spells differently, such as `a__dash__b`.
    fn field_spelt(self, name: &str, spelling: &str) -> Res<'a, Node<'a>>;
    /// `has(self.name)`, which fails if the value is there but cannot be read as `shape`.
    fn has(self, name: &str, shape: &'static Shape) -> Res<'a, bool>;
    /// Comes before [`Access::entry`], so that a fault in the map is met before one in the key.
    fn map(self) -> Res<'a, Node<'a>>;
    /// Comes before [`Access::at`], likewise.
    fn list(self) -> Res<'a, Node<'a>>;
    /// `self[key]`, in a map.
    fn entry(self, key: &str) -> Res<'a, Node<'a>>;
    /// `self[index]`, in a list.
    fn at(self, index: i64) -> Res<'a, Node<'a>>;
    fn items(self) -> Res<'a, Children<'a>>;
    fn indexed(self) -> Res<'a, impl Iterator<Item = (i64, Node<'a>)>>;
    fn keys(self) -> Res<'a, impl Iterator<Item = &'a str>>;
    fn entries(self) -> Res<'a, impl Iterator<Item = (&'a str, Node<'a>)>>;
    fn item_count(self) -> Res<'a, i64>;
    fn entry_count(self) -> Res<'a, i64>;
    fn string(self) -> Res<'a, &'a str>;
    fn int(self) -> Res<'a, i64>;
    fn bool(self) -> Res<'a, bool>;
    /// The value in the type that `shape` gives it.
    fn value(self, shape: &'static Shape) -> Res<'a>;
}

// Even a dev build obeys `inline(always)`, and would compile the search for a field again at each of a rule's reads.
impl<'a> Access<'a> for Node<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field(self, name: &str) -> Res<'a, Node<'a>> {
        property(self, self.member(name, false), name)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn field_spelt(self, name: &str, spelling: &str) -> Res<'a, Node<'a>> {
        property(self, self.get(name), spelling)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has(self, name: &str, shape: &'static Shape) -> Res<'a, bool> {
        match self.get(name) {
            Some(member) => is_readable(member, shape),
            None => self.map().map(|_| false),
        }
    }

    #[inline]
    fn map(self) -> Res<'a, Self> {
        expect(self, Tag::Object, Type::Object)
    }

    #[inline]
    fn list(self) -> Res<'a, Self> {
        expect(self, Tag::List, Type::Array)
    }

    fn entry(self, key: &str) -> Res<'a, Node<'a>> {
        self.find(key).ok_or_else(|| no_such_key(self, key))
    }

    fn at(self, index: i64) -> Res<'a, Node<'a>> {
        let item = usize::try_from(index).ok().and_then(|index| self.item(index));
        item.ok_or_else(|| Error::new(self.scratch(), format_args!("index out of bounds: {index}")))
    }

    #[inline]
    fn items(self) -> Res<'a, Children<'a>> {
        Ok(self.list()?.children())
    }

    fn indexed(self) -> Res<'a, impl Iterator<Item = (i64, Node<'a>)>> {
        Ok((0..).zip(self.items()?))
    }

    fn keys(self) -> Res<'a, impl Iterator<Item = &'a str>> {
        Ok(self.map()?.children().map(Node::key))
    }

    fn entries(self) -> Res<'a, impl Iterator<Item = (&'a str, Node<'a>)>> {
        Ok(self.map()?.children().map(|member| (member.key(), member)))
    }

    #[inline]
    fn item_count(self) -> Res<'a, i64> {
        Ok(self.list()?.len() as i64)
    }

    #[inline]
    fn entry_count(self) -> Res<'a, i64> {
        Ok(self.map()?.len() as i64)
    }

    #[inline]
    fn string(self) -> Res<'a, &'a str> {
        self.as_str().ok_or_else(|| invalid_data(self, Type::String))
    }

    #[inline]
    fn int(self) -> Res<'a, i64> {
        self.as_i64().ok_or_else(|| invalid_data(self, Type::Integer))
    }

    #[inline]
    fn bool(self) -> Res<'a, bool> {
        self.as_bool().ok_or_else(|| invalid_data(self, Type::Boolean))
    }

    fn value(self, shape: &'static Shape) -> Res<'a> {
        Ok(match (shape.ty, self.tag()) {
            (_, Tag::Null) if shape.nullable => Val::Null,
            (Type::String, Tag::String) if shape.format.is_some() => return formatted(self, shape),
            (Type::String | Type::IntOrString, Tag::String) => Val::String(self.string()?),
            (Type::Integer | Type::IntOrString, Tag::Int) => Val::Int(self.int()?),
            (Type::Number, Tag::Int | Tag::Float) => Val::Double(self.as_f64().unwrap_or_default()),
            (Type::Boolean, Tag::Bool) => Val::Bool(self.bool()?),
            (Type::Array, Tag::List) => Val::List(List::Stored(self, shape)),
            (Type::Object, Tag::Object) => Val::Map(Map::Stored(self, shape)),
            (Type::Any, tag) if tag != Tag::Null => Val::Untyped(self),
            (ty, _) => return Err(invalid_data(self, ty)),
        })
    }
}

#[inline(always)]
fn property<'a>(node: Node<'a>, member: Option<Node<'a>>, spelling: &str) -> Res<'a, Node<'a>> {
    member.filter(|member| !member.is_null()).ok_or_else(|| no_such_key(node, spelling))
}

#[inline]
fn is_readable<'a>(node: Node<'a>, shape: &'static Shape) -> Res<'a, bool> {
    let plain = shape.ty.includes(node.tag()) && shape.format.is_none();
    Ok(!node.is_null() && (plain || node.value(shape).map(|_| true)?))
}

fn formatted<'a>(node: Node<'a>, shape: &Shape) -> Res<'a> {
    let text = node.string()?;
    let (what, decoded) = match shape.format.map_or("", |(_, spelling)| spelling) {
        "duration" => ("duration", duration::parse_lenient(text).map(Val::Duration)),
        "date" => ("date formatted string", time::parse_date(text).map(Val::Timestamp)),
        "date-time" => ("date-time formatted string", time::parse_date_time(text).map(Val::Timestamp)),
        "byte" if !allowance::admits_in(node.scratch(), text.len()) => return Err(OVER_BUDGET),
        "byte" => {
            let mut bytes = bumpalo::collections::Vec::new_in(node.scratch());
            (
                "byte formatted string",
                text::decode_base64_url(text, &mut bytes).map(|()| Val::Bytes(bytes.into_bump_slice())),
            )
        }
        _ => return Ok(Val::String(text)),
    };
    decoded.map_err(|why| Error::new(node.scratch(), format_args!("Invalid {what} {text}: {why}")))
}

#[inline]
fn expect<'a>(node: Node<'a>, tag: Tag, ty: Type) -> Res<'a, Node<'a>> {
    if node.tag() == tag { Ok(node) } else { Err(invalid_data(node, ty)) }
}

#[cold]
fn no_such_key<'a>(node: Node<'a>, key: &str) -> Error<'a> {
    match node.tag() {
        Tag::Object => Error::new(node.scratch(), format_args!("no such key: {key}")),
        _ => invalid_data(node, Type::Object),
    }
}

#[cold]
fn invalid_data<'a>(node: Node<'a>, ty: Type) -> Error<'a> {
    let got = |expected: &str| {
        Error::new(node.scratch(), format_args!("invalid data, expected {expected}, got {}", go_type(node)))
    };
    match ty {
        _ if node.is_null() => Error(&Complaint::Other("invalid data, got null for schema with nullable=false")),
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
