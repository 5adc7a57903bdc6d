//! Finding files in a revision by the rules that find them on the disk.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::tree::{self, Blob, Entry, Resolved, Tree};
use crate::cli::input::is_manifest_name;

/// Whose rules apply in a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// The manifest checker's: a link to a folder is not followed.
    Manifests,
    /// The compiler's: every link is followed, no file is taken twice, and hidden names are left out.
    Definitions,
}

/// A file of a revision.
pub struct File {
    /// As it would be called on the disk: one of the paths, and the way from there.
    pub path: PathBuf,
    /// From the top of the repository, with links followed.
    pub name: PathBuf,
    /// What it held.
    pub content: Vec<u8>,
    /// It is one of the paths, and not in one of them.
    pub(in crate::cli) is_named: bool,
}

pub(super) struct Walk<'t> {
    tree: &'t Tree,
    search: Search,
    seen: HashSet<PathBuf>,
    found: Vec<(File, &'t Blob)>,
    /// Why some of the files have no history that can be read.
    pub obstacles: Vec<io::Error>,
}

impl<'t> Walk<'t> {
    pub fn new(tree: &'t Tree, search: Search) -> Self {
        Self { tree, search, seen: HashSet::new(), found: Vec::new(), obstacles: Vec::new() }
    }

    /// Adds what is at `name`, which the user calls `given`.
    pub fn add(&mut self, given: &Path, name: &Path, is_ignored: impl Fn(&Path) -> bool) {
        let mut waiting = vec![(given.to_owned(), name.to_owned())];
        while let Some((path, name)) = waiting.pop() {
            let is_named = path == given;
            let is_link = matches!(self.tree.entry(&name), Some(Entry::Link(_)));
            let takes_file = (is_named || is_manifest_name(&path)) && !is_ignored(&path);
            let takes_folder = is_named || !is_link || self.search == Search::Definitions;
            match self.tree.resolve(&name) {
                Resolved::Found(real, Entry::File(blob)) if takes_file && self.is_first(&path, &real) => {
                    self.found.push((File { path, name: real, content: Vec::new(), is_named }, blob));
                }
                Resolved::Found(real, Entry::Folder(children)) if takes_folder && self.is_first(&path, &real) => {
                    for child in children.iter().rev() {
                        if self.search == Search::Manifests || !child.as_encoded_bytes().starts_with(b".") {
                            waiting.push((path.join(child), real.join(child)));
                        }
                    }
                }
                Resolved::Found(real, Entry::Unavailable)
                    if takes_file || takes_folder && !is_ignored(&path.join("")) =>
                {
                    self.obstacles.push(tree::unavailable(&real));
                }
                Resolved::Outside if takes_file && path.is_file() || takes_folder && path.is_dir() => {
                    let message = format!("{} leads out of the repository, so it has no history", path.display());
                    self.obstacles.push(io::Error::other(message));
                }
                _ => {}
            }
        }
    }

    fn is_first(&mut self, path: &Path, real: &Path) -> bool {
        self.seen.insert(if self.search == Search::Definitions { real } else { path }.to_owned())
    }

    pub fn read(mut self) -> io::Result<Vec<File>> {
        for (index, store) in self.tree.stores.iter().enumerate() {
            let own = self.found.iter_mut().filter(|(_, blob)| blob.store == index);
            let (files, ids): (Vec<_>, Vec<_>) = own.map(|(file, blob)| (file, blob.id.as_str())).unzip();
            for (file, content) in files.into_iter().zip(store.repository.blobs(&ids)?) {
                file.content = content;
            }
        }
        Ok(self.found.into_iter().map(|(file, _)| file).collect())
    }
}
