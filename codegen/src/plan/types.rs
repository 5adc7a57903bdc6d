//! The generated types, as data: a table of structs and enums by id, apart from the places that use them.

use super::table::{Id, Table};
use crate::model::{Crd, Step, Version};

pub(crate) struct Types<'a> {
    pub definitions: Table<TypeDefinition<'a>>,
    /// One for each served version of each kind, by group.
    pub resources: Vec<Resource<'a>>,
}

/// The type of a field.
pub(crate) enum Ty<'a> {
    Bool,
    Int,
    Float,
    String,
    IntOrString,
    Json,
    JsonObject,
    Condition,
    ObjectMeta,
    Option(Box<Ty<'a>>),
    List(Box<Ty<'a>>),
    Map(Box<Ty<'a>>),
    Defined(Id<TypeDefinition<'a>>),
    /// The user's own, as Rust source.
    Substitute(&'a str),
}

impl Ty<'_> {
    /// The type inside any options, lists and maps.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Map(inner) => inner.innermost(),
            other => other,
        }
    }
}

pub(crate) struct TypeDefinition<'a> {
    pub name: String,
    /// Of the module beside it that holds the types of its fields.
    pub module: String,
    pub description: &'a str,
    pub derives: Vec<&'a str>,
    /// Where its schema is in the CRD's, as a JSON pointer.
    pub pointer: String,
    pub body: Body<'a>,
}

pub(crate) enum Body<'a> {
    Struct(Struct<'a>),
    Enum(Enum<'a>),
}

#[derive(Default)]
pub(crate) struct Struct<'a> {
    pub fields: Vec<StructField<'a>>,
    /// The types that its fields bring.
    pub nested: Vec<Id<TypeDefinition<'a>>>,
}

pub(crate) struct StructField<'a> {
    pub name: String,
    /// In JSON.
    pub key: &'a str,
    pub description: &'a str,
    pub ty: Ty<'a>,
    pub encoding: Encoding,
}

/// How a field is read and written. The custom ones go through serde, for types that crdc did not generate.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Required,
    Optional,
    CustomRequired,
    CustomOptional,
    /// Holds every member that no other field does.
    Rest,
}

pub(crate) struct Enum<'a> {
    /// Each variant's name, and the string that it stands for.
    pub variants: Vec<(String, &'a str)>,
    /// A position in `variants`.
    pub default: usize,
}

/// A kind's own struct.
pub(crate) struct Resource<'a> {
    pub crd: &'a Crd,
    pub version: &'a Version,
    /// The modules that lead to it.
    pub group_module: String,
    pub version_module: String,
    pub module: String,
    pub name: String,
    /// In the enum of all kinds.
    pub variant: String,
    pub derives: Vec<&'a str>,
    pub body: Struct<'a>,
    /// The fields of its view of resolved references.
    pub references: Vec<ReferenceField<'a>>,
}

pub(crate) struct ReferenceField<'a> {
    pub name: String,
    pub path: Vec<Step<'a>>,
    /// A list or a map is on the way.
    pub is_many: bool,
    /// Its value can be a Secret's, so it is kept in a type whose `Debug` hides that.
    pub has_key: bool,
}

/// The struct that holds a kind's resolved references.
pub(crate) const VIEW: &str = "ResolvedReferences";
/// The variant of each enum that holds any other string.
pub(crate) const UNRECOGNIZED: &str = "Unrecognized";
