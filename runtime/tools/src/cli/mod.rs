//! The command line of a validator program.
//!
//! ```no_run
//! # use crdc_tools as crdc_runtime;
//! # static VALIDATOR: crdc_core::Validator = crdc_core::Validator::new(&[]);
//! fn main() -> std::process::ExitCode {
//!     crdc_runtime::cli::main(&VALIDATOR)
//! }
//! ```

#[doc(hidden)]
pub mod completions;
mod console;
mod dashes;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod findings;
#[doc(hidden)]
pub mod git;
mod input;
mod json;
mod release;
mod report;
mod resolve;
mod review;
#[cfg(feature = "webhook")]
mod serve;
mod validate;

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use crdc_core::Validator;

use crate::escape;
use console::{TROUBLE, say};
#[doc(hidden)]
pub use {
    crate::check::explain::Refusal,
    dashes::with_two_dashes,
    release::flag as release_flag,
    validate::{CONFINE_BUILDS, Installer, Manifests},
};

const AFTER_HELP: &str = "\
Examples:
  validator validate manifests/
  validator validate manifests/ --old-git origin/main
  validator resolve manifests/
  validator review < requests.jsonl

Exit status: 0 all is well, 1 the input is wrong, 2 usage or I/O.";

/// Runs the subcommand that the program's arguments name: `validate`, `resolve`, `review` or, with the `webhook`
/// feature, `serve`.
pub fn main(validator: &'static Validator) -> ExitCode {
    let matches = command().get_matches_from(with_two_dashes(&validate_command(), env::args_os()));
    match matches.subcommand() {
        Some(("completions", matches)) => exit_status(completions::run(command(), &program_name(), matches)),
        _ => run_subcommand(validator, &matches),
    }
}

/// The subcommands that use a validator. The `crdc` command has them too, with flags that name the CRDs.
#[doc(hidden)]
pub fn subcommands() -> Vec<Command> {
    let review = Command::new("review").about("Answer each JSON request on standard input with a line of JSON");
    vec![
        validate_command(),
        resolve::command().arg(release::flag()),
        review.arg(release::flag()),
        #[cfg(feature = "webhook")]
        serve::command().arg(release::flag()),
    ]
}

/// The first of [`subcommands`].
#[doc(hidden)]
pub fn validate_command() -> Command {
    validate::command().arg(release::flag())
}

/// Runs the one of [`subcommands`] that `matches` chose.
#[doc(hidden)]
pub fn run_subcommand(validator: &'static Validator, matches: &ArgMatches) -> ExitCode {
    if let Some((_, own)) = matches.subcommand()
        && let Err(error) = release::confirm(validator, own)
    {
        return exit_status(Err(error));
    }
    exit_status(match matches.subcommand() {
        Some(("validate", matches)) => {
            Manifests::gather(matches).and_then(|found| validate::run(validator, &found, None))
        }
        Some(("resolve", matches)) => resolve::run(validator, matches),
        Some(("review", _)) => {
            review::run(validator, io::stdin().lock(), io::stdout().lock()).map(|()| ExitCode::SUCCESS)
        }
        #[cfg(feature = "webhook")]
        Some(("serve", matches)) => serve::run(validator, matches),
        _ => Ok(ExitCode::from(TROUBLE)),
    })
}

/// The second half of `validate`.
#[doc(hidden)]
pub fn validate_manifests(validator: &'static Validator, manifests: &Manifests, installer: &dyn Installer) -> ExitCode {
    exit_status(validate::run(validator, manifests, Some(installer)))
}

/// The files that `validate` reads for a path.
#[doc(hidden)]
pub fn manifest_files(path: &Path) -> Vec<PathBuf> {
    let inputs = input::discover(&[path.to_owned()], |_| false);
    inputs.into_iter().filter(input::Input::is_read).map(|input| input.path).collect()
}

fn exit_status(outcome: io::Result<ExitCode>) -> ExitCode {
    match outcome {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {}", escape::Printable(&error.to_string())));
            ExitCode::from(TROUBLE)
        }
    }
}

fn command() -> Command {
    Command::new("validator")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Judges Kubernetes objects as kube-apiserver does, by the CRDs that were compiled in")
        .after_help(AFTER_HELP)
        .arg_required_else_help(true)
        .subcommand_required(true)
        .subcommands(subcommands())
        .subcommand(completions::command())
}

/// `crdc build` lets people name the program.
fn program_name() -> String {
    let path = env::args_os().next().unwrap_or_default();
    Path::new(&path).file_name().and_then(|name| name.to_str()).unwrap_or("validator").to_owned()
}
