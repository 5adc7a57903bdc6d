//! Which objects a reference may find: all but those that are known to go to another cluster.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::input::Manifest;
use crate::input::kustomization::real;
use crate::render::Cluster;

/// Some objects, and those that they may refer to. Each is a position among all the objects.
pub(super) struct View<'c> {
    /// The cluster that it is limited to, if it is.
    pub cluster: Option<&'c Path>,
    pub referrers: Vec<usize>,
    /// Of two namesakes the later counts, so the referrers come last.
    pub targets: Vec<usize>,
}

/// That of the Kustomization which applies an object, or else the innermost whose folder holds it.
pub(super) fn cluster_of<'c>(manifest: &Manifest, clusters: &'c [Cluster]) -> Option<&'c Cluster> {
    if clusters.len() < 2 {
        return None;
    }
    if let Some(route) = manifest.delivery.as_ref().and_then(|delivery| delivery.route.as_ref()) {
        return clusters.iter().find(|cluster| cluster.name == route.cluster);
    }
    let file = real(&manifest.place.file);
    let holders = clusters.iter().filter(|cluster| file.starts_with(&cluster.folder));
    holders.max_by_key(|cluster| cluster.folder.as_os_str().len())
}

/// `homes` has the cluster of each object.
pub(super) fn views<'c>(homes: &[Option<&'c Cluster>], clusters: &'c [Cluster]) -> Vec<View<'c>> {
    let mut rivals = BTreeMap::new();
    for cluster in clusters {
        let excluded = clusters.iter().filter(|other| cluster.excludes(other));
        let names: BTreeSet<_> = excluded.map(|other| other.name.as_path()).collect();
        if !names.is_empty() {
            rivals.insert(cluster.name.as_path(), names);
        }
    }
    let limit_of = |object: usize| homes[object].map(|home| home.name.as_path()).filter(|it| rivals.contains_key(it));
    let mut referrers_by_limit = BTreeMap::<_, Vec<_>>::new();
    for object in 0..homes.len() {
        referrers_by_limit.entry(limit_of(object)).or_default().push(object);
    }
    let mut views = Vec::new();
    for (limit, referrers) in referrers_by_limit {
        let is_rival = |home| limit.is_some_and(|own| rivals[own].contains(home));
        let is_shared = |&object: &usize| limit_of(object) != limit && !limit_of(object).is_some_and(is_rival);
        let targets = (0..homes.len()).filter(is_shared).chain(referrers.iter().copied()).collect();
        views.push(View { cluster: limit, referrers, targets });
    }
    views
}
