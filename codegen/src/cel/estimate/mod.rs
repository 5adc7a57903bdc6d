//! The most that an expression can cost, as the server works it out when a CRD is installed.
//!
//! It reads the expression as written, since the server folds no constant first.

mod calls;
mod declared;
mod formulas;
mod macros;
mod paths;
mod size;
mod walk;

pub(crate) use declared::Bounds;

use super::checker::{Annotations, Checker, Environment, Expected};
use super::parser::{self, Expr};
use crate::model::Schema;
use walk::Walk;

/// An expression that can be estimated under any bounds.
pub(crate) struct Estimator<'s> {
    expr: Expr<'s>,
    annotations: Annotations<'s>,
}

pub(crate) struct Estimate<'s> {
    /// Of one evaluation.
    pub cost: u64,
    /// The schemas whose sizes were looked up.
    pub sized_by: Vec<&'s Schema>,
}

impl<'s> Estimator<'s> {
    /// `None` if the expression has mistakes.
    pub fn new(source: &'s str, environment: Environment<'s>, outcome: Expected) -> Option<Self> {
        let expr = parser::parse(source).ok()?;
        let mut checker = Checker::new(environment, outcome);
        checker.annotations = Some(Annotations::default());
        checker.check(&expr);
        if checker.problems.is_empty() { Some(Self { expr, annotations: checker.annotations? }) } else { None }
    }

    /// `this` gives the sizes of `self`.
    pub fn estimate(&self, this: &'s Schema, bounds: Bounds<'_>) -> Estimate<'s> {
        let mut walk = Walk::new(&self.annotations, this, bounds);
        let cost = walk.visit(&self.expr).cost;
        Estimate { cost, sized_by: walk.sized_by }
    }
}
