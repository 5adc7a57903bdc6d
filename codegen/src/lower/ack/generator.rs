//! `generator.yaml`: which service each one belongs to, and what it says about a kind's fields.

use std::collections::{BTreeMap, HashMap};
use std::path::{self, PathBuf};

use crate::diagnostics::{Report, Sources};
use crate::lower::marks::derived;
use crate::lower::spec::{Kind, folded};
use crate::tree::{Entry, Tree};

/// The entries of a kind's `fields` that give a rule, by folded path.
pub(super) type Settings<'a> = HashMap<String, &'a Entry>;

/// By group: the `resources` of each file that belongs to it, and how near that file is to the group's CRDs.
pub(super) struct Generators<'a>(HashMap<&'a str, Vec<(usize, &'a Tree)>>);

impl<'a> Generators<'a> {
    /// A file names no group. Of the groups that have its kinds, it belongs to the one in the nearest folder, and
    /// then to the one that has the most of them.
    pub fn pair(others: &'a [Tree], kinds: &[Kind<'a>], sources: &Sources, report: &mut Report) -> Self {
        let folder = |tree: &Tree| -> PathBuf {
            let file = &sources.0[tree.at.file as usize].path;
            let mut folder = path::absolute(file).unwrap_or_else(|_| file.clone());
            folder.pop();
            folder
        };
        let mut paired = HashMap::<_, Vec<_>>::new();
        for resources in
            others.iter().filter(|tree| tree.get("kind").is_none()).filter_map(|tree| tree.get("resources"))
        {
            let (own_folder, mut fits) = (folder(resources), BTreeMap::<_, (usize, usize)>::new());
            for kind in kinds.iter().filter(|kind| resource(resources, kind).is_some()) {
                let shared = own_folder.iter().zip(&folder(kind.crd)).take_while(|(a, b)| a == b).count();
                let (nearness, count) = fits.entry(kind.group).or_default();
                (*nearness, *count) = (shared.max(*nearness), *count + 1);
            }
            let Some(&best) = fits.values().max() else { continue };
            fits.retain(|_, fit| *fit == best);
            match fits.into_keys().collect::<Vec<_>>()[..] {
                [group] => paired.entry(group).or_default().push((best.0, resources)),
                ref tied => report.gap(
                    derived(resources.at),
                    format!("this generator.yaml fits {} equally well; put it beside its own CRDs", tied.join(" and ")),
                ),
            }
        }
        Self(paired)
    }

    pub fn settings(&self, kind: Kind<'_>) -> Settings<'a> {
        let files = self.0.get(kind.group).map_or(&[][..], Vec::as_slice);
        let nearest = files.iter().map(|&(nearness, _)| nearness).max();
        let own = files.iter().filter(|&&(nearness, _)| Some(nearness) == nearest);
        let fields = own.filter_map(|(_, resources)| resource(resources, &kind)?.get("fields")).flat_map(Tree::entries);
        fields.filter(|entry| gives_rule(&entry.value)).map(|entry| (folded(&entry.key), entry)).collect()
    }
}

fn resource<'a>(resources: &'a Tree, kind: &Kind<'_>) -> Option<&'a Tree> {
    resources.entries().iter().find(|entry| entry.key.eq_ignore_ascii_case(kind.name)).map(|entry| &entry.value)
}

/// A read-only field is in `status`, where no rule applies.
fn gives_rule(field: &Tree) -> bool {
    let flag = |name| field.get(name).is_some_and(Tree::is_true);
    !flag("is_read_only") && (flag("is_immutable") || field.get("references").is_some())
}
