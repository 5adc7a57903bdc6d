//! A cause, tied to its node so that it can be ratcheted and located.

use crdc_document::{Id, Node};

use crate::shape::Rule;
use crate::verdict::Cause;

/// What a tool needs to know to explain a cause better than the server does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    /// The words say it all.
    None,
    /// The value must be one of these strings.
    OneOf(&'static [&'static str]),
    /// The value must be a string.
    WantsString,
    /// Not a fault of its own: other faults kept the CEL rules from running.
    RulesNotChecked,
    /// This CEL rule failed, with the finding's anchor as `self`.
    Rule(&'static Rule),
    /// A junctor failed.
    Junctor,
}

/// Which of the server's steps found a fault. It decides what an update is forgiven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    /// The server stops here, and reports nothing else.
    Decode,
    Schema,
    Uniqueness,
    Embedded,
    /// Metadata, scale paths, CEL rules and extensions: final when recorded.
    Other,
    /// Those of [`Stage::Other`] that are about the object's own labels and annotations.
    Labels,
}

impl Stage {
    pub const COUNT: usize = Self::Labels as usize + 1;
}

pub(crate) struct Fault {
    pub cause: Cause,
    pub stage: Stage,
    /// The offending value or, for something missing, the object that lacks it.
    pub node: Id,
    /// The value that must be unchanged for an update to be forgiven: `node`, or the junctor or rule above it.
    pub anchor: Id,
    pub hint: Hint,
}

impl Fault {
    pub fn new(stage: Stage, node: Node<'_>, cause: Cause) -> Self {
        let stage = if stage == Stage::Other && cause.is_about_labels() { Stage::Labels } else { stage };
        Self { cause, stage, node: node.id(), anchor: node.id(), hint: Hint::None }
    }
}
