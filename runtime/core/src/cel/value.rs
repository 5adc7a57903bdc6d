//! A CEL value of any type.

use std::net::IpAddr;

use crdc_document::{Node, character_count};

use super::{Error, NO_OVERLOAD, Res};
use crate::go::net::Cidr;
use crate::go::quantity::Quantity;
use crate::go::semver::Semver;
use crate::go::time::Time;
use crate::go::url::Url;
use crate::shape::{ListType, Shape};

#[derive(Clone, Copy)]
pub enum Val<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(&'a str),
    Bytes(&'a [u8]),
    /// Nanoseconds.
    Duration(i64),
    Timestamp(Time),
    List(List<'a>),
    /// A map, or an object.
    Map(Map<'a>),
    Optional(Option<&'a Val<'a>>),
    Type(&'static str),
    Url(&'a Url<'a>),
    Ip(IpAddr),
    Cidr(Cidr),
    Quantity(&'a Quantity),
    Semver(&'a Semver<'a>),
    Format(&'static NamedFormat),
    /// A preserved value that has no type.
    Untyped(Node<'a>),
    /// An item that could not be read, inside an optional or what was built from one. Only using it fails.
    Unreadable(Error<'a>),
}

#[derive(Clone, Copy)]
pub enum List<'a> {
    Stored(Node<'a>, &'static Shape),
    /// `stored + other`, which keeps the list type and the other ways of a stored list.
    Extended(&'a [Val<'a>], &'static ListType),
    Built(&'a [Val<'a>]),
}

#[derive(Clone, Copy)]
pub enum Map<'a> {
    Stored(Node<'a>, &'static Shape),
    /// Sorted by key.
    Built(&'a [(Val<'a>, Val<'a>)]),
}

/// A value of the format library.
pub struct NamedFormat {
    pub name: &'static str,
    pub(super) problems: fn(&str) -> Vec<String>,
    /// What the server charges for each ten characters.
    pub(super) cost: u64,
}

impl<'a> Val<'a> {
    pub const fn list(items: &'a [Val<'a>]) -> Self {
        Self::List(List::Built(items))
    }

    #[inline]
    pub fn bool(self) -> Res<'a, bool> {
        if let Self::Bool(truth) = self { Ok(truth) } else { Err(NO_OVERLOAD) }
    }

    #[inline]
    pub fn int(self) -> Res<'a, i64> {
        if let Self::Int(int) = self { Ok(int) } else { Err(NO_OVERLOAD) }
    }

    #[inline]
    pub fn string(self) -> Res<'a, &'a str> {
        if let Self::String(text) = self { Ok(text) } else { Err(NO_OVERLOAD) }
    }

    /// For a value that was taken out of an optional.
    #[inline]
    pub fn usable(self) -> Res<'a> {
        if let Self::Unreadable(error) = self { Err(error) } else { Ok(self) }
    }

    pub(super) fn type_name(self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Url(_) => "kubernetes.URL",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
            Self::Untyped(_) => "unknown",
            Self::Unreadable(_) => "error",
        }
    }

    pub(super) fn size(self) -> Option<usize> {
        match self {
            Self::String(text) => Some(character_count(text)),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::List(list) => Some(list.len()),
            Self::Map(map) => Some(map.len()),
            _ => None,
        }
    }
}

/// A key, as the error messages of look-ups print it.
impl std::fmt::Display for Val<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Bool(truth) => truth.fmt(f),
            Self::Int(int) => int.fmt(f),
            Self::Uint(uint) => uint.fmt(f),
            Self::Double(double) => f.write_str(&crdc_document::go::text::float_g(double)),
            Self::String(text) => f.write_str(text),
            other => f.write_str(other.type_name()),
        }
    }
}
