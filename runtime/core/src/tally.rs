//! What a review has found so far.

use crdc_document::{Id, Node};

use crate::fault::{Fault, Hint, Stage};
use crate::fault_list::FaultList;
use crate::release::Release;
use crate::shape::{Rule, Shape};
use crate::verdict::Cause;

/// A pruned member.
pub(crate) struct Unknown {
    pub node: Id,
    /// The shape of the object that held it.
    pub owner: &'static Shape,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub faults: FaultList,
    pub unknown: Vec<Unknown>,
    /// Faults that do not refuse the object.
    pub warnings: FaultList,
    /// Values with CEL rules, parents first. Rules wait until the schema's verdict is known.
    pub ruled: Vec<(Id, &'static Shape)>,
    /// What the rules took from the object's budget.
    pub work_spent: u64,
    /// The part of that for prepared defaults, whose rules do not run again.
    pub work_of_defaults: u64,
    /// What defaults have added to the object, in bytes of names and JSON.
    pub defaulted_bytes: usize,
    /// A null that has no default is judged, and not dropped. That outlasts [`Tally::clear`].
    pub keeps_nulls: bool,
}

impl Tally {
    pub fn clear(&mut self) {
        self.faults.clear();
        self.unknown.clear();
        self.warnings.clear();
        self.ruled.clear();
        self.work_spent = 0;
        self.work_of_defaults = 0;
        self.defaulted_bytes = 0;
    }

    #[inline]
    pub fn release(&self) -> Release {
        self.faults.release
    }

    /// The part that grows with the object.
    #[inline]
    pub fn held_bytes(&self) -> usize {
        self.unknown.capacity() * size_of::<Unknown>() + self.ruled.capacity() * size_of::<(Id, &Shape)>()
    }

    #[cold]
    pub fn refuse(&mut self, stage: Stage, node: Node<'_>, cause: Cause) {
        self.faults.add(node, Fault::new(stage, node, cause));
    }

    /// For a CEL rule of `this`, whose cause is shown at `node`.
    #[cold]
    pub fn refuse_by_rule(&mut self, this: Node<'_>, node: Node<'_>, cause: Cause, rule: &'static Rule) {
        let fault = Fault { anchor: this.id(), hint: Hint::Rule(rule), ..Fault::new(Stage::Other, node, cause) };
        self.faults.add(this, fault);
    }

    #[cold]
    pub fn refuse_with_hint(&mut self, stage: Stage, node: Node<'_>, cause: Cause, hint: Hint) {
        self.faults.add(node, Fault { hint, ..Fault::new(stage, node, cause) });
    }
}
