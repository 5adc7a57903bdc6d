//! The one walk through folders, so that every command finds the same files.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// What is at a path.
pub enum Found {
    /// One of the inputs, to be read whatever it is called.
    Named,
    /// A manifest file in a folder.
    InFolder,
    /// A link to a folder that is searched under another name, or that holds the link.
    Detour,
    /// A folder that cannot be listed.
    Unlisted(io::Error),
}

/// What `inputs` name or hold: in their order, and by name within a folder.
pub fn search(inputs: &[PathBuf]) -> Vec<(PathBuf, Found)> {
    let mut searched = Searched::new(inputs.iter().filter_map(|input| input.canonicalize().ok()));
    let mut found = Vec::new();
    for input in inputs {
        if input.is_dir() {
            walk(input, &mut searched, &mut found);
        } else {
            found.push((input.clone(), Found::Named));
        }
    }
    found
}

fn walk(folder: &Path, searched: &mut Searched, found: &mut Vec<(PathBuf, Found)>) {
    let mut entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Err(error) => found.extend(obstacle(error)),
            Ok(entry) if entry.file_type().is_dir() => {
                if entry.file_name() == ".git" {
                    entries.skip_current_dir();
                } else if entry.path_is_symlink() && !leads_somewhere_new(entry.path(), searched) {
                    entries.skip_current_dir();
                    found.push((entry.into_path(), Found::Detour));
                }
            }
            // A pipe or a device might never end.
            Ok(entry) if entry.file_type().is_file() && is_manifest_name(entry.path()) => {
                found.push((entry.into_path(), Found::InFolder));
            }
            Ok(_) => {}
        }
    }
}

fn leads_somewhere_new(link: &Path, searched: &mut Searched) -> bool {
    match (link.parent().map(Path::canonicalize), link.canonicalize()) {
        (Some(Ok(folder)), Ok(target)) => searched.follow(&folder, &target),
        _ => false,
    }
}

fn obstacle(error: walkdir::Error) -> Option<(PathBuf, Found)> {
    let path = error.path().map(Path::to_owned).unwrap_or_default();
    let Some(error) = error.into_io_error() else { return Some((path, Found::Detour)) };
    if !path.is_symlink() || path.is_dir() {
        return Some((path, Found::Unlisted(error)));
    }
    // A broken link is reported when it is read.
    is_manifest_name(&path).then_some((path, Found::InFolder))
}

/// The folders that a search covers, with their links resolved.
pub struct Searched(HashSet<PathBuf>);

impl Searched {
    pub fn new(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(inputs.into_iter().collect())
    }

    /// Whether to follow a link from `folder` to `target`, which then counts as covered.
    pub fn follow(&mut self, folder: &Path, target: &Path) -> bool {
        let is_covered = target.ancestors().any(|above| self.0.contains(above));
        !is_covered && !folder.starts_with(target) && self.0.insert(target.to_owned())
    }
}

/// Whether a file in a folder is read. macOS leaves `._NAME` beside the real one, and Emacs `.#NAME`.
pub fn is_manifest_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    if name.starts_with(b"._") || name.starts_with(b".#") {
        return false;
    }
    let extension = path.extension().unwrap_or_default();
    name == b"Kustomization" || ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn hidden_folders_are_searched_and_a_link_is_followed_only_to_something_new() {
        let top = tempfile::tempdir().unwrap();
        for file in ["in/.deploy/a.yaml", "in/.git/b.yaml", "in/._c.yaml", "in/z/d.YML", "in/z/e.txt", "out/f.json"] {
            let file = top.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let input = top.path().join("in");
        let links =
            [("above", ".."), ("broken.yaml", "gone"), ("first", "../out"), ("inside", "z"), ("second", "../out")];
        for (link, target) in links {
            symlink(target, input.join(link)).unwrap();
        }
        let mut read = Vec::new();
        let mut detours = Vec::new();
        for (path, found) in search(std::slice::from_ref(&input)) {
            let list = if matches!(found, Found::Detour) { &mut detours } else { &mut read };
            list.push(path.strip_prefix(&input).unwrap().display().to_string());
        }
        assert_eq!(read, [".deploy/a.yaml", "broken.yaml", "first/f.json", "z/d.YML"]);
        assert_eq!(detours, ["above", "inside", "second"]);
    }
}
