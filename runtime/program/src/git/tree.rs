//! The names in a revision, with those of its submodules, and where its links lead.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::repository::Repository;

/// Of links in one path, as on Linux.
const MOST_LINKS: usize = 40;

pub(super) struct Tree {
    /// The top of the working tree.
    pub root: PathBuf,
    /// The repository itself, and then each submodule after the one that holds it.
    pub stores: Vec<Store>,
    /// By their paths from the top.
    entries: HashMap<PathBuf, Entry>,
}

/// One repository's share of the tree.
pub(super) struct Store {
    pub repository: Repository,
    /// The id of its tree.
    pub id: String,
    /// Where that is, from the top.
    pub at: PathBuf,
}

pub(super) enum Entry {
    Folder(Vec<OsString>),
    File(Blob),
    Link(PathBuf),
    /// A submodule whose commit is not on this disk.
    Unavailable,
}

pub(super) struct Blob {
    /// An index into the stores.
    pub store: usize,
    pub id: String,
}

pub(super) enum Resolved<'t> {
    /// With its path from the top, which has no links.
    Found(PathBuf, &'t Entry),
    Absent,
    /// A link leads out of the repository.
    Outside,
}

impl Tree {
    pub fn read(repository: Repository, revision: &str) -> io::Result<Self> {
        let root = repository.folder.clone();
        let id = tree_id(&repository, revision).ok_or_else(|| {
            io::Error::other(format!("{} has no revision {revision:?}; is it fetched?", root.display()))
        })?;
        let mut tree =
            Self { root, stores: vec![Store { repository, id, at: PathBuf::new() }], entries: HashMap::new() };
        let mut next = 0;
        while next < tree.stores.len() {
            tree.list(next)?;
            next += 1;
        }
        Ok(tree)
    }

    /// Adds the entries of one store, and a store for each of its submodules.
    fn list(&mut self, store: usize) -> io::Result<()> {
        let Store { repository, id, at } = &self.stores[store];
        let mut listed = Vec::new();
        let mut links = Vec::new();
        let mut submodules = Vec::new();
        let records = repository.records(&["ls-tree", "-r", "-t", "-z", id])?;
        for (mode, id, path) in records.iter().filter_map(|record| fields(record)) {
            match mode {
                "040000" => listed.push((path, Entry::Folder(Vec::new()))),
                "120000" => links.push((path, id)),
                "160000" => match self.open_submodule(&self.stores[store], path, id) {
                    Some(submodule) => {
                        listed.push((path, Entry::Folder(Vec::new())));
                        submodules.push(submodule);
                    }
                    None if self.is_idle_submodule(&self.stores[store], path, id) => {}
                    None => listed.push((path, Entry::Unavailable)),
                },
                _ => listed.push((path, Entry::File(Blob { store, id: id.to_owned() }))),
            }
        }
        let (paths, ids): (Vec<_>, Vec<_>) = links.into_iter().unzip();
        for (path, target) in paths.into_iter().zip(repository.blobs(&ids)?) {
            listed.push((path, Entry::Link(String::from_utf8_lossy(&target).into_owned().into())));
        }
        self.entries.insert(at.clone(), Entry::Folder(Vec::new()));
        for (path, entry) in listed {
            let name = at.join(path);
            if let Some(Entry::Folder(children)) = name.parent().and_then(|parent| self.entries.get_mut(parent)) {
                children.extend(name.file_name().map(ToOwned::to_owned));
            }
            self.entries.insert(name, entry);
        }
        self.stores.append(&mut submodules);
        Ok(())
    }

    /// Its objects are behind its working tree or, once that is moved or removed, only in its parent's `modules`.
    fn open_submodule(&self, parent: &Store, path: &str, commit: &str) -> Option<Store> {
        let at = parent.at.join(path);
        let folder = self.root.join(&at);
        let open = |git_dir: PathBuf| {
            let repository = Repository::stored_in(git_dir, if folder.is_dir() { &folder } else { &self.root });
            Some(Store { id: tree_id(&repository, commit)?, repository, at: at.clone() })
        };
        let own = parent.repository.line(&["rev-parse", "--resolve-git-dir", &folder.join(".git").to_string_lossy()]);
        own.ok().and_then(|git_dir| open(git_dir.into())).or_else(|| open(kept_git_dir(parent, path)?))
    }

