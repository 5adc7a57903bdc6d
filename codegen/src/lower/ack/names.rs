//! How ACK spells the names of fields.

use crate::lower::spec::{Field, folded};
use crate::tree::Tree;

/// What may follow the stem of `xRef` in its literal's name, likeliest first.
const SUFFIXES: [&str; 5] = ["id", "arn", "name", "identifier", ""];

/// The siblings that could be the literal of the reference `field`, likeliest first.
pub(super) fn literals<'a>(field: &Field<'a>, stem: &str) -> Vec<&'a str> {
    let siblings = field.parent.get("properties").map_or(&[][..], Tree::entries);
    let sibling = |wanted: &str| siblings.iter().find(|entry| entry.key != field.name && folded(&entry.key) == wanted);
    let described = [field.schema, field.element()].into_iter().find_map(|schema| {
        let name = schema.text("description").strip_prefix("Reference field for")?.split_whitespace().next()?;
        sibling(&folded(name.trim_end_matches('.')))
    });
    if let Some(entry) = described {
        return vec![&entry.key];
    }
    let names = SUFFIXES.iter().map(|suffix| folded(stem) + suffix).flat_map(|name| [plural(&name), name]);
    let found = names.filter_map(|name| sibling(&name));
    found
        .filter(|entry| entry.value.get("items").is_some() == field.is_list())
        .map(|entry| entry.key.as_str())
        .collect()
}

fn plural(name: &str) -> String {
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if name.ends_with('s') => format!("{name}es"),
        _ => format!("{name}s"),
    }
}

/// `Status.ACKResourceMetadata.ARN` as `status.ackResourceMetadata.arn`, for a target whose CRD cannot be asked.
pub(super) fn json_path(go_path: &str) -> String {
    go_path.split('.').map(json_name).collect::<Vec<_>>().join(".")
}

fn json_name(go_name: &str) -> String {
    let capitals = go_name.bytes().take_while(u8::is_ascii_uppercase).count();
    let (run, rest) = go_name.split_at(capitals);
    // The last capital before a small letter starts the next word, as does `ID` in `VPCID`.
    let run = if capitals > 1 && rest.starts_with(char::is_lowercase) { &run[..capitals - 1] } else { run };
    let first = ["ID", "ARN"].iter().find_map(|word| run.strip_suffix(word)).filter(|first| !first.is_empty());
    let (first, rest) = go_name.split_at(first.unwrap_or(run).len());
    first.to_ascii_lowercase() + rest
}
