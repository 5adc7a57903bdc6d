//! One thing that a version asks of a value, and where it says so.

use crdc_core::support::Junctor;

use super::claim::Claim;

#[derive(Clone, PartialEq)]
pub(crate) enum Ground {
    /// It holds of every stored object, though no keyword says so.
    Server,
    Type,
    Keyword(&'static str),
    /// The keyword of a limit that is outside the range of its own type.
    UnfitLimit(&'static str),
    Junctor(Junctor),
    Required(String),
    Embedded,
    /// Its position among the schema's rules.
    Rule(usize),
    Unique,
    Scale,
    Immutable,
    /// Its position among the schema's groups.
    Exclusive(usize),
    Fixed(usize),
    Reference,
    /// Between the reference in the field of this name, its literal and its selector.
    Siblings(String),
}

impl Ground {
    /// Whether `x-crdc-exempt-users` lifts it.
    pub fn exempts_users(&self) -> bool {
        matches!(self, Self::Immutable | Self::Fixed(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Create,
    Update,
}

/// Its claim takes for granted that there is a value at the place.
#[derive(Clone)]
pub(crate) struct Constraint {
    pub source: Ground,
    pub claim: Claim,
    /// The request that shows it broken.
    pub occasion: Occasion,
}

impl Constraint {
    pub(super) fn new(source: Ground, claim: Claim) -> Self {
        Self { source, claim, occasion: Occasion::Create }
    }

    pub(super) fn on_update(source: Ground, claim: Claim) -> Self {
        Self { source, claim, occasion: Occasion::Update }
    }
}
