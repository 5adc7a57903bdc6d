//! What a field's doc says beyond its description: its default, bounds, rules, immutability and target.

use crdc_core::support::Forbid;

use super::kubernetes;
use crate::model::{Bound, Exclusive, Immutable, Range, Reference, Rule, Schema, Version};
use crate::plan::types::Ty;

/// Of a default, a pattern or a rule, in characters. The CRD has the whole of a longer one.
const MAX_QUOTED: usize = 200;

/// A sentence for each.
pub(super) fn of_field(key: &str, field: &Schema, parent: &Schema, ty: &Ty<'_>) -> Vec<String> {
    let mut facts = Vec::new();
    let mut schema = field;
    let mut prefix = String::new();
    loop {
        facts.extend(of_value(schema).into_iter().map(|fact| sentence(&format!("{prefix}{fact}"))));
        if let Some(items) = &schema.items {
            schema = items;
            prefix.push_str("each item: ");
        } else if let Some(values) = schema.values() {
            schema = values;
            prefix.push_str("each value: ");
        } else {
            break;
        }
    }
    for group in parent.exclusive.iter().filter(|group| group.fields.iter().any(|member| member == key)) {
        facts.push(sentence(&exclusion(group)));
    }
    if let Ty::Kubernetes(_) = ty.innermost()
        && let Some(found) = kubernetes::recognize(key, schema)
        && !found.unknown.is_empty()
    {
        let unknown: Vec<_> = found.unknown.iter().map(|path| quoted(path)).collect();
        facts.push(format!("k8s-openapi has no {}, so that is kept in the kind's `unfit`.", unknown.join(" or ")));
    }
    facts
}

pub(super) fn of_kind(version: &Version) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(warning) = &version.deprecation {
        facts.push(sentence(&format!("this version is deprecated: {}", one_line(warning))));
    }
    facts.extend(of_value(&version.schema).iter().map(|fact| sentence(fact)));
    facts
}

fn sentence(fact: &str) -> String {
    let (first, rest) = fact.split_at(1);
    format!("{}{}.", first.to_ascii_uppercase(), rest.trim_end_matches('.'))
}

fn of_value(schema: &Schema) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(default) = &schema.default {
        facts.push(format!("defaults to {}", quoted(&default.to_json())));
    }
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
    if let Some(pattern) = &schema.pattern
        && !kubernetes::is_quantity(schema)
    {
        facts.push(format!("matches {}", quoted(pattern)));
    }
    if let Some(immutable) = &schema.immutable {
        facts.push(immutability(immutable));
    } else if schema.rules.iter().any(|rule| forbids_change(&rule.test.source)) {
        facts.push("immutable while it is set".to_owned());
    }
    facts.extend(schema.rules.iter().filter(|rule| !forbids_change(&rule.test.source)).map(requirement));
    if let Some(reference) = &schema.reference {
        facts.push(target(reference));
    }
    facts
}

fn requirement(rule: &Rule) -> String {
    let test = quoted(&one_line(&rule.test.source));
    if rule.message.is_empty() {
        format!("must satisfy {test}")
    } else {
        format!("must satisfy {test}: {}", one_line(&rule.message))
    }
}

fn exclusion(group: &Exclusive) -> String {
    let fields: Vec<_> = group.fields.iter().map(|key| quoted(key)).collect();
    let fields = fields.join(", ");
    let rule = if group.required {
        format!("exactly one of {fields} must be set")
    } else {
        format!("at most one of {fields} may be set")
    };
    if group.fixed { format!("{rule}, and an update may not swap one for another") } else { rule }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// As a code span, which cannot hold a backtick or a line break.
fn quoted(text: &str) -> String {
    let mut shown: String = text.chars().take(MAX_QUOTED).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    format!("`{}`", shown.replace('`', "\\x60").replace('\n', "\\n"))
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

fn immutability(immutable: &Immutable) -> String {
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

fn forbids_change(rule: &str) -> bool {
    matches!(rule.split_whitespace().collect::<String>().as_str(), "self==oldSelf" | "oldSelf==self")
}

fn target(reference: &Reference) -> String {
    let mut kinds = Vec::new();
    for to in &reference.to {
        let kind = quoted(format!("{}.{}", to.kind, to.group).trim_end_matches('.'));
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    if kinds.is_empty() { "refers to another object".to_owned() } else { format!("refers to {}", kinds.join(" or ")) }
}
