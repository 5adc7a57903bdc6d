//! One change that is made in several versions or CRDs, told once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crdc::diff::Finding;

pub(super) struct Group<'c> {
    /// It stands for them all, with its places and its example.
    pub first: &'c Finding,
    pub others: Vec<&'c Finding>,
}

/// In the order of their first findings. Those about replayed objects stay apart, as each has its own place to mend.
pub(super) fn groups(findings: &[Finding]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    let mut positions = HashMap::<_, usize>::new();
    let mut counts = HashMap::<_, usize>::new();
    for finding in findings {
        let Finding { crd, version, field, harm, level, message, hurts, waived, object, .. } = finding;
        let words = (field, harm, level, message, hurts, waived);
        // Two findings in one version are two changes, even in the same words.
        let count = counts.entry((crd, version, words)).or_default();
        *count += 1;
        match positions.entry((words, *count)) {
            Entry::Occupied(known) if object.is_none() => groups[*known.get()].others.push(finding),
            entry => {
                entry.insert_entry(groups.len());
                groups.push(Group { first: finding, others: Vec::new() });
            }
        }
    }
    groups
}

impl Group<'_> {
    /// Each CRD of the other findings, with its versions: `kites.example.com v1, v2`.
    pub fn also_in(&self) -> Vec<String> {
        let mut crds = Vec::new();
        for of_crd in self.others.chunk_by(|a, b| a.crd == b.crd) {
            let versions: Vec<_> = of_crd.iter().map(|finding| finding.version.as_str()).collect();
            crds.push(format!("{} {}", of_crd[0].crd, versions.join(", ")).trim_end().to_owned());
        }
        crds
    }
}
