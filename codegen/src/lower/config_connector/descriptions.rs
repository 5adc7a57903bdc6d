//! What the prose in a reference's schema says about its target.

use super::values::Value;
use crate::diagnostics::Place;
use crate::lower::spec::property;
use crate::tree::Tree;

/// A kind that a reference may name.
pub(super) struct Described {
    pub at: Place,
    pub kind: String,
    /// Ways to the reference's value, best first.
    pub values: Vec<Value>,
    /// The value to use instead when the referring resource is global.
    pub global_value: Option<Value>,
}

/// Kinds that descriptions name in plain words.
const NOUNS: [(&str, &str); 6] = [
    ("project", "Project"),
    ("folder", "Folder"),
    ("organization", "Organization"),
    ("Google Cloud Organization", "Organization"),
    ("billing account", "BillingAccount"),
    ("GKE cluster", "ContainerCluster"),
];

/// The description of `external` tells the value and usually the kind; those of `name` and of the reference itself
/// can tell the kind.
pub(super) fn targets(reference: &Tree) -> Vec<Described> {
    let (external, at) = prose(property(reference, "external").unwrap_or(reference));
    // Google's own text about the field comes first, and may mention anything.
    let external = external.find("Allowed value").map_or(external.as_str(), |start| &external[start..]);
    let described = |kind: &str, values| Described { at, kind: kind.to_owned(), values, global_value: None };

    let full_names = external.split("Google Cloud resource name").skip(1).filter_map(|phrase| {
        let template = quoted(phrase.split_once("(format: ")?.1)?;
        Some(described(kind_after(phrase, " of ")?, vec![Value::formatted("name", template)]))
    });
    let full_names: Vec<_> = full_names.collect();
    if !full_names.is_empty() {
        return full_names;
    }
    if let Some((field, kind)) = field_of_kind(external) {
        let formats = external.split_once("string of the format ").map_or_else(Vec::new, |(_, rest)| formats(rest));
        let value = |template: &str| Value::formatted(field, template);
        let (global, other): (Vec<&str>, Vec<&str>) = formats.iter().partition(|format| format.contains("/global/"));
        let usual = other.first().or(global.first()).map_or_else(|| Value::field(field), |format| value(format));
        let global_value = global.first().filter(|_| !other.is_empty()).map(|format| value(format));
        return vec![Described { global_value, ..described(kind, vec![usual]) }];
    }
    let (name, name_at) = property(reference, "name").map(prose).unwrap_or_default();
    let (own, own_at) = prose(reference);
    let in_external = ["externally managed ", "externally-managed "].iter().find_map(|lead| kind_after(external, lead));
    let kind = (in_external.map(|kind| (kind, at)))
        .or_else(|| Some((kind_after(&name, " of ")?, name_at)))
        .or_else(|| Some((kind_after(&own, "reference to ")?, own_at)))
        .or_else(|| Some((kind_at(external.strip_prefix("The ")?)?, at)));
    kind.map(|(kind, at)| Described { at, ..described(kind, identities(external)) }).into_iter().collect()
}

/// The kinds that a reference's `kind` property may hold; none if its description leaves that open.
pub(super) fn allowed_kinds(kind_property: &Tree) -> Vec<String> {
    let text = prose(kind_property).0;
    match text.split_once("Allowed values: ") {
        Some((_, list)) => list.split([',', ' ', '.']).filter(|kind| !kind.is_empty()).map(str::to_owned).collect(),
        None => kind_after(&text, "kind of the ").map(str::to_owned).into_iter().collect(),
    }
}

/// Whether a `kind` property has only the stock description, which claims nothing.
pub(super) fn is_undescribed(kind_property: &Tree) -> bool {
    let text = prose(kind_property).0;
    matches!(text.trim_end_matches('.'), "" | "Kind of the referent" | "Kind of the referenced resource")
}

/// A schema's description, on one line.
fn prose(schema: &Tree) -> (String, Place) {
    let words: Vec<_> = schema.text("description").split_whitespace().collect();
    (words.join(" "), schema.get("description").unwrap_or(schema).at)
}

/// "The `selfLink` field of a `ComputeNetwork` resource", "the 'name' field of a folder", "the `id` of a `K` resource".
fn field_of_kind(text: &str) -> Option<(&str, &str)> {
    text.match_indices("he ").find_map(|(start, lead)| {
        let phrase = &text[start + lead.len()..];
        let field = quoted(phrase)?;
        let rest = &phrase[field.len() + 2..];
        let kind = kind_at(rest.strip_prefix(" field of ").or(rest.strip_prefix(" of "))?)?;
        Some((if matches!(field, "id" | "projectID") { "name" } else { field }, kind))
    })
}

/// The ways to a value that is the target's identity in Google Cloud. Older kinds have no `status.externalRef`.
fn identities(external: &str) -> Vec<Value> {
    if external.contains(" name, when not managed") || external.starts_with("The `id` of") {
        return vec![Value::field("name")];
    }
    let mut values = vec![Value::field("status.externalRef"), Value::field("selfLink"), Value::field("status.name")];
    if external.to_ascii_lowercase().contains("selflink") {
        values.swap(0, 1);
    }
    let stated = ["format ", "form ", "Format: "].iter().find_map(|lead| external.split_once(lead));
    if let Some([only]) = stated.map(|(_, rest)| formats(rest)).as_deref() {
        values.splice(1..1, Value::from_example(only));
    }
    values
}

/// The quoted texts, separated by "or", that `text` starts with.
fn formats(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(format) = quoted(text) {
        found.push(format);
        text = text[format.len() + 2..].strip_prefix(" or ").unwrap_or_default();
    }
    found
}

/// What is between the quotes that `text` starts with.
fn quoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|quote| matches!(quote, '`' | '\'' | '"'))?;
    Some(text[1..].split_once(quote)?.0)
}

fn kind_after<'a>(text: &'a str, lead: &str) -> Option<&'a str> {
    kind_at(text.split_once(lead)?.1)
}

/// The kind that `text` starts with, after any article: quoted, in plain words, or one word that ends the phrase.
fn kind_at(text: &str) -> Option<&str> {
    let text = text.strip_prefix("a ").or(text.strip_prefix("an ")).unwrap_or(text);
    let ends_phrase = |rest: &str| {
        rest.is_empty() || [".", ",", " (", " resource", " object"].iter().any(|end| rest.starts_with(end))
    };
    if let Some(&(_, kind)) = NOUNS.iter().find(|(noun, _)| text.strip_prefix(noun).is_some_and(ends_phrase)) {
        return Some(kind);
    }
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let kind = quoted(text).or(ends_phrase(rest).then_some(word))?;
    (kind.starts_with(char::is_uppercase) && kind.bytes().all(|byte| byte.is_ascii_alphanumeric())).then_some(kind)
}
