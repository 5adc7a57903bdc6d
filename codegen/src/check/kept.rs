//! What pruning by a version's schema leaves of a value.

use std::collections::HashMap;

use crate::model::{Additional, Schema, Step};

/// What a version keeps of the value at one place.
#[derive(Clone, Copy)]
pub(super) enum Kept<'a> {
    Nothing,
    Described(&'a Schema),
    All,
}

impl<'a> Kept<'a> {
    pub fn properties(self) -> HashMap<&'a str, &'a Schema> {
        let Self::Described(schema) = self else { return HashMap::new() };
        schema.properties.iter().map(|(name, below)| (name.as_str(), below)).collect()
    }

    /// `properties` are its own, indexed once for all steps.
    pub fn below(self, step: Step<'_>, properties: &HashMap<&str, &'a Schema>) -> Self {
        let Self::Described(schema) = self else { return self };
        let described = match step {
            Step::Property("apiVersion" | "kind" | "metadata") if schema.resource => return Self::All,
            Step::Property(name) => properties.get(name).copied().or(schema.values()),
            Step::Values => schema.values(),
            // A list where none is expected keeps its items, and loses only their members.
            Step::Items => Some(schema.items.as_deref().unwrap_or(schema)),
        };
        match described {
            Some(below) => Self::Described(below),
            None if self.is_open() => Self::All,
            None => Self::Nothing,
        }
    }

    /// Whether members that no schema describes are kept.
    pub fn is_open(self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Described(schema) => schema.preserve || matches!(schema.additional, Additional::Allowed),
            Self::All => true,
        }
    }
}
