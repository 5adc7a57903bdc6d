//! `crdc build`.

mod cache;
mod cargo;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;
use std::{env, fs, io};

use clap::{Arg, ArgMatches, Command};

use super::flags;
use super::output::say;
use crate::emit::{self, Root};
use crate::{Error, compiler, load, plan};
use cache::{Cache, digest};
use cargo::{Profile, Settings};

pub(super) fn command() -> Command {
    let examples = "Examples:\n  crdc build crds/ --output validator\n  ./validator validate manifests/\n  \
                    crdc build crds/ --output webhook --target aarch64-unknown-linux-musl";
    let target = Arg::new("target")
        .long("target")
        .value_name("TRIPLE")
        .help("The platform that the program runs on, as Rust names it [default: this one]");
    flags::on_inputs("build", "Write one self-contained validator program", examples).args([
        flags::required_path("output", "BIN", "The program's path").short('o'),
        flags::profile(),
        target,
    ])
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    cache::install(&program(matches)?, flags::path(matches, "output"))?;
    Ok(ExitCode::SUCCESS)
}

/// The program in the cache, compiled now unless these inputs have been before.
fn program(matches: &ArgMatches) -> Result<PathBuf, Error> {
    let profile = if flags::text(matches, "profile") == "dev" { Profile::Dev } else { Profile::Release };
    let settings = Settings::new(profile, matches.get_one("target").cloned());
    let config = flags::config(matches);
    let front_half = config.settings(config.installing())?;
    let files = load::read(load::files(&flags::inputs(matches))?)?;

    let cache = Cache::open()?;
    let key = digest((&files, front_half, &settings, own_identity().ok()));
    if let Some((program, warnings)) = cache.find(&key) {
        warnings.lines().for_each(say);
        return Ok(program);
    }

    let checked = compiler::analyze(files, front_half, None)?;
    let warnings = checked.warning_texts().join("\n");
    warnings.lines().for_each(say);
    let sources = emit::sources(&plan::plan(&checked.crds, None), Root::Program);
    let crd_count = checked.crds.len();
    drop(checked);

    let _turn = cache.take_turn()?;
    // The build that this one waited for may have had the same inputs.
    if let Some((program, _)) = cache.find(&key) {
        return Ok(program);
    }
    let compiled = cargo::compile(cache.folder(), sources, crd_count, &settings)?;
    cache.add(&key, &compiled, &warnings)
}

/// Tells this crdc from another build of the same version.
fn own_identity() -> io::Result<(u64, SystemTime)> {
    let own = fs::metadata(env::current_exe()?)?;
    Ok((own.len(), own.modified()?))
}
