//! What the prose in a reference's schema says about its target.

use super::identity::Identity;
use super::values::ValueSource;
use crate::diagnostics::Place;
use crate::lower::view::property;
use crate::tree::Tree;

/// A kind that a reference may name.
pub(super) struct Described {
    pub at: Place,
    pub kind: String,
    pub value: DescribedValue,
    /// The value to use instead when the referring resource is global.
    pub global_value: Option<ValueSource>,
}

pub(super) enum DescribedValue {
    Source(ValueSource),
    Identity(Identity),
}

impl Described {
    fn new(kind: &str, value: DescribedValue, at: Place) -> Self {
        Self { at, kind: kind.to_owned(), value, global_value: None }
    }
}

/// A schema's description, on one line.
struct Prose {
    text: String,
    at: Place,
}

impl Prose {
    fn of(schema: &Tree) -> Self {
        let words: Vec<&str> = schema.text("description").split_whitespace().collect();
        Self { text: words.join(" "), at: schema.get("description").unwrap_or(schema).at }
    }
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
    let mut external = Prose::of(property(reference, "external").unwrap_or(reference));
    // Google's own text about the field comes first, and may mention anything.
    if let Some(start) = external.text.find("Allowed value") {
        external.text.drain(..start);
    }
    let by_name = by_resource_name(&external);
    if !by_name.is_empty() {
        return by_name;
    }
    match by_field(&external).or_else(|| by_identity(&external, reference)) {
        Some(described) => vec![described],
        None => Vec::new(),
    }
}

/// One for each "The Google Cloud resource name of a `Kind` resource (format: `projects/{{name}}`)".
fn by_resource_name(external: &Prose) -> Vec<Described> {
    let mut found = Vec::new();
    for phrase in external.text.split("Google Cloud resource name").skip(1) {
        if let Some(kind) = kind_after(phrase, " of ")
            && let Some(template) = after(phrase, "(format: ").and_then(quoted)
        {
            found.push(Described::new(
                kind,
                DescribedValue::Source(ValueSource::formatted("name", template)),
                external.at,
            ));
        }
    }
    found
}

/// The value is a field of the target, perhaps put into a "string of the format `...` or `...`".
fn by_field(external: &Prose) -> Option<Described> {
    let FieldOfKind { field, kind } = field_of_kind(&external.text)?;
    let formats = formats(after(&external.text, "string of the format ").unwrap_or_default());
    let global_format = formats.iter().find(|format| format.contains("/global/"));
    let other_format = formats.iter().find(|format| !format.contains("/global/"));
    let value = match other_format.or(global_format) {
        Some(format) => ValueSource::formatted(field, format),
        None => ValueSource::field(field),
    };
    let mut described = Described::new(kind, DescribedValue::Source(value), external.at);
    if other_format.is_some()
        && let Some(format) = global_format
    {
        described.global_value = Some(ValueSource::formatted(field, format));
    }
    Some(described)
}

/// No field is named, so the value is the target's identity. The kind may be in any of three descriptions.
fn by_identity(external: &Prose, reference: &Tree) -> Option<Described> {
    let described = |kind: &str, at| Some(Described::new(kind, identity(&external.text), at));
    for lead in ["externally managed ", "externally-managed "] {
        if let Some(kind) = kind_after(&external.text, lead) {
            return described(kind, external.at);
        }
    }
    if let Some(name) = property(reference, "name").map(Prose::of)
        && let Some(kind) = kind_after(&name.text, " of ")
    {
        return described(kind, name.at);
    }
    let own = Prose::of(reference);
    if let Some(kind) = kind_after(&own.text, "reference to ") {
        return described(kind, own.at);
    }
    let kind = kind_at(external.text.strip_prefix("The ")?)?;
    described(kind, external.at)
}

