//! What a review has found so far, each tied to its node so that it can be ratcheted and located.

use crate::document::{Id, Node};
use crate::schema::Shape;
use crate::verdict::Cause;

/// Which of the server's steps found a fault. It decides what an update is forgiven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// The server stops here, and reports nothing else.
    Decode,
    Schema,
    Uniqueness,
    Embedded,
    /// Metadata, scale paths, CEL rules and extensions: final when recorded.
    Other,
}

pub(crate) struct Fault {
    pub cause: Cause,
    pub step: Step,
    /// The offending value or, for something missing, the object that lacks it.
    pub node: Id,
    /// The value that must be unchanged for an update to be forgiven: `node`, or the junctor above it.
    pub anchor: Id,
    /// What the value could have been, for "did you mean".
    pub choices: &'static [&'static str],
}

impl Fault {
    pub fn new(step: Step, node: Node<'_>, cause: Cause) -> Self {
        Self { cause, step, node: node.id(), anchor: node.id(), choices: &[] }
    }
}

/// A pruned member.
pub(crate) struct Unknown {
    pub node: Id,
    /// The shape of the object that held it.
    pub owner: &'static Shape,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub faults: Vec<Fault>,
    pub unknown: Vec<Unknown>,
    /// Faults that do not refuse the object.
    pub warnings: Vec<Fault>,
    /// Values with CEL rules, parents first. Rules wait until the schema's verdict is known.
    pub ruled: Vec<(Id, &'static Shape)>,
    /// What the rules took from the object's budget.
    pub work_spent: u64,
}

impl Findings {
    pub fn clear(&mut self) {
        self.faults.clear();
        self.unknown.clear();
        self.warnings.clear();
        self.ruled.clear();
        self.work_spent = 0;
    }

    #[cold]
    pub fn refuse(&mut self, step: Step, node: Node<'_>, cause: Cause) {
        self.faults.push(Fault::new(step, node, cause));
    }
}
