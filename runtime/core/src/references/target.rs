//! The objects that references name.

use std::fmt;

use crate::Validator;
use crate::extensions::Candidate;

/// An object that a reference names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Target {
    /// Empty for the core group.
    pub group: String,
    /// Such as `Tenant`.
    pub kind: String,
    /// `None` for a cluster-scoped kind. Ignore it for such a kind whose CRD was not compiled.
    pub namespace: Option<String>,
    /// Its `metadata.name`.
    pub name: String,
    /// `None` asks for the version that the cluster prefers.
    pub version: Option<String>,
}

impl Target {
    /// In the storage version if the kind was compiled, and in `namespace` unless it is known to have none.
    /// For the tools, which are tied to this exact version.
    #[doc(hidden)]
    pub fn new(validator: &Validator, group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        let known =
            validator.named(kind).filter(|known| known.group() == group).max_by_key(|known| known.stored_as.is_none());
        let namespaced = known.map_or(!is_built_in_and_cluster_scoped(group, kind), |known| known.namespaced);
        Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
            namespace: if namespaced { Some(namespace.to_owned()) } else { None },
            name: name.to_owned(),
            version: known.map(|known| known.version().to_owned()),
        }
    }

    /// The one that an entry of `to` stands for, whose group and kind these are unless it takes any.
    pub(super) fn of_entry(
        validator: &Validator,
        to: &Candidate,
        [group, kind]: [&str; 2],
        namespace: &str,
        name: &str,
    ) -> Self {
        let mut target = Self::new(validator, group, kind, namespace, name);
        if let Some(version) = to.version {
            target.version = Some(version.to_owned());
        }
        if to.traits.is_cluster_scoped {
            target.namespace = None;
        }
        target
    }

    pub(super) fn is_secret(&self) -> bool {
        self.group.is_empty() && self.kind == "Secret"
    }

    pub(super) fn is_same_object(&self, other: &Self) -> bool {
        self.group == other.group
            && self.kind == other.kind
            && self.namespace == other.namespace
            && self.name == other.name
    }
}

fn is_built_in_and_cluster_scoped(group: &str, kind: &str) -> bool {
    matches!(
        (group, kind),
        ("", "Namespace" | "Node" | "PersistentVolume")
            | ("rbac.authorization.k8s.io", "ClusterRole" | "ClusterRoleBinding")
            | ("storage.k8s.io", "StorageClass" | "CSIDriver")
            | ("networking.k8s.io", "IngressClass")
            | ("node.k8s.io", "RuntimeClass")
            | ("scheduling.k8s.io", "PriorityClass")
            | ("apiextensions.k8s.io", "CustomResourceDefinition")
    )
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.group.is_empty() { "" } else { "." };
        let path =
            self.namespace.as_ref().map_or_else(|| self.name.clone(), |namespace| format!("{namespace}/{}", self.name));
        write!(f, "{}{dot}{} {path:?}", self.kind, self.group)
    }
}

/// A reference that is set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// Such as `spec.routes[0].backendRef`.
    pub field: String,
    /// `None` if it is `external` or a selector, or if no entry of `to` applies.
    pub target: Option<Target>,
}
