//! How a user names places in the kinds: `Bucket.spec.rules[*]`, with `*` outside brackets for any text.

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
