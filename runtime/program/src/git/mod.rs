//! Files as they are in a Git revision, found as they would be in a checkout of it.

mod checkout;
mod moves;
mod repository;
mod scratch;
mod search;
mod tree;

use std::collections::{BTreeSet, HashSet};
use std::path::{self, Component, Path, PathBuf};
use std::rc::Rc;
use std::{env, io};

pub(super) use checkout::Checkout;
pub use moves::{Move, Standing, moves};
pub use search::File;

use super::input::kustomization::absolute;
use checkout::Copies;
use crdc_document::files::is_manifest_name;
use repository::Repository;
use search::Walk;
use tree::{Entry, Resolved, Tree};

/// Some paths of a repository, in one of its revisions.
pub struct Revision {
    tree: Rc<Tree>,
    scopes: Vec<Scope>,
    /// If nobody named the paths: those that were named, which are left out of these.
    named: Option<HashSet<PathBuf>>,
}

/// One of the paths.
struct Scope {
    given: PathBuf,
    /// From the top of the repository. Its links are those of the revision.
    name: PathBuf,
}

impl Revision {
    /// In the repository that `paths` are in. `None` if none of them exists, which is for the caller to report.
    pub fn of(name: &str, paths: &[PathBuf]) -> io::Result<Option<Self>> {
        let (given, real): (Vec<_>, Vec<_>) =
            paths.iter().filter_map(|path| Some((path.clone(), path.canonicalize().ok()?))).unzip();
        let Some(folder) = real.first().and_then(|path| path.ancestors().find(|path| path.is_dir())) else {
            return Ok(None);
        };
        let tree = Tree::read(choose_repository(folder, &real)?, name)?;
        let mut scopes = Vec::new();
        for (given, real) in given.into_iter().zip(real) {
            let mut name = name_in(&tree.root, &given)?;
            // A link that is new may lead to what is old.
            if matches!(tree.resolve(&name), Resolved::Absent) {
                name = name_in(&tree.root, &real)?;
            }
            scopes.push(Scope { given, name });
        }
        Ok(Some(Self { tree: Rc::new(tree), scopes, named: None }))
    }

    /// The manifest files that the paths named or held. `is_ignored` gets each file's [`File::path`].
    pub fn files(&self, is_ignored: impl Fn(&Path) -> bool) -> io::Result<Vec<File>> {
        let mut walk = Walk::new(&self.tree, self.scopes.iter().map(|scope| scope.name.as_path()));
        for Scope { given, name } in &self.scopes {
            walk.add(given, name, |path| is_ignored(path) || self.leaves_out(path));
        }
        match walk.obstacles.pop() {
            Some(obstacle) if self.named.is_none() => Err(obstacle),
            _ => walk.read(),
        }
    }

    /// What lies outside the paths and is no longer as it was in the revision, where a moved object may be found.
    pub fn changed_elsewhere(&self) -> io::Result<Self> {
        let root = &self.tree.root;
        let mut named = HashSet::new();
        for scope in &self.scopes {
            named.extend([absolute(&scope.given), root.join(&scope.name), scope.given.canonicalize()?]);
        }
        let mut elsewhere = Self { tree: Rc::clone(&self.tree), scopes: Vec::new(), named: Some(named) };
        for name in self.tree.changed()?.into_iter().collect::<BTreeSet<_>>() {
            let given = root.join(&name);
            let is_submodule = matches!(self.tree.entry(&name), Some(Entry::Folder(_))) || given.join(".git").exists();
            if (is_submodule || is_manifest_name(&name)) && !elsewhere.leaves_out(&given) {
                elsewhere.scopes.push(Scope { given, name });
            }
        }
        Ok(elsewhere)
    }

    /// Whether a file is within the paths that were named, if these are the others.
    pub fn leaves_out(&self, file: &Path) -> bool {
        self.named.as_ref().is_some_and(|named| file.ancestors().any(|above| named.contains(above)))
    }

    /// The paths that are on the disk.
    pub fn present_paths(&self) -> Vec<PathBuf> {
        let paths = self.scopes.iter().map(|scope| scope.given.clone());
        paths.filter(|path| path.is_file() || path.is_dir()).collect()
    }

    /// Copies the whole tree into a temporary folder.
    pub(super) fn check_out(&self) -> io::Result<Checkout> {
        Checkout::of(&self.tree)
    }

    /// Where the paths are in the copy.
    pub(super) fn copies_in(&self, checkout: &Checkout) -> Copies {
        let copies = self.scopes.iter().map(|scope| (checkout.top().join(&scope.name), scope.given.clone()));
        Copies(copies.filter(|(copy, _)| copy.exists()).collect())
    }

    /// Fails if the revision has a submodule that cannot be read.
    pub(super) fn require_submodules(&self) -> io::Result<()> {
        let unavailable = self.tree.entries().filter(|(_, entry)| matches!(entry, Entry::Unavailable));
        unavailable.map(|(name, _)| name).min().map_or(Ok(()), |name| Err(tree::unavailable(name)))
    }
}

/// The top of the repository that a folder is in, found without running git.
pub fn top_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

/// A revision is one of the repository that the user stands in, even for a path in one of its submodules.
fn choose_repository(folder: &Path, paths: &[PathBuf]) -> io::Result<Repository> {
    let here = env::current_dir()?.canonicalize()?;
    let innermost = Repository::around(folder)?;
    let mut fallback = None;
    let mut candidate = Some(innermost.clone());
    while let Some(repository) = candidate {
        if paths.iter().all(|path| path.starts_with(&repository.folder)) {
            if here.starts_with(&repository.folder) {
                return Ok(repository);
            }
            fallback.get_or_insert_with(|| repository.clone());
        }
        candidate = repository.superproject()?;
    }
    Ok(fallback.unwrap_or(innermost))
}

/// A path from `root`. Links within the repository stay, since they may have led elsewhere in the revision.
fn name_in(root: &Path, given: &Path) -> io::Result<PathBuf> {
    let whole = path::absolute(given)?;
    let steps: Vec<_> = whole.components().collect();
    let shortest = steps.iter().rposition(|step| *step == Component::ParentDir).map_or(1, |at| at + 1);
    for length in shortest..=steps.len() {
        let (start, rest) = steps.split_at(length);
        if let Ok(inside) = PathBuf::from_iter(start).canonicalize()?.strip_prefix(root)
            && whole.canonicalize()?.starts_with(root)
        {
            return Ok(inside.components().chain(rest.iter().copied()).collect());
        }
    }
    Err(io::Error::other(format!("{} is outside the repository {}", given.display(), root.display())))
}

/// Whether a path without links is among the files of the repository at `top`. Git's own, with their tokens, are not.
pub fn is_content_of(top: &Path, real: &Path) -> bool {
    real.strip_prefix(top).is_ok_and(|below| !below.iter().any(|name| name.eq_ignore_ascii_case(".git")))
}
