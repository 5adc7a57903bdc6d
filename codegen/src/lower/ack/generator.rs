//! `generator.yaml`: which service each one belongs to, and what it says about a kind's fields.

use std::collections::{BTreeMap, HashMap};
use std::path::{self, PathBuf};

use crate::diagnostics::{Report, Sources};
use crate::lower::view::{CrdView, folded};
use crate::tree::{Entry, Tree};

/// The entries of a kind's `fields` that give a rule, by folded path.
pub(super) type Settings<'a> = HashMap<String, &'a Entry>;

/// The files that belong to each group.
pub(super) struct Generators<'a> {
    by_group: HashMap<&'a str, Vec<GeneratorFile<'a>>>,
}

struct GeneratorFile<'a> {
    resources: &'a Tree,
    fit: Fit,
}

/// How well a file fits a group. The greater is the better, and nearness counts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many folders, from the top, the file shares with the nearest of the CRDs that it describes.
    nearness: usize,
    /// How many of the group's kinds it describes.
    kinds: usize,
}

impl<'a> Generators<'a> {
    /// A file names no group, so it is given to the one that it fits best.
    pub fn pair(others: &'a [Tree], crds: &[CrdView<'a>], sources: &Sources, report: &mut Report) -> Self {
        let mut by_group: HashMap<&str, Vec<GeneratorFile<'_>>> = HashMap::new();
        for document in others {
            // A generator.yaml is known by having `resources` and no `kind`.
            if document.get("kind").is_some() {
                continue;
            }
            let Some(resources) = document.get("resources") else { continue };
            let mut fits = fits_by_group(resources, crds, sources);
            let Some(&best) = fits.values().max() else { continue };
            fits.retain(|_, fit| *fit == best);
            let groups: Vec<&str> = fits.into_keys().collect();
            if let [group] = groups[..] {
                by_group.entry(group).or_default().push(GeneratorFile { resources, fit: best });
            } else {
                let tied = groups.join(" and ");
                let message = format!("this generator.yaml fits {tied} equally well; put it beside its own CRDs");
                report.gap(resources.at.derived(), message);
            }
        }
        Self { by_group }
    }

    /// Of several files for one group, only the nearest count.
    pub fn settings(&self, crd: CrdView<'_>) -> Settings<'a> {
        let mut settings = Settings::new();
        let Some(files) = self.by_group.get(crd.group) else { return settings };
        let nearest = files.iter().map(|file| file.fit.nearness).max();
        for file in files {
            if Some(file.fit.nearness) != nearest {
                continue;
            }
            let Some(resource) = find_resource(file.resources, crd.kind) else { continue };
            for entry in resource.entries_at("fields") {
                if gives_rule(&entry.value) {
                    settings.insert(folded(&entry.key), entry);
                }
            }
        }
        settings
    }
}

/// For each group that has a kind among `resources`.
fn fits_by_group<'a>(resources: &Tree, crds: &[CrdView<'a>], sources: &Sources) -> BTreeMap<&'a str, Fit> {
    let own_folder = folder_of(resources, sources);
    let mut fits: BTreeMap<&str, Fit> = BTreeMap::new();
    for crd in crds {
        if find_resource(resources, crd.kind).is_none() {
            continue;
        }
        let crd_folder = folder_of(crd.tree, sources);
        let shared = own_folder.iter().zip(&crd_folder).take_while(|(own, other)| own == other).count();
        let fit = fits.entry(crd.group).or_default();
        fit.nearness = fit.nearness.max(shared);
        fit.kinds += 1;
    }
    fits
}

fn folder_of(tree: &Tree, sources: &Sources) -> PathBuf {
    let file = &sources.file_of(tree.at).path;
    let mut folder = path::absolute(file).unwrap_or_else(|_| file.clone());
    folder.pop();
    folder
}

fn find_resource<'a>(resources: &'a Tree, kind: &str) -> Option<&'a Tree> {
    let entry = resources.entries().iter().find(|entry| entry.key.eq_ignore_ascii_case(kind))?;
    Some(&entry.value)
}

/// A read-only field is in `status`, where no rule applies.
fn gives_rule(field: &Tree) -> bool {
    !field.is_true_at("is_read_only") && (field.is_true_at("is_immutable") || field.get("references").is_some())
}
