//! `crdc export`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::flags;
use super::output::{print, say};
use crate::settings::Installing;
use crate::{Error, export};

pub(super) fn command() -> Command {
    let examples = "Examples:\n  crdc export crds/ | kubectl apply --server-side -f -";
    flags::on_inputs("export", "Print the plain CRDs, and admission policies that enforce their extensions", examples)
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let checked = flags::config(matches).analyze(Installing::Required)?;
    let export = export::export(&checked)?;
    checked.warning_texts().iter().for_each(say);
    export.warnings.iter().for_each(say);
    print(&export.yaml)?;
    Ok(ExitCode::SUCCESS)
}
