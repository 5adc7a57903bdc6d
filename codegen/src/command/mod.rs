//! The `crdc` command.

mod arguments;
mod cache;
mod explain;
mod export;
mod validate;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;
use crdc_runtime::cli;

use crate::{Config, Dialect, Error, Runtime};
use cache::{Build, Profile};

pub fn main() -> ExitCode {
    let given = cli::with_two_dashes(&validate::command(), std::env::args_os());
    let matches = arguments::command().get_matches_from(&given);
    let outcome = match matches.subcommand() {
        Some(("validate", matches)) => validate::run(matches, &given),
        Some(("completions", matches)) => {
            cli::completions::run(arguments::command(), "crdc", matches).map_err(Error::io("standard output"))
        }
        Some(("generate", matches)) => generate(matches),
        Some(("build", matches)) => build(matches),
        Some(("explain", matches)) => explain::run(matches),
        Some(("export", matches)) => export::run(matches),
        _ => Ok(ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        say(&error);
        ExitCode::from(if matches!(error, Error::Usage(_) | Error::Io(..)) { 2 } else { 1 })
    })
}

/// To standard error, which may be closed.
fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn inputs(matches: &ArgMatches) -> Vec<PathBuf> {
    matches.get_many("input").into_iter().flatten().cloned().collect()
}

fn text<'a>(matches: &'a ArgMatches, name: &str) -> &'a str {
    matches.get_one::<String>(name).map_or("", String::as_str)
}

fn path<'a>(matches: &'a ArgMatches, name: &str) -> &'a Path {
    matches.get_one::<PathBuf>(name).map_or(Path::new(""), PathBuf::as_path)
}

fn dialect(matches: &ArgMatches) -> Dialect {
    if text(matches, "dialect") == "none" { Dialect::None } else { Dialect::Auto }
}

fn profile(matches: &ArgMatches) -> Profile {
    if text(matches, "profile") == "dev" { Profile::Dev } else { Profile::Release }
}

fn generate(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let (mut inputs, out) = (inputs(matches).into_iter(), path(matches, "out"));
    let config = Config::new(inputs.next().unwrap_or_default()).dialect(dialect(matches));
    let runtime = match matches.get_one::<Runtime>("runtime") {
        Some(Runtime::Path(folder)) => Runtime::Path(runtime_path(folder, out)?),
        other => other.cloned().unwrap_or_default(),
    };
    let generated = inputs.fold(config, Config::input).generate(text(matches, "name"), &runtime)?;
    generated.warnings.iter().for_each(say);
    if matches.get_flag("check") { generated.check(out) } else { generated.write(out) }.map(|()| ExitCode::SUCCESS)
}

/// A relative path is given from here, and written from the new crate, so that the two can move together.
fn runtime_path(given: &Path, out: &Path) -> Result<PathBuf, Error> {
    let from_crate = normalized(&out.join(given))?;
    if given.is_absolute() || !given.join("Cargo.toml").exists() && from_crate.join("Cargo.toml").exists() {
        return Ok(given.to_owned());
    }
    let (runtime, out) = (normalized(given)?, normalized(out)?);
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

fn build(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let build = Build { inputs: inputs(matches), dialect: dialect(matches), profile: profile(matches), webhook: true };
    cache::install(&build.program()?, path(matches, "output")).map(|()| ExitCode::SUCCESS)
}
