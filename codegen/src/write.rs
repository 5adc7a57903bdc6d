//! The one writer of generated files. It leaves unchanged files alone and replaces the others all together.
//!
//! A run can be killed at any point. The index names every file before it is staged and until it is removed, so the
//! next run finds all that was left.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::diagnostics::Error;

/// Text by path, with `/` between the parts.
pub type Files = BTreeMap<String, String>;

/// Lists what was generated, so that the next run removes what is stale and nothing else.
const INDEX: &str = ".crdc-files";

/// How a folder differs from what is to be in it.
#[derive(Default)]
struct Differences<'a> {
    /// What the index lists now.
    earlier: BTreeSet<String>,
    changed: Vec<ChangedFile<'a>>,
    /// Written by an earlier run, and no longer wanted.
    stale: Vec<PathBuf>,
    /// Staged by a run that was killed.
    abandoned: Vec<PathBuf>,
    /// Files that would be overwritten, but that crdc did not write.
    foreign: Vec<PathBuf>,
}

/// A file that is missing, or that holds something other than `text`.
struct ChangedFile<'a> {
    path: PathBuf,
    text: &'a str,
}

/// Fails unless [`write()`] would leave `folder` as it is.
pub fn check(folder: &Path, files: &Files) -> Result<(), Error> {
    let _turn = take_turn(folder);
    let Differences { changed, stale, abandoned, .. } = compare(folder, files)?;
    let mut paths = Vec::new();
    if let Some(index) = changed_index(folder, &index_text(files.keys()))? {
        paths.push(index.path);
    }
    paths.extend(changed.into_iter().map(|file| file.path));
    paths.extend(stale);
    paths.extend(abandoned);
    if paths.is_empty() { Ok(()) } else { Err(Error::Stale(paths)) }
}

pub fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(Error::io(folder))?;
    let _turn = take_turn(folder);
    let Differences { earlier, changed, stale, abandoned, foreign } = compare(folder, files)?;
    if let Some(path) = foreign.first() {
        let message = format!("{} was not written by crdc; remove it, or generate into another folder", path.display());
        return Err(Error::Usage(message));
    }
    for path in &abandoned {
        fs::remove_file(path).map_err(Error::io(path))?;
    }
    let old_and_new: BTreeSet<_> = earlier.iter().chain(files.keys()).collect();
    write_index(folder, &index_text(old_and_new))?;
    replace_all(&changed)?;
    for path in &stale {
        fs::remove_file(path).map_err(Error::io(path))?;
    }
    for name in earlier.iter().filter(|name| !files.contains_key(*name)) {
        remove_emptied_folders(&folder.join(name), folder);
    }
    write_index(folder, &index_text(files.keys()))
}

/// Whether the index of some folder above `file` lists it.
pub fn has_written(file: &Path) -> bool {
    let Ok(file) = std::path::absolute(file) else { return false };
    file.ancestors().skip(1).any(|folder| {
        let index = if folder.join(INDEX).is_file() { fs::read_to_string(folder.join(INDEX)).ok() } else { None };
        index.is_some_and(|index| index.lines().any(|name| folder.join(name) == file))
    })
}

/// Writes one file that is no part of a generated folder, whole or not at all.
pub fn replace(file: &Path, text: &str) -> Result<(), Error> {
    replace_all(&[ChangedFile { path: file.to_owned(), text }])
}

/// Keeps other runs out of `folder` until it is dropped. Where a folder cannot be locked, runs do not wait.
fn take_turn(folder: &Path) -> Option<File> {
    let handle = File::open(folder.join(".")).ok()?;
    handle.lock().ok()?;
    Some(handle)
}

fn write_index(folder: &Path, text: &str) -> Result<(), Error> {
    replace_all(changed_index(folder, text)?.as_slice())
}

fn changed_index<'a>(folder: &Path, text: &'a str) -> Result<Option<ChangedFile<'a>>, Error> {
    let path = folder.join(INDEX);
    match read_if_present(&path)? {
        Some(existing) if has_text(&existing, text) => Ok(None),
        _ => Ok(Some(ChangedFile { path, text })),
    }
}

