//! Telling the clusters of one repository apart.

use std::collections::BTreeSet;
use std::path::PathBuf;

/// The outermost Kustomizations of one folder, with all that they lead to. A real cluster may run several of these.
pub(crate) struct Cluster {
    /// From the top of the repository, as a `Route` has it.
    pub name: PathBuf,
    /// Where that is on the disk.
    pub folder: PathBuf,
    /// The namespace and the name of each Kustomization that has both.
    pub kustomizations: BTreeSet<(String, String)>,
}

impl Cluster {
    /// No server holds two objects of one name, so these two cannot be parts of one real cluster.
    pub fn excludes(&self, other: &Self) -> bool {
        self.name != other.name && !self.kustomizations.is_disjoint(&other.kustomizations)
    }
}
