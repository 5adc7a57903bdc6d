//! Why there is no sample.

use std::fmt;

/// Why a [`Sampler`](crate::Sampler) gives no object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SampleError {
    /// No valid object was found. Most often these rules contradict each other.
    Obstructed(Vec<Obstacle>),
    /// No change was found that breaks exactly one rule.
    Unbreakable,
    /// The CRD or the old object cannot be used, for this reason.
    Input(String),
}

/// A rule that stood in the way of a valid object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Obstacle {
    /// Such as `spec.ports[*].name`. Empty for the whole object.
    pub field: String,
    /// The CEL expression, if that is what it is.
    pub expression: Option<&'static str>,
    /// Such as ``the rule `self > 5` ``.
    pub description: String,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.as_str() {
            "" => write!(f, "{} on the whole object", self.description),
            field => write!(f, "{} on `{field}`", self.description),
        }
    }
}

impl fmt::Display for SampleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Obstructed(obstacles) => {
                let obstacles: Vec<_> = obstacles.iter().map(Obstacle::to_string).collect();
                write!(f, "no valid object was found; in the way: {}", obstacles.join(", and "))
            }
            Self::Unbreakable => f.write_str("no change was found that breaks exactly one rule"),
            Self::Input(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for SampleError {}
