//! Which objects depend on which targets, for a controller's watches.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kube_core::Resource;
use kube_runtime::reflector::{ObjectRef, Store};

use super::{Lookup, LookupError, Selection, Target};

/// A target, in any version. An empty name stands for all that a selector could pick.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    group: String,
    kind: String,
    namespace: Option<String>,
    name: String,
}

struct Edges<K: Resource<DynamicType = ()>> {
    targets: HashMap<ObjectRef<K>, HashSet<Identity>>,
    referrers: HashMap<Identity, HashSet<ObjectRef<K>>>,
}

impl<K: Resource<DynamicType = ()>> Edges<K> {
    fn add(&mut self, referrer: &ObjectRef<K>, target: &Target) {
        // A kind whose CRD was not compiled may turn out to have no namespace.
        for namespace in [target.namespace.clone(), None] {
            let Target { group, kind, name, .. } = target.clone();
            let identity = Identity { group, kind, namespace, name };
            self.referrers.entry(identity.clone()).or_default().insert(referrer.clone());
            self.targets.entry(referrer.clone()).or_default().insert(identity);
        }
    }

    fn forget(&mut self, referrer: &ObjectRef<K>) {
        for identity in self.targets.remove(referrer).unwrap_or_default() {
            if let Some(referrers) = self.referrers.get_mut(&identity) {
                referrers.remove(referrer);
                if referrers.is_empty() {
                    self.referrers.remove(&identity);
                }
            }
        }
    }
}

/// Maps a changed object to the `K`s whose references depend on it. Clones share one index.
///
/// It learns from resolving: [`track`](Self::track) notes every object that is asked for, found or not. So it also
/// knows the targets of targets, where a template reads them.
pub struct Index<K: Resource<DynamicType = ()> + 'static> {
    store: Store<K>,
    edges: Arc<Mutex<Edges<K>>>,
}

impl<K: Resource<DynamicType = ()> + Clone + Send + Sync> Index<K> {
    /// `store` is the controller's own. The index drops the objects that have left it.
    pub fn new(store: Store<K>) -> Self {
        Self { store, edges: Arc::new(Mutex::new(Edges { targets: HashMap::new(), referrers: HashMap::new() })) }
    }

    /// A mapper for `Controller::watches` and `watches_stream`, for targets of any kind.
    pub fn mapper<T: Resource<DynamicType = ()>>(&self) -> impl Fn(T) -> Vec<ObjectRef<K>> + Send + Sync + use<K, T> {
        let index = self.clone();
        move |target| index.referrers(&target)
    }

    /// The objects whose last resolving asked for `target`, or had a selector for its kind and namespace.
    pub fn referrers<T: Resource<DynamicType = ()>>(&self, target: &T) -> Vec<ObjectRef<K>> {
        let identity = Identity {
            group: T::group(&()).into(),
            kind: T::kind(&()).into(),
            namespace: target.meta().namespace.clone(),
            name: target.meta().name.clone().unwrap_or_default(),
        };
        let edges = self.edges();
        let naming = edges.referrers.get(&identity);
        let selecting = edges.referrers.get(&Identity { name: String::new(), ..identity });
        let referrers: HashSet<_> = naming.into_iter().chain(selecting).flatten().collect();
        referrers.into_iter().filter(|referrer| self.store.get(referrer).is_some()).cloned().collect()
    }

    /// The look-up with which to resolve `referrer`. What it is asked for replaces what the index knew of that object.
    pub fn track<'a, L: Lookup>(&'a self, referrer: &K, lookup: &'a L) -> impl Lookup + use<'a, K, L> {
        let mut key = ObjectRef::new(referrer.meta().name.as_deref().unwrap_or_default());
        key.namespace.clone_from(&referrer.meta().namespace);
        self.edges().forget(&key);
        self.forget_deleted();
        Tracking { index: self, referrer: key, lookup }
    }

    /// Waits until most of the index is stale, so that the cost is constant for each deletion.
    fn forget_deleted(&self) {
        let mut edges = self.edges();
        if edges.targets.len() > 2 * self.store.len() {
            let deleted: Vec<_> = edges.targets.keys().filter(|key| self.store.get(key).is_none()).cloned().collect();
            for referrer in &deleted {
                edges.forget(referrer);
            }
        }
    }

    fn edges(&self) -> MutexGuard<'_, Edges<K>> {
        self.edges.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Resource<DynamicType = ()> + Clone> Clone for Index<K> {
    fn clone(&self) -> Self {
        Self { store: self.store.clone(), edges: Arc::clone(&self.edges) }
    }
}

impl<K: Resource<DynamicType = ()> + Clone + Send + Sync> fmt::Debug for Index<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("referrers", &self.edges().targets.len()).finish_non_exhaustive()
    }
}

struct Tracking<'a, K: Resource<DynamicType = ()> + 'static, L> {
    index: &'a Index<K>,
    referrer: ObjectRef<K>,
    lookup: &'a L,
}

impl<K: Resource<DynamicType = ()> + Clone + Send + Sync, L: Lookup> Lookup for Tracking<'_, K, L> {
    async fn get(&self, target: &Target) -> Result<Option<String>, LookupError> {
        // Noted before it is read, so that no change can fall between the two.
        self.index.edges().add(&self.referrer, target);
        self.lookup.get(target).await
    }

    async fn list(&self, selection: &Selection) -> Result<Vec<String>, LookupError> {
        self.index.edges().add(&self.referrer, &selection.among);
        self.lookup.list(selection).await
    }
}
