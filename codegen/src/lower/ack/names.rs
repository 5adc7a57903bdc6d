//! How ACK spells the names of fields.

use crate::lower::view::{Field, folded};
use crate::tree::Entry;

/// What may follow the stem of `xRef` in its literal's name, likeliest first.
const SUFFIXES: [&str; 5] = ["id", "arn", "name", "identifier", ""];

/// The siblings that could be the literal of the reference `field`, likeliest first.
pub(super) fn literals<'a>(field: &Field<'a>, stem: &str) -> Vec<&'a str> {
    if let Some(described) = described_literal(field) {
        return vec![&described.key];
    }
    let mut found = Vec::new();
    for suffix in SUFFIXES {
        let singular = folded(stem) + suffix;
        for name in [plural(&singular), singular] {
            let Some(sibling) = find_sibling(field, &name) else { continue };
            let is_list = sibling.value.get("items").is_some();
            if is_list == field.is_list() {
                found.push(sibling.key.as_str());
            }
        }
    }
    found
}

/// The sibling that a description such as "Reference field for VPCID" names.
fn described_literal<'a>(field: &Field<'a>) -> Option<&'a Entry> {
    for schema in [field.schema, field.element()] {
        if let Some(rest) = schema.text("description").strip_prefix("Reference field for")
            && let Some(word) = rest.split_whitespace().next()
            && let Some(sibling) = find_sibling(field, &folded(word.trim_end_matches('.')))
        {
            return Some(sibling);
        }
    }
    None
}

fn find_sibling<'a>(field: &Field<'a>, folded_name: &str) -> Option<&'a Entry> {
    let properties = field.parent.entries_at("properties");
    properties.iter().find(|entry| entry.key != field.name && folded(&entry.key) == folded_name)
}

fn plural(name: &str) -> String {
    if let Some(stem) = name.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o'])
    {
        format!("{stem}ies")
    } else if name.ends_with('s') {
        format!("{name}es")
    } else {
        format!("{name}s")
    }
}

/// `Status.ACKResourceMetadata.ARN` as `status.ackResourceMetadata.arn`, for a target whose CRD cannot be asked.
pub(super) fn json_path(go_path: &str) -> String {
    go_path.split('.').map(json_name).collect::<Vec<_>>().join(".")
}

/// The name with its first word in small letters.
fn json_name(go_name: &str) -> String {
    let (first_word, rest) = go_name.split_at(opening_capitals(go_name).len());
    first_word.to_ascii_lowercase() + rest
}

/// The capitals of the first word: `S` of `Status`, `ACK` of `ACKResource`, `VPC` of `VPCID`.
fn opening_capitals(go_name: &str) -> &str {
    let mut length = go_name.bytes().take_while(u8::is_ascii_uppercase).count();
    if length > 1 && go_name[length..].starts_with(char::is_lowercase) {
        // The last capital starts the next word.
        length -= 1;
    }
    let capitals = &go_name[..length];
    match capitals.strip_suffix("ID").or(capitals.strip_suffix("ARN")) {
        Some(before) if !before.is_empty() => before,
        _ => capitals,
    }
}
