//! The validators of one API group, as data. Each type here mirrors the runtime's table of the same name.

use crdc_core::support::{Forbid, Format, Junctor, OldSelf, Permission, Presence, Traits, Trigger, Type, Width};
use crdc_core::{Reason, Release};

use super::conversions::{Conversion, Versions};
use super::lowered::{Bool, Charged, Text, Value};
use super::pattern::Pattern;
use super::rules::reads;
use super::shape_ref::ShapeRef;
use super::table::{Id, Table};
use crate::model::{Float, ListKind, Range, Scale};

pub struct Validators {
    /// Everything in the tables below, each after what it refers to.
    pub definitions: Vec<Definition>,
    pub kinds: Table<ServedKind>,
    pub shapes: Table<Shape>,
    pub checks: Table<Check>,
    pub rules: Table<Rule>,
    pub tests: Table<Charged<Bool>>,
    pub messages: Table<Charged<Text>>,
    pub expressions: Table<Value>,
    pub versions: Table<Versions>,
    pub patterns: Table<Pattern>,
    pub marks: Table<Marks>,
    pub references: Table<Reference>,
    pub uses: Uses,
}

/// The optional parts of the runtime that rules call.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub computed_patterns: bool,
    pub named_zones: bool,
}

impl Validators {
    pub fn needs_regex(&self) -> bool {
        self.uses.computed_patterns || self.patterns.iter().any(|pattern| pattern.automaton().is_none())
    }
}

pub struct Definition {
    pub item: Item,
    /// What to call it, in lower-case words: after the first place that has it.
    pub name: String,
}

pub enum Item {
    Kind(Id<ServedKind>),
    Shape(Id<Shape>),
    Check(Id<Check>),
    Rule(Id<Rule>),
    /// With the text that it was first written as.
    Test(Id<Charged<Bool>>, String),
    Message(Id<Charged<Text>>, String),
    Expression(Id<Value>, String),
    Versions(Id<Versions>),
    Pattern(Id<Pattern>),
    Marks(Id<Marks>),
    Reference(Id<Reference>),
}

/// One served version of a CRD.
pub struct ServedKind {
    pub api_version: String,
    pub kind: String,
    pub plural: String,
    pub serving: Serving,
    pub namespaced: bool,
    pub stored_as: Option<ShapeRef>,
    pub status: bool,
    pub scale: Option<Scale>,
    pub deprecation: Option<String>,
    pub shape: ShapeRef,
    pub has_rules: bool,
    pub marks: Option<Id<Marks>>,
    pub exempt_users: Vec<Id<Pattern>>,
    pub siblings: Vec<Sibling>,
    pub locks: Vec<Lock>,
    pub release: Release,
}

/// What only a server needs. What is usual is empty.
pub struct Serving {
    pub singular: String,
    pub list_kind: String,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
    pub selectable: Vec<String>,
    pub stored_in: Option<String>,
    pub conversion: Conversion,
}

#[derive(PartialEq)]
pub struct Sibling {
    pub converted_to: Option<String>,
    pub shape: ShapeRef,
    pub marks: Id<Marks>,
    pub exempt_users: Vec<Id<Pattern>>,
}

pub struct Lock {
    pub trigger: Trigger,
    pub field: String,
    pub detail: String,
    pub warn: bool,
    pub exempt_users: Vec<Id<Pattern>>,
}

#[derive(Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub ty: Type,
    pub format: Option<NamedFormat>,
    pub nullable: bool,
    pub preserve: bool,
    pub resource: bool,
    /// As JSON.
    pub default: Option<String>,
    pub fields: Vec<Field>,
    pub values: Option<ShapeRef>,
    pub items: Option<ShapeRef>,
    pub list: ListKind,
    pub atomic: bool,
    pub check: Option<Id<Check>>,
    pub rules: Vec<Id<Rule>>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub hash: u8,
    pub shape: ShapeRef,
    pub presence: Presence,
}