/// The kinds that a reference's `kind` property may hold; none if its description leaves that open.
pub(super) fn allowed_kinds(kind_property: &Tree) -> Vec<String> {
    let text = Prose::of(kind_property).text;
    if let Some(list) = after(&text, "Allowed values: ") {
        return list.split([',', ' ', '.']).filter(|kind| !kind.is_empty()).map(str::to_owned).collect();
    }
    match kind_after(&text, "kind of the ") {
        Some(kind) => vec![kind.to_owned()],
        None => Vec::new(),
    }
}

/// Whether a `kind` property has only the stock description, which claims nothing.
pub(super) fn is_undescribed(kind_property: &Tree) -> bool {
    let text = Prose::of(kind_property).text;
    matches!(text.trim_end_matches('.'), "" | "Kind of the referent" | "Kind of the referenced resource")
}

struct FieldOfKind<'a> {
    field: &'a str,
    kind: &'a str,
}

/// "The `selfLink` field of a `ComputeNetwork` resource", "the 'name' field of a folder", "the `id` of a `K` resource".
fn field_of_kind(text: &str) -> Option<FieldOfKind<'_>> {
    // The end of both "The " and "the ".
    for (start, article) in text.match_indices("he ") {
        if let Some((field, rest)) = split_quoted(&text[start + article.len()..])
            && let Some(owner) = rest.strip_prefix(" field of ").or(rest.strip_prefix(" of "))
            && let Some(kind) = kind_at(owner)
        {
            let field = if matches!(field, "id" | "projectID") { "name" } else { field };
            return Some(FieldOfKind { field, kind });
        }
    }
    None
}

fn identity(external: &str) -> DescribedValue {
    if external.contains(" name, when not managed") || external.starts_with("The `id` of") {
        return DescribedValue::Source(ValueSource::field("name"));
    }
    let stated = ["format ", "form ", "Format: "].iter().find_map(|lead| after(external, lead));
    DescribedValue::Identity(Identity {
        examples: formats(stated.unwrap_or_default()).into_iter().map(str::to_owned).collect(),
        mapped: None,
        prefers_self_link: external.to_ascii_lowercase().contains("selflink"),
    })
}

/// The quoted texts, separated by "or", that `text` starts with.
fn formats(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some((format, rest)) = split_quoted(text) {
        found.push(format);
        text = rest.strip_prefix(" or ").unwrap_or_default();
    }
    found
}

/// What is between the quotes that `text` starts with, and what follows them.
fn split_quoted(text: &str) -> Option<(&str, &str)> {
    match text.chars().next()? {
        quote @ ('`' | '\'' | '"') => text[1..].split_once(quote),
        _ => None,
    }
}

fn quoted(text: &str) -> Option<&str> {
    let (inside, _) = split_quoted(text)?;
    Some(inside)
}

/// What follows the first `lead`.
fn after<'a>(text: &'a str, lead: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(lead)?;
    Some(rest)
}

fn kind_after<'a>(text: &'a str, lead: &str) -> Option<&'a str> {
    kind_at(after(text, lead)?)
}

/// The kind that `text` starts with, after any article: quoted, in plain words, or one word that ends the phrase.
fn kind_at(text: &str) -> Option<&str> {
    let text = text.strip_prefix("a ").or(text.strip_prefix("an ")).unwrap_or(text);
    for (noun, kind) in NOUNS {
        if text.strip_prefix(noun).is_some_and(ends_phrase) {
            return Some(kind);
        }
    }
    let name = quoted(text).or_else(|| lone_word(text))?;
    let looks_like_kind = name.starts_with(char::is_uppercase) && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if looks_like_kind { Some(name) } else { None }
}

/// The first word of `text`, if the phrase ends with it.
fn lone_word(text: &str) -> Option<&str> {
    let length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let (word, rest) = text.split_at(length);
    if ends_phrase(rest) { Some(word) } else { None }
}

fn ends_phrase(rest: &str) -> bool {
    rest.is_empty() || [".", ",", " (", " resource", " object"].iter().any(|end| rest.starts_with(end))
}
