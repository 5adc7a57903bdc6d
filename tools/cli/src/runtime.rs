//! The copy of the runtime that crdc carries, and the choice between that and another.

use std::path::PathBuf;

use crdc_codegen::emit::package::RuntimeSource;
use crdc_codegen::write::Files;

include!(concat!(env!("OUT_DIR"), "/runtime.rs"));

/// Where a generated crate gets `crdc-runtime` from. A program can hold only one copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Runtime {
    /// A copy inside the crate, in `runtime/`.
    #[default]
    Copy,
    /// Absolute, or relative to the generated crate.
    Path(PathBuf),
    /// The address of a git repository.
    Git(String),
    /// A requirement on the version in a registry.
    Version(String),
}

impl From<&Runtime> for RuntimeSource {
    fn from(runtime: &Runtime) -> Self {
        match runtime.clone() {
            Runtime::Copy => Self::Copy(runtime_files()),
            Runtime::Path(folder) => Self::Path(folder),
            Runtime::Git(address) => Self::Git(address),
            Runtime::Version(requirement) => Self::Version(requirement),
        }
    }
}

/// The runtime's crates, under `runtime/`, without their tests.
pub fn runtime_files() -> Files {
    let mut files = Files::new();
    for &(path, text) in FILES {
        // What follows needs the workspace.
        let text = match text.split_once("\n[lints]") {
            Some((own, _)) if path.ends_with(".toml") => {
                format!("{own}\n[lib]\ntest = false\ndoctest = false\nbench = false\n")
            }
            _ => text.to_owned(),
        };
        files.insert(path.to_owned(), text);
    }
    files
}

/// A lock file with the versions of the runtime's dependencies that this crdc was tested with.
pub fn runtime_lock() -> &'static str {
    LOCK
}
