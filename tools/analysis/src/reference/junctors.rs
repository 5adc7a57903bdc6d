//! `allOf`, `anyOf`, `oneOf` and `not`, in words.

use crdc_codegen::model::Schema;

use super::facts::{joined, keywords, quoted};

/// Each goes on from "it".
pub(super) fn junctors(schema: &Schema) -> Vec<String> {
    let mut all: Vec<_> = schema.all_of.iter().map(branch).collect();
    all.extend((!schema.any_of.is_empty()).then(|| choice("at least", &schema.any_of)));
    let (none, others): (Vec<_>, Vec<_>) = schema.one_of.iter().partition(|it| is_none_of(it, &schema.one_of));
    if let Some(names) = sole_names(others).filter(|_| !none.is_empty()) {
        all.push(format!("has at most one of {}", joined(&names, "and")));
    } else if !schema.one_of.is_empty() {
        all.push(choice("exactly", &schema.one_of));
    }
    if let Some(not) = &schema.not {
        all.push(match forbidden_names(not) {
            Some(names) => format!("has no {}", joined(&names, "or")),
            None => format!("is not such that it {}", branch(not)),
        });
    }
    all
}

fn choice(count: &str, branches: &[Schema]) -> String {
    if let Some(names) = sole_names(branches) {
        return format!("has {count} one of {}", joined(&names, "and"));
    }
    let cases: Vec<_> = branches.iter().map(|it| format!("(it {})", branch(it))).collect();
    format!("meets {count} one of {}", cases.join(", "))
}

fn branch(schema: &Schema) -> String {
    let mut parts = Vec::new();
    if !schema.required.is_empty() {
        parts.push(format!("has {}", joined(&schema.required, "and")));
    }
    parts.extend((!schema.format.is_empty()).then(|| format!("has the format {}", quoted(&schema.format))));
    for fact in keywords(schema) {
        let verb = match fact.split(' ').next_back() {
            _ if fact.starts_with("matches") => "",
            Some("character" | "characters" | "item" | "items" | "entry" | "entries") => "has ",
            _ => "is ",
        };
        parts.push(format!("{verb}{fact}"));
    }
    parts.extend(junctors(schema));
    for (name, field) in &schema.properties {
        parts.push(format!("has, if any, a {} that {}", quoted(name), branch(field)));
    }
    parts.extend(schema.items.iter().map(|items| format!("has only items of which each {}", branch(items))));
    if parts.is_empty() { "is anything".to_owned() } else { parts.join(" and ") }
}

/// The fields, if each branch asks only for one.
fn sole_names<'a>(branches: impl IntoIterator<Item = &'a Schema>) -> Option<Vec<String>> {
    let name = |schema: &Schema| match &schema.required[..] {
        [name] if schema.properties.is_empty() && keywords(schema).is_empty() && junctor_count(schema) == 0 => {
            Some(name.clone())
        }
        _ => None,
    };
    branches.into_iter().map(name).collect::<Option<Vec<_>>>().filter(|names| !names.is_empty())
}

/// The fields, if all that the branch of a `not` says is that any of them is there.
fn forbidden_names(not: &Schema) -> Option<Vec<String>> {
    sole_names([not]).or_else(|| sole_names(&not.any_of).filter(|_| is_only_any_of(not)))
}

fn is_only_any_of(schema: &Schema) -> bool {
    schema.required.is_empty() && schema.properties.is_empty() && junctor_count(schema) == schema.any_of.len()
}

fn junctor_count(schema: &Schema) -> usize {
    schema.all_of.len() + schema.any_of.len() + schema.one_of.len() + usize::from(schema.not.is_some())
}

/// Whether a branch is the one for an object that has none of the fields which the others ask for.
fn is_none_of(schema: &Schema, branches: &[Schema]) -> bool {
    let others = branches.iter().filter(|&other| !std::ptr::eq(other, schema));
    let is_only_not = schema.required.is_empty() && schema.properties.is_empty() && junctor_count(schema) == 1;
    is_only_not
        && schema.not.as_deref().and_then(forbidden_names).is_some_and(|names| Some(names) == sole_names(others))
}
