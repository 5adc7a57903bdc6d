//! Which files a kustomization reads. All paths have their links resolved, since kustomize follows them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::input::kustomization::{self, Kustomization, real};

/// Kustomizations by their folders, read when they are first asked for.
#[derive(Default)]
pub(in crate::render) struct Graph(HashMap<PathBuf, Option<(PathBuf, Kustomization)>>);

/// The files that go into a build.
#[derive(Default)]
pub(in crate::render) struct Reach {
    pub files: HashSet<PathBuf>,
    /// Those that components add. They are seldom whole.
    pub of_components: HashSet<PathBuf>,
    /// Of the kustomizations that are included, directly or not.
    pub folders: HashSet<PathBuf>,
}

impl Graph {
    /// A folder's kustomization, and its file.
    pub fn load(&mut self, folder: &Path) -> Option<&(PathBuf, Kustomization)> {
        let read = || {
            let file = kustomization::file_in(folder)?;
            let found = Kustomization::read(&file)?;
            Some((real(&file), found))
        };
        self.0.entry(folder.to_owned()).or_insert_with(read).as_ref()
    }

    /// `starts` are files of objects, and folders with a kustomization.
    pub fn reach<'a>(&mut self, starts: impl IntoIterator<Item = &'a PathBuf>) -> Reach {
        let mut reach = Reach::default();
        let mut waiting: Vec<_> = starts.into_iter().map(|start| real(start)).collect();
        while let Some(next) = waiting.pop() {
            let Some((file, found)) = self.load(&next) else {
                reach.files.insert(next);
                continue;
            };
            reach.files.insert(file.clone());
            reach.files.extend(found.patches.iter().chain(&found.crds).map(|path| real(path)));
            for path in found.resources.iter().chain(&found.data).map(|path| real(path)) {
                if found.is_component {
                    reach.of_components.insert(path.clone());
                }
                if !path.is_dir() {
                    reach.files.insert(path);
                } else if reach.folders.insert(path.clone()) {
                    waiting.push(path);
                }
            }
        }
        reach
    }
}
