//! `crdc generate`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use crdc::{Error, Runtime};
use crdc_program::console::say;

use super::failure::Failure;
use super::reading::{INPUTS, Reading};
use super::type_flags::TypeFlags;

const EXAMPLES: &str = "\
Examples:
  crdc generate crds/ --out kinds --name kinds
  crdc generate more/ --out more --name more --runtime path:kinds/runtime
  crdc generate crds/ --out src/crds --module --checked Topic";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", required = true, help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The folder of the crate or module
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The crate's name
    #[arg(long, required_unless_present = "module")]
    name: Option<String>,
    /// Write only a module tree, for a crate of your own
    #[arg(long, conflicts_with_all = ["name", "runtime"])]
    module: bool,
    /// Write nothing, and exit 1 if the code is stale
    #[arg(long)]
    check: bool,
    /// path:DIR, git:URL or version:V of crdc-runtime [default: a copy inside the crate]
    #[arg(long, value_name = "SOURCE", value_parser = parse_runtime)]
    runtime: Option<Runtime>,
    #[command(flatten)]
    types: TypeFlags,
}

fn parse_runtime(text: &str) -> Result<Runtime, &'static str> {
    match text.split_once(':').filter(|(_, value)| !value.is_empty()) {
        Some(("path", folder)) => Ok(Runtime::Path(folder.into())),
        Some(("git", url)) => Ok(Runtime::Git(url.to_owned())),
        Some(("version", version)) => Ok(Runtime::Version(version.to_owned())),
        _ => Err("write path:DIR, git:URL or version:V"),
    }
}

pub(super) fn run(flags: Flags) -> Result<ExitCode, Failure> {
    let runtime = match flags.runtime.unwrap_or_default() {
        Runtime::Path(folder) => Runtime::Path(runtime_path(&folder, &flags.out)?),
        other => other,
    };
    let config = flags.types.apply(flags.reading.config(&flags.inputs));
    let generated = match &flags.name {
        Some(name) => config.generate(name, &runtime)?,
        None => config.generate_module()?,
    };
    generated.warnings.iter().for_each(say);
    if flags.check {
        generated.check(&flags.out)?;
    } else {
        generated.write(&flags.out)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A relative path is given from here, and written from the new crate, so that the two can move together.
fn runtime_path(given: &Path, out: &Path) -> Result<PathBuf, Error> {
    if given.is_absolute() {
        return Ok(given.to_owned());
    }
    let runtime = normalized(given)?;
    let out = normalized(out)?;
    let shared = runtime.components().zip(out.components()).take_while(|(a, b)| a == b).count();
    let up = out.components().skip(shared).map(|_| OsString::from(".."));
    Ok(up.chain(runtime.iter().skip(shared).map(OsString::from)).collect())
}

/// Absolute, and without `..`; the path need not exist.
fn normalized(path: &Path) -> Result<PathBuf, Error> {
    let mut plain = PathBuf::new();
    for part in &std::path::absolute(path).map_err(Error::io(path))? {
        if part == ".." {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Ok(plain)
}
