//! The facts that generated code states about each distinct schema.
//!
//! A [`Shape`] holds its [`Rule`]s, and a rule is given its shape in a [`Cx`], so the three share this module.

use std::cell::Cell;
use std::fmt;

use bumpalo::Bump;
use crdc_document::{Node, key_hash, path, same_bytes};

use crate::cel::reads::Step;
use crate::keywords::{Check, SpeltFormat, Type};
use crate::metadata::OBJECT_META;
use crate::release::Release;
use crate::verdict::Reason;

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

/// How a strategic merge patch treats a field of a built-in kind, where that is not the usual way.
#[derive(Clone, Copy, Default)]
pub struct PatchRule {
    /// A list is merged, and an item is not replaced with it.
    pub merges: bool,
    /// What tells the items of such a list apart, unless they are scalars.
    pub merge_key: Option<&'static str>,
    /// A patch lists the members that stay.
    pub retains_keys: bool,
    /// An object is replaced whole.
    pub replaces: bool,
}

pub type Field = (&'static str, &'static Shape, Presence);

pub type LinkedCheck = dyn Fn(&mut Check<'_>, Node<'_>) + Send + Sync;

#[derive(Clone, Copy)]
pub struct Shape {
    pub ty: Type,
    pub format: Option<SpeltFormat<'static>>,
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
    /// An object that server-side apply replaces whole.
    pub atomic: bool,
    pub patch: Option<&'static PatchRule>,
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
        atomic: false,
        patch: None,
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

    pub fn requires(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.0 == name && field.2 == Presence::Required)
    }

    pub fn field(&self, name: &str) -> Option<&'static Shape> {
        self.position(name.as_bytes(), key_hash(name.as_bytes())).map(|found| self.fields[found].1)
    }

    /// The schema of a field, with Kubernetes' own for a resource's metadata.
    pub fn declared(&self, name: &str) -> Option<&'static Shape> {
        if self.resource && name == "metadata" { Some(&OBJECT_META) } else { self.field(name) }
    }

    /// The schema that the CRD gives a member, by name or as a map's value.
    pub fn member(&self, name: &str) -> Option<&'static Shape> {
        self.field(name).or(self.values.filter(|&values| !std::ptr::eq(values, &UNDECLARED)))
    }

    /// The path to `node` from a root of this shape: `spec.labels[app]`, as in all but schema errors.
    #[cold]
    pub(crate) fn path_to(&'static self, node: Node<'_>) -> String {
        let mut above = Some(self);
        path::spell(node, None, |step| {
            let Some(shape) = above else { return false };
            if step.is_item() {
                above = shape.items;
                return false;
            }
            let field = shape.field(step.key());
            above = field.or(shape.values);
            field.is_none() && shape.values.is_some()
        })
    }

    pub fn map_keys(&self) -> &'static [&'static str] {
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

pub type Test = for<'a> fn(&Cx<'a>, Node<'a>) -> Result<bool, Error<'a>>;
type Message = for<'a> fn(&Cx<'a>, Node<'a>) -> Result<&'a str, Error<'a>>;

pub type LinkedTest = dyn for<'a> Fn(&Cx<'a>, Node<'a>) -> Result<bool, Error<'a>> + Send + Sync;
pub type LinkedMessage = dyn for<'a> Fn(&Cx<'a>, Node<'a>) -> Result<&'a str, Error<'a>> + Send + Sync;

/// The expressions of a rule that was linked, not compiled.
pub struct LinkedRule {
    pub test: &'static LinkedTest,
    /// With its text.
    pub message_expression: Option<(&'static LinkedMessage, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OldSelf {
    Unused,
    Required,
    Optional,
}

/// One entry of `x-kubernetes-validations`.
pub struct Rule {
    pub test: Test,
    /// The rule's text. Its message, if it has one, stands for it in causes.
    pub source: &'static str,
    pub message: &'static str,
    /// With its text.
    pub message_expression: Option<(Message, &'static str)>,
    /// Stands in for `test` and `message_expression`.
    pub linked: Option<&'static LinkedRule>,
    pub reason: Reason,
    /// As the server prints it, and as the names along it.
    pub field_path: Option<(&'static str, &'static [&'static str])>,
    pub old_self: OldSelf,
    /// The paths from `self` on which its test depends.
    pub reads: &'static [&'static [Step]],
}

impl Rule {
    pub const PLAIN: Self = Self {
        test: |_, _| Ok(true),
        source: "",
        message: "",
        message_expression: None,
        linked: None,
        reason: Reason::Invalid,
        field_path: None,
        old_self: OldSelf::Unused,
        reads: &[&[]],
    };
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The state of one expression's evaluation. Its methods are in `cel`.
pub struct Cx<'a> {
    pub(crate) arena: &'a Bump,
    /// In the server's units. A part that fails may count for less than it does there.
    pub(crate) spent: Cell<u64>,
    /// Until `spent` passes this, neither the budget nor the clock needs a look.
    pub(crate) next_look: Cell<u64>,
    pub(crate) old: Option<Node<'a>>,
    pub(crate) shape: &'static Shape,
    pub(crate) release: Release,
}

/// A CEL error, which `||`, `&&`, `all` and `exists` can absorb. One pointer, so results fit in registers.
#[derive(Clone, Copy, Debug)]
pub struct Error<'a>(pub(crate) &'a Complaint<'a>);

/// An error's message.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Complaint<'a> {
    /// An operand has a type that its function does not take, which the server reports in other words.
    NoOverload(&'a str),
    Other(&'a str),
}
