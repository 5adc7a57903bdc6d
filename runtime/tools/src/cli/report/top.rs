//! Paths as GitHub places them: from the top of the repository, wherever in it the program runs.

use std::borrow::Cow;
use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::cli::git;
use crate::cli::input::kustomization::absolute;

pub(super) struct Top(Option<PathBuf>);

impl Top {
    pub fn find() -> Self {
        let Ok(here) = env::current_dir() else { return Self(None) };
        // Without git, a workflow's checkout is an unpacked archive.
        let workspace = env::var_os("GITHUB_WORKSPACE").and_then(|folder| Path::new(&folder).canonicalize().ok());
        Self(git::top_of(&here).map(Path::to_owned).or(workspace.filter(|folder| here.starts_with(folder))))
    }

    /// What is no file of the repository, such as `stdin`, keeps its name.
    pub fn path_to<'a>(&self, file: &'a str) -> Cow<'a, str> {
        let whole = absolute(Path::new(file));
        match self.0.as_ref().and_then(|top| whole.strip_prefix(top).ok()) {
            Some(below) if whole.exists() => below.to_string_lossy().replace(MAIN_SEPARATOR, "/").into(),
            _ => file.trim_start_matches("./").into(),
        }
    }
}
