//! The one writer of generated files. It leaves unchanged files alone and replaces the others all together.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::diagnostics::Error;

/// Text by path, with `/` between the parts.
pub(crate) type Files = BTreeMap<String, String>;

/// Lists what was generated, so that the next run removes what is stale and nothing else.
const INDEX: &str = ".crdc-files";

/// How a folder differs from what is to be in it.
#[derive(Default)]
struct Differences<'a> {
    changed: Vec<ChangedFile<'a>>,
    /// Written by an earlier run, and no longer wanted.
    stale: Vec<PathBuf>,
    /// Files that would be overwritten, but that crdc did not write.
    foreign: Vec<PathBuf>,
}

/// A file that is missing, or that holds something other than `text`.
struct ChangedFile<'a> {
    path: PathBuf,
    text: &'a str,
}

/// Fails unless [`write()`] would leave `folder` as it is.
pub(crate) fn check(folder: &Path, files: &Files) -> Result<(), Error> {
    let index = index_text(files);
    let differences = compare(folder, files, &index)?;
    let mut paths: Vec<PathBuf> = differences.changed.into_iter().map(|file| file.path).collect();
    paths.extend(differences.stale);
    if paths.is_empty() { Ok(()) } else { Err(Error::Stale(paths)) }
}

pub(crate) fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    let index = index_text(files);
    let Differences { changed, stale, foreign } = compare(folder, files, &index)?;
    if let Some(path) = foreign.first() {
        let message = format!("{} was not written by crdc; remove it, or generate into another folder", path.display());
        return Err(Error::Usage(message));
    }
    if let Err(error) = replace_all(&changed) {
        for file in &changed {
            // Some were never staged, and the first error is the one to tell.
            let _ = fs::remove_file(file.staged_path());
        }
        return Err(error);
    }
    for path in stale {
        fs::remove_file(&path).map_err(Error::io(&path))?;
        remove_emptied_folders(&path, folder);
    }
    Ok(())
}

/// Every file is written beside its place before any is moved there, so that a full disk leaves the old ones whole.
fn replace_all(changed: &[ChangedFile<'_>]) -> Result<(), Error> {
    for file in changed {
        file.stage().map_err(Error::io(&file.path))?;
    }
    for file in changed {
        fs::rename(file.staged_path(), &file.path).map_err(Error::io(&file.path))?;
    }
    Ok(())
}

impl ChangedFile<'_> {
    fn staged_path(&self) -> PathBuf {
        self.path.with_added_extension(format!("{}.tmp", std::process::id()))
    }

    fn stage(&self) -> io::Result<()> {
        if let Some(parent) = self.path.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::write(self.staged_path(), self.text)
    }
}

/// Those between a `removed` file and `top`.
fn remove_emptied_folders(removed: &Path, top: &Path) {
    for folder in removed.ancestors().skip(1) {
        // Removing fails, as it should, at the first folder that still holds something.
        if folder == top || fs::remove_dir(folder).is_err() {
            return;
        }
    }
}

fn compare<'a>(folder: &Path, files: &'a Files, index: &'a str) -> Result<Differences<'a>, Error> {
    let earlier = read_index(folder)?;
    let mut differences = Differences::default();
    for name in &earlier {
        let path = folder.join(name);
        if !files.contains_key(name) && path.is_file() {
            differences.stale.push(path);
        }
    }
    let generated = files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    for (name, text) in [(INDEX, index)].into_iter().chain(generated) {
        let path = folder.join(name);
        if let Some(existing) = read_if_present(&path)? {
            if has_text(&existing, text) {
                continue;
            }
            if name != INDEX && !earlier.contains(name) {
                differences.foreign.push(path.clone());
            }
        }
        differences.changed.push(ChangedFile { path, text });
    }
    Ok(differences)
}

/// Git may have checked the file out with other line endings.
fn has_text(existing: &[u8], text: &str) -> bool {
    let without_returns = existing.iter().copied().filter(|&byte| byte != b'\r');
    existing == text.as_bytes() || without_returns.eq(text.bytes())
}

fn index_text(files: &Files) -> String {
    files.keys().map(|path| format!("{path}\n")).collect()
}

/// What the last run wrote. A path that leads out of the folder is ignored, so that nothing there can be removed.
fn read_index(folder: &Path) -> Result<BTreeSet<String>, Error> {
    let bytes = read_if_present(&folder.join(INDEX))?.unwrap_or_default();
    let mut names = BTreeSet::new();
    for name in String::from_utf8_lossy(&bytes).lines() {
        if Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            names.insert(name.to_owned());
        }
    }
    Ok(names)
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::Io(path.to_owned(), error)),
    }
}
