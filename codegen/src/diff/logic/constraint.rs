//! One thing that a version asks of a value, and where it says so.

use super::claim::Claim;
use crate::diagnostics::Place;

#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    /// It holds of every stored object, though no keyword says so.
    Server,
    Keyword(&'static str),
    Required(String),
    /// Its position among the schema's rules.
    Rule(usize),
    Unique,
    Scale,
    Immutable(Place),
    Exclusive(Place),
    Fixed(Place),
    Reference(Place),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Create,
    Update,
}

/// Its claim takes for granted that there is a value at the place.
#[derive(Clone)]
pub(crate) struct Constraint {
    pub source: Source,
    pub claim: Claim,
    /// The request that shows it broken.
    pub occasion: Occasion,
}

impl Constraint {
    pub(super) fn new(source: Source, claim: Claim) -> Self {
        Self { source, claim, occasion: Occasion::Create }
    }

    pub(super) fn on_update(source: Source, claim: Claim) -> Self {
        Self { source, claim, occasion: Occasion::Update }
    }
}
