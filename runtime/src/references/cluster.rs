//! Looking targets up in a live cluster.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crdc_core::go::names;
use crdc_core::support::{Document, Node};
use kube_client::discovery::{self, ApiResource, Scope};
use kube_client::{Client, Error};
use kube_core::params::{GetParams, ListParams};
use kube_core::{DynamicObject, Request, Resource};

use super::{Lookup, LookupError, Selection, Target};

/// Group, version and kind.
type KindKey = (String, Option<String>, String);

/// Asks the API server for each target. It remembers where kinds are served, but never an object.
#[derive(Clone)]
pub struct Cluster {
    client: Client,
    served: Arc<Mutex<HashMap<KindKey, (ApiResource, Scope)>>>,
}

impl Cluster {
    /// The client needs permission to `get` the targets, and to `list` those that a selector picks.
    pub fn new(client: Client) -> Self {
        Self { client, served: Arc::default() }
    }

    async fn discover(&self, key: &KindKey) -> Result<(ApiResource, Scope), LookupError> {
        if let Some(known) = self.served.lock().unwrap_or_else(PoisonError::into_inner).get(key) {
            return Ok(known.clone());
        }
        let (group, version, kind) = key;
        let group = discovery::group(&self.client, group).await?;
        let resources = version
            .as_ref()
            .map_or_else(|| group.resources_by_stability(), |version| group.versioned_resources(version));
        let preferred = if version.is_none() { group.recommended_kind(kind) } else { None };
        let found = preferred.or_else(|| resources.into_iter().find(|(resource, _)| resource.kind == *kind));
        let (resource, capabilities) = found.ok_or("the cluster does not serve this kind")?;
        let found = (resource, capabilities.scope);
        self.served.lock().unwrap_or_else(PoisonError::into_inner).insert(key.clone(), found.clone());
        Ok(found)
    }
}

impl Lookup for Cluster {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        let key = (target.group.clone(), target.version.clone(), target.kind.clone());
        let (resource, scope) = self.discover(&key).await?;
        let namespace = if scope == Scope::Namespaced { target.namespace.as_deref() } else { None };
        // No object has such a name, and in a URL it could lead elsewhere.
        if !names::path_segment(&target.name).is_empty()
            || namespace.is_some_and(|name| !names::dns1123_label(name).is_empty())
        {
            return Ok(None);
        }
        let request =
            Request::new(DynamicObject::url_path(&resource, namespace)).get(&target.name, &GetParams::default())?;
        match self.client.request_text(request).await {
            Ok(json) => Ok(Some(json)),
            // A 404 that names no object is about the path, as when the CRD has been deleted.
            Err(Error::Api(status))
                if status.code == 404 && status.details.as_ref().is_some_and(|details| !details.name.is_empty()) =>
            {
                Ok(None)
            }
            Err(error) => {
                self.served.lock().unwrap_or_else(PoisonError::into_inner).remove(&key);
                Err(error.into())
            }
        }
    }

    async fn list(&self, selection: &Selection) -> Result<Vec<String>, LookupError> {
        let among = &selection.among;
        let key = (among.group.clone(), among.version.clone(), among.kind.clone());
        let (resource, scope) = self.discover(&key).await?;
        let namespace = if scope == Scope::Namespaced { among.namespace.as_deref() } else { None };
        if namespace.is_some_and(|name| !names::dns1123_label(name).is_empty()) {
            return Ok(Vec::new());
        }
        let parameters = ListParams::default().labels(&selection.label_selector());
        let request = Request::new(DynamicObject::url_path(&resource, namespace)).list(&parameters)?;
        match self.client.request_text(request).await {
            Ok(json) => items_of(&json, &resource),
            Err(error) => {
                self.served.lock().unwrap_or_else(PoisonError::into_inner).remove(&key);
                Err(error.into())
            }
        }
    }
}

/// The server leaves the type out of the items of a built-in kind's list.
fn items_of(list: &str, resource: &ApiResource) -> Result<Vec<String>, LookupError> {
    let mut doc = Document::new();
    let root = doc.parse_json_str(list)?;
    let items: Vec<_> = doc.node(root).get("items").into_iter().flat_map(Node::children).map(Node::id).collect();
    let mut objects = Vec::new();
    for item in items {
        doc.set_string(item, "apiVersion", &resource.api_version);
        doc.set_string(item, "kind", &resource.kind);
        objects.push(doc.node(item).to_json());
    }
    Ok(objects)
}

impl std::fmt::Debug for Cluster {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cluster").finish_non_exhaustive()
    }
}
