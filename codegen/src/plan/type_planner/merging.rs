//! How server-side apply merges each part of a kind, by its list and map types.

use crate::model::{ListKind, Schema};
use crate::plan::types::Merging;
use crate::tree::Tree;

pub(super) fn of(schema: &Schema) -> Merging<'_> {
    if schema.atomic {
        return Merging::Atomic;
    }
    if let Some(items) = &schema.items {
        return match &schema.list {
            ListKind::Atomic => Merging::Plain,
            ListKind::Set => Merging::Set,
            ListKind::Map(keys) => {
                let keys = keys.iter().map(|key| (key.as_str(), default_of(items, key)));
                Merging::Keyed(keys.collect(), Box::new(of(items)))
            }
        };
    }
    match schema.values().map(of) {
        Some(Merging::Plain) => Merging::Plain,
        Some(values) => Merging::Values(Box::new(values)),
        None => of_properties(schema),
    }
}

fn default_of(object: &Schema, key: &str) -> Option<String> {
    object.property(key)?.default.as_ref().map(Tree::to_json)
}

fn of_properties(schema: &Schema) -> Merging<'_> {
    let mut fields = Vec::new();
    if schema.resource {
        fields.push(("metadata", Merging::Metadata));
    }
    for (key, property) in &schema.properties {
        let merging = of(property);
        let is_metadata = schema.resource && key == "metadata";
        if !is_metadata && !matches!(merging, Merging::Plain) {
            fields.push((key, merging));
        }
    }
    if fields.is_empty() { Merging::Plain } else { Merging::Fields(fields) }
}
