//! The stretches of a file that hold a Secret, whose lines no report may show.

use std::ops::Range;
use std::sync::OnceLock;

use crate::secret::is_secret_object;
use crate::yaml::split::{Format, Part, split};
use crate::{Document, Node};

/// Names that give a document away even if it lacks its `kind`.
const TELLING_FIELDS: [&str; 2] = ["stringData", "secretGenerator"];

/// The stretches of one text that may hold a Secret, in order.
#[derive(Clone, Debug)]
pub(in crate::yaml) struct SecretStretches(Vec<Stretch>);

#[derive(Clone, Debug)]
struct Stretch {
    range: Range<usize>,
    /// `None` if it is not one document.
    part: Option<Part>,
    /// Found on first use, which takes parsing it.
    is_secret: OnceLock<bool>,
}

impl SecretStretches {
    pub fn of(text: &str) -> Self {
        let mut stretches = Vec::new();
        if !mentions_secret(text) {
            return Self(stretches);
        }
        // A badly indented `-----BEGIN` line cuts a Secret into pieces, of which only the first says what it is.
        let is_cut = |a: &Part, b: &Part| a.format == Format::BadSeparator || b.format == Format::BadSeparator;
        for pieces in split(text).chunk_by(is_cut) {
            let range = pieces[0].range.start..pieces[pieces.len() - 1].range.end;
            if mentions_secret(&text[range.clone()]) {
                let part = if let [only] = pieces { Some(only.clone()) } else { None };
                stretches.push(Stretch { range, part, is_secret: OnceLock::new() });
            }
        }
        Self(stretches)
    }

    /// Whether `range` of `text` shows any part of a document that holds a Secret.
    pub fn overlap(&self, text: &str, range: Range<usize>) -> bool {
        let first = self.0.partition_point(|stretch| stretch.range.end <= range.start);
        let mut touched = self.0[first..].iter().take_while(|stretch| stretch.range.start < range.end);
        touched.any(|stretch| *stretch.is_secret.get_or_init(|| stretch.holds_secret(text)))
    }
}

impl Stretch {
    /// What cannot be read in full is judged by its words alone.
    fn holds_secret(&self, text: &str) -> bool {
        let Some(part) = &self.part else { return true };
        let mut doc = Document::new();
        match crate::yaml::parse(&mut doc, text, part) {
            Ok(parsed) if parsed.dropped.is_none() && doc.duplicates().next().is_none() => {
                parsed.root.is_some_and(|root| holds_secret(doc.node(root)))
            }
            _ => true,
        }
    }
}

/// Whether text that may not parse speaks of a Secret.
pub fn mentions_secret(text: &str) -> bool {
    TELLING_FIELDS.iter().any(|name| text.contains(name))
        || text.match_indices("kind").any(|(at, key)| starts_with_secret(&text[at + key.len()..]))
}

/// Whether the value after a key is `Secret`, or starts so, however it is quoted, tagged or anchored.
fn starts_with_secret(after_key: &str) -> bool {
    const KIND: &str = "secret";
    const NEAR: usize = 64;
    let near = &after_key[..after_key.floor_char_boundary(NEAR)];
    let mut words = near.split(|letter: char| letter.is_whitespace() || ":'\"".contains(letter));
    let value = words.find(|word| !word.is_empty() && !word.starts_with(['&', '!', '|', '>']));
    value.and_then(|word| word.get(..KIND.len())).is_some_and(|start| start.eq_ignore_ascii_case(KIND))
}

/// A Secret may also be an item of a list, or embedded in another object. A reference to one has no data.
fn holds_secret(root: Node<'_>) -> bool {
    let has_content =
        |object: Node<'_>| ["metadata", "data", "stringData"].iter().any(|name| object.get(name).is_some());
    is_secret_object(root)
        || root.get_str("kind") == Some("SecretList")
        || TELLING_FIELDS.iter().any(|name| root.get(name).is_some())
        || root.descendants().any(|object| is_secret_object(object) && has_content(object))
}
