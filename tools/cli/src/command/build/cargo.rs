//! Compiling a validator program with Cargo.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use clap::ValueEnum;
use crdc::Error;
use crdc_codegen::write::{self, Files};
use crdc_program::console::say;
use serde::Deserialize;

use crate::command::failure::Failure;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Profile {
    Dev,
    Release,
}

/// Writes the program's package into `folder`, builds it, and returns the program's place.
pub(super) fn compile(
    folder: &Path,
    sources: Files,
    profile: Profile,
    target: Option<&str>,
) -> Result<PathBuf, Failure> {
    write_package(folder, sources)?;
    let (profile, profile_folder) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let target_folder = folder.join("target");
    if !target_folder.join(target.unwrap_or_default()).join(profile_folder).exists() {
        say("crdc: the first build also compiles the validator's dependencies, which takes a few minutes");
    }

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo.args(["build", "--message-format=json-render-diagnostics", "--profile", profile]);
    // Always named, so that a `build.target` in Cargo's configuration changes nothing.
    cargo.arg(format!("--target={}", target.unwrap_or("host-tuple")));
    cargo.arg("--target-dir").arg(&target_folder);
    // On a terminal Cargo shows its own progress; elsewhere it speaks only if it fails.
    cargo.stderr(if io::stderr().is_terminal() { Stdio::inherit() } else { Stdio::piped() });
    let output = cargo.output().map_err(cannot_run)?;
    match executable(&output.stdout) {
        Some(program) if output.status.success() => Ok(program),
        _ => Err(cannot_compile(folder, target, &output.stderr)),
    }
}

fn write_package(folder: &Path, sources: Files) -> Result<(), Error> {
    let mut files: Files = sources.into_iter().map(|(path, text)| (format!("src/{path}"), text)).collect();
    files.insert("Cargo.toml".to_owned(), include_str!("program.toml").replace("{version}", env!("CARGO_PKG_VERSION")));
    files.extend(crdc::runtime_files());
    write::write(folder, &files)?;
    // Cargo trims it to what the program uses.
    fs::write(folder.join("Cargo.lock"), crdc::runtime_lock()).map_err(Error::io(folder))
}

/// One of Cargo's messages.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
}

/// The program that Cargo's messages, one on each line, say it has built.
fn executable(messages: &[u8]) -> Option<PathBuf> {
    let artifact: Artifact =
        messages.rsplit(|&byte| byte == b'\n').find_map(|line| serde_json::from_slice(line).ok())?;
    Some(artifact.executable)
}

fn cannot_run(error: io::Error) -> Failure {
    let reason = format!(
        "cannot run `cargo` ({error}). Compiling a validator needs a Rust toolchain: install one from \
         https://rustup.rs, or use `crdc validate`, `resolve`, `review` or `serve` with `--crds`, which need none"
    );
    Failure::Tool { cause: "build", reason }
}

fn cannot_compile(folder: &Path, target: Option<&str>, said: &[u8]) -> Failure {
    let tools = match target {
        Some(target) => format!("`rustup target add {target}`, and a C compiler and linker for that target"),
        None => "and a C compiler".to_owned(),
    };
    let reason = format!(
        "cargo could not compile the validator in {}; it needs Rust {} or later, {tools}\n{}",
        folder.display(),
        env!("CARGO_PKG_RUST_VERSION"),
        String::from_utf8_lossy(said).trim_end()
    );
    Failure::Tool { cause: "build", reason }
}
