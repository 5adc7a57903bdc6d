//! The facts that generated code states about one kind.

use crdc_document::go::text::quote;
use crdc_document::path;

use crate::builtin::{BuiltinKind, Habits};
use crate::convert::{Conversion, Versions};
use crate::extensions::{Lock, Marks, Sibling};
use crate::keywords::Pattern;
use crate::release::Release;
use crate::scale::Scale;
use crate::shape::Shape;
use crate::verdict::{Cause, Invalid, Reason};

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
    /// The other served versions whose extensions hold for its objects too.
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
    /// How an object passes between its versions.
    pub conversion: Conversion,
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
        conversion: Conversion::None,
    };
}

impl Kind {
    /// Why it has no [`Kind::versions`].
    pub const NOT_CONVERTIBLE: &str =
        "its CRD has no Conversion among the inputs, or one with a hook, which only generated code can call";

    /// Empty for the core group.
    pub fn group(&self) -> &'static str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    /// Such as `v1`.
    pub fn version(&self) -> &'static str {
        self.api_version.split_once('/').map_or(self.api_version, |(_, version)| version)
    }

    /// Its conversions, if crdc can run them.
    #[inline]
    pub fn versions(&self) -> Option<&'static Versions> {
        if let Conversion::Declared(versions) = self.serving.conversion { Some(versions) } else { None }
    }

    /// Whether crdc can tell what an object of `api_version` is in this version.
    pub fn can_read(&self, api_version: &str) -> bool {
        match self.serving.conversion {
            Conversion::None => true,
            Conversion::Elsewhere => api_version == self.api_version,
            Conversion::Declared(versions) => versions.find(api_version).is_some(),
        }
    }

    /// The warning for an update of an object that it cannot read.
    pub fn uncompared(&self, api_version: &str) -> Cause {
        let message = format!(
            "the old object is in {}, which crdc cannot convert to this version; so this is checked as a new object, \
             and not for immutability or by transition rules",
            quote(path::abridged(api_version).0)
        );
        Cause { field: "apiVersion".to_owned(), reason: Reason::Invalid, message }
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
