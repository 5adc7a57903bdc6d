//! Why a write does not get as far as a verdict.

use std::fmt;

use super::DEEPEST;
use crate::apply::Conflict;

/// A write that fails before its object is judged.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The request makes no sense.
    BadRequest(String),
    /// A JSON patch does not fit the object.
    Unpatchable(String),
    /// The request is past one of the server's limits.
    TooLarge(String),
    /// The server fails at it, and has no better status for that than an internal error.
    Failed(String),
    /// An apply would take fields from other managers.
    Conflicts(Vec<Conflict>),
    /// An object is nested deeper than crdc merges.
    TooDeep,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadRequest(text) | Self::Unpatchable(text) | Self::TooLarge(text) | Self::Failed(text) => {
                f.write_str(text)
            }
            Self::TooDeep => write!(f, "crdc merges only objects that are nested at most {DEEPEST} levels deep"),
            Self::Conflicts(conflicts) => match conflicts.as_slice() {
                [Conflict { manager, field }] => {
                    write!(f, "Apply failed with 1 conflict: conflict with {manager}: {field}")
                }
                all => write!(f, "Apply failed with {} conflicts: {}", all.len(), by_manager(all)),
            },
        }
    }
}

fn by_manager(conflicts: &[Conflict]) -> String {
    let mut lines = Vec::new();
    for same in conflicts.chunk_by(|a, b| a.manager == b.manager) {
        lines.push(format!("conflicts with {}:", same[0].manager));
        lines.extend(same.iter().map(|conflict| format!("- {}", conflict.field)));
    }
    lines.join("\n")
}
