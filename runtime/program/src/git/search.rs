//! Finding files in a revision by the rules that find them on the disk.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use crdc_document::files::{Searched, is_manifest_name};

use super::tree::{self, Blob, Entry, Resolved, Tree};

/// A file of a revision.
pub struct File {
    /// As it would be called on the disk: one of the paths, and the way from there.
    pub path: PathBuf,
    /// From the top of the repository, with links followed.
    pub name: PathBuf,
    /// What it held.
    pub content: Vec<u8>,
    /// It is one of the paths, and not in one of them.
    pub(crate) is_named: bool,
}

pub(super) struct Walk<'t> {
    tree: &'t Tree,
    searched: Searched,
    seen: HashSet<PathBuf>,
    found: Vec<(File, &'t Blob)>,
    /// Why some of the files have no history that can be read.
    pub obstacles: Vec<io::Error>,
}

impl<'t> Walk<'t> {
    /// `names` are those that will be added.
    pub fn new<'n>(tree: &'t Tree, names: impl Iterator<Item = &'n Path>) -> Self {
        let searched = Searched::new(names.filter_map(|name| match tree.resolve(name) {
            Resolved::Found(real, _) => Some(real),
            _ => None,
        }));
        Self { tree, searched, seen: HashSet::new(), found: Vec::new(), obstacles: Vec::new() }
    }

    /// Adds what is at `name`, which the user calls `given`.
    pub fn add(&mut self, given: &Path, name: &Path, is_ignored: impl Fn(&Path) -> bool) {
        let mut waiting = vec![(given.to_owned(), name.to_owned())];
        while let Some((path, name)) = waiting.pop() {
            let is_named = path == given;
            let is_link = matches!(self.tree.entry(&name), Some(Entry::Link(_)));
            let takes_file = (is_named || is_manifest_name(&path)) && !is_ignored(&path);
            match self.tree.resolve(&name) {
                Resolved::Found(real, Entry::File(blob)) if takes_file && self.seen.insert(path.clone()) => {
                    self.found.push((File { path, name: real, content: Vec::new(), is_named }, blob));
                }
                Resolved::Found(real, Entry::Folder(children))
                    if is_named || !is_link || self.searched.follow(&name, &real) =>
                {
                    waiting.extend(children.iter().rev().map(|child| (path.join(child), real.join(child))));
                }
                Resolved::Found(real, Entry::Unavailable) if takes_file || !is_ignored(&path.join("")) => {
                    self.obstacles.push(tree::unavailable(&real));
                }
                Resolved::Outside if takes_file && path.is_file() || path.is_dir() && !is_ignored(&path.join("")) => {
                    let message = format!("{} leads out of the repository, so it has no history", path.display());
                    self.obstacles.push(io::Error::other(message));
                }
                _ => {}
            }
        }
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
