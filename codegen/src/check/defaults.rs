//! A default must fit its own schema. The runtime's checks decide; CEL rules are not run.

use crdc_runtime::support::go::regex::Regex;
use crdc_runtime::support::{self as rt, Check, Document, Member, Node, Tag, UNBOUNDED};

use crate::diagnostics::Report;
use crate::model::{Additional, Bound, Range, Schema};

pub(super) fn check(schema: &Schema, report: &mut Report) {
    let Some(default) = &schema.default else { return };
    let mut doc = Document::new();
    let Ok(root) = doc.parse_json_str(&default.to_json()) else { return };
    let mut found = Vec::new();
    unknown_fields(schema, doc.node(root), false, &mut found);
    problems(schema, doc.node(root), &mut found);
    for problem in found {
        report
            .error(default.at, format!("the default does not fit its schema: {}", problem.replace(":  in body", ":")));
    }
}

fn unknown_fields(schema: &Schema, value: Node<'_>, preserved: bool, found: &mut Vec<String>) {
    let preserved = preserved || schema.preserve;
    for child in value.children() {
        let key = child.key();
        match (value.tag(), schema.items.as_deref(), schema.property(key).or(schema.values())) {
            (Tag::List, Some(items), _) => unknown_fields(items, child, preserved, found),
            (Tag::List, None, _) => {}
            _ if schema.resource && matches!(key, "apiVersion" | "kind" | "metadata") => {}
            (_, _, Some(member)) => unknown_fields(member, child, false, found),
            _ if preserved || !matches!(schema.additional, Additional::Unset) => {}
            _ => found.push(format!("unknown field `{key}`")),
        }
    }
}

fn problems(schema: &Schema, value: Node<'_>, found: &mut Vec<String>) {
    found.extend(Check::causes(|check| keywords(schema, value, check)).iter().map(ToString::to_string));
    if let (Some(pattern), Some(text)) = (&schema.pattern, value.as_str())
        && Regex::new(pattern).is_ok_and(|regex| !regex.is_match(text))
    {
        found.push(format!("{text:?} should match '{pattern}'"));
    }
    if value.is_null() {
        return;
    }
    let passing = |branches: &[Schema]| {
        let passes = |branch: &&Schema| {
            let mut found = Vec::new();
            problems(branch, value, &mut found);
            found.is_empty()
        };
        branches.iter().filter(passes).count()
    };
    let junctors = [
        ("allOf", passing(&schema.all_of) == schema.all_of.len()),
        ("anyOf", schema.any_of.is_empty() || passing(&schema.any_of) > 0),
        ("oneOf", schema.one_of.is_empty() || passing(&schema.one_of) == 1),
        ("not", schema.not.as_deref().is_none_or(|not| passing(std::slice::from_ref(not)) == 0)),
    ];
    found.extend(junctors.iter().filter(|(_, holds)| !holds).map(|(name, _)| format!("it fails `{name}`")));
    for child in value.children() {
        let below = if value.tag() == Tag::List {
            schema.items.as_deref()
        } else {
            schema.property(child.key()).or(schema.values())
        };
        below.into_iter().for_each(|below| problems(below, child, found));
    }
}

fn keywords(schema: &Schema, value: Node<'_>, check: &mut Check<'_>) {
    let format = schema.known_format().map(|format| (format, schema.format.as_str()));
    let limits = |range: Range| (range.min.unwrap_or(0), range.max.unwrap_or(UNBOUNDED));
    let bound = |bound: Bound| {
        if bound.exclusive { rt::Bound::Exclusive(bound.limit) } else { rt::Bound::Inclusive(bound.limit) }
    };
    if !(value.is_null() && schema.nullable) {
        check.of_type(value, schema.ty, format);
    }
    format.into_iter().for_each(|format| check.format(value, format));
    check.string(value, limits(schema.length).0, limits(schema.length).1, None);
    check.item_count(value, limits(schema.item_count).0, limits(schema.item_count).1);
    check.property_count(value, limits(schema.property_count).0, limits(schema.property_count).1);
    schema.minimum.into_iter().for_each(|limit| check.minimum(value, bound(limit)));
    schema.maximum.into_iter().for_each(|limit| check.maximum(value, bound(limit)));
    schema.multiple_of.into_iter().for_each(|factor| check.multiple_of(value, factor));
    schema.required.iter().for_each(|name| check.required(value, name));
    if !schema.enumeration.is_empty() {
        let texts: Vec<_> = schema.enumeration.iter().map(crate::tree::Tree::to_go_json).collect();
        check.enumeration(
            value,
            &schema
                .enumeration
                .iter()
                .zip(&texts)
                .map(|(member, json)| member.as_member(json))
                .collect::<Vec<Member<'_>>>(),
        );
    }
}
