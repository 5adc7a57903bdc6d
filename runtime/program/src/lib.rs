//! The command line of a validator program.
//!
//! ```no_run
//! # mod crdc_runtime { pub use crdc_program as cli; }
//! # static VALIDATOR: crdc_core::Validator = crdc_core::Validator::new(&[]);
//! fn main() -> std::process::ExitCode {
//!     crdc_runtime::cli::main(&VALIDATOR)
//! }
//! ```

// The hidden modules are for the `crdc` command, which has these subcommands too.
#[doc(hidden)]
pub mod appearance;
#[doc(hidden)]
pub mod completions;
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod convert;
#[doc(hidden)]
pub mod dashes;
#[doc(hidden)]
pub mod git;
mod input;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod resolve;
#[doc(hidden)]
pub mod review;
#[cfg(feature = "webhook")]
#[doc(hidden)]
pub mod serve;
#[doc(hidden)]
pub mod top;
#[doc(hidden)]
pub mod validate;

use std::path::Path;
use std::process::ExitCode;
use std::{env, io};

use clap::{CommandFactory, Parser, Subcommand};
use console::{TROUBLE, say};
use crdc_core::{Release, Validator};
use crdc_document::escape::Printable;
use validate::Inputs;

const EXAMPLES: &str = "\
Examples:
  validator validate manifests/
  kustomize build overlays/prod | validator validate -
  validator validate manifests/ --old-git origin/main --output github
  validator resolve manifests/
  validator review < requests.jsonl

Exit status: 0 all is well, 1 the input is wrong, 2 usage or I/O.";

/// Judges Kubernetes objects as kube-apiserver does, by the CRDs that were compiled in
#[derive(Parser)]
#[command(name = "validator", version, after_help = EXAMPLES, args_override_self = true)]
struct Program {
    #[command(subcommand)]
    task: Task,
    /// Fail unless the answers are those of this release of Kubernetes
    #[arg(long, alias = "kubernetes-version", global = true, value_name = "1.N")]
    kubernetes: Option<Release>,
}

#[derive(Subcommand)]
enum Task {
    #[command(about = validate::ABOUT, after_help = validate::NOTES)]
    Validate(Box<validate::Flags>),
    #[command(about = resolve::ABOUT, after_help = resolve::NOTES)]
    Resolve(Box<resolve::Flags>),
    #[command(about = convert::ABOUT)]
    Convert(convert::Flags),
    #[command(about = review::ABOUT)]
    Review,
    #[cfg(feature = "webhook")]
    #[command(about = serve::ABOUT)]
    Serve(serve::Flags),
    Completions(completions::Flags),
}

/// Runs the subcommand that the program's arguments name: `validate`, `resolve`, `convert`, `review` or, with the `webhook`
/// feature, `serve`.
pub fn main(validator: &'static Validator) -> ExitCode {
    let program = Program::parse_from(dashes::with_two_dashes(&Program::command(), env::args_os()));
    run(program, validator).unwrap_or_else(|error| {
        say(format_args!("error: {}", Printable(&error.to_string())));
        ExitCode::from(TROUBLE)
    })
}

fn run(program: Program, validator: &'static Validator) -> io::Result<ExitCode> {
    // The release is fixed when the program is compiled, so the flag can only confirm it.
    if let Some(wanted) = program.kubernetes
        && let Some(kind) = validator.kinds().find(|kind| kind.release != wanted)
    {
        let advice = format!("build it with `--kubernetes {wanted}`");
        return Err(io::Error::other(format!("this program answers as Kubernetes {}; {advice}", kind.release)));
    }
    match program.task {
        Task::Validate(flags) => validate::run(validator, &Inputs::gather(*flags)?, None),
        Task::Resolve(flags) => resolve::run(validator, &resolve::Inputs::gather(*flags)?, &[]),
        Task::Convert(flags) => convert::run(validator, &flags),
        Task::Review => review::run(validator),
        #[cfg(feature = "webhook")]
        Task::Serve(flags) => serve::run(validator, flags),
        Task::Completions(flags) => completions::run(Program::command(), &program_name(), &flags),
    }
}

/// `crdc build` lets people name the program.
fn program_name() -> String {
    let path = env::args_os().next().unwrap_or_default();
    Path::new(&path).file_name().and_then(|name| name.to_str()).unwrap_or("validator").to_owned()
}
