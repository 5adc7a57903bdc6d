//! Values that another tool replaces before the server sees them, and the findings that rest on them.

use std::collections::HashSet;

use crdc_core::tooling::{Hint, PlacedCause, Review};
use crdc_document::{Id, Node};

pub fn is_placeholder(node: Node<'_>) -> bool {
    node.as_str().is_some_and(|text| has_variable(text) || is_encrypted(text))
}

pub fn has_variable(text: &str) -> bool {
    text.split_once("${").is_some_and(|(_, rest)| rest.contains('}'))
}

/// As SOPS writes a value.
pub fn is_encrypted(text: &str) -> bool {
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

    pub fn cover(&self, finding: &PlacedCause<'_>) -> bool {
        is_placeholder(finding.node)
            || match finding.hint {
                Hint::Rule(rule) => rule.reads_any(finding.anchor, is_placeholder),
                Hint::Junctor => self.junctors.contains(&finding.anchor.id()),
                _ => finding.anchor.id() != finding.node.id() && self.junctors.contains(&finding.anchor.id()),
            }
    }
}
