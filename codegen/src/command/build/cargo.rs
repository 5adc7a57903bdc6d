//! Compiling a validator program with Cargo.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crdc_runtime::support::{Document, SOURCE};

use super::cache::digest;
use crate::Error;
use crate::command::output::say;
use crate::emit::package;
use crate::write::{self, Files};

/// The versions of the runtime's dependencies that this crdc was tested with.
const LOCK_FILE: &str = include_str!("../program.lock");

#[derive(Clone, Copy, Hash)]
pub(super) enum Profile {
    Dev,
    Release,
}

/// What decides the program, besides its source.
#[derive(Hash)]
pub(super) struct Settings {
    profile: Profile,
    /// `None` for this machine.
    target: Option<String>,
    /// The variables that give rustc its flags and its linker. Cargo reads them itself.
    variables: BTreeMap<OsString, OsString>,
}

impl Settings {
    pub fn new(profile: Profile, target: Option<String>) -> Self {
        let mut variables = BTreeMap::new();
        for (name, value) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.ends_with("RUSTFLAGS") || text.ends_with("_LINKER") || text.starts_with("CARGO_PROFILE_") {
                variables.insert(name, value);
            }
        }
        Self { profile, target, variables }
    }
}

/// Writes the program's package into `folder`, builds it, and returns the program's place.
pub(super) fn compile(folder: &Path, sources: Files, crd_count: usize, settings: &Settings) -> Result<PathBuf, Error> {
    write_package(folder, sources)?;
    let (profile, profile_folder) = match settings.profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let target_folder = folder.join("target");
    let is_first = !target_folder.join(settings.target.as_deref().unwrap_or_default()).join(profile_folder).exists();
    announce(crd_count, is_first);

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo.args(["build", "--message-format=json-render-diagnostics", "--profile", profile]);
    // Always named, so that a `build.target` in Cargo's configuration changes nothing.
    cargo.arg(format!("--target={}", settings.target.as_deref().unwrap_or("host-tuple")));
    cargo.arg("--target-dir").arg(&target_folder);
    // On a terminal Cargo shows its own progress; elsewhere it speaks only if it fails.
    cargo.stderr(if io::stderr().is_terminal() { Stdio::inherit() } else { Stdio::piped() });
    let output = cargo.output().map_err(cannot_run)?;
    match executable(&output.stdout) {
        Some(program) if output.status.success() => Ok(program),
        _ => Err(cannot_compile(folder, settings, &output.stderr)),
    }
}

fn write_package(folder: &Path, sources: Files) -> Result<(), Error> {
    let mut files: Files = sources.into_iter().map(|(path, text)| (format!("src/{path}"), text)).collect();
    files.insert("Cargo.toml".to_owned(), package::program_manifest());
    files.extend(package::runtime_files());
    write::write(folder, &files)?;
    // Cargo trims the lock file to what it uses, so it is written only for a new runtime.
    let runtime_key = digest((SOURCE, LOCK_FILE));
    let key_file = folder.join("runtime.key");
    if !fs::read_to_string(&key_file).is_ok_and(|stored| stored == runtime_key) {
        fs::write(folder.join("Cargo.lock"), LOCK_FILE).map_err(Error::io(folder))?;
        fs::write(key_file, runtime_key).map_err(Error::io(folder))?;
    }
    Ok(())
}

fn announce(crd_count: usize, is_first: bool) {
    let plural = if crd_count == 1 { "" } else { "s" };
    let wait =
        if is_first { "; the first build also compiles its dependencies, which takes a few minutes" } else { "" };
    say(format_args!("crdc: compiling a validator for {crd_count} CRD{plural}{wait}"));
}

/// The program that Cargo's messages, one on each line, say it has built.
fn executable(messages: &[u8]) -> Option<PathBuf> {
    let mut doc = Document::new();
    for line in messages.split(|&byte| byte == b'\n').rev() {
        if let Ok(message) = doc.parse_json(line)
            && let Some(path) = doc.node(message).get_str("executable")
        {
            return Some(path.into());
        }
    }
    None
}

fn cannot_run(error: io::Error) -> Error {
    Error::Usage(format!(
        "cannot run `cargo` ({error}). Compiling a validator needs a Rust toolchain: install one from \
         https://rustup.rs, or use `crdc validate`, `resolve`, `review` or `serve` with `--crds`, which need none"
    ))
}

fn cannot_compile(folder: &Path, settings: &Settings, said: &[u8]) -> Error {
    let tools = match &settings.target {
        Some(target) => format!("`rustup target add {target}`, and a C compiler and linker for that target"),
        None => "and a C compiler".to_owned(),
    };
    Error::Usage(format!(
        "cargo could not compile the validator in {}; it needs Rust {} or later, {tools}\n{}",
        folder.display(),
        env!("CARGO_PKG_RUST_VERSION"),
        String::from_utf8_lossy(said).trim_end()
    ))
}
