//! Merging what is applied into what is stored, as the server does.

use std::collections::HashMap;

use super::Merging;
use crate::apply::order::{Source, interleave};
use crate::types::Json;

pub(super) fn merge(stored: Json, applied: Json, merging: &Merging) -> Json {
    if !merging.takes_apart(&stored) {
        return applied;
    }
    match (stored, applied) {
        (Json::Object(mut members), Json::Object(applied)) => {
            for (key, value) in applied {
                let below = merging.member(&key);
                let member = members.entry(key).or_insert(Json::Null);
                *member = merge(member.take(), value, below);
            }
            members.into()
        }
        (Json::Array(items), Json::Array(applied)) => merge_items(items, applied, merging).into(),
        // A null names no member and no item, so it replaces none.
        (Json::Object(members), Json::Null) if !members.is_empty() => members.into(),
        (Json::Array(items), Json::Null) if !items.is_empty() => items.into(),
        (_, applied) => applied,
    }
}

fn merge_items(mut stored: Vec<Json>, mut applied: Vec<Json>, merging: &Merging) -> Vec<Json> {
    let mut positions: HashMap<_, usize> = stored.iter().map(|item| merging.identity(item)).zip(0..).collect();
    let partners: Vec<_> = applied.iter().map(|item| positions.remove(&merging.identity(item))).collect();
    let mut merged = Vec::new();
    for source in interleave(&partners, stored.len()) {
        merged.push(match source {
            Source::Live(position) => stored[position].take(),
            Source::Manifest(position) => match partners[position] {
                Some(partner) => merge(stored[partner].take(), applied[position].take(), merging.items()),
                None => applied[position].take(),
            },
        });
    }
    merged
}
