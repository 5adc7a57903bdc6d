//! Which objects a reference may find: all but those that are known to be meant for another environment.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::path::Path;

use crdc_core::references::Target;

use crate::input::Manifest;
use crate::input::kustomization::real;
use crate::render::{Cluster, Rendered};

/// What an object is applied with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Home<'a> {
    /// One of Flux's, by its name.
    Cluster(&'a Path),
    /// A kustomization or a chart, by its file.
    Build(&'a Path),
}

impl fmt::Display for Home<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cluster(name) => write!(f, "the cluster {name:?}"),
            Self::Build(file) => write!(f, "the environment of {file:?}"),
        }
    }
}

/// For each home that has any, those that cannot be applied to the same server.
pub(super) type Rivals<'a> = BTreeMap<Home<'a>, BTreeSet<Home<'a>>>;

/// Some objects, and those that they may refer to. Each is a position among all the objects.
pub(super) struct View<'a> {
    /// The home whose rivals are left out, if any are.
    pub limit: Option<Home<'a>>,
    pub referrers: Vec<usize>,
    /// Of two namesakes the later counts, so the referrers come last.
    pub targets: Vec<usize>,
}

/// `builds` has the files of the inputs that are built.
pub(super) fn home_of<'a>(
    manifest: &Manifest,
    clusters: &'a [Cluster],
    builds: &BTreeSet<&'a Path>,
) -> Option<Home<'a>> {
    if let Some(route) = manifest.delivery.as_ref().and_then(|delivery| delivery.route.as_ref()) {
        let cluster = clusters.iter().find(|cluster| cluster.name == route.cluster)?;
        return Some(Home::Cluster(&cluster.name));
    }
    match innermost_holder(&manifest.place.file, clusters) {
        Some(cluster) => Some(Home::Cluster(&cluster.name)),
        None => builds.get(manifest.place.file.as_path()).map(|&file| Home::Build(file)),
    }
}

pub(super) fn built_files(rendered: &Rendered) -> BTreeSet<&Path> {
    rendered.inputs.iter().filter(|input| input.is_built()).map(|input| input.path.as_path()).collect()
}

fn innermost_holder<'a>(file: &Path, clusters: &'a [Cluster]) -> Option<&'a Cluster> {
    if clusters.len() < 2 {
        return None;
    }
    let file = real(file);
    let holders = clusters.iter().filter(|cluster| file.starts_with(&cluster.folder));
    holders.max_by_key(|cluster| cluster.folder.as_os_str().len())
}

pub(super) fn rival_clusters(clusters: &[Cluster]) -> Rivals<'_> {
    let mut rivals = Rivals::new();
    for cluster in clusters {
        for other in clusters.iter().filter(|other| cluster.excludes(other)) {
            rivals.entry(Home::Cluster(&cluster.name)).or_default().insert(Home::Cluster(&other.name));
        }
    }
    rivals
}

/// Builds that make the same custom object. The parts of one environment often repeat a Namespace or a ConfigMap.
pub(super) fn rival_builds<'a>(custom_objects: impl Iterator<Item = (Target, Home<'a>)>) -> Rivals<'a> {
    let mut makers = HashMap::<_, BTreeSet<_>>::new();
    for (identity, home) in custom_objects.filter(|(_, home)| matches!(home, Home::Build(_))) {
        makers.entry(identity).or_default().insert(home);
    }
    let mut rivals = Rivals::new();
    for builds in makers.values().filter(|builds| builds.len() > 1) {
        for &build in builds {
            rivals.entry(build).or_default().extend(builds.iter().filter(|&&other| other != build));
        }
    }
    rivals
}

/// `homes` has that of each object.
pub(super) fn views<'a>(homes: &[Option<Home<'a>>], rivals: &Rivals<'a>) -> Vec<View<'a>> {
    let limits: Vec<_> = homes.iter().map(|home| home.filter(|home| rivals.contains_key(home))).collect();
    let mut referrers_by_limit = BTreeMap::<_, Vec<_>>::new();
    for (object, &limit) in limits.iter().enumerate() {
        referrers_by_limit.entry(limit).or_default().push(object);
    }
    let mut views = Vec::new();
    for (limit, referrers) in referrers_by_limit {
        let is_rival = |home| limit.is_some_and(|own| rivals[&own].contains(&home));
        let is_shared = |&object: &usize| limits[object] != limit && !limits[object].is_some_and(is_rival);
        let targets = (0..homes.len()).filter(is_shared).chain(referrers.iter().copied()).collect();
        views.push(View { limit, referrers, targets });
    }
    views
}
