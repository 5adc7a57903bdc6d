//! The subcommands, and the choice among them.

mod build;
mod check;
mod cluster;
mod convert;
mod diff;
mod docs;
mod explain;
mod export;
mod failure;
mod generate;
mod installer;
mod linked;
mod preset;
mod reading;
mod resolve;
mod resolvers;
mod revision;
mod sample;
mod sandbox;
mod stranger;
mod type_flags;
mod usable;
mod validate;

use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use crdc_program::console::say;
use crdc_program::{completions, dashes, review, serve};
use failure::Failure;
use linked::CrdFlags;
use preset::Preset;

/// Compiles Kubernetes CRDs into Rust types and validators that answer as kube-apiserver does
#[derive(Parser)]
#[command(name = "crdc", version, args_override_self = true)]
#[command(after_help = "Exit status: 0 all is well, 1 the input is wrong, 2 usage or I/O.")]
struct Program {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    #[command(about = crdc_program::validate::ABOUT)]
    Validate(Box<validate::Flags>),
    #[command(about = crdc_program::resolve::ABOUT)]
    Resolve(Box<resolve::Flags>),
    #[command(about = crdc_program::convert::ABOUT)]
    Convert(convert::Flags),
    #[command(about = review::ABOUT)]
    Review(CrdFlags),
    #[command(about = serve::ABOUT)]
    Serve(ServeFlags),
    /// Run an API server in memory, for kubectl and for tests of operators
    Sandbox(sandbox::Flags),
    /// Say whether a release of Kubernetes installs the CRDs
    Check(check::Flags),
    /// Say what a change to CRDs breaks, with an object that shows it
    Diff(diff::Flags),
    /// Write a crate or a module of types and validators
    Generate(generate::Flags),
    /// Write one self-contained validator program
    Build(build::Flags),
    /// Print the plain CRDs, and admission policies that enforce their extensions
    Export(export::Flags),
    /// Print the rules in force for each field, and where each came from
    Explain(explain::Flags),
    /// Print valid objects of a kind, their updates, or objects that break one rule
    Sample(sample::Flags),
    /// Print an API reference in Markdown
    Docs(docs::Flags),
    /// Print which field each reference of a Crossplane provider reads, from its Go source
    Resolvers(resolvers::Flags),
    Completions(completions::Flags),
}

#[derive(Args)]
struct ServeFlags {
    #[command(flatten)]
    crds: CrdFlags,
    #[command(flatten)]
    own: serve::Flags,
}

pub fn main() -> ExitCode {
    run().unwrap_or_else(|failure| {
        say(&failure);
        failure.exit_status()
    })
}

fn run() -> Result<ExitCode, Failure> {
    let program = Program::command();
    let given = program.clone().get_matches_from(dashes::with_two_dashes(&program, std::env::args_os()));
    let Program { task } = Program::from_arg_matches(&given).unwrap_or_else(|mistake| mistake.exit());
    match task {
        Task::Validate(mut flags) => {
            let confinement = Preset::find(&flags.preset)?.fill(&mut *flags, &program, &given)?;
            flags.own.rendering.confinement = confinement;
            validate::run(*flags)
        }
        Task::Resolve(mut flags) => {
            let confinement = Preset::find(&flags.preset)?.fill(&mut *flags, &program, &given)?;
            flags.own.rendering.confinement = confinement;
            resolve::run(*flags)
        }
        Task::Convert(flags) => convert::run(&flags),
        Task::Review(crds) => {
            crds.spare_stdin()?;
            Ok(review::run(crds.validator()?)?)
        }
        Task::Serve(flags) => Ok(serve::run(flags.crds.validator()?, flags.own)?),
        Task::Sandbox(flags) => sandbox::run(&flags),
        Task::Check(mut flags) => {
            Preset::find(&flags.preset)?.fill(&mut flags, &program, &given)?;
            check::run(&flags)
        }
        Task::Diff(mut flags) => {
            Preset::find(&flags.preset)?.fill(&mut flags, &program, &given)?;
            Ok(diff::run(&flags))
        }
        Task::Generate(flags) => generate::run(flags),
        Task::Build(flags) => build::run(&flags),
        Task::Export(flags) => export::run(flags),
        Task::Explain(flags) => explain::run(flags),
        Task::Sample(flags) => sample::run(&flags),
        Task::Docs(flags) => docs::run(&flags),
        Task::Resolvers(flags) => resolvers::run(&flags),
        Task::Completions(flags) => Ok(completions::run(program, "crdc", &flags)?),
    }
}
