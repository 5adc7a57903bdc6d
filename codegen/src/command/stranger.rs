//! What a `crdc.toml` may not ask for when nobody named it, since it may come from a stranger's pull request.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Arg;
use crdc_runtime::cli::{self, git};

use crate::{Error, load};

/// Switches that use the credentials of whoever runs crdc.
const FORBIDDEN: [&str; 2] = ["cluster", "enable-helm"];
/// The flags whose folders are searched for manifests. The compiler searches those of the others.
const MANIFESTS: [&str; 2] = ["path", "old"];

const ADVICE: &str = "pass it on the command line, or trust the file with `--config crdc.toml`";

/// The repository that the current folder is in, or else that folder.
pub(super) struct Boundary(PathBuf);

impl Boundary {
    pub fn here() -> Result<Self, Error> {
        let here = env::current_dir().and_then(|folder| folder.canonicalize()).map_err(Error::io("."))?;
        Ok(Self(git::top_of(&here).unwrap_or(&here).to_owned()))
    }

    /// The flags that must go with a switch, or why it is refused.
    pub fn allow_switch(&self, flag: &Arg) -> Result<Option<OsString>, String> {
        let name = flag.get_id().as_str();
        if FORBIDDEN.contains(&name) {
            return Err(format!("a crdc.toml that nobody named may not turn on `{name}`; {ADVICE}"));
        }
        if name != "kustomize" {
            return Ok(None);
        }
        let mut confinement = OsString::from(format!("--{}=", cli::CONFINE_BUILDS));
        confinement.push(&self.0);
        Ok(Some(confinement))
    }

    /// A link in a folder may lead outside, so each file that would be read is looked at.
    pub fn allow_input(&self, flag: &Arg, path: &Path) -> Result<(), String> {
        self.allow_file(path)?;
        let files = if MANIFESTS.contains(&flag.get_id().as_str()) {
            cli::manifest_files(path)
        } else {
            // A folder that cannot be listed stops the command in the same place.
            load::files(&[path.to_owned()]).unwrap_or_default()
        };
        files.iter().try_for_each(|file| self.allow_file(file))
    }

    pub fn allow_file(&self, path: &Path) -> Result<(), String> {
        let whole = existing_part(path);
        if git::is_content_of(&self.0, &whole) {
            return Ok(());
        }
        let why = "a crdc.toml that nobody named reads nothing else";
        Err(format!("{} is not among the files of {}, and {why}; {ADVICE}", path.display(), self.0.display()))
    }
}

/// With links resolved. That a file is missing outside the repository is not for a stranger to learn either.
fn existing_part(path: &Path) -> PathBuf {
    Path::new(".").join(path).ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or_default()
}
