//! Choosing the CRDs that a command needs, so that the others cost only their reading.

use std::collections::HashSet;

use crate::load::Documents;
use crate::tree::Tree;

/// The kinds that a command meets, each as its group and its name. Either may be empty or misspelt.
pub struct Demand(pub HashSet<(String, String)>);

impl Demand {
    /// For each CRD, whether it is needed. A kind that none defines needs those that may explain the slip.
    pub(crate) fn needs(&self, documents: &Documents) -> Vec<bool> {
        let met: HashSet<_> = self.0.iter().map(|(group, kind)| (group.as_str(), kind.as_str())).collect();
        let defined: HashSet<_> = documents.crds.iter().map(group_and_kind).collect();
        let (odd_groups, odd_kinds): (HashSet<_>, HashSet<_>) = met.difference(&defined).copied().unzip();
        // A conversion is checked as a whole, and may be about several.
        let strings = |tree| std::iter::once(tree).chain(Tree::items(tree)).filter_map(Tree::as_str);
        let converted: HashSet<_> =
            documents.conversions.iter().filter_map(|it| it.get("crd")).flat_map(strings).collect();
        let is_needed = |crd| {
            let (group, kind) = group_and_kind(crd);
            // One without these names is broken, and might be the one that is meant.
            let is_unnamed = group.is_empty() || kind.is_empty();
            is_unnamed
                || met.contains(&(group, kind))
                || odd_groups.contains(group)
                || odd_kinds.contains(kind)
                || converted.contains(crd.text("metadata.name"))
        };
        documents.crds.iter().map(is_needed).collect()
    }
}

pub(crate) fn group_and_kind(crd: &Tree) -> (&str, &str) {
    (crd.text("spec.group"), crd.text("spec.names.kind"))
}
