//! `crdc build`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::cache::{self, Build, Profile};
use super::flags;
use crate::Error;

pub(super) fn command() -> Command {
    let examples = "Examples:\n  crdc build crds/ --output validator\n  ./validator validate manifests/";
    flags::on_inputs("build", "Write one self-contained validator program", examples)
        .args([flags::required_path("output", "BIN", "The program's path").short('o'), flags::profile()])
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let profile = if flags::text(matches, "profile") == "dev" { Profile::Dev } else { Profile::Release };
    let build = Build { inputs: flags::inputs(matches), dialect: flags::chosen_dialect(matches), profile };
    cache::install(&build.program()?, flags::path(matches, "output"))?;
    Ok(ExitCode::SUCCESS)
}
