//! Following the paths that rules and references write, through a schema.

use crdc_document::path::steps;

use crate::diagnostics::{Hints, suggestion};
use crate::model::{Additional, Schema};

/// "; did you mean `x`?", if one of the properties of `object` is close to `name`.
pub(super) fn suggest_property(name: &str, object: &Schema) -> String {
    suggestion(name, object.properties.iter().map(|(known, _)| known.as_str()))
}

fn no_such_field(name: &str, object: &Schema, hints: Hints) -> String {
    match hints {
        Hints::Given => format!("there is no field `{name}`{}", suggest_property(name, object)),
        Hints::Spared => format!("there is no field `{name}`"),
    }
}

/// The schema at a reference's `path`; `None` in a part that has none, where anything may be. The error says what is
/// missing.
pub(super) fn descend<'a>(mut schema: &'a Schema, path: &str) -> Result<Option<&'a Schema>, String> {
    for step in steps(path) {
        if schema.resource && matches!(step, "apiVersion" | "kind" | "metadata") {
            return Ok(None);
        }
        if let Some(member) = schema.property(step).or(schema.values()) {
            schema = member;
        } else if let Some(items) = &schema.items
            && step.parse::<usize>().is_ok()
        {
            schema = items;
        } else if schema.preserve || matches!(schema.additional, Additional::Allowed) {
            return Ok(None);
        } else {
            return Err(no_such_field(step, schema, Hints::Given));
        }
    }
    Ok(Some(schema))
}

/// The server's spelling of a rule's `fieldPath`, such as `.a['b.c']`, and the names along it.
pub(super) fn follow_field_path(
    mut path: &str,
    mut schema: &Schema,
    hints: Hints,
) -> Result<(String, Vec<String>), String> {
    let mut spelling = String::new();
    let mut names = Vec::new();
    while !path.is_empty() {
        let Some((name, rest)) = split_first_name(path) else {
            return Err("each step is `.name` or `['name']`, and list items cannot be named".to_owned());
        };
        if let Some(property) = schema.property(&name) {
            if !names.is_empty() {
                spelling.push('.');
            }
            spelling.push_str(&name);
            schema = property;
        } else if let Some(values) = schema.values() {
            spelling.push_str(&format!("[{name}]"));
            schema = values;
        } else {
            return Err(no_such_field(&name, schema, hints));
        }
        names.push(name);
        path = rest;
    }
    Ok((spelling, names))
}

/// The name in the `.name` or `['name']` that `path` starts with, and the rest of the path.
fn split_first_name(path: &str) -> Option<(String, &str)> {
    if let Some(dotted) = path.strip_prefix('.') {
        let end = dotted.find(['.', '[', ']']).unwrap_or(dotted.len());
        return Some((dotted[..end].to_owned(), &dotted[end..]));
    }
    let mut characters = path.strip_prefix("['")?.chars();
    let mut name = String::new();
    loop {
        match characters.next()? {
            '\'' => break,
            '\\' => name.push(unescape(characters.next()?)?),
            character => name.push(character),
        }
    }
    let rest = characters.as_str().strip_prefix(']')?;
    Some((name, rest))
}

/// What a backslash and then `letter` stand for.
fn unescape(letter: char) -> Option<char> {
    match letter {
        'a' => Some('\x07'),
        'b' => Some('\x08'),
        'f' => Some('\x0c'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'v' => Some('\x0b'),
        '\'' | '\\' => Some(letter),
        _ => None,
    }
}
