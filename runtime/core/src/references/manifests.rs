//! Looking targets up in a set of objects.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::target::{Lookup, LookupError, Target};
use crate::document::Node;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::session::Session;
use crate::{Cause, Invalid, Reason};

/// Objects of any kind, found by group, kind, namespace and name, in whichever version they were given.
///
/// One without a namespace is cluster-scoped, or in `default`.
#[derive(Clone, Default)]
pub struct Manifests {
    objects: HashMap<[String; 4], Arc<str>>,
}

impl Manifests {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object given as JSON, in place of any with its identity.
    pub fn insert(&mut self, object: &[u8]) -> Result<(), Invalid> {
        let mut session = Session::default();
        let root = session.parse(object, "the object")?;
        self.insert_node(session.doc.node(root))
    }

    /// Adds a struct, such as a generated kind or k8s-openapi's `Secret`, in place of any with its identity.
    #[cfg(feature = "types")]
    pub fn add(&mut self, object: &impl serde::Serialize) -> Result<(), Invalid> {
        let json = serde_json::to_vec(object);
        self.insert(&json.map_err(|error| Invalid::malformed("", format!("the object is not JSON: {error}")))?)
    }

    /// [`Manifests::insert`], for the tools, which are tied to this exact version.
    #[doc(hidden)]
    pub fn insert_node(&mut self, object: Node<'_>) -> Result<(), Invalid> {
        let text =
            |path: &str| crate::path::follow(object, path).and_then(Node::as_str).filter(|text| !text.is_empty());
        let required = |path: &str| {
            text(path).ok_or_else(|| Invalid::of(Cause::new(path, Reason::Required, "", "must be a string")))
        };
        let group = required("apiVersion")?.split_once('/').map_or("", |(group, _)| group);
        let kind = required("kind")?;
        let name = required("metadata.name")?;
        let json = Arc::<str>::from(object.to_json());
        // A cluster-scoped target has no namespace to ask by, and the server ignores one written in the manifest.
        for namespace in [text("metadata.namespace").unwrap_or(DEFAULT_NAMESPACE), ""] {
            self.objects.insert([group, kind, namespace, name].map(str::to_owned), json.clone());
        }
        Ok(())
    }
}

impl Lookup for Manifests {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        let Target { group, kind, namespace, name, .. } = target.clone();
        Ok(self.objects.get(&[group, kind, namespace.unwrap_or_default(), name]).map(|json| json.to_string()))
    }
}

/// Names the objects and shows none, since some may be Secrets.
impl fmt::Debug for Manifests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut identities: Vec<_> = self.objects.keys().filter(|[_, _, namespace, _]| !namespace.is_empty()).collect();
        identities.sort();
        f.debug_tuple("Manifests").field(&identities).finish()
    }
}
