//! Knowing an item of a list without keys again after an edit.
//!
//! An item's *features* are the digests of those members that no other item has. An item that still has half of the
//! features of one that is gone is that one.

use std::collections::{HashMap, HashSet};

use crdc_document::Node;

use super::digest::{Digest, Label};

/// For each item.
pub(super) fn features(list: Node<'_>, scratch: &mut String) -> Vec<Vec<Digest>> {
    let mut all: Vec<_> = list.children().map(|item| members(item, scratch)).collect();
    let mut sorted = all.concat();
    sorted.sort_unstable();
    let shared: Vec<_> = sorted.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    for features in &mut all {
        features.retain(|feature| shared.binary_search(feature).is_err());
    }
    all
}

/// Gives each edited item the label that it had. `recorded` has a list of features under some labels.
pub(super) fn relabel_edited(list: Node<'_>, labels: &mut [Label], recorded: Node<'_>, scratch: &mut String) {
    let mut sorted = labels.to_vec();
    sorted.sort_unstable();
    let mut unedited = HashSet::new();
    let mut gone = HashMap::new();
    let mut owners = HashMap::new();
    for features in recorded.children() {
        let Some(label) = Label::parse(features.key()) else { continue };
        if sorted.binary_search(&label).is_ok() {
            unedited.insert(label);
            continue;
        }
        gone.insert(label, features.len());
        owners.extend(features.children().filter_map(|feature| Some((Digest::parse(feature.as_str()?)?, label))));
    }
    for (item, label) in list.children().zip(labels) {
        if gone.is_empty() || unedited.contains(label) {
            continue;
        }
        let mut votes: Vec<_> = members(item, scratch).iter().filter_map(|member| owners.get(member)).collect();
        votes.sort_unstable();
        let is_enough = |votes: &&[&Label]| gone.get(votes[0]).is_some_and(|&features| 2 * votes.len() >= features);
        if let Some(winner) = votes.chunk_by(|a, b| a == b).filter(is_enough).max_by_key(|votes| votes.len()) {
            *label = *winner[0];
            gone.remove(label);
        }
    }
}

/// Sorted.
fn members(item: Node<'_>, scratch: &mut String) -> Vec<Digest> {
    let mut digests: Vec<_> = item.children().map(|member| Digest::of_member(member, scratch)).collect();
    digests.sort_unstable();
    digests
}
