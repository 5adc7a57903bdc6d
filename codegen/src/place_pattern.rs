//! How a user names places in the kinds: `Bucket.spec.rules[*]`, with `*` outside brackets for any text.

use std::collections::HashMap;
use std::fmt;

use crate::model::{Step, spell};

/// A place as it is written without wildcards.
pub(crate) fn spell_place(kind: &str, path: &[Step<'_>]) -> String {
    if path.is_empty() {
        return kind.to_owned();
    }
    let path = spell(path);
    if path.starts_with('[') { format!("{kind}{path}") } else { format!("{kind}.{path}") }
}

#[derive(Clone, Debug)]
pub(crate) struct PlacePattern {
    /// The text before, between and after the wildcards.
    pieces: Vec<String>,
}

impl PlacePattern {
    pub fn new(written: &str) -> Self {
        let mut pieces = Vec::new();
        let mut piece = String::new();
        let mut in_brackets = false;
        for character in written.chars() {
            match character {
                '[' => in_brackets = true,
                ']' => in_brackets = false,
                _ => {}
            }
            if character == '*' && !in_brackets {
                pieces.push(std::mem::take(&mut piece));
            } else {
                piece.push(character);
            }
        }
        pieces.push(piece);
        Self { pieces }
    }

    pub fn matches(&self, place: &str) -> bool {
        let [first, middle @ .., last] = self.pieces.as_slice() else {
            return self.pieces[0] == place;
        };
        let Some(mut rest) = place.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else {
            return false;
        };
        for piece in middle {
            match rest.split_once(piece) {
                Some((_, after)) => rest = after,
                None => return false,
            }
        }
        true
    }
}

impl fmt::Display for PlacePattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pieces.join("*"))
    }
}

/// Values for the places that match their patterns. A pattern without a wildcard is found by its hash.
#[derive(Clone, Debug)]
pub(crate) struct ByPlace<T> {
    entries: Vec<(PlacePattern, T)>,
    exact: HashMap<String, Vec<usize>>,
    with_wildcards: Vec<usize>,
}

impl<T> Default for ByPlace<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), exact: HashMap::new(), with_wildcards: Vec::new() }
    }
}

impl<T> ByPlace<T> {
    pub fn push(&mut self, written: &str, value: T) {
        let pattern = PlacePattern::new(written);
        if pattern.pieces.len() == 1 {
            self.exact.entry(written.to_owned()).or_default().push(self.entries.len());
        } else {
            self.with_wildcards.push(self.entries.len());
        }
        self.entries.push((pattern, value));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, value)| value)
    }

    /// The values whose patterns match any of `paths`, in the order in which they were given.
    pub fn at(&self, kind: &str, paths: &[&[Step<'_>]]) -> Vec<&T> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut positions: Vec<_> = paths.iter().flat_map(|path| self.positions(&spell_place(kind, path))).collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|position| &self.entries[position].1).collect()
    }

    /// The first entry that matches none of `places`.
    pub fn first_unused(&self, places: impl IntoIterator<Item = String>) -> Option<&(PlacePattern, T)> {
        if self.is_empty() {
            return None;
        }
        let mut is_used = vec![false; self.entries.len()];
        for position in places.into_iter().flat_map(|place| self.positions(&place)) {
            is_used[position] = true;
        }
        is_used.iter().position(|is_used| !is_used).map(|position| &self.entries[position])
    }

    fn positions(&self, place: &str) -> Vec<usize> {
        let matching = self.with_wildcards.iter().filter(|&&position| self.entries[position].0.matches(place));
        self.exact.get(place).into_iter().flatten().chain(matching).copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::PlacePattern;

    #[test]
    fn a_star_is_a_wildcard_only_outside_brackets() {
        let place = "Route.spec.rules[*].backendRef";
        for pattern in ["*", "*.backendRef", "*Ref", "Route.*.backendRef", "*.rules[*].*", place] {
            assert!(PlacePattern::new(pattern).matches(place), "{pattern}");
        }
        for pattern in ["*.Ref", "*.rules", "Route.spec[*].backendRef", "Gate.*", "*.backendRef*Ref", "Route", ""] {
            assert!(!PlacePattern::new(pattern).matches(place), "{pattern}");
        }
    }
}
