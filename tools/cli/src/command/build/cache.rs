//! The folder in which Cargo keeps what it has compiled, and that concurrent runs take turns at.

use std::env;
use std::fs::{self, File};
use std::path::{self, PathBuf};

use crdc::Error;
use crdc_program::console::say;

use crate::command::failure::Failure;

pub(super) struct Cache {
    pub folder: PathBuf,
    /// Keeps other builds out.
    _lock: File,
}

impl Cache {
    pub fn take() -> Result<Self, Failure> {
        let Some(top) = configured_folder() else {
            return Err(Failure::Usage("there is no home folder for the cache; set CRDC_CACHE".to_owned()));
        };
        let folder = path::absolute(top.join(env!("CARGO_PKG_VERSION"))).map_err(Error::io(top))?;
        fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        let lock = File::create(folder.join("lock")).map_err(Error::io(&folder))?;
        if lock.try_lock().is_err() {
            say("crdc: waiting for another build that uses the cache");
            lock.lock().map_err(Error::io(&folder))?;
        }
        Ok(Self { folder, _lock: lock })
    }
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
