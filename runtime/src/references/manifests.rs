//! Looking targets up in a set of objects.

use std::collections::HashMap;

use super::{Lookup, LookupError, Target};
use crate::document::{Document, Node};
use crate::session::DEFAULT_NAMESPACE;
use crate::validator::parse;
use crate::{Cause, Invalid, Reason};

/// Objects of any kind, found by group, kind, namespace and name, in whichever version they were given.
///
/// One without a namespace is cluster-scoped, or in `default`.
#[derive(Clone, Debug, Default)]
pub struct Manifests {
    objects: HashMap<[String; 4], String>,
}

impl Manifests {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object given as JSON, in place of any with its identity.
    pub fn insert(&mut self, object: &[u8]) -> Result<(), Invalid> {
        let mut doc = Document::new();
        let root = parse(&mut doc, object, "the object")?;
        self.insert_node(doc.node(root))
    }

    pub(crate) fn insert_node(&mut self, object: Node<'_>) -> Result<(), Invalid> {
        let text =
            |path: &str| crate::path::follow(object, path).and_then(Node::as_str).filter(|text| !text.is_empty());
        let required = |path: &str| {
            text(path).ok_or_else(|| Invalid::of(Cause::new(path, Reason::Required, "", "must be a string")))
        };
        let group = required("apiVersion")?.split_once('/').map_or("", |(group, _)| group);
        let (kind, name, json) = (required("kind")?, required("metadata.name")?, object.to_json());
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
        Ok(self.objects.get(&[group, kind, namespace.unwrap_or_default(), name]).cloned())
    }
}

#[cfg(feature = "cli")]
impl Manifests {
    /// [`Validator::resolve`](crate::Validator::resolve) without an executor, since no look-up here ever waits.
    pub(crate) fn resolve(
        &self,
        validator: &crate::Validator,
        object: &str,
    ) -> Vec<Result<super::Resolved, super::Unresolved>> {
        use std::task::{Context, Poll, Waker};
        match std::pin::pin!(validator.resolve(object.as_bytes(), self)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Ok(outcomes)) => outcomes,
            Poll::Ready(Err(_)) | Poll::Pending => Vec::new(),
        }
    }
}
