//! Looking targets up in a set of objects.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use crdc_document::Node;

use super::lookup::{Lookup, LookupError};
use super::selection::Selection;
use super::target::Target;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::session::Session;
use crate::{Cause, Invalid, Reason};

/// Objects of any kind, found by group, kind, namespace and name, in whichever version they were given.
///
/// One without a namespace is cluster-scoped, or in `default`.
#[derive(Clone, Default)]
pub struct Manifests {
    /// By group, kind and namespace.
    objects: HashMap<[String; 3], Peers>,
}

#[derive(Clone, Default)]
struct Peers {
    by_name: HashMap<String, Arc<Held>>,
    /// The names that have had each label and value.
    by_label: HashMap<[String; 2], HashSet<String>>,
}

impl Peers {
    /// Those that may match: all, or the fewest that one of the selection's labels leaves.
    fn candidates(&self, selection: &Selection) -> Vec<&Held> {
        let labelled = |(key, values): (&str, &[String])| -> Vec<_> {
            values.iter().filter_map(|value| self.by_label.get(&[key.to_owned(), value.clone()])).collect()
        };
        match selection.demands().map(labelled).min_by_key(|sets| sets.iter().map(|set| set.len()).sum::<usize>()) {
            Some(sets) => {
                let names: HashSet<_> = sets.into_iter().flatten().collect();
                names.into_iter().map(|name| &*self.by_name[name]).collect()
            }
            None => self.by_name.values().map(Arc::as_ref).collect(),
        }
    }
}

struct Held {
    json: String,
    labels: HashMap<String, String>,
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
    #[cfg(feature = "serde")]
    pub fn add(&mut self, object: &impl serde::Serialize) -> Result<(), Invalid> {
        let json = serde_json::to_vec(object);
        self.insert(&json.map_err(|error| Invalid::malformed("", format!("the object is not JSON: {error}")))?)
    }

    /// [`Manifests::insert`], for the tools, which are tied to this exact version.
    #[doc(hidden)]
    pub fn insert_node(&mut self, object: Node<'_>) -> Result<(), Invalid> {
        let text = |path: &str| {
            crdc_document::path::follow(object, path).and_then(Node::as_str).filter(|text| !text.is_empty())
        };
        let required = |path: &str| {
            text(path).ok_or_else(|| Invalid::of(Cause::new(path, Reason::Required, "", "must be a string")))
        };
        let group = required("apiVersion")?.split_once('/').map_or("", |(group, _)| group);
        let kind = required("kind")?;
        let name = required("metadata.name")?;
        let written = crdc_document::path::follow(object, "metadata.labels").into_iter().flat_map(Node::children);
        let labels = written.filter_map(|label| Some((label.key().to_owned(), label.as_str()?.to_owned()))).collect();
        let held = Arc::new(Held { json: object.to_json(), labels });
        // A cluster-scoped target has no namespace to ask by, and the server ignores one written in the manifest.
        for namespace in [text("metadata.namespace").unwrap_or(DEFAULT_NAMESPACE), ""] {
            let peers = self.objects.entry([group, kind, namespace].map(str::to_owned)).or_default();
            peers.by_name.insert(name.to_owned(), Arc::clone(&held));
            for (key, value) in &held.labels {
                peers.by_label.entry([key.clone(), value.clone()]).or_default().insert(name.to_owned());
            }
        }
        Ok(())
    }

    /// The objects of a target's kind and namespace.
    fn peers(&self, target: &Target) -> Option<&Peers> {
        self.objects.get(&[target.group.clone(), target.kind.clone(), target.namespace.clone().unwrap_or_default()])
    }
}

impl Lookup for Manifests {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        Ok(self.peers(target).and_then(|peers| peers.by_name.get(&target.name)).map(|held| held.json.clone()))
    }

    async fn list(&self, selection: &Selection) -> Result<Vec<String>, LookupError> {
        let peers = self.peers(&selection.among).into_iter().flat_map(|peers| peers.candidates(selection));
        let matching = peers.filter(|held| selection.matches_labels(|key| held.labels.get(key).map(String::as_str)));
        Ok(matching.map(|held| held.json.clone()).collect())
    }
}

/// Names the objects and shows none, since some may be Secrets.
impl fmt::Debug for Manifests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut identities = Vec::new();
        for ([group, kind, namespace], peers) in self.objects.iter().filter(|(key, _)| !key[2].is_empty()) {
            identities.extend(peers.by_name.keys().map(|name| [group, kind, namespace, name]));
        }
        identities.sort();
        f.debug_tuple("Manifests").field(&identities).finish()
    }
}
