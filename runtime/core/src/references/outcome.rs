//! What resolving gives.

use std::fmt;
use std::sync::Arc;

use crdc_document::secret::HIDDEN;

use super::lookup::LookupError;
use super::target::Target;
use crate::Invalid;

/// A reference and the value that it stands for. `Debug` hides a value that came from a Secret.
#[derive(Clone)]
#[non_exhaustive]
pub struct Resolved {
    /// Such as `spec.routes[0].backendRef`.
    pub field: String,
    /// `None` if the reference is `external`.
    pub target: Option<Target>,
    /// The target's field, the decoded content of its key, the filled template, or the `external` text.
    pub value: String,
    /// The key that the reference names, if it declares one.
    pub key: Option<String>,
    /// For the tools: it is optional or its `ready` only rules states out, so the target need not be applied first.
    #[doc(hidden)]
    pub is_weak: bool,
    /// For the tools: the target must become ready first.
    #[doc(hidden)]
    pub awaits_readiness: bool,
    /// The field's place in the schema, with `*` for items and map values.
    #[doc(hidden)]
    pub place: Vec<&'static str>,
    /// The content of a key that is not UTF-8.
    pub(super) binary: Option<Arc<[u8]>>,
    pub(super) is_secret: bool,
    pub(super) fetched: Option<Arc<str>>,
}

impl Resolved {
    /// The exact value. It differs from [`value`](Self::value) only for a key whose content is not UTF-8.
    pub fn bytes(&self) -> &[u8] {
        self.binary.as_deref().unwrap_or(self.value.as_bytes())
    }

    /// Whether the value, or a part of it, is the content of a Secret.
    pub fn is_secret(&self) -> bool {
        self.is_secret
    }

    /// The target as the [`Lookup`](super::Lookup) gave it. `None` if the reference is `external`.
    pub fn json(&self) -> Option<&str> {
        self.fetched.as_deref()
    }

    /// The target as a struct. `None` if the reference is `external`.
    #[cfg(feature = "serde")]
    pub fn object<K: serde::de::DeserializeOwned>(&self) -> Result<Option<K>, serde_json::Error> {
        let Some((json, target)) = self.json().zip(self.target.as_ref()) else { return Ok(None) };
        match serde_json::from_str(json) {
            Ok(object) => Ok(Some(object)),
            // serde quotes the value that it could not read.
            Err(_) if target.is_secret() => {
                Err(serde::de::Error::custom(format_args!("{target} is not a {}", std::any::type_name::<K>())))
            }
            Err(error) => Err(error),
        }
    }
}

/// The fetched object does not count, so a change elsewhere in the target is no change to the reference.
impl PartialEq for Resolved {
    fn eq(&self, other: &Self) -> bool {
        self.field == other.field
            && self.place == other.place
            && self.target == other.target
            && self.key == other.key
            && self.value == other.value
            && self.binary == other.binary
    }
}

impl Eq for Resolved {}

impl fmt::Debug for Resolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resolved")
            .field("field", &self.field)
            .field("target", &self.target)
            .field("key", &self.key)
            .field("value", &if self.is_secret { HIDDEN } else { self.value.as_str() })
            .finish_non_exhaustive()
    }
}

/// Why a reference has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// The target does not exist.
    NotFound,
    /// A condition of the target is not as `ready` asks.
    NotReady,
    /// The target lacks the field, the key, or a variable of the template.
    MissingValue,
    /// The value depends on itself.
    Cycle,
    /// No entry of `to` applies.
    NoTarget,
    /// No ReferenceGrant, or no listener of the target, allows it.
    NotPermitted,
    /// The target exists, but it is not known which of its fields is the value, or whether it allows the reference.
    Found,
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
            Self::NotPermitted => "not-permitted",
            Self::Found => "found",
        }
    }
}

/// A reference that has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unresolved {
    /// Such as `spec.routes[0].backendRef`.
    pub field: String,
    /// `None` if no entry of `to` applies, or if a selector matches nothing.
    pub target: Option<Target>,
    /// The key that the reference names, if it declares one.
    pub key: Option<String>,
    /// What kind of failure it is.
    pub state: State,
    /// Names the object at fault, which may be one that the target refers to.
    pub cause: String,
    /// It may stay so: `optionalIf` holds, or its literal stands in. A kind's `resolve` leaves it out, and succeeds.
    pub is_optional: bool,
    /// For the tools: it is optional or its `ready` only rules states out, so the target need not be applied first.
    #[doc(hidden)]
    pub is_weak: bool,
    /// For the tools: the target must become ready first.
    #[doc(hidden)]
    pub awaits_readiness: bool,
}

impl Unresolved {
    /// Whether waiting can help. If not, someone must edit an object.
    pub fn should_retry(&self) -> bool {
        matches!(self.state, State::NotFound | State::NotReady | State::MissingValue | State::NotPermitted)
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

    /// One word for a condition's `reason`, such as `TargetNotFound`. It is that of the first reference at fault.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Unresolved(all) => match all.first().map(|unresolved| unresolved.state) {
                Some(State::NotFound) => "TargetNotFound",
                Some(State::NotReady) => "TargetNotReady",
                Some(State::MissingValue) => "TargetLacksValue",
                Some(State::Cycle) => "ReferenceCycle",
                Some(State::NotPermitted) => "RefNotPermitted",
                Some(State::Found) => "UnknownValue",
                Some(State::NoTarget) | None => "NoTarget",
            },
            Self::Lookup { .. } => "LookupFailed",
            Self::Unreadable(_) => "Unreadable",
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
