//! Looking targets up in the stores that a controller's reflectors fill.

use std::collections::HashMap;
use std::fmt;
use std::pin::Pin;
use std::sync::Arc;

use kube_core::{DeserializeGuard, Resource};
use kube_runtime::reflector::{ObjectRef, Store};
use serde::Serialize;

use super::{Lookup, LookupError, Selection, Target};

type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, LookupError>> + Send + 'a>>;

/// [`Lookup`] as a trait object.
trait AnyLookup: Send + Sync {
    fn get_boxed<'a>(&'a self, target: &'a Target) -> Pending<'a, Option<String>>;
    fn list_boxed<'a>(&'a self, selection: &'a Selection) -> Pending<'a, Vec<String>>;
}

impl<L: Lookup + Send> AnyLookup for L {
    fn get_boxed<'a>(&'a self, target: &'a Target) -> Pending<'a, Option<String>> {
        Box::pin(self.get(target))
    }

    fn list_boxed<'a>(&'a self, selection: &'a Selection) -> Pending<'a, Vec<String>> {
        Box::pin(self.list(selection))
    }
}

/// A reflector's store of the kind `K`, or of `DeserializeGuard<K>`, for [`Stores::with`].
pub trait TargetStore<K> {
    #[doc(hidden)]
    fn into_lookup(self) -> impl Lookup + Send + 'static;
}

impl<K: Resource<DynamicType = ()> + Clone + Serialize + Send + Sync> TargetStore<K> for Store<K> {
    fn into_lookup(self) -> impl Lookup + Send + 'static {
        OneStore { store: self, encode: |object| Ok(serde_json::to_string(object)?) }
    }
}

/// A target that did not decode is an error of the look-up, since it is not absent.
impl<K: Resource<DynamicType = ()> + Clone + Serialize + Send + Sync> TargetStore<K> for Store<DeserializeGuard<K>> {
    fn into_lookup(self) -> impl Lookup + Send + 'static {
        let encode = |guard: &DeserializeGuard<K>| match &guard.0 {
            Ok(object) => Ok(serde_json::to_string(object)?),
            Err(invalid) => Err(invalid.error.clone().into()),
        };
        OneStore { store: self, encode }
    }
}

struct OneStore<K: Resource<DynamicType = ()> + 'static> {
    store: Store<K>,
    encode: fn(&K) -> Result<String, LookupError>,
}

impl<K: Resource<DynamicType = ()> + Clone + Send + Sync> Lookup for OneStore<K> {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        // Before its first list a store is empty, which says nothing about the cluster.
        self.store.wait_until_ready().await?;
        let mut key = ObjectRef::new(&target.name);
        key.namespace.clone_from(&target.namespace);
        self.store.get(&key).map(|object| (self.encode)(&object)).transpose()
    }

    async fn list(&self, selection: &Selection) -> Result<Vec<String>, LookupError> {
        self.store.wait_until_ready().await?;
        let mut objects = Vec::new();
        for object in self.store.state() {
            let meta = object.meta();
            let label = |key: &str| meta.labels.as_ref()?.get(key).map(String::as_str);
            if meta.namespace == selection.among.namespace && selection.matches_labels(label) {
                objects.push((self.encode)(&object)?);
            }
        }
        Ok(objects)
    }
}

/// Reads reflector stores, and so makes no request.
///
/// What a store lacks is `not-found`, so its watch must cover every namespace that references may name. A target of a
/// kind or version that no store holds is an error, unless there is a [fallback](Self::or_else).
#[derive(Clone, Default)]
pub struct Stores {
    /// By group and kind, each with its version.
    stores: HashMap<(String, String), Vec<VersionedStore>>,
    fallback: Option<Arc<dyn AnyLookup>>,
}

#[derive(Clone)]
struct VersionedStore {
    version: String,
    store: Arc<dyn AnyLookup>,
}

impl Stores {
    /// No stores yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads targets of the kind `K` from `store`. A look-up waits until it has had its first list.
    #[must_use]
    pub fn with<K: Resource<DynamicType = ()>>(mut self, store: impl TargetStore<K>) -> Self {
        let versions = self.stores.entry((K::group(&()).into(), K::kind(&()).into())).or_default();
        versions.insert(0, VersionedStore { version: K::version(&()).into(), store: Arc::new(store.into_lookup()) });
        self
    }

    /// Asks `lookup`, such as a [`Cluster`](super::Cluster), for the kinds that have no store.
    #[must_use]
    pub fn or_else(mut self, lookup: impl Lookup + Send + 'static) -> Self {
        self.fallback = Some(Arc::new(lookup));
        self
    }

    fn store_for(&self, target: &Target) -> Option<&Arc<dyn AnyLookup>> {
        let versions = self.stores.get(&(target.group.clone(), target.kind.clone()))?;
        let found = versions.iter().find(|held| target.version.as_ref().is_none_or(|wanted| *wanted == held.version));
        found.map(|held| &held.store)
    }

    fn lookup_for(&self, target: &Target) -> Result<&Arc<dyn AnyLookup>, LookupError> {
        match (self.store_for(target).or(self.fallback.as_ref()), &target.version) {
            (Some(lookup), _) => Ok(lookup),
            (None, Some(version)) => Err(format!("no store holds this kind in version {version}").into()),
            (None, None) => Err("no store holds this kind".into()),
        }
    }
}

impl Lookup for Stores {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        self.lookup_for(target)?.get_boxed(target).await
    }

    async fn list(&self, selection: &Selection) -> Result<Vec<String>, LookupError> {
        self.lookup_for(&selection.among)?.list_boxed(selection).await
    }
}

/// Names the kinds and shows no object, since some may be Secrets.
impl fmt::Debug for Stores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stores").field("kinds", &self.stores.keys()).finish_non_exhaustive()
    }
}
