//! A revision on the disk, for kustomize to build.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::scratch::Scratch;
use super::tree::Tree;

/// Removed when it is dropped.
pub(crate) struct Checkout {
    top: PathBuf,
    _scratch: Scratch,
}

impl Checkout {
    pub(super) fn of(tree: &Tree) -> io::Result<Self> {
        let (scratch, top) = Scratch::filled(|folder| {
            let top = folder.canonicalize()?.join("tree");
            for store in &tree.stores {
                let into: PathBuf = top.join(&store.at).components().collect();
                store.repository.check_out(&store.id, &into, &top.with_file_name("index"))?;
            }
            #[cfg(unix)]
            keep_links_inside(tree, &top)?;
            Ok(top)
        })?;
        Ok(Self { top, _scratch: scratch })
    }

    pub fn top(&self) -> &Path {
        &self.top
    }
}

/// An absolute link into the repository would lead from the copy to the present files.
#[cfg(unix)]
fn keep_links_inside(tree: &Tree, top: &Path) -> io::Result<()> {
    for (name, entry) in tree.entries() {
        if let super::tree::Entry::Link(target) = entry
            && let Ok(inside) = target.strip_prefix(&tree.root)
            && std::fs::remove_file(top.join(name)).is_ok()
        {
            std::os::unix::fs::symlink(top.join(inside), top.join(name))?;
        }
    }
    Ok(())
}

/// Paths in a checkout, each with what the user calls it.
pub(crate) struct Copies(pub(super) BTreeMap<PathBuf, PathBuf>);

impl Copies {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.keys().cloned().collect()
    }

    /// What the user would call a file at or below one of the paths.
    pub fn original(&self, copy: &Path) -> PathBuf {
        for above in copy.ancestors() {
            if let Some(given) = self.0.get(above)
                && let Ok(below) = copy.strip_prefix(above)
            {
                return given.components().chain(below.components()).collect();
            }
        }
        copy.to_owned()
    }
}
