//! The part of an object that an entry of its `managedFields` names.
//!
//! Such an entry is a tree. `f:NAME` leads to a member, `k:KEYS` to an item by its keys, and `v:VALUE` to one by value.

use std::collections::HashMap;

use super::Merging;
use crate::types::{Json, JsonObject};

pub(super) fn extract(value: &Json, owned: &Json, merging: &Merging) -> Json {
    let names_parts = owned.as_object().is_some_and(|parts| parts.keys().any(|part| part != "."));
    match value {
        // Even in an atomic object: the entry may be older than the CRD's map type.
        Json::Object(members) if names_parts || merging.takes_apart(value) => {
            extract_members(members, owned, merging).into()
        }
        Json::Array(items) if merging.takes_apart(value) => extract_items(items, owned, merging).into(),
        _ => value.clone(),
    }
}

fn extract_members(members: &JsonObject, owned: &Json, merging: &Merging) -> JsonObject {
    let mut extracted = JsonObject::new();
    for (key, value) in members {
        if let Some(below) = owned.get(format!("f:{key}")) {
            extracted.insert(key.clone(), extract(value, below, merging.member(key)));
        }
    }
    extracted
}

fn extract_items(items: &[Json], owned: &Json, merging: &Merging) -> Vec<Json> {
    let mut by_identity = HashMap::new();
    for (part, below) in owned.as_object().into_iter().flatten() {
        if let Some(("k" | "v", identity)) = part.split_once(':')
            && let Ok(identity) = serde_json::from_str::<Json>(identity)
        {
            by_identity.insert(identity, below);
        }
    }
    let mut extracted = Vec::new();
    for item in items {
        let identity = merging.identity(item);
        let Some(below) = by_identity.get(&identity) else { continue };
        let mut part = extract(item, below, merging.items());
        // A key that the manager left to its default stays out. Any other is needed to find the item again.
        if merging.identity(&part) != identity
            && let (Json::Object(members), Json::Object(keys)) = (&mut part, identity)
        {
            members.extend(keys);
        }
        extracted.push(part);
    }
    extracted
}
