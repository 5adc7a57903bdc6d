//! `crdc build`.

mod cache;
mod cargo;

use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::{fs, io};

use clap::Args;
use crdc::Error;
use crdc_codegen::emit::{self, Root};
use crdc_codegen::plan;
use crdc_program::console::say;

use super::failure::Failure;
use super::reading::{INPUTS, Reading};
use cache::Cache;
use cargo::Profile;

const EXAMPLES: &str = "\
Examples:
  crdc build crds/ --output validator && ./validator validate manifests/
  crdc build crds/ --output webhook --target aarch64-unknown-linux-musl";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", required = true, help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The program's path
    #[arg(long, short, value_name = "BIN")]
    output: PathBuf,
    /// dev compiles sooner; release runs faster
    #[arg(long, default_value = "release")]
    profile: Profile,
    /// The platform that the program runs on, as Rust names it [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    let config = flags.reading.config(&flags.inputs);
    let checked = config.analyze(config.installing())?;
    checked.warning_texts().iter().for_each(say);
    let sources = emit::sources(&plan::plan(&checked.crds, None), Root::Program);
    drop(checked);

    let cache = Cache::take()?;
    let program = cargo::compile(&cache.folder, sources, flags.profile, flags.target.as_deref())?;
    install(&program, &flags.output).map_err(Error::io(&flags.output))?;
    Ok(ExitCode::SUCCESS)
}

/// Copies a program so that it appears whole, or not at all.
fn install(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(parent) = to.parent() {
        fs::create_dir_all(parent)?;
    }
    let staged = to.with_added_extension(format!("{}.tmp", process::id()));
    let outcome = fs::copy(from, &staged).and_then(|_| fs::rename(&staged, to));
    if outcome.is_err() {
        // It may never have been made, and the first error is the one to tell.
        let _ = fs::remove_file(&staged);
    }
    outcome
}