impl Shape {
    /// The fields' hashes, eight to a word, the first in the lowest byte.
    pub fn hash_words(&self) -> impl Iterator<Item = u64> {
        let word = |eight: &[Field]| eight.iter().rev().fold(0, |word, field| word << 8 | u64::from(field.hash));
        self.fields.chunks(8).map(word)
    }

    /// The positions of the fields that are not optional.
    pub fn expected(&self) -> impl Iterator<Item = u32> {
        let numbered = (0..).zip(&self.fields);
        numbered.filter(|(_, field)| field.presence != Presence::Optional).map(|(position, _)| position)
    }
}

/// A format that the server knows, and the schema's spelling of it.
#[derive(PartialEq, Eq, Hash)]
pub struct NamedFormat {
    pub format: Format,
    pub spelling: String,
}

/// The keywords of a schema or of a junctor's branch, in the order in which they run.
#[derive(PartialEq, Eq, Hash)]
pub struct Check(pub Vec<Keyword>);

#[derive(PartialEq, Eq, Hash)]
pub enum Keyword {
    OfType(Type, Option<NamedFormat>),
    Required(String),
    NoFields,
    String {
        length: Range,
        pattern: Option<Id<Pattern>>,
    },
    Format(NamedFormat),
    Within(Width),
    Limit(Limit),
    /// One that is outside the range of its own type.
    UnfitLimit(Limit, Width),
    ItemCount(Range),
    PropertyCount(Range),
    StringEnum(Vec<String>),
    Enum(Vec<Member>),
    Junctor(Junctor, Vec<Id<Check>>),
    /// A branch's `properties` and `items`.
    Field(String, Id<Check>),
    Items(Id<Check>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Limit {
    Minimum(Bound),
    Maximum(Bound),
    MultipleOf(Float),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bound {
    Inclusive(Float),
    Exclusive(Float),
}

#[derive(PartialEq, Eq, Hash)]
pub enum Member {
    Null,
    Bool(bool),
    Int(i64),
    Float(Float),
    String(String),
    /// A list or an object, as Go writes it.
    Json(String),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Rule {
    pub test: Id<Charged<Bool>>,
    pub source: String,
    /// Unless it is empty, it stands for the rule in the server's messages.
    pub message: String,
    /// With its text.
    pub message_expression: Option<(Id<Charged<Text>>, String)>,
    pub reason: Reason,
    /// As the server prints it, and the names along it.
    pub field_path: Option<(String, Vec<String>)>,
    pub old_self: OldSelf,
    /// The paths from `self` on which the test depends.
    pub reads: Vec<reads::Path>,
}

#[derive(Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub immutable: Option<Immutable>,
    pub exclusive: Vec<Exclusive>,
    pub reference: Option<Id<Reference>>,
    pub fields: Vec<(String, Id<Marks>)>,
    pub items: Option<Id<Marks>>,
    pub values: Option<Id<Marks>>,
    pub on_create: bool,
    pub is_inert: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Immutable {
    pub forbid: Vec<Forbid>,
    pub message: Option<String>,
    pub warn: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Exclusive {
    pub fields: Vec<String>,
    pub required: bool,
    pub fixed: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Reference {
    pub to: Vec<Candidate>,
    pub name: String,
    pub namespace: String,
    pub external: String,
    pub kind: String,
    pub group: Option<String>,
    pub key: Option<String>,
    pub literal: Option<String>,
    pub aliases: Vec<String>,
    pub beside_literal: bool,
    pub selector: Option<String>,
    pub optional_if: Vec<(String, String)>,
    pub always_if: Vec<(String, String)>,
    pub required: bool,
    pub allow_empty: bool,
    pub cross_namespace: bool,
    pub permission: Permission,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Candidate {
    pub group: String,
    pub version: Option<String>,
    pub kind: String,
    pub fields: Vec<String>,
    pub template: Option<String>,
    pub fallback: Option<String>,
    pub variables: Vec<(String, Vec<String>)>,
    pub ready: Vec<(String, bool)>,
    pub ready_if: Vec<(String, String)>,
    pub traits: Traits,
    pub when: Option<Id<Charged<Bool>>>,
}
