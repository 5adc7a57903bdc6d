//! What the checks of a schema know besides the schema itself.

use crate::diagnostics::{Report, Sources};
use crate::settings::Settings;

/// What is the same for all the schemas of a CRD.
pub(super) struct Context<'a> {
    pub group: &'a str,
    pub settings: Settings,
    pub sources: &'a Sources,
    pub report: &'a mut Report,
}

/// What a schema describes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Root,
    Field,
    Items,
    Values,
    /// The root's `metadata`.
    Metadata,
    /// `labels` or `annotations` under it.
    MetadataMap,
    /// One label or annotation.
    MetadataKey,
    /// At or below a junctor's branch.
    Branch,
}

/// Where a schema stands.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub role: Role,
    /// An old value can be found: no list without keys is above.
    pub correlatable: bool,
    /// A map is above, and the server looks at no default below one.
    pub in_map: bool,
}

impl Position {
    pub const ROOT: Self = Self { role: Role::Root, correlatable: true, in_map: false };

    /// The position of a child that has `role`. All that is below a branch stays part of the branch.
    pub fn below(self, role: Role) -> Self {
        if self.role == Role::Branch {
            self
        } else {
            Self { role, in_map: self.in_map || role == Role::Values, ..self }
        }
    }

    /// The position of the property called `name`.
    pub fn property(self, name: &str) -> Self {
        let role = match (self.role, name) {
            (Role::Root, "metadata") => Role::Metadata,
            (Role::Metadata, "labels" | "annotations") => Role::MetadataMap,
            (Role::MetadataMap, _) => Role::MetadataKey,
            _ => Role::Field,
        };
        self.below(role)
    }
}
