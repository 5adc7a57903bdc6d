//! The facts that generated code states about one kind.

use crate::builtin::BuiltinKind;
use crate::extensions::Marks;
use crate::keywords::Pattern;
use crate::release::Release;
use crate::scale::Scale;
use crate::shape::Shape;

/// One served version of a CRD, or of a built-in kind.
pub struct Kind {
    /// Such as `messaging.example.com/v1`.
    pub api_version: &'static str,
    /// Such as `Topic`.
    pub kind: &'static str,
    /// Such as `topics`.
    pub plural: &'static str,
    /// Its scope is not the cluster.
    pub namespaced: bool,
    /// The storage version's shape, if that is another version.
    pub stored_as: Option<&'static Shape>,
    /// Has the status subresource.
    pub status: bool,
    /// The scale subresource.
    pub scale: Option<Scale>,
    /// The warning, if this version is deprecated.
    pub deprecation: Option<&'static str>,
    /// The root of its schema.
    pub shape: &'static Shape,
    /// Its schema has a CEL rule somewhere.
    pub has_rules: bool,
    /// Its extensions.
    pub marks: Option<&'static Marks>,
    /// `x-crdc-exempt-users`.
    pub exempt_users: &'static [&'static Pattern],
    /// Whose answers it gets.
    pub release: Release,
    /// For one of Kubernetes' own kinds, what stands in for `shape`.
    pub builtin: Option<&'static dyn BuiltinKind>,
}

impl Kind {
    /// Empty for the core group.
    pub fn group(&self) -> &'static str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    /// Such as `v1`.
    pub fn version(&self) -> &'static str {
        self.api_version.split_once('/').map_or(self.api_version, |(_, version)| version)
    }

    pub(crate) fn exempts(&self, user: &str) -> bool {
        self.exempt_users.iter().any(|pattern| pattern.is_match(user))
    }
}
