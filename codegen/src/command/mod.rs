//! The `crdc` command.

mod build;
mod check;
mod definitions;
mod diff;
mod explain;
mod export;
mod flags;
mod generate;
mod installer;
mod linked;
mod output;
mod preset;
mod revision;
mod stranger;
mod type_flags;

use std::process::ExitCode;

use clap::Command;
use crdc_runtime::cli;

use crate::Error;

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        output::say(&error);
        ExitCode::from(if matches!(error, Error::Usage(_) | Error::Io(..)) { 2 } else { 1 })
    })
}

fn run() -> Result<ExitCode, Error> {
    let program = command();
    let arguments = cli::with_two_dashes(&linked::validate_command(), std::env::args_os());
    let arguments = preset::complete(&program, arguments)?;
    let matches = program.get_matches_from(arguments);
    match matches.subcommand() {
        Some(("completions", own)) => {
            cli::completions::run(command(), "crdc", own).map_err(Error::io("standard output"))
        }
        Some(("check", own)) => check::run(own),
        Some(("diff", own)) => Ok(diff::run(own)),
        Some(("generate", own)) => generate::run(own),
        Some(("build", own)) => build::run(own),
        Some(("explain", own)) => explain::run(own),
        Some(("export", own)) => export::run(own),
        Some((_, own)) => linked::run(&matches, own),
        None => Ok(ExitCode::SUCCESS),
    }
}

fn command() -> Command {
    let program = Command::new("crdc")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles Kubernetes CRDs into Rust types and validators that answer as kube-apiserver does")
        .after_help("Exit status: 0 all is well, 1 the input is wrong, 2 usage or I/O.")
        .arg_required_else_help(true)
        .subcommand_required(true)
        .subcommands(linked::commands())
        .subcommands([check::command(), diff::command()])
        .subcommands([generate::command(), build::command(), export::command(), explain::command()])
        .subcommand(cli::completions::command());
    preset::with_flags(program)
}
