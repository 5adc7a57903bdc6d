//! The command line of a validator program.

mod review;

use std::process::ExitCode;

use crate::Validator;

/// Runs the program: `fn main() -> ExitCode { crdc_runtime::cli::main(&VALIDATOR) }`.
pub fn main(validator: &'static Validator) -> ExitCode {
    let matches = clap::Command::new("validator")
        .subcommand_required(true)
        .subcommand(clap::Command::new("review"))
        .get_matches();
    let outcome = match matches.subcommand() {
        Some(("review", _)) => review::run(validator, std::io::stdin().lock(), std::io::stdout().lock()),
        _ => Ok(()),
    };
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::from(2) }
}
