//! The files that paths name or hold.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdc_document::files::{self, Found};

use super::delivery::Delivery;

pub(crate) const IGNORED: &str = "matches --ignore-filename-pattern";

pub(crate) struct Input {
    pub path: PathBuf,
    pub origin: Origin,
    /// `None` if it is as the flags say.
    pub delivery: Option<Arc<Delivery>>,
    /// The file's bytes, if they were read ahead.
    pub kept: Option<Vec<u8>>,
}

pub(crate) enum Origin {
    Stdin,
    /// On the command line, so read whatever it is called.
    Named,
    /// In a folder.
    Found,
    /// A kustomization or a chart, with what its tool made of it, or the complaint.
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
    pub fn new(path: PathBuf, origin: Origin) -> Self {
        Self { path, origin, delivery: None, kept: None }
    }

    /// Whether it is a file that is to be read as it stands.
    pub fn is_as_written(&self) -> bool {
        matches!(self.origin, Origin::Named | Origin::Found)
    }

    /// The same, and it is no pipe, which could be read only once.
    pub fn is_plain_file(&self) -> bool {
        matches!(self.origin, Origin::Found) || (self.is_as_written() && self.path.is_file())
    }

    pub fn is_built(&self) -> bool {
        matches!(self.origin, Origin::Built(_))
    }

    /// As reports call it.
    pub fn name(&self) -> PathBuf {
        if self.path == Path::new("-") { "stdin".into() } else { self.path.clone() }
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
pub(crate) fn discover(paths: &[PathBuf], is_ignored: impl Fn(&Path) -> bool) -> Vec<Input> {
    let mut inputs = Vec::new();
    for (path, found) in files::search(paths) {
        let origin = match found {
            Found::Named if path == Path::new("-") => Origin::Stdin,
            Found::Named => Origin::Named,
            Found::InFolder => Origin::Found,
            Found::Detour => Origin::Skipped("a link to a folder that holds it, or that is searched anyway"),
            Found::Unlisted(error) => Origin::Unlisted(error),
        };
        inputs.push(Input::new(path, origin));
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
