//! Merging what is applied into what is stored, as the server does.

use std::collections::{HashMap, HashSet};

use super::Merging;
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

/// The applied items keep their order. Each of the others stays ahead of the applied item that it was ahead of.
fn merge_items(stored: Vec<Json>, applied: Vec<Json>, merging: &Merging) -> Vec<Json> {
    let applied_ids: Vec<_> = applied.iter().map(|item| merging.identity(item)).collect();
    let is_applied: HashSet<_> = applied_ids.iter().collect();
    // Both with their positions in `stored`.
    let mut in_both = HashMap::new();
    let mut others = Vec::new();
    for (position, item) in stored.into_iter().enumerate() {
        let identity = merging.identity(&item);
        if is_applied.contains(&identity) {
            in_both.insert(identity, (position, item));
        } else {
            others.push((position, item));
        }
    }

    let mut others = others.into_iter().peekable();
    let mut merged = Vec::new();
    // A new item waits for the next one that is in both lists.
    let mut new_items = Vec::new();
    let mut reached = 0;
    for (item, identity) in applied.into_iter().zip(&applied_ids) {
        let Some((position, stored_item)) = in_both.remove(identity) else {
            new_items.push(item);
            continue;
        };
        // The server looks for it only ahead, and so passes all the others if it is behind.
        reached = if position < reached { usize::MAX } else { position };
        while let Some((_, other)) = others.next_if(|(at, _)| *at < reached) {
            merged.push(other);
        }
        merged.append(&mut new_items);
        merged.push(merge(stored_item, item, merging.items()));
    }
    merged.extend(others.map(|(_, other)| other));
    merged.append(&mut new_items);
    merged
}