fn replace_all(changed: &[ChangedFile<'_>]) -> Result<(), Error> {
    let outcome = stage_and_move(changed);
    if outcome.is_err() {
        for file in changed {
            // Some were never staged, and the first error is the one to tell.
            let _ = fs::remove_file(file.staged_path());
        }
    }
    outcome
}

/// Every file is written beside its place before any is moved there, so that a full disk leaves the old ones whole.
fn stage_and_move(changed: &[ChangedFile<'_>]) -> Result<(), Error> {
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

/// The file that `path` would have replaced, if it is named as [`ChangedFile::staged_path`] names them.
fn staged_for(path: &Path) -> Option<PathBuf> {
    let with_process = path.with_extension("");
    let is_staged = path.extension()? == "tmp" && with_process.extension()?.to_str()?.parse::<u32>().is_ok();
    if is_staged { Some(with_process.with_extension("")) } else { None }
}

/// What runs that were killed had staged for any of `known`.
fn find_abandoned(known: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let parents: BTreeSet<_> = known.iter().filter_map(|path| path.parent()).collect();
    let mut found = Vec::new();
    for parent in parents {
        // A folder that is not there yet holds nothing.
        let Ok(entries) = fs::read_dir(parent.join(".")) else { continue };
        for entry in entries.flatten() {
            let path = parent.join(entry.file_name());
            if staged_for(&path).is_some_and(|place| known.contains(&place)) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

/// Those between a `removed` file and `top`.
fn remove_emptied_folders(removed: &Path, top: &Path) {
    for folder in removed.ancestors().skip(1) {
        if folder == top {
            return;
        }
        // Removing fails, as it should, for a folder that still holds something.
        let _ = fs::remove_dir(folder);
    }
}

fn compare<'a>(folder: &Path, files: &'a Files) -> Result<Differences<'a>, Error> {
    if let Some(link) = files.keys().find_map(|name| link_above(folder, name)) {
        let message = format!("{} is a link, and crdc writes through none; make it a folder", link.display());
        return Err(Error::Usage(message));
    }
    let earlier = read_index(folder)?;
    let mut known = BTreeSet::from([folder.join(INDEX)]);
    known.extend(earlier.iter().chain(files.keys()).map(|name| folder.join(name)));
    let mut differences = Differences { abandoned: find_abandoned(&known), ..Differences::default() };
    for name in &earlier {
        let path = folder.join(name);
        if !files.contains_key(name) && path.is_file() {
            differences.stale.push(path);
        }
    }
    for (name, text) in files {
        let path = folder.join(name);
        if let Some(existing) = read_if_present(&path)? {
            if has_text(&existing, text) {
                continue;
            }
            if !earlier.contains(name) {
                differences.foreign.push(path.clone());
            }
        }
        differences.changed.push(ChangedFile { path, text });
    }
    Ok(Differences { earlier, ..differences })
}

/// Git may have checked the file out with other line endings.
fn has_text(existing: &[u8], text: &str) -> bool {
    let without_returns = existing.iter().copied().filter(|&byte| byte != b'\r');
    existing == text.as_bytes() || without_returns.eq(text.bytes())
}

fn index_text<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|path| format!("{path}\n")).collect()
}

/// A link among the folders between `folder` and the file called `name`. It could lead anywhere.
fn link_above(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in Path::new(name).parent()?.components() {
        path.push(part);
        if path.is_symlink() {
            return Some(path);
        }
    }
    None
}

/// What the last run wrote. A path that could lead out of the folder, by its spelling or through a link, is ignored,
/// so that nothing there can be removed.
fn read_index(folder: &Path) -> Result<BTreeSet<String>, Error> {
    let bytes = read_if_present(&folder.join(INDEX))?.unwrap_or_default();
    let mut names = BTreeSet::new();
    for name in String::from_utf8_lossy(&bytes).lines() {
        let leads_down = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if !name.is_empty() && leads_down && link_above(folder, name).is_none() {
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
