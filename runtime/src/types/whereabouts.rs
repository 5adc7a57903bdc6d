//! Finding the items of a decoded list again, after the list was edited.

use std::collections::HashMap;

use crdc_core::support::Shape;

use super::Json;

/// The positions of the items that have one identity.
#[derive(Default)]
struct Namesakes {
    earlier: Vec<usize>,
    now: Vec<usize>,
}

/// Where each of the `earlier` items, given as JSON text, is now. `None` if it is gone, or cannot be told from another.
pub(super) fn whereabouts(earlier: &[String], now: &[Json], list: Option<&Shape>) -> Vec<Option<usize>> {
    let earlier: Vec<Json> = earlier.iter().map(|text| serde_json::from_str(text).unwrap_or_default()).collect();
    let mut by_identity = HashMap::<Json, Namesakes>::new();
    for (position, item) in earlier.iter().enumerate() {
        by_identity.entry(identity(item, list)).or_default().earlier.push(position);
    }
    for (position, item) in now.iter().enumerate() {
        by_identity.entry(identity(item, list)).or_default().now.push(position);
    }

    let mut places = vec![None; earlier.len()];
    for namesakes in by_identity.into_values() {
        if let ([was], [is]) = (namesakes.earlier.as_slice(), namesakes.now.as_slice()) {
            places[*was] = Some(*is);
        } else if namesakes.earlier == namesakes.now && namesakes.now.iter().all(|&at| earlier[at] == now[at]) {
            for position in namesakes.now {
                places[position] = Some(position);
            }
        }
    }
    places
}

/// The values of the list's map keys, or the whole item if the list has none.
fn identity(item: &Json, list: Option<&Shape>) -> Json {
    let Some(list) = list.filter(|list| !list.map_keys().is_empty()) else { return item.clone() };
    let mut values = Vec::new();
    for key in list.map_keys() {
        let default = || serde_json::from_str(list.items?.field(key)?.default?).ok();
        values.push(item.get(key).cloned().or_else(default).unwrap_or_default());
    }
    Json::Array(values)
}
