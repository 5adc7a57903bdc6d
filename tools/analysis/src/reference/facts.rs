//! What a schema says of one field, as Markdown.

use crdc_codegen::markdown::{self, code};
use crdc_codegen::model::{Additional, ListKind, Reference, Rule, Schema};
use crdc_codegen::wording::{exclusion, forbids_change, immutability, limits, one_line, sentence};
use crdc_core::support::{Permission, Type};
use crdc_document::escape::printable;

use super::junctors::junctors;

/// Users' text, on one line.
pub(super) fn text(text: &str) -> String {
    markdown::lines(&one_line(text)).concat()
}

pub(super) fn quoted(text: &str) -> String {
    code(&printable(text))
}

/// Those that a reader fills in.
pub(super) fn fields(object: &Schema) -> impl Iterator<Item = (&str, &Schema)> {
    let is_shown = |name: &str, field: &Schema| match name {
        "apiVersion" | "kind" => !object.resource,
        "metadata" => !object.resource || !field.properties.is_empty(),
        _ => true,
    };
    let all = object.properties.iter().map(|(name, field)| (name.as_str(), field));
    all.filter(move |(name, field)| is_shown(name, field))
}

/// A field that has a default is never missing.
pub(super) fn is_required(parent: &Schema, name: &str) -> bool {
    parent.requires(name) && parent.property(name).is_some_and(|field| field.default.is_none())
}

pub(super) fn has_fields(schema: &Schema) -> bool {
    fields(schema).next().is_some()
}

/// A field, then its items or values, and theirs. With each, how a sentence about it starts.
pub(super) fn layers(field: &Schema) -> Vec<(String, &Schema)> {
    let mut layers = vec![(String::new(), field)];
    loop {
        let (prefix, schema) = &layers[layers.len() - 1];
        match (schema.items.as_deref(), schema.values()) {
            (Some(items), _) => layers.push((format!("{prefix}each item: "), items)),
            (None, Some(values)) => layers.push((format!("{prefix}each value: "), values)),
            (None, None) => return layers,
        }
    }
}

/// Such as `list of string`. `object` is the word for one that has fields.
pub(super) fn type_name(field: &Schema, object: &str) -> String {
    let mut name = String::new();
    for (_, schema) in layers(field) {
        name += match schema.ty {
            _ if has_fields(schema) => object,
            Type::Array if schema.list == ListKind::Set => "set of ",
            Type::Array => "list of ",
            _ if schema.values().is_some() => "map of ",
            _ if schema.resource => "Kubernetes object",
            Type::Object if schema.preserve || matches!(schema.additional, Additional::Allowed) => "any object",
            Type::Object => "empty object",
            Type::Any => "any value",
            Type::IntOrString => "integer or string",
            ty => ty.name(),
        };
        if !schema.format.is_empty() && schema.ty != Type::Array {
            name += &format!(" ({})", text(&schema.format));
        }
    }
    name
}

/// The short sentences about a field and its elements.
pub(super) fn brief(field: &Schema) -> Vec<String> {
    let mut sentences = Vec::new();
    for (prefix, schema) in layers(field) {
        let mut facts = Vec::new();
        facts.extend(schema.default.iter().map(|default| format!("defaults to {}", quoted(&default.to_json()))));
        facts.extend(keywords(schema));
        if let ListKind::Map(keys) = &schema.list {
            facts.push(format!("no two items have the same {}", joined(keys, "and")));
        }
        facts.extend(schema.nullable.then(|| "may be null".to_owned()));
        if let Some(immutable) = &schema.immutable {
            facts.push(immutability(immutable));
        } else if schema.rules.iter().any(|rule| forbids_change(&rule.test.source)) {
            facts.push("immutable while it is set".to_owned());
        }
        if prefix.is_empty() {
            sentences.extend(facts.iter().map(|fact| sentence(fact)));
        } else if !facts.is_empty() {
            sentences.push(sentence(&format!("{prefix}{}", facts.join("; "))));
        }
    }
    sentences
}

pub(super) fn keywords(schema: &Schema) -> Vec<String> {
    let mut facts = Vec::new();
    let members = schema.enumeration.iter();
    let members: Vec<_> =
        members.map(|it| it.as_str().filter(|text| !text.is_empty()).map_or(it.to_json(), str::to_owned)).collect();
    match &members[..] {
        [] => {}
        [only] => facts.push(format!("only {}", quoted(only))),
        all => facts.push(format!("one of {}", joined(all, "or"))),
    }
    facts.extend(limits(schema));
    facts.extend(schema.pattern.iter().map(|pattern| format!("matches {}", quoted(pattern))));
    facts
}

/// What a reference asks of its object, beside naming a target.
pub(super) fn reference_terms(reference: &Reference) -> Vec<String> {
    let others: Vec<_> = reference.literal.iter().chain(&reference.selector).cloned().collect();
    let mut terms = Vec::new();
    match (reference.required, &others[..]) {
        (false, []) => {}
        (true, []) => terms.push("it must be set".to_owned()),
        (false, others) => terms.push(format!("{} may be set instead", joined(others, "or"))),
        (true, others) => terms.push(format!("it must be set, unless {} is", joined(others, "or"))),
    }
    terms.extend((!reference.cross_namespace).then(|| "the target must be in the same namespace".to_owned()));
    if reference.permission == Permission::Grant {
        terms.push("a target in another namespace needs a ReferenceGrant".to_owned());
    }
    terms.iter().map(|term| sentence(term)).collect()
}

/// Those of a field and its elements, but for an object that has a section of its own.
pub(super) fn field_rules(field: &Schema) -> Vec<String> {
    let mut all = Vec::new();
    for (prefix, schema) in layers(field).into_iter().filter(|(_, schema)| !has_fields(schema)) {
        all.extend(rules(schema).iter().map(|rule| sentence(&format!("{prefix}{rule}"))));
    }
    all
}

pub(super) fn object_rules(object: &Schema) -> Vec<String> {
    let mut all = rules(object);
    all.extend(object.preserve.then(|| "it may have other fields too".to_owned()));
    all.iter().map(|rule| sentence(rule)).collect()
}

fn rules(schema: &Schema) -> Vec<String> {
    let mut all: Vec<_> = schema.exclusive.iter().map(|group| printable(&exclusion(group))).collect();
    if schema.ty != Type::IntOrString {
        all.extend(junctors(schema).into_iter().map(|junctor| format!("it {junctor}")));
    }
    all.extend(schema.rules.iter().filter(|rule| !forbids_change(&rule.test.source)).map(rule));
    all.dedup();
    all
}

/// The quotes keep a message apart from its sentence, and its first letter as it is.
fn rule(rule: &Rule) -> String {
    let occasion = if rule.test.old_self_at.is_some() && !rule.optional_old_self { "in an update: " } else { "" };
    if rule.message.is_empty() {
        format!("{occasion}{} must hold", quoted(&one_line(&rule.test.source)))
    } else {
        format!("{occasion}\"{}\"", text(rule.message.trim_end_matches('.')))
    }
}

pub(super) fn joined(names: &[String], conjunction: &str) -> String {
    let names: Vec<_> = names.iter().map(|name| quoted(name)).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
