//! The objects, and their latest changes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Bound;
use std::sync::Arc;

use tokio::sync::watch;

use super::record::{Claim, Key, Record, Resource};

/// How many changes are kept. A watch or a page from before them has expired.
const HISTORY: usize = 10_000;

/// What one `resourceVersion` did. At least one of the two is there.
#[derive(Clone)]
pub(super) struct Change {
    pub version: u64,
    pub before: Option<Arc<Record>>,
    pub after: Option<Arc<Record>>,
}

pub(super) struct Store {
    objects: BTreeMap<Resource, BTreeMap<String, Arc<Record>>>,
    history: VecDeque<Change>,
    /// The latest `resourceVersion`, for which watches wait.
    version: watch::Sender<u64>,
    /// By the UID of their owner.
    dependents: HashMap<String, BTreeSet<Key>>,
    claims: HashSet<Claim>,
    /// The changes that the collector has yet to see.
    pub uncollected: VecDeque<Change>,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            objects: BTreeMap::new(),
            history: VecDeque::new(),
            version: watch::Sender::new(1),
            dependents: HashMap::new(),
            claims: HashSet::new(),
            uncollected: VecDeque::new(),
        }
    }
}

impl Change {
    pub fn key(&self) -> &Key {
        &self.after.as_ref().or(self.before.as_ref()).expect("a change is of some object").key
    }
}

impl Store {
    pub fn version(&self) -> u64 {
        *self.version.borrow()
    }

    pub fn subscribe(&self) -> watch::Receiver<u64> {
        self.version.subscribe()
    }

    pub fn get(&self, key: &Key) -> Option<Arc<Record>> {
        self.objects.get(&key.resource)?.get(&key.path).cloned()
    }

    /// Stores a record that has the next version.
    pub fn put(&mut self, record: Arc<Record>) {
        let before =
            self.objects.entry(record.key.resource).or_default().insert(record.key.path.clone(), record.clone());
        self.note(before, Some(record));
    }

    pub fn remove(&mut self, key: &Key) {
        if let Some(before) = self.objects.get_mut(&key.resource).and_then(|objects| objects.remove(&key.path)) {
            self.note(Some(before), None);
        }
    }

    fn note(&mut self, before: Option<Arc<Record>>, after: Option<Arc<Record>>) {
        if let Some(record) = &before {
            self.forget(record);
        }
        if let Some(record) = &after {
            self.claims.extend(&record.claims);
            for owner in &record.owners {
                self.dependents.entry(owner.uid.clone()).or_default().insert(record.key.clone());
            }
        }
        let change = Change { version: self.version() + 1, before, after };
        self.version.send_replace(change.version);
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(change.clone());
        self.uncollected.push_back(change);
    }

    fn forget(&mut self, record: &Record) {
        record.claims.iter().for_each(|claim| _ = self.claims.remove(claim));
        for owner in &record.owners {
            let Some(dependents) = self.dependents.get_mut(&owner.uid) else { continue };
            dependents.remove(&record.key);
            if dependents.is_empty() {
                self.dependents.remove(&owner.uid);
            }
        }
    }

    pub fn is_claimed(&self, claim: Claim) -> bool {
        self.claims.contains(&claim)
    }

    pub fn dependents(&self, owner_uid: &str) -> impl Iterator<Item = Arc<Record>> {
        self.dependents.get(owner_uid).into_iter().flatten().filter_map(|key| self.get(key))
    }

    /// The changes after `version`, or `None` if some of them are no longer kept.
    pub fn changes_since(&self, version: u64) -> Option<impl Iterator<Item = &Change>> {
        let count = usize::try_from(self.version().saturating_sub(version)).ok()?;
        Some(self.history.range(self.history.len().checked_sub(count)?..))
    }

    /// The objects of a resource whose paths start with `prefix` and come after `last`.
    pub fn range<'a>(
        &'a self,
        resource: Resource,
        prefix: &'a str,
        last: &'a str,
    ) -> impl Iterator<Item = &'a Arc<Record>> {
        let start = if last < prefix { Bound::Included(prefix) } else { Bound::Excluded(last) };
        let rest =
            self.objects.get(&resource).into_iter().flat_map(move |all| all.range::<str, _>((start, Bound::Unbounded)));
        rest.take_while(move |(path, _)| path.starts_with(prefix)).map(|(_, record)| record)
    }

    /// The same, as they were at `version`. `None` if that is too long ago.
    pub fn range_at(&self, version: u64, resource: Resource, prefix: &str, last: &str) -> Option<Vec<Arc<Record>>> {
        let mut then = HashMap::new();
        for change in self.changes_since(version)?.filter(|change| change.key().resource == resource) {
            then.entry(change.key().path.as_str()).or_insert(&change.before);
        }
        let unchanged =
            self.range(resource, prefix, last).filter(|record| !then.contains_key(record.key.path.as_str()));
        let mut records: Vec<_> = unchanged.cloned().collect();
        let changed = then.iter().filter(|(path, _)| path.starts_with(prefix) && **path > last);
        records.extend(changed.filter_map(|(_, &record)| record.clone()));
        if !then.is_empty() {
            records.sort_by(|a, b| a.key.path.cmp(&b.key.path));
        }
        Some(records)
    }

    /// Every object in a namespace. `prefix` is its name and a slash.
    pub fn within<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a Arc<Record>> {
        self.objects.keys().flat_map(move |&resource| self.range(resource, prefix, ""))
    }
}
