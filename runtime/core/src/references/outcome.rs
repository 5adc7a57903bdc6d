//! What resolving gives.

use std::fmt;

use super::{LookupError, Target};
use crate::Invalid;

/// A reference and the value that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolved {
    /// Such as `spec.routes[0].backendRef`.
    pub field: String,
    /// `None` if the reference is `external`.
    pub target: Option<Target>,
    /// The target's field, the filled template, or the `external` text.
    pub value: String,
    /// The field's place in the schema, with `*` for items and map values.
    pub(crate) place: Vec<&'static str>,
}

/// Why a reference has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// The target does not exist.
    NotFound,
    /// A condition of the target is not as `ready` asks.
    NotReady,
    /// The target lacks the field, or a variable of the template.
    MissingValue,
    /// The value depends on itself.
    Cycle,
    /// No entry of `to` applies.
    NoTarget,
}

impl State {
    /// Such as `not-found`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::NotFound => "not-found",
            Self::NotReady => "not-ready",
            Self::MissingValue => "missing-value",
            Self::Cycle => "cycle",
            Self::NoTarget => "no-target",
        }
    }
}

/// A reference that has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unresolved {
    /// Such as `spec.routes[0].backendRef`.
    pub field: String,
    /// `None` if no entry of `to` applies.
    pub target: Option<Target>,
    /// What kind of failure it is.
    pub state: State,
    /// Names the object at fault, which may be one that the target refers to.
    pub cause: String,
}

impl Unresolved {
    /// Whether waiting can help. If not, someone must edit an object.
    pub fn should_retry(&self) -> bool {
        matches!(self.state, State::NotFound | State::NotReady | State::MissingValue)
    }
}

impl fmt::Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.cause)
    }
}

impl std::error::Error for Unresolved {}

/// Why an object's references could not all be resolved.
#[derive(Debug)]
#[non_exhaustive]
pub enum ResolveError {
    /// Every reference that has no value.
    Unresolved(Vec<Unresolved>),
    /// A request was refused or failed, so nothing is known about the target.
    #[non_exhaustive]
    Lookup {
        /// The reference that was being resolved.
        field: String,
        /// What was asked for.
        target: Box<Target>,
        /// The error of the [`Lookup`](super::Lookup).
        source: LookupError,
    },
    /// The input is not an object of a known kind.
    Unreadable(Invalid),
}

impl ResolveError {
    /// Whether to wait and try again. If not, someone must edit an object.
    pub fn should_retry(&self) -> bool {
        match self {
            Self::Unresolved(all) => all.iter().all(Unresolved::should_retry),
            Self::Lookup { .. } => true,
            Self::Unreadable(_) => false,
        }
    }
}

impl fmt::Display for ResolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unresolved(all) => f.write_str(&all.iter().map(Unresolved::to_string).collect::<Vec<_>>().join("; ")),
            Self::Lookup { field, target, source } => write!(f, "{field}: cannot look up {target}: {source}"),
            Self::Unreadable(invalid) => invalid.fmt(f),
        }
    }
}

impl std::error::Error for ResolveError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Lookup { source, .. } = self { Some(source.as_ref()) } else { None }
    }
}
