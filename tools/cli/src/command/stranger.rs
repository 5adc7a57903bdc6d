//! What a `crdc.toml` may not ask for when nobody named it, since it may come from a stranger's pull request.

use std::env;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches};
use crdc::Error;
use crdc_document::files::{self, Found};
use crdc_program::git;

/// Flags that write files, or use the credentials of whoever runs crdc.
const FORBIDDEN: [&str; 3] = ["cluster", "enable-helm", "save-crds"];

const ADVICE: &str = "pass it on the command line, or trust the file with `--config crdc.toml`";

/// The repository that the current folder is in, or else that folder.
pub(super) struct Boundary(PathBuf);

impl Boundary {
    pub fn here() -> Result<Self, Error> {
        let here = env::current_dir().and_then(|folder| folder.canonicalize()).map_err(Error::io("."))?;
        Ok(Self(git::top_of(&here).unwrap_or(&here).to_owned()))
    }

    /// Refuses what a stranger may not ask for with `flag`. If that turns builds on, gives the folder to keep them in.
    pub fn allow(&self, flag: &Arg, matches: &ArgMatches) -> Result<Option<PathBuf>, String> {
        let name = flag.get_long().unwrap_or_default();
        if FORBIDDEN.contains(&name) {
            return Err(format!("a crdc.toml that nobody named may not turn on `{name}`; {ADVICE}"));
        }
        if let Ok(Some(paths)) = matches.try_get_many::<PathBuf>(flag.get_id().as_str()) {
            for path in paths {
                self.allow_input(path)?;
            }
        }
        Ok((name == "kustomize").then(|| self.0.clone()))
    }

    /// A link in a folder may lead outside, so each file that would be read is looked at.
    fn allow_input(&self, input: &Path) -> Result<(), String> {
        self.allow_file(input)?;
        for (path, found) in files::search(&[input.to_owned()]) {
            if !matches!(found, Found::Detour) && self.allow_file(&path).is_err() {
                // The link is named, and nothing of what lies behind it.
                let steps: Vec<_> = path.ancestors().take_while(|above| *above != input).collect();
                return steps.into_iter().rev().try_for_each(|step| self.allow_file(step));
            }
        }
        Ok(())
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
