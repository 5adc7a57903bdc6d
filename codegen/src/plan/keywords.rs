//! The keywords that constrain a value, and the branches of junctors.

use crdc_core::support::{Format, Junctor, Type};

use super::pattern::Purpose;
use super::planner::Planner;
use super::table::Id;
use super::validators::{Bound, Check, Keyword, Limit, Member, NamedFormat};
use crate::model::{self, Additional, Float, Range, Schema};
use crate::name;
use crate::tree::{Tree, Value};

impl Planner {
    /// `None` if the shape says all there is to say.
    pub(super) fn check(&mut self, schema: &Schema, place: &str) -> Option<Id<Check>> {
        let mut keywords = self.value_keywords(schema, place);
        let undeclared = schema.required.iter().filter(|name| schema.property(name).is_none());
        keywords.extend(undeclared.cloned().map(Keyword::Required));
        if let Additional::Denied = schema.additional {
            keywords.push(Keyword::NoFields);
        }
        if keywords.is_empty() { None } else { Some(self.add_check(Check(keywords), format!("{place}_check"))) }
    }

    /// A branch has no shape, so its type, fields and items are keywords too.
    fn branch(&mut self, schema: &Schema, place: &str) -> Id<Check> {
        let mut keywords = Vec::new();
        if schema.ty != Type::Any || schema.known_format.is_some() {
            keywords.push(Keyword::OfType(schema.ty, named_format(schema)));
        }
        keywords.extend(schema.required.iter().cloned().map(Keyword::Required));
        keywords.extend(self.value_keywords(schema, place));
        for (name, property) in &schema.properties {
            let branch = self.branch(property, &format!("{place}_{}", name::words(name)));
            keywords.push(Keyword::Field(name.clone(), branch));
        }
        if let Some(items) = &schema.items {
            keywords.push(Keyword::Items(self.branch(items, &format!("{place}_item"))));
        }
        let name = match &keywords[..] {
            [Keyword::Required(only)] => format!("requires_{}", name::words(only)),
            _ => format!("{place}_branch"),
        };
        self.add_check(Check(keywords), name)
    }

    fn value_keywords(&mut self, schema: &Schema, place: &str) -> Vec<Keyword> {
        let mut keywords = Vec::new();
        if schema.length != Range::default() || schema.pattern.is_some() {
            let pattern = schema.pattern.as_ref().map(|source| self.add_pattern(source, Purpose::Test, place));
            keywords.push(Keyword::String { length: schema.length, pattern });
        }
        if let Some(format) = named_format(schema).filter(|named| named.format != Format::Numeric) {
            keywords.push(Keyword::Format(format));
        }
        keywords.extend(number_keywords(schema));
        if schema.item_count != Range::default() {
            keywords.push(Keyword::ItemCount(schema.item_count));
        }
        if schema.property_count != Range::default() {
            keywords.push(Keyword::PropertyCount(schema.property_count));
        }
        if !schema.enumeration.is_empty() {
            keywords.push(enumeration(&schema.enumeration));
        }
        let junctors = [
            (Junctor::AllOf, &schema.all_of[..]),
            (Junctor::AnyOf, &schema.any_of[..]),
            (Junctor::OneOf, &schema.one_of[..]),
            (Junctor::Not, schema.not.as_deref().map_or(&[][..], std::slice::from_ref)),
        ];
        for (junctor, branches) in junctors {
            if !branches.is_empty() {
                let branches = branches.iter().map(|branch| self.branch(branch, place)).collect();
                keywords.push(Keyword::Junctor(junctor, branches));
            }
        }
        keywords
    }
}

pub(super) fn named_format(schema: &Schema) -> Option<NamedFormat> {
    Some(NamedFormat { format: schema.known_format?, spelling: schema.format.clone() })
}

fn number_keywords(schema: &Schema) -> Vec<Keyword> {
    let limits = [
        schema.minimum.map(|written| (written.limit, Limit::Minimum(bound(written)))),
        schema.maximum.map(|written| (written.limit, Limit::Maximum(bound(written)))),
        schema.multiple_of.map(|factor| (factor, Limit::MultipleOf(Float(factor)))),
    ];
    let mut keywords = Vec::from_iter(schema.width.map(Keyword::Within));
    for (number, limit) in limits.into_iter().flatten() {
        keywords.push(match schema.width {
            Some(width) if !width.holds(number) => Keyword::UnfitLimit(limit, width),
            _ => Keyword::Limit(limit),
        });
    }
    keywords
}

fn bound(written: model::Bound) -> Bound {
    if written.exclusive { Bound::Exclusive(Float(written.limit)) } else { Bound::Inclusive(Float(written.limit)) }
}

fn enumeration(members: &[Tree]) -> Keyword {
    match members.iter().map(|member| member.as_str().map(str::to_owned)).collect() {
        Some(strings) => Keyword::StringEnum(strings),
        None => Keyword::Enum(members.iter().map(member).collect()),
    }
}

fn member(member: &Tree) -> Member {
    match &member.value {
        Value::Null => Member::Null,
        Value::Bool(truth) => Member::Bool(*truth),
        Value::Int(int) => Member::Int(*int),
        Value::Float(float) => Member::Float(Float(*float)),
        Value::String(text) => Member::String(text.clone()),
        Value::List(_) | Value::Map(_) => Member::Json(member.to_go_json()),
    }
}
