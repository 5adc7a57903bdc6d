//! The folder that keeps compiled programs, and that concurrent runs can share.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io, process};

use crate::Error;
use crate::command::output::say;

/// The least recently used programs past this many are removed.
const KEPT_PROGRAMS: usize = 32;
/// Beside each program is a file of its build's warnings, whose time says when the program was last used.
const WARNINGS: &str = "warnings";

pub(super) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Self, Error> {
        let Some(top) = configured_folder() else {
            return Err(Error::Usage("there is no home folder for the cache; set CRDC_CACHE".to_owned()));
        };
        let folder = std::path::absolute(top.join(env!("CARGO_PKG_VERSION"))).map_err(Error::io(top))?;
        Ok(Self { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn programs(&self) -> PathBuf {
        self.folder.join("programs")
    }

    /// A program, and its build's warnings.
    pub fn find(&self, key: &str) -> Option<(PathBuf, String)> {
        let program = self.programs().join(key);
        let warnings_file = program.with_extension(WARNINGS);
        let warnings = fs::read_to_string(&warnings_file).ok()?;
        if !program.exists() {
            return None;
        }
        // A cache that cannot be written to is still of use.
        let _ = File::open(&warnings_file).and_then(|file| file.set_modified(SystemTime::now()));
        Some((program, warnings))
    }

    /// Keeps other builds out until the file is dropped.
    pub fn take_turn(&self) -> Result<File, Error> {
        fs::create_dir_all(self.programs()).map_err(Error::io(&self.folder))?;
        let path = self.folder.join("lock");
        let file = File::create(&path).map_err(Error::io(&path))?;
        if file.try_lock().is_err() {
            say("crdc: waiting for another build that uses the cache");
            file.lock().map_err(Error::io(&path))?;
        }
        Ok(file)
    }

    /// Copies a program in, and returns its place.
    pub fn add(&self, key: &str, compiled: &Path, warnings: &str) -> Result<PathBuf, Error> {
        let program = self.programs().join(key);
        install(compiled, &program)?;
        let warnings_file = program.with_extension(WARNINGS);
        fs::write(&warnings_file, warnings).map_err(Error::io(&warnings_file))?;
        // Failing to tidy up harms nothing.
        let _ = self.evict();
        Ok(program)
    }

    fn evict(&self) -> io::Result<()> {
        let mut used = Vec::new();
        for entry in fs::read_dir(self.programs())? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == WARNINGS) {
                used.push((fs::metadata(&path)?.modified()?, path));
            }
        }
        used.sort();
        for (_, warnings_file) in used.iter().rev().skip(KEPT_PROGRAMS) {
            fs::remove_file(warnings_file)?;
            fs::remove_file(warnings_file.with_extension(""))?;
        }
        Ok(())
    }
}

/// A key for the cache.
pub(super) fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn configured_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(chosen) = variable("CRDC_CACHE") {
        return Some(chosen);
    }
    let caches = match variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA")) {
        Some(caches) => caches,
        None => env::home_dir()?.join(".cache"),
    };
    Some(caches.join("crdc"))
}

/// Copies a program so that it appears whole, or not at all.
pub(super) fn install(from: &Path, to: &Path) -> Result<(), Error> {
    if let Some(parent) = to.parent() {
        fs::create_dir_all(parent).map_err(Error::io(to))?;
    }
    let staged = to.with_added_extension(format!("{}.tmp", process::id()));
    let outcome = fs::copy(from, &staged).and_then(|_| fs::rename(&staged, to));
    if outcome.is_err() {
        // It may never have been made, and the first error is the one to tell.
        let _ = fs::remove_file(&staged);
    }
    outcome.map_err(Error::io(to))
}
