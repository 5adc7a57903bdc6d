//! Values that another tool replaces before the server sees them, and the findings that rest on them.

use std::collections::HashSet;

use crdc_core::tooling::{Finding, Hint, Id, Node, Review, Tag};

pub(crate) fn is_placeholder(node: Node<'_>) -> bool {
    node.as_str()
        .is_some_and(|text| text.split_once("${").is_some_and(|(_, rest)| rest.contains('}')) || is_encrypted(text))
}

/// As SOPS writes a value.
pub(crate) fn is_encrypted(text: &str) -> bool {
    text.starts_with("ENC[") && text.ends_with(']')
}

/// Tells which findings of one review might not stand once the placeholders are replaced.
pub(super) struct Doubts {
    /// The values with a junctor, one of whose branches objects to a placeholder.
    junctors: HashSet<Id>,
}

impl Doubts {
    pub fn new(review: &Review<'_>) -> Self {
        let disputed = review.disputed().filter(|&(_, value)| is_placeholder(value));
        Self { junctors: disputed.map(|(anchor, _)| anchor.id()).collect() }
    }

    pub fn cover(&self, finding: &Finding<'_>) -> bool {
        is_placeholder(finding.node)
            || match finding.hint {
                Hint::Rule(source) => Mentions::new(source).reach_placeholder(finding.anchor),
                Hint::Junctor => self.junctors.contains(&finding.anchor.id()),
                _ => finding.anchor.id() != finding.node.id() && self.junctors.contains(&finding.anchor.id()),
            }
    }
}

/// The names in a CEL rule. No rule is parsed at run time, so what it reads is judged from its text.
#[derive(Default)]
struct Mentions<'a> {
    /// All but those that are only tested with `has`.
    read: HashSet<&'a str>,
    /// Those whose value is used as it is, as in a comparison.
    whole: HashSet<&'a str>,
    /// Those that are indexed, or have a function or a macro called on them.
    looped: HashSet<&'a str>,
}

impl<'a> Mentions<'a> {
    fn new(source: &'a str) -> Self {
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let mut mentions = Self::default();
        let mut is_in_has = false;
        let mut rest = source;
        while let Some(start) = rest.find(is_word) {
            let word_and_rest = &rest[start..];
            let (word, after) =
                word_and_rest.split_at(word_and_rest.find(|next| !is_word(next)).unwrap_or(word_and_rest.len()));
            rest = after.trim_start();
            if word == "has" && rest.starts_with('(') {
                is_in_has = true;
            } else if is_in_has {
                is_in_has = !rest.starts_with(')');
            } else {
                mentions.add(word, rest);
            }
        }
        mentions
    }

    fn add(&mut self, word: &'a str, rest: &str) {
        // A reserved word is selected as `__namespace__`.
        let name = word.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(word);
        let selected = rest.strip_prefix('.').map(str::trim_start);
        self.read.insert(name);
        // The length of a list or a map does not depend on what it holds.
        if selected.is_some_and(|next| next.starts_with("size(")) {
            return;
        }
        let calls = |next: &str| next.trim_start_matches(char::is_alphanumeric).starts_with('(');
        if rest.starts_with('[') || selected.is_some_and(calls) {
            self.looped.insert(name);
        } else if selected.is_none() {
            self.whole.insert(name);
        }
    }

    /// Whether the names lead from `this` to a placeholder.
    fn reach_placeholder(&self, this: Node<'_>) -> bool {
        let mut waiting = vec![(this, "self".to_owned())];
        while let Some((node, name)) = waiting.pop() {
            if is_placeholder(node) || self.whole.contains(name.as_str()) && node.descendants().any(is_placeholder) {
                return true;
            }
            let is_looped = self.looped.contains(name.as_str());
            for child in node.children() {
                let key = if node.tag() == Tag::Object { escaped(child.key()) } else { String::new() };
                if is_looped || self.read.contains(key.as_str()) {
                    waiting.push((child, key));
                }
            }
        }
        false
    }
}

/// A property's name as CEL selects it.
fn escaped(key: &str) -> String {
    key.replace("__", "__underscores__").replace('.', "__dot__").replace('-', "__dash__").replace('/', "__slash__")
}
