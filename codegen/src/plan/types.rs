//! The generated types, as data: a table of structs and enums by id, and which of them are one shared type.

use std::collections::HashMap;

use super::table::{Id, Table};
use super::views::CheckedView;
use crate::model::{Crd, Schema, Step, Version};

pub type TypeId<'a> = Id<TypeDefinition<'a>>;

pub struct Types<'a> {
    /// One for each place that has a struct or an enum.
    pub definitions: Table<TypeDefinition<'a>>,
    /// One for each served version of each kind, by group.
    pub resources: Vec<Resource<'a>>,
    /// The admission policies of each CRD that has any, as JSON, by its name.
    pub policies: HashMap<&'a str, String>,
    /// By module.
    pub shared: Vec<SharedType<'a>>,
    /// The places whose type is an alias, and the position of what they stand for in `shared`.
    pub aliases: HashMap<TypeId<'a>, usize>,
}

impl<'a> Types<'a> {
    /// What the type at a place is an alias of.
    pub fn shared_as(&self, id: TypeId<'a>) -> Option<&SharedType<'a>> {
        let position = self.aliases.get(&id)?;
        Some(&self.shared[*position])
    }

    pub fn has_default(&self, ty: &Ty<'a>) -> bool {
        match ty {
            Ty::Defined(id) => self.definitions[*id].body.has_default(),
            Ty::IntOrString | Ty::Condition => false,
            _ => true,
        }
    }
}

/// The type of a field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Ty<'a> {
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
    Defined(TypeId<'a>),
    Kubernetes(KubernetesType),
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

/// A type of k8s-openapi.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct KubernetesType {
    pub module: &'static str,
    pub name: &'static str,
    /// The runtime reads and writes it like a generated struct, and not through serde.
    pub is_wired: bool,
}

#[derive(Clone)]
pub struct TypeDefinition<'a> {
    pub name: String,
    /// Of the module beside it that holds the types of its fields.
    pub module: String,
    /// The name of a struct's partial twin.
    pub twin: Option<String>,
    pub description: &'a str,
    pub traits: Traits<'a>,
    /// The user's, as Rust source.
    pub attributes: Vec<&'a str>,
    /// From the root of its kind's schema to its own.
    pub path: Vec<Step<'a>>,
    pub schema: &'a Schema,
    pub body: Body<'a>,
}

/// One type for several places.
pub struct SharedType<'a> {
    /// The private module that holds it.
    pub module: String,
    /// That of one of the places, under a name that its kind shows, and with what holds at them all.
    pub definition: TypeDefinition<'a>,
    /// The position in `resources` of that place's kind.
    pub resource: usize,
    /// The modules of the groups that use it.
    pub groups: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Traits<'a> {
    pub derived: Vec<&'a str>,
    /// Those that a field's type lacks, but that hold for the JSON that the struct stands for.
    pub by_json: Vec<JsonTrait>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum JsonTrait {
    Eq,
    Hash,
}

#[derive(Clone)]
pub enum Body<'a> {
    Struct(Struct<'a>),
    Enum(Enum<'a>),
}

impl Body<'_> {
    /// Whether it has a default that makes up no value.
    pub fn has_default(&self) -> bool {
        match self {
            Self::Struct(body) => body.required_fields().is_empty(),
            Self::Enum(body) => body.default.is_some(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Struct<'a> {
    pub fields: Vec<StructField<'a>>,
    /// The types that its fields bring.
    pub nested: Vec<TypeId<'a>>,
}

impl<'a> Struct<'a> {
    /// The field that has `key` as its name too.
    pub fn field(&self, key: &str) -> Option<&StructField<'a>> {
        self.fields.iter().find(|field| field.key == key && field.name == key)
    }

    /// By key, so that neither the order in the CRD nor the other places of a shared type can swap two of them.
    pub fn required_fields(&self) -> Vec<&StructField<'a>> {
        let is_required =
            |field: &&StructField<'_>| matches!(field.encoding, Encoding::Required | Encoding::CustomRequired);
        let mut required: Vec<_> = self.fields.iter().filter(is_required).collect();
        required.sort_by_key(|field| field.key);
        required
    }
}

#[derive(Clone)]
pub struct StructField<'a> {
    pub name: String,
    /// The method that sets it in a twin.
    pub setter: String,
    /// In JSON.
    pub key: &'a str,
    pub description: &'a str,
    /// What the schema says of it, a sentence each.
    pub facts: Vec<String>,
    /// The user's, as Rust source.
    pub attributes: Vec<&'a str>,
    pub ty: Ty<'a>,
    pub encoding: Encoding,
}

impl<'a> StructField<'a> {
    /// Its type when it is present.
    pub fn value_type(&self) -> &Ty<'a> {
        match (&self.ty, self.encoding) {
            (Ty::Option(value), Encoding::Optional | Encoding::CustomOptional) => value,
            (whole, _) => whole,
        }
    }
}

/// How a field is read and written. The custom ones go through serde, for types that crdc did not generate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Encoding {
    Required,
    Optional,
    CustomRequired,
    CustomOptional,
    /// Holds every member that no other field does.
    Rest,
}

#[derive(Clone)]
pub struct Enum<'a> {
    /// Each variant's name, and the string that it stands for.
    pub variants: Vec<(String, &'a str)>,
    /// The position in `variants` of the schema's default.
    pub default: Option<usize>,
}

/// A kind's own struct.
pub struct Resource<'a> {
    pub crd: &'a Crd,
    pub version: &'a Version,
    /// The modules that lead to it.
    pub group_module: String,
    pub version_module: String,
    pub module: String,
    pub name: String,
    /// In the enum of all kinds.
    pub variant: String,
    /// What the CRD says of the whole object, a sentence each.
    pub facts: Vec<String>,
    pub traits: Traits<'a>,
    pub attributes: Vec<&'a str>,
    pub body: Struct<'a>,
    /// The fields of its view of resolved references.
    pub references: Vec<ReferenceField<'a>>,
    pub twin: ResourceTwin,
    pub conditions: ConditionAccess,
    pub checked: Option<CheckedView<'a>>,
    /// By name.
    pub short_names: Vec<ShortName<'a>>,
}

/// What a kind can do with `status.conditions`.
#[derive(Clone, Copy)]
pub enum ConditionAccess {
    None,
    /// Setting one would make up the other fields that the status, or a condition, requires.
    Read,
    ReadAndWrite,
}

/// The partial twin of a kind.
pub struct ResourceTwin {
    pub name: String,
    /// Its name beside the kinds of its version, where another kind may have taken `name`.
    pub exported_as: String,
}

/// A name, in a kind's own module, for a type that stands deeper.
pub struct ShortName<'a> {
    pub name: String,
    pub twin: Option<String>,
    /// The types on the way to it, whose modules lead there.
    pub above: Vec<TypeId<'a>>,
    pub target: TypeId<'a>,
}

pub struct ReferenceField<'a> {
    pub name: String,
    pub path: Vec<Step<'a>>,
    /// A list or a map is on the way.
    pub is_many: bool,
    /// Its value can be a Secret's, so it is kept in a type whose `Debug` hides that.
    pub has_key: bool,
}

/// The struct that holds a kind's resolved references.
pub const VIEW: &str = "ResolvedReferences";
/// The variant of each enum that holds any other string.
pub const UNRECOGNIZED: &str = "Unrecognized";
