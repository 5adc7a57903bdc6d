//! What is left over from decoding a value: the differences to keep, and the faults to report.

use crdc_core::support::{Shape, Type};
use crdc_document::path;

use crate::types::Json;
use crate::types::unfit::{Difference, Misfit};
use crate::{Cause, Reason};

/// So that an error stays short enough for a log line or an Event.
const MOST_CAUSES: usize = 10;

#[derive(Default)]
pub(in crate::types) struct Remainder {
    /// Restores what was stored, also where there is a fault.
    pub difference: Option<Difference>,
    pub(super) faults: Vec<Fault>,
}

pub(super) struct Fault {
    /// Innermost first, since they are added on the way out.
    pub steps: Vec<Step>,
    pub problem: Problem,
}

#[derive(Clone)]
pub(super) enum Step {
    Member(String),
    Item(usize),
}

pub(super) enum Problem {
    Missing,
    /// A type of k8s-openapi shows a zero for this absent field. That is a fault if the CRD requires the field.
    FilledIn,
    /// The server may admit it all the same, where the schema has a format.
    Unreadable {
        stored: Json,
        why: String,
    },
    /// A type that has only serde's traits takes no part of the value.
    Rejected {
        why: String,
    },
}

impl Remainder {
    pub(super) fn is_empty(&self) -> bool {
        self.difference.is_none() && self.faults.is_empty()
    }

    /// `typed` is what the field shows instead.
    pub(super) fn of_fault(problem: Problem, stored: Option<Json>, typed: Option<Json>) -> Self {
        let difference = Difference::Value { misfit: Misfit::Tolerated, stored, typed };
        Self { difference: Some(difference), faults: vec![Fault { steps: Vec::new(), problem }] }
    }

    /// Moves the faults to `faults`, as seen from one step further out.
    pub(super) fn into_difference(self, step: &Step, faults: &mut Vec<Fault>) -> Option<Difference> {
        for mut fault in self.faults {
            fault.steps.push(step.clone());
            faults.push(fault);
        }
        self.difference
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    /// Why the value does not decode; empty if it does. `shape` is its schema, where that is known.
    pub fn causes(&self, shape: Option<&'static Shape>) -> Vec<Cause> {
        self.causes_below("", shape)
    }

    /// The same, for a value that stands at `path`.
    pub fn causes_below(&self, path: &str, shape: Option<&'static Shape>) -> Vec<Cause> {
        let mut counted = self.faults.iter().filter(|fault| fault.counts(shape));
        let mut causes: Vec<_> = counted.by_ref().take(MOST_CAUSES).map(|fault| fault.cause(path)).collect();
        let unlisted = counted.count();
        if unlisted > 0 {
            causes.push(Cause::unlisted(unlisted));
        }
        causes
    }
}

impl Fault {
    fn counts(&self, root: Option<&'static Shape>) -> bool {
        match (&self.problem, self.steps.as_slice()) {
            (Problem::FilledIn, [Step::Member(name), above @ ..]) => {
                shape_at(root, above).is_some_and(|parent| parent.requires(name))
            }
            (Problem::Unreadable { stored, .. }, steps) => {
                !shape_at(root, steps).is_some_and(|shape| format_admits(shape, stored))
            }
            (Problem::FilledIn, _) => false,
            (Problem::Missing | Problem::Rejected { .. }, _) => true,
        }
    }

    fn cause(&self, above: &str) -> Cause {
        let mut field = above.to_owned();
        for step in self.steps.iter().rev() {
            field = match step {
                Step::Member(name) => {
                    let (shown, cut) = path::abridged(name);
                    path::join(&field, shown) + cut
                }
                Step::Item(position) => format!("{field}[{position}]"),
            };
        }
        match &self.problem {
            Problem::Missing | Problem::FilledIn => Cause::new(field, Reason::Required, "", ""),
            Problem::Unreadable { why, .. } | Problem::Rejected { why } => {
                let (shown, cut) = path::abridged(why);
                Cause::worded(field, Reason::TypeInvalid, "", &[shown, cut])
            }
        }
    }
}

fn shape_at(root: Option<&'static Shape>, steps: &[Step]) -> Option<&'static Shape> {
    let mut shape = root?;
    for step in steps.iter().rev() {
        shape = match step {
            Step::Member(name) => shape.member(name)?,
            Step::Item(_) => shape.items?,
        };
    }
    Some(shape)
}

/// A format makes the server admit any list, and any text of that format, whatever the type: see `Check::of_type`.
fn format_admits(shape: &Shape, stored: &Json) -> bool {
    let Some((format, _)) = shape.format else { return false };
    if matches!(shape.ty, Type::Integer | Type::Number | Type::IntOrString) {
        return false;
    }
    match stored {
        Json::Array(_) => true,
        Json::String(text) => format.accepts(text),
        _ => false,
    }
}
