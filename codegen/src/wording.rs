//! What a schema asks of a value, in words, for doc comments and reference pages.

use crdc_core::support::Forbid;

use crate::markdown::code;
use crate::model::{Bound, Exclusive, Immutable, Range, Schema};

pub fn sentence(fact: &str) -> String {
    let (first, rest) = fact.split_at(1);
    format!("{}{}.", first.to_ascii_uppercase(), rest.trim_end_matches('.'))
}

/// On its size, or on a number.
pub fn limits(schema: &Schema) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(bounds) = bounds(schema.minimum, schema.maximum) {
        facts.push(bounds);
    }
    if let Some(step) = schema.multiple_of {
        facts.push(format!("a multiple of {step}"));
    }
    let counts = [
        count(schema.length, "character", "characters"),
        count(schema.item_count, "item", "items"),
        count(schema.property_count, "entry", "entries"),
    ];
    facts.extend(counts.into_iter().flatten());
    facts
}

pub fn exclusion(group: &Exclusive) -> String {
    let fields: Vec<_> = group.fields.iter().map(|key| code(key)).collect();
    let fields = fields.join(", ");
    let rule = if group.required {
        format!("exactly one of {fields} must be set")
    } else {
        format!("at most one of {fields} may be set")
    };
    if group.fixed { format!("{rule}, and an update may not swap one for another") } else { rule }
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn bounds(minimum: Option<Bound>, maximum: Option<Bound>) -> Option<String> {
    let lower =
        minimum.map(|bound| format!("{} {}", if bound.exclusive { "above" } else { "at least" }, number(bound)));
    let upper = maximum.map(|bound| format!("{} {}", if bound.exclusive { "below" } else { "at most" }, number(bound)));
    match (lower, upper) {
        (Some(lower), Some(upper)) => Some(format!("{lower} and {upper}")),
        (lower, upper) => lower.or(upper),
    }
}

/// `Debug` has an exponent for the very large and the very small.
fn number(bound: Bound) -> String {
    format!("{:?}", bound.limit).trim_end_matches(".0").to_owned()
}

fn count(range: Range, one: &str, many: &str) -> Option<String> {
    let of = |count: usize| format!("{count} {}", if count == 1 { one } else { many });
    match (range.min.unwrap_or(0), range.max) {
        (0, None) => None,
        (0, Some(max)) => Some(format!("at most {}", of(max))),
        (min, None) => Some(format!("at least {}", of(min))),
        (min, Some(max)) if min == max => Some(format!("exactly {}", of(max))),
        (min, Some(max)) => Some(format!("{min} to {}", of(max))),
    }
}

pub fn immutability(immutable: &Immutable) -> String {
    let verb = |forbid: &Forbid| match forbid {
        Forbid::Set => "set it",
        Forbid::Unset => "unset it",
        Forbid::Change => "change it",
        Forbid::AddItem => "add an item",
        Forbid::RemoveItem => "remove an item",
    };
    let rule = if immutable.forbid == Forbid::WHOLE {
        "immutable".to_owned()
    } else {
        format!("an update may not {}", immutable.forbid.iter().map(verb).collect::<Vec<_>>().join(" or "))
    };
    if immutable.warn { format!("{rule} (a warning, not a refusal)") } else { rule }
}

pub fn forbids_change(rule: &str) -> bool {
    matches!(rule.split_whitespace().collect::<String>().as_str(), "self==oldSelf" | "oldSelf==self")
}
