//! The keywords that constrain a value. Each passes over values of another type, as the server does.

use std::borrow::Cow;

use crdc_document::go::text::{push_quoted, quote};
use crdc_document::{Document, Id, Node, Numbers, Tag, path, same_bytes};

use super::arithmetic::{is_json_integer, truncate};
use super::pattern::Pattern;
use super::types::{SpeltFormat, Type};
use crate::fault::{Fault, Hint, Stage};
use crate::fault_list::FaultList;
use crate::release::{Change, Release};
use crate::verdict::{Cause, Reason};
use crate::wording::{counted, shown};

/// In place of a maximum that the schema does not set.
pub const UNBOUNDED: usize = usize::MAX;

/// A member of an `enum` that is not all strings.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(&'a str),
    /// A list or an object, as Go writes it.
    Json(&'a str),
}

/// What generated check functions call.
pub struct Check<'a> {
    /// Absent while a junctor only tries a branch.
    pub(super) faults: Option<&'a mut FaultList>,
    pub(super) base: Option<Id>,
    /// The outermost junctor's value.
    pub(super) anchor: Option<Id>,
    pub(super) failed: bool,
    /// The server's score for a branch, by which a failed junctor picks the one to explain.
    pub(super) score: u32,
    pub(super) release: Release,
}

impl<'a> Check<'a> {
    #[inline]
    pub(crate) fn new(faults: &'a mut FaultList, base: Option<Id>) -> Self {
        Self { release: faults.release, faults: Some(faults), base, anchor: None, failed: false, score: 0 }
    }

    /// Fails; `describe` gets the field and the path that messages use, and runs only if they are wanted.
    #[inline]
    pub(super) fn fail(&mut self, node: Node<'_>, reason: Reason, describe: impl Fn(String, &str) -> Cause) {
        self.fail_with_hint(node, reason, Hint::None, describe);
    }

    #[inline]
    pub(super) fn fail_with_hint(
        &mut self,
        node: Node<'_>,
        reason: Reason,
        hint: Hint,
        describe: impl Fn(String, &str) -> Cause,
    ) {
        self.failed = true;
        if self.faults.is_some() {
            self.record(node, reason, hint, &describe);
        }
    }

    #[cold]
    fn record(&mut self, node: Node<'_>, reason: Reason, hint: Hint, describe: &dyn Fn(String, &str) -> Cause) {
        let anchor = self.anchor.unwrap_or(node.id());
        if let Some(faults) = &mut self.faults
            && faults.wants(Stage::Schema, node.document().node(anchor), reason)
        {
            path::respell(&mut faults.path, node, self.base);
            let is_from_root = self.base.is_some() && self.release.has(Change::StatusInFields);
            let field = if is_from_root { path::dotted(node, None) } else { faults.path.clone() };
            let cause = describe(field, &faults.path);
            debug_assert_eq!(cause.reason, reason);
            faults.list(Fault { anchor, hint, ..Fault::new(Stage::Schema, node, cause) });
        }
    }

    /// Fails with a cause whose field is the whole object, or the whole status: only its message has the path.
    #[inline]
    pub(super) fn fail_at_top(&mut self, node: Node<'_>, hint: Hint, detail: impl Fn(&str) -> String) {
        let field = if self.base.is_some() && self.release.has(Change::StatusInFields) { "status" } else { "" };
        self.fail_with_hint(node, Reason::Invalid, hint, |_, path| {
            Cause::worded(field.to_owned(), Reason::Invalid, "\"\"", &[&detail(path)])
        });
    }

    /// Fails with the server's usual sentence about the value.
    #[cold]
    fn should(&mut self, node: Node<'_>, expectation: std::fmt::Arguments<'_>) {
        let release = self.release;
        self.fail(node, Reason::Invalid, |field, path| Cause::should(field, &shown(node, release), path, expectation));
    }

    #[cold]
    fn mismatch(&mut self, node: Node<'_>, pattern: &Pattern) {
        let release = self.release;
        self.fail(node, Reason::Invalid, |field, path| {
            let detail = [path, " in body should match '", pattern.source(), "'"];
            Cause::worded(field, Reason::Invalid, &shown(node, release), &detail)
        });
    }

