//! What a field's doc says beyond its description: its default, bounds, rules, immutability and target.

use super::kubernetes;
use crate::markdown;
use crate::model::{Reference, Rule, Schema, Version};
use crate::plan::types::Ty;
use crate::wording::{exclusion, forbids_change, immutability, limits, one_line, sentence};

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

fn of_value(schema: &Schema) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(default) = &schema.default {
        facts.push(format!("defaults to {}", quoted(&default.to_json())));
    }
    facts.extend(limits(schema));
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

fn quoted(text: &str) -> String {
    let mut shown: String = text.chars().take(MAX_QUOTED).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    markdown::code(&shown)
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
