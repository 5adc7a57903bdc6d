//! The facts that generated code states about one kind.

use crate::builtin::{BuiltinKind, Habits};
use crate::extensions::{Lock, Marks, Sibling};
use crate::keywords::Pattern;
use crate::release::Release;
use crate::scale::Scale;
use crate::shape::Shape;
use crate::verdict::{Cause, Invalid};

/// One served version of a CRD, or of a built-in kind.
pub struct Kind {
    /// Such as `messaging.example.com/v1`.
    pub api_version: &'static str,
    /// Such as `Topic`.
    pub kind: &'static str,
    /// Such as `topics`.
    pub plural: &'static str,
    /// How clients find it.
    pub serving: &'static Serving,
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
    /// The other served versions whose extensions hold for its objects as they are, with nothing converted.
    pub siblings: &'static [Sibling],
    /// The updates through this version that admission refuses, since it cannot see what they do.
    pub locks: &'static [Lock],
    /// Whose answers it gets.
    pub release: Release,
    /// For one of Kubernetes' own kinds, what stands in for `shape`.
    pub builtin: Option<&'static dyn BuiltinKind>,
}

/// What a server needs to know of a kind, and a validator does not.
pub struct Serving {
    /// Empty for the kind in lower case.
    pub singular: &'static str,
    /// Empty for the kind with `List` after it.
    pub list_kind: &'static str,
    /// Such as `deploy`.
    pub short_names: &'static [&'static str],
    /// Such as `all`.
    pub categories: &'static [&'static str],
    /// The paths that a field selector may name, besides the name and the namespace.
    pub selectable: &'static [&'static str],
    /// The `apiVersion` in which objects are stored, if that is another.
    pub stored_in: Option<&'static str>,
    /// Its versions differ in a way that only a webhook knows.
    pub converts_by_webhook: bool,
}

impl Serving {
    /// That of a CRD which says nothing of these.
    pub const PLAIN: Self = Self {
        singular: "",
        list_kind: "",
        short_names: &[],
        categories: &[],
        selectable: &[],
        stored_in: None,
        converts_by_webhook: false,
    };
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

    /// Where its writes differ from other kinds'.
    pub fn habits(&self) -> &'static Habits {
        self.builtin.map_or(&Habits::CUSTOM, BuiltinKind::habits)
    }

    /// Its lists and maps, as patches merge them.
    pub fn merging_shape(&self) -> &'static Shape {
        self.builtin.map_or(self.shape, BuiltinKind::shape)
    }

    /// Refuses the object of this kind that is called `name`.
    pub fn refusal(&self, name: &str, causes: Vec<Cause>) -> Invalid {
        Invalid { group: self.group().to_owned(), kind: self.kind.to_owned(), name: name.to_owned(), causes }
    }
}
