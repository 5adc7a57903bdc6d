//! What a schema, or a branch of a junctor, says of a value. It steers a draft, and judges nothing.

use std::ops::RangeInclusive;

use crdc_core::support::{Bound, Format};
use crdc_document::Node;

use crate::text::Pattern;
use crate::value::{Name, Value};

const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];
/// Those that an obstacle names.
const CONSTRAINING: [&str; 13] = [
    "enum",
    "format",
    "pattern",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "multipleOf",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
    "required",
];

pub(crate) struct Keywords {
    /// Those of them that are written.
    pub names: Vec<&'static str>,
    pub members: Vec<Value>,
    pub length: RangeInclusive<usize>,
    /// Of items or members.
    pub count: RangeInclusive<usize>,
    pub pattern: Option<Pattern>,
    pub format: Option<Format>,
    pub is_32_bits: bool,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub factor: Option<f64>,
    pub required: Vec<Name>,
    /// Only in a branch: elsewhere a field and the items have recipes of their own.
    pub fields: Vec<(Name, Keywords)>,
    pub items: Option<Box<Keywords>>,
    pub all_of: Vec<Keywords>,
    pub any_of: Vec<Keywords>,
    pub one_of: Vec<Keywords>,
    pub not: Option<Box<Keywords>>,
}

impl Keywords {
    /// Without those of its fields and items.
    pub fn of(schema: Node<'_>) -> Self {
        let each = |name| schema.get(name).into_iter().flat_map(Node::children);
        let format = schema.get_str("format").unwrap_or_default();
        let counted = if schema.get("minItems").or(schema.get("maxItems")).is_some() { "Items" } else { "Properties" };
        Self {
            names: CONSTRAINING.into_iter().chain(JUNCTORS).filter(|name| schema.get(name).is_some()).collect(),
            members: each("enum").map(Value::of).collect(),
            length: range(schema, "Length"),
            count: range(schema, counted),
            pattern: schema.get_str("pattern").map(Pattern::new),
            format: Format::from_name(format),
            is_32_bits: matches!(format, "int32" | "float"),
            minimum: bound(schema, "minimum", "exclusiveMinimum"),
            maximum: bound(schema, "maximum", "exclusiveMaximum"),
            factor: schema.get("multipleOf").and_then(Node::as_f64).filter(|&factor| factor > 0.0),
            required: each("required").filter_map(Node::as_str).map(Name::from).collect(),
            fields: Vec::new(),
            items: None,
            all_of: each("allOf").map(Self::of_branch).collect(),
            any_of: each("anyOf").map(Self::of_branch).collect(),
            one_of: each("oneOf").map(Self::of_branch).collect(),
            not: schema.get("not").map(|branch| Box::new(Self::of_branch(branch))),
        }
    }

    fn of_branch(branch: Node<'_>) -> Self {
        let fields = branch.get("properties").into_iter().flat_map(Node::children);
        Self {
            fields: fields.map(|field| (field.key().into(), Self::of_branch(field))).collect(),
            items: branch.get("items").map(|items| Box::new(Self::of_branch(items))),
            ..Self::of(branch)
        }
    }

    pub fn branches(&self) -> impl Iterator<Item = &Keywords> {
        self.all_of.iter().chain(&self.any_of).chain(&self.one_of).chain(self.not.as_deref())
    }

    /// False only if `value` is sure to miss them.
    pub fn may_admit(&self, value: &Value) -> bool {
        if !self.members.is_empty() && !self.members.contains(value) {
            return false;
        }
        let Some(text) = value.as_str() else { return true };
        self.length.contains(&text.chars().count())
            && self.format.is_none_or(|format| format.accepts(text))
            && self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(text))
    }
}

fn range(schema: Node<'_>, noun: &str) -> RangeInclusive<usize> {
    let end = |prefix| Some(schema.get(&format!("{prefix}{noun}"))?.as_f64()? as usize);
    end("min").unwrap_or(0)..=end("max").unwrap_or(usize::MAX)
}

fn bound(schema: Node<'_>, name: &str, exclusive: &str) -> Option<Bound> {
    let limit = schema.get(name)?.as_f64()?;
    let is_exclusive = schema.get(exclusive).and_then(Node::as_bool) == Some(true);
    Some(if is_exclusive { Bound::Exclusive(limit) } else { Bound::Inclusive(limit) })
}