    #[cold]
    fn wrong_type(&mut self, node: Node<'_>, expected: &str, found: &str, hint: Hint) {
        self.fail_with_hint(node, Reason::TypeInvalid, hint, |field, path| {
            let found = quote(found);
            Cause::worded(
                field,
                Reason::TypeInvalid,
                &found,
                &[path, " in body must be of type ", expected, ": ", &found],
            )
        });
    }

    /// `type`, which a known `format` bends: lists then pass for strings, and the message names the format.
    pub fn of_type(&mut self, node: Node<'_>, ty: Type, format: Option<SpeltFormat<'_>>) {
        let tag = node.tag();
        let release = self.release;
        let numeric = matches!(ty, Type::Integer | Type::Number | Type::IntOrString);
        let whole = || numeric && node.as_f64().is_some_and(|float| is_json_integer(float, release));
        let fits = match (format, tag) {
            (_, Tag::Null) => ty == Type::Any,
            (Some(_), Tag::String | Tag::List) if !numeric => true,
            (Some(_), _) if ty == Type::Any => false,
            _ => ty.includes(tag) || whole(),
        };
        self.score += u32::from(fits) + 1;
        if fits {
            return;
        }
        let expected = if ty == Type::IntOrString { "integer,string" } else { ty.name() };
        let (expected, found) = match (format, tag) {
            (_, Tag::Null) => (expected, "null"),
            (_, Tag::String) => (expected, "string"),
            (_, Tag::List) => (expected, "array"),
            (Some((_, name)), Tag::Int) => (name, "int64"),
            (Some((_, name)), Tag::Float) => (name, "float64"),
            (Some((_, name)), _) => (name, ""),
            (None, Tag::Bool) => (expected, "boolean"),
            (None, Tag::Int) => (expected, "integer"),
            (None, Tag::Float) => (expected, "number"),
            (None, Tag::Object) => (expected, "object"),
        };
        let hint = if ty == Type::String && format.is_none() { Hint::WantsString } else { Hint::None };
        self.wrong_type(node, expected, found, hint);
    }

    pub fn format(&mut self, node: Node<'_>, (format, name): SpeltFormat<'_>) {
        if let Some(text) = node.as_str() {
            self.score += 1;
            if !format.accepts(text) {
                self.wrong_type(node, name, text, Hint::None);
            }
        }
    }

    /// `minLength`, `maxLength` and `pattern`, of which the server reports only one.
    pub fn string(&mut self, node: Node<'_>, min: usize, max: usize, pattern: Option<&Pattern>) {
        let Some(text) = node.as_str() else { return };
        // A character takes one to four bytes, so most strings need no counting.
        if text.len() > max && text.chars().count() > max {
            self.too_long(node, max);
        } else if text.len().div_ceil(4) < min && text.chars().count() < min {
            self.should(node, format_args!("be at least {min} chars long"));
        } else if let Some(pattern) = pattern.filter(|pattern| !pattern.is_match(text)) {
            self.mismatch(node, pattern);
        }
    }

    #[cold]
    fn too_long(&mut self, node: Node<'_>, max: usize) {
        let release = self.release;
        self.fail(node, Reason::TooLong, |field, _| {
            let detail = if release.has(Change::MoreThanWording) {
                ["may not be more than ", &counted(max, "byte", release)]
            } else {
                ["may not be longer than ", &max.to_string()]
            };
            Cause::worded(field, Reason::TooLong, "", &detail)
        });
    }

    #[inline]
    pub fn item_count(&mut self, node: Node<'_>, min: usize, max: usize) {
        if node.tag() == Tag::List && !(min..=max).contains(&node.len()) {
            self.wrong_count(node, min, max, "items");
        }
    }

    #[inline]
    pub fn property_count(&mut self, node: Node<'_>, min: usize, max: usize) {
        if node.tag() == Tag::Object && !(min..=max).contains(&node.len()) {
            self.wrong_count(node, min, max, "properties");
        }
    }

