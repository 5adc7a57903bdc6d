//! `crdc resolvers`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use crdc_analysis::resolvers::table;
use crdc_program::console::{print, say};

use super::failure::Failure;

#[derive(Args)]
#[command(after_help = "Example:\n  crdc resolvers provider-vault/ > crds/resolvers.yaml")]
pub(super) struct Flags {
    /// The top of the provider's repository
    #[arg(value_name = "FOLDER")]
    checkout: PathBuf,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    let table = table(&flags.checkout)?;
    print(&table.yaml)?;
    say(format_args!(
        "note: the values of {} of {} references are known",
        table.references - table.unknown,
        table.references
    ));
    Ok(ExitCode::SUCCESS)
}
