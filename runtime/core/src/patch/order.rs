//! The order in which a strategic merge patch leaves the items of a list.

use std::collections::HashMap;

/// Those of `items` whose keys are in `wanted` come in that order. The others keep the order of `stored`, and each goes
/// before the first of those that stood behind it.
pub(super) fn arrange<T>(items: Vec<(String, T)>, wanted: &[String], stored: &[String]) -> Vec<(String, T)> {
    let wanted = ranks(wanted);
    let stored = ranks(stored);
    let (mut named, mut others): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| wanted.contains_key(&item.0));
    named.sort_by_key(|item| wanted.get(&item.0));
    others.sort_by_key(|item| stored.get(&item.0).unwrap_or(&usize::MAX));
    let mut others = others.into_iter().peekable();
    let mut arranged = Vec::new();
    for item in named {
        let stood_before =
            |other: &(String, T)| stored.get(&other.0).zip(stored.get(&item.0)).is_some_and(|(a, b)| a < b);
        while let Some(other) = others.next_if(stood_before) {
            arranged.push(other);
        }
        arranged.push(item);
    }
    arranged.extend(others);
    arranged
}

/// Where each key first stands.
fn ranks(keys: &[String]) -> HashMap<&String, usize> {
    keys.iter().enumerate().rev().map(|(rank, key)| (key, rank)).collect()
}