    #[cold]
    fn wrong_count(&mut self, node: Node<'_>, min: usize, max: usize, noun: &str) {
        let count = node.len();
        if count < min {
            let detail = |path: &str| format!("{path} in body should have at least {min} {noun}");
            self.fail(node, Reason::Invalid, |field, path| Cause::invalid(field, count, &detail(path)));
        }
        if count > max {
            let release = self.release;
            self.fail(node, Reason::TooMany, |field, _| {
                Cause::new(
                    field,
                    Reason::TooMany,
                    count,
                    &format!("must have at most {}", counted(max, "item", release)),
                )
            });
        }
    }

    pub fn required(&mut self, node: Node<'_>, name: &str) {
        if node.tag() == Tag::Object && node.get(name).is_none() {
            self.fail(node, Reason::Required, |field, _| {
                Cause::worded(path::join(&field, name), Reason::Required, "", &[])
            });
        }
    }

    /// `additionalProperties: false`, which cannot stand beside `properties`.
    pub fn no_fields(&mut self, node: Node<'_>) {
        if node.tag() != Tag::Object {
            return;
        }
        for member in node.children() {
            let key = member.key();
            self.fail(node, Reason::Invalid, |field, path| {
                Cause::invalid(field, quote(key), &format!("{path}.{key} in body is a forbidden property"))
            });
        }
    }

    #[inline]
    pub fn string_enum(&mut self, node: Node<'_>, members: &'static [&'static str]) {
        if !node
            .as_str()
            .is_some_and(|text| members.iter().any(|member| same_bytes(member.as_bytes(), text.as_bytes())))
        {
            self.outside_string_enum(node, members);
        }
    }

    #[cold]
    fn outside_string_enum(&mut self, node: Node<'_>, members: &'static [&'static str]) {
        self.among(node, members.iter().map(|text| Member::String(text)), Hint::OneOf(members));
    }

    pub fn enumeration(&mut self, node: Node<'_>, members: &[Member<'_>]) {
        self.among(node, members.iter().copied(), Hint::None);
    }

    fn among<'m>(&mut self, node: Node<'_>, members: impl Iterator<Item = Member<'m>> + Clone, hint: Hint) {
        if !members.clone().any(|member| member.matches(node)) {
            let release = self.release;
            let room = self.faults.as_ref().and_then(|faults| faults.surplus_room());
            self.fail_with_hint(node, Reason::NotSupported, hint, |field, _| {
                let mut listed = String::with_capacity(128);
                for member in members.clone() {
                    listed.push_str(if listed.is_empty() { "" } else { ", " });
                    if room.is_some_and(|room| listed.len() > room / 2) {
                        listed.push('…');
                        break;
                    }
                    push_quoted(&mut listed, &member.text());
                }
                Cause::worded(field, Reason::NotSupported, &shown(node, release), &["supported values: ", &listed])
            });
        }
    }
}

/// Inside a list or an object `1.0` is not `1`, though the two are written alike.
fn equals_json(node: Node<'_>, json: &str) -> bool {
    let mut doc = Document::new();
    doc.parse_json_str(json).is_ok_and(|member| doc.node(member).equals(node, Numbers::ByType))
}

impl Member<'_> {
    /// The server converts the value to the member's Go type first: 1.5 matches 1, and 65 matches "A".
    fn matches(&self, node: Node<'_>) -> bool {
        match *self {
            Self::Null => false,
            Self::Bool(truth) => node.as_bool() == Some(truth),
            Self::Int(int) => node.as_i64().or(node.as_f64().map(truncate)) == Some(int),
            Self::Float(float) => node.as_f64() == Some(float),
            Self::String(text) => match node.as_i64() {
                Some(code) => {
                    let character = u32::try_from(code).ok().and_then(char::from_u32);
                    text.chars().eq([character.unwrap_or(char::REPLACEMENT_CHARACTER)])
                }
                None => node.as_str() == Some(text),
            },
            Self::Json(json) => matches!(node.tag(), Tag::List | Tag::Object) && equals_json(node, json),
        }
    }

    fn text(&self) -> Cow<'_, str> {
        match *self {
            Self::Null => "null".into(),
            Self::Bool(truth) => truth.to_string().into(),
            Self::Int(int) => int.to_string().into(),
            Self::Float(float) => crdc_document::go::text::float_json(float).into(),
            Self::String(text) | Self::Json(text) => text.into(),
        }
    }
}
