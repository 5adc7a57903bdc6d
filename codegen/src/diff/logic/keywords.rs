//! What a schema's keywords and junctors ask of a value.

use crdc_runtime::support::{Format, Type};

use super::claim::Claim;
use super::path::{Key, Path};
use super::test::{Demand, Kinds, Test};
use crate::model::{Additional, Bound, Float, Range, Schema};

/// Each keyword that looks at the value alone, by name. One keyword may make several demands.
pub(crate) fn demands(schema: &Schema) -> Vec<(&'static str, Demand)> {
    let mut demands = Vec::new();
    let mut add = |name, of, test, truth| demands.push((name, Demand { of, test, truth }));
    if schema.ty != Type::Any {
        let kinds = Kinds::of(schema.ty);
        add("type", Kinds::ALL, Test::Is(if schema.nullable { kinds.or(Kinds::NULL) } else { kinds }), true);
    }
    if !schema.enumeration.is_empty() {
        // The server finds null in no enum.
        let members = schema.enumeration.iter().filter(|member| !member.is_null());
        add("enum", Kinds::ALL, Test::among(members.cloned()), true);
    }
    let sizes = [
        (Kinds::STRING, schema.length, "minLength", "maxLength"),
        (Kinds::LIST, schema.item_count, "minItems", "maxItems"),
        (Kinds::OBJECT, schema.property_count, "minProperties", "maxProperties"),
    ];
    for (kind, Range { min, max }, least, most) in sizes {
        if let Some(below) = min.and_then(|min| min.checked_sub(1)) {
            add(least, kind, Test::Larger(below), true);
        }
        if let Some(max) = max {
            add(most, kind, Test::Larger(max), false);
        }
    }
    if let Additional::Denied = schema.additional {
        add("additionalProperties", Kinds::OBJECT, Test::Larger(0), false);
    }
    if let Some(pattern) = &schema.pattern {
        add("pattern", Kinds::STRING, Test::Matches(pattern.as_str().into()), true);
    }
    if let Some(format) = schema.known_format.filter(|&format| format != Format::Password) {
        add("format", Kinds::STRING, Test::Format(format), true);
    }
    if let Some(Bound { limit, exclusive }) = schema.minimum {
        for (of, limit) in by_kind(limit) {
            add("minimum", of, if exclusive { Test::Above(limit) } else { Test::Below(limit) }, exclusive);
        }
    }
    if let Some(Bound { limit, exclusive }) = schema.maximum {
        for (of, limit) in by_kind(limit) {
            add("maximum", of, if exclusive { Test::Below(limit) } else { Test::Above(limit) }, exclusive);
        }
    }
    for (of, factor) in schema.multiple_of.into_iter().flat_map(by_kind) {
        add("multipleOf", of, Test::MultipleOf(factor), true);
    }
    demands
}

/// For an integer the server truncates a limit, and one past the greatest integer becomes the least.
fn by_kind(limit: f64) -> Vec<(Kinds, Float)> {
    let whole = if limit >= i64::MAX as f64 { i64::MIN as f64 } else { limit.trunc() };
    if whole == limit {
        return vec![(Kinds::NUMBER, Float(limit))];
    }
    vec![(Kinds::INT, Float(whole)), (Kinds::FLOAT, Float(limit))]
}

/// One claim for each keyword and junctor but `required`. `depth` is the number of quantifiers around them.
pub(super) fn claims(schema: &Schema, path: &Path, depth: usize) -> Vec<(&'static str, Claim)> {
    let mut claims = Vec::new();
    for keyword in demands(schema).chunk_by(|a, b| a.0 == b.0) {
        claims.push((keyword[0].0, Claim::all(keyword.iter().map(|(_, demand)| met(demand, path)))));
    }
    let each = |branches: &[Schema]| branches.iter().map(|schema| branch(schema, path, depth)).collect::<Vec<_>>();
    let mut junctor = |name, claim| claims.push((name, Claim::is(path, Kinds::NULL).or(claim)));
    if !schema.all_of.is_empty() {
        junctor("allOf", Claim::all(each(&schema.all_of)));
    }
    if !schema.any_of.is_empty() {
        junctor("anyOf", Claim::any(each(&schema.any_of)));
    }
    if !schema.one_of.is_empty() {
        junctor("oneOf", Claim::exactly_one(each(&schema.one_of)));
    }
    if let Some(schema) = &schema.not {
        junctor("not", !branch(schema, path, depth));
    }
    claims
}

fn met(demand: &Demand, path: &Path) -> Claim {
    let passes = Claim::test(path, demand.test.clone());
    Claim::is(path, demand.of).implies(if demand.truth { passes } else { !passes })
}

pub(super) fn required(object: &Path, name: &str) -> Claim {
    Claim::is(object, Kinds::OBJECT).implies(Claim::exists(&object.field(name)))
}

fn branch(schema: &Schema, path: &Path, depth: usize) -> Claim {
    let mut parts: Vec<_> = claims(schema, path, depth).into_iter().map(|(_, claim)| claim).collect();
    parts.extend(schema.required.iter().map(|name| required(path, name)));
    for (name, property) in &schema.properties {
        let field = path.field(name);
        parts.push(Claim::exists(&field).implies(branch(property, &field, depth)));
    }
    if let Some(items) = &schema.items {
        let every = Claim::every(path, depth, branch(items, &path.join(Key::Variable(depth)), depth + 1));
        parts.push(Claim::is(path, Kinds::LIST).implies(every));
    }
    Claim::all(parts)
}
