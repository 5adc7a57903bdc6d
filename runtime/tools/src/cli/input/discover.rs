//! The files that paths name or hold.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

pub(in crate::cli) const IGNORED: &str = "matches --ignore-filename-pattern";

pub(in crate::cli) struct Input {
    pub path: PathBuf,
    pub origin: Origin,
}

pub(in crate::cli) enum Origin {
    Stdin,
    /// On the command line, so read whatever it is called.
    Named,
    /// In a folder.
    Found,
    /// A kustomization, with what kustomize made of it, or its complaint.
    Built(Result<Vec<u8>, String>),
    /// Standard input or a named pipe, read ahead.
    Piped(Vec<u8>),
    /// Part of what a kustomization builds, and checked there.
    Covered,
    /// Not to be read, for this reason.
    Skipped(&'static str),
    /// A folder that cannot be listed, or a pipe that broke.
    Unlisted(io::Error),
}

impl Input {
    pub fn name(&self) -> Cow<'_, str> {
        if self.path.as_os_str() == "-" { "stdin".into() } else { self.path.to_string_lossy() }
    }

    /// Whether its text is to be looked at.
    pub fn is_read(&self) -> bool {
        !matches!(self.origin, Origin::Skipped(_) | Origin::Covered)
    }

    /// Nobody named it, so it may be some other tool's file.
    pub fn may_be_foreign(&self) -> bool {
        matches!(self.origin, Origin::Found)
    }
}

/// The files in the order of `paths`, each once, and by name within a folder.
pub(in crate::cli) fn discover(paths: &[PathBuf], is_ignored: impl Fn(&Path) -> bool) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        if path.as_os_str() == "-" {
            inputs.push(Input { path: path.clone(), origin: Origin::Stdin });
        } else if path.is_dir() {
            walk(path, &mut inputs);
        } else {
            inputs.push(Input { path: path.clone(), origin: Origin::Named });
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        inputs.retain(|input| seen.insert(input.path.strip_prefix(".").unwrap_or(&input.path).to_owned()));
    }
    for input in inputs.iter_mut().filter(|input| !matches!(input.origin, Origin::Stdin) && is_ignored(&input.path)) {
        input.origin = Origin::Skipped(IGNORED);
    }
    inputs
}

fn walk(folder: &Path, inputs: &mut Vec<Input>) {
    let entries = match list(folder) {
        Ok(entries) => entries,
        Err(error) => return inputs.push(Input { path: folder.to_owned(), origin: Origin::Unlisted(error) }),
    };
    for (path, kind) in entries {
        if kind.is_dir() {
            if !path.ends_with(".git") {
                walk(&path, inputs);
            }
        } else if kind.is_symlink() && path.is_dir() {
            // kubectl does not follow it either, and it may lead in a circle.
            inputs.push(Input { path, origin: Origin::Skipped("a link to a folder") });
        } else if is_manifest_name(&path) && (kind.is_file() || kind.is_symlink() && !is_special(&path)) {
            inputs.push(Input { path, origin: Origin::Found });
        }
    }
}

/// The types come with the listing, so that a plain file costs no `stat`.
fn list(folder: &Path) -> io::Result<Vec<(PathBuf, FileType)>> {
    let entries = fs::read_dir(folder)?.map(|entry| entry.and_then(|entry| Ok((entry.path(), entry.file_type()?))));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
    Ok(entries)
}

/// A pipe or a device, which might never end.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|target| !target.is_file())
}

/// Whether a file in a folder is read. macOS leaves binary `._NAME` files beside the real ones.
pub(in crate::cli) fn is_manifest_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let ends_with = |end: &[u8]| name[name.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end);
    (ends_with(b".yaml") || ends_with(b".yml") || ends_with(b".json") || name == b"Kustomization")
        && !name.starts_with(b"._")
}
