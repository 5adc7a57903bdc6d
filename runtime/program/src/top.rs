//! Paths as GitHub places them: from the top of the repository, wherever in it the program runs.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::git;
use crate::input::kustomization::absolute;

pub struct Top(Option<PathBuf>);

impl Top {
    pub fn find() -> Self {
        let Ok(here) = env::current_dir() else { return Self(None) };
        // Without git, a workflow's checkout is an unpacked archive.
        let workspace = env::var_os("GITHUB_WORKSPACE").and_then(|folder| Path::new(&folder).canonicalize().ok());
        Self(git::top_of(&here).map(Path::to_owned).or(workspace.filter(|folder| here.starts_with(folder))))
    }

    /// What is no file of the repository, such as `stdin`, keeps its name.
    pub fn speller(self) -> impl Fn(&Path) -> String {
        move |file| {
            let whole = absolute(file);
            match self.0.as_ref().and_then(|top| whole.strip_prefix(top).ok()) {
                Some(below) if whole.exists() => below.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
                _ => file.to_string_lossy().trim_start_matches("./").to_owned(),
            }
        }
    }
}