    /// Whether a submodule is not checked out and has not changed, so that neither side has anything from it.
    fn is_idle_submodule(&self, parent: &Store, path: &str, commit: &str) -> bool {
        let staged = parent.repository.records(&["ls-files", "--stage", "-z", "--", &format!(":(literal){path}")]);
        !self.root.join(&parent.at).join(path).join(".git").exists()
            && staged.is_ok_and(|records| records.iter().any(|record| record.contains(commit)))
    }

    pub fn entry(&self, name: &Path) -> Option<&Entry> {
        self.entries.get(name)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&PathBuf, &Entry)> {
        self.entries.iter()
    }

    /// Follows a path from the top, as the system would in a checkout.
    pub fn resolve(&self, name: &Path) -> Resolved<'_> {
        let steps_of =
            |path: &Path| path.components().rev().map(|step| step.as_os_str().to_owned()).collect::<Vec<_>>();
        let mut waiting = steps_of(name);
        let mut here = self.root.clone();
        let mut links = 0;
        while let Some(step) = waiting.pop() {
            if step == ".." {
                here.pop();
            } else if step != "." {
                here.push(step);
            }
            let Ok(inside) = here.strip_prefix(&self.root) else { continue };
            match self.entry(inside) {
                Some(Entry::Link(target)) if links < MOST_LINKS => {
                    links += 1;
                    here.pop();
                    waiting.extend(steps_of(target));
                }
                Some(Entry::Folder(_) | Entry::File(_)) => {}
                Some(Entry::Unavailable) => break,
                Some(Entry::Link(_)) | None => return Resolved::Absent,
            }
        }
        let Ok(inside) = here.strip_prefix(&self.root) else { return Resolved::Outside };
        self.entry(inside).map_or(Resolved::Absent, |entry| Resolved::Found(inside.to_owned(), entry))
    }

    /// The files and submodules that are new, gone, or may have changed. One may be named twice.
    pub fn changed(&self) -> io::Result<Vec<PathBuf>> {
        let Store { repository, id, .. } = &self.stores[0];
        let tracked = repository.records(&["diff-index", "--name-only", "--ignore-submodules=none", "-z", id, "--"])?;
        let untracked = repository.records(&["ls-files", "--others", "--exclude-standard", "-z"])?;
        Ok(tracked.into_iter().chain(untracked).map(PathBuf::from).collect())
    }
}

pub(super) fn unavailable(submodule: &Path) -> io::Error {
    io::Error::other(format!(
        "the old commit of the submodule {} is not here; check the submodule out, and fetch its history",
        submodule.display()
    ))
}

fn tree_id(repository: &Repository, revision: &str) -> Option<String> {
    repository.line(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")]).ok()
}

/// The mode, the id and the path in `MODE TYPE ID\tPATH`.
fn fields(record: &str) -> Option<(&str, &str, &str)> {
    let (head, path) = record.split_once('\t')?;
    Some((head.split_once(' ')?.0, head.rsplit_once(' ')?.1, path))
}

/// Where git keeps the submodule that the revision's `.gitmodules` has at `path`.
fn kept_git_dir(parent: &Store, path: &str) -> Option<PathBuf> {
    let blob = format!("--blob={}:.gitmodules", parent.id);
    let settings = parent.repository.records(&["config", &blob, "--list", "-z"]).ok()?;
    let ending = format!(".path\n{path}");
    let name = settings.iter().find_map(|setting| setting.strip_prefix("submodule.")?.strip_suffix(&ending))?;
    if !Path::new(name).components().all(|step| matches!(step, Component::Normal(_))) {
        return None;
    }
    let git_dir = parent.repository.line(&["rev-parse", "--absolute-git-dir"]).ok()?;
    Some(Path::new(&git_dir).join("modules").join(name))
}
