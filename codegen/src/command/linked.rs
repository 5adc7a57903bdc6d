//! `validate`, `resolve`, `review` and `serve`: a validator program's commands, on CRDs that are linked at once.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crdc_runtime::cli;

use super::flags;
use super::output::say;
use crate::Error;

const VALIDATE_HELP: &str = "\
Examples:
  crdc validate --crds crds/ manifests/
  kustomize build overlays/prod | crdc validate --crds crds/ -
  crdc validate --crds crds/ manifests/ --old-git origin/main --output github

Flags may have one dash, as in kubeconform.
Exit status: 0 all is well, 1 the input is wrong or nothing was checked, 2 usage or I/O.";

pub(super) fn commands() -> impl Iterator<Item = Command> {
    cli::subcommands().into_iter().map(with_crds)
}

pub(super) fn validate_command() -> Command {
    with_crds(cli::validate_command())
}

fn with_crds(command: Command) -> Command {
    let crds = Arg::new(flags::INPUT)
        .long("crds")
        .value_name("INPUT")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .required(true)
        .help("A file or folder of CRDs, overlays and vendors' mapping files; may be repeated");
    // Scripts pass it, though nothing is compiled.
    let profile = flags::profile().hide(true);
    let help = examples(&command);
    let command = command.mut_arg("kubernetes", |_| flags::kubernetes());
    command.next_help_heading(None).after_help(help).args([crds, flags::dialect(), profile])
}

/// The program's own examples, with the CRDs named.
fn examples(command: &Command) -> String {
    let name = command.get_name();
    if name == cli::validate_command().get_name() {
        return VALIDATE_HELP.to_owned();
    }
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    help.replace(&format!("validator {name} "), &format!("crdc {name} --crds crds/ "))
}

/// `matches` are the whole command line's, and `own` the subcommand's.
pub(super) fn run(matches: &ArgMatches, own: &ArgMatches) -> Result<ExitCode, Error> {
    let linked = flags::config(own).link()?;
    linked.warnings.iter().for_each(say);
    Ok(cli::run_subcommand(linked.validator, matches))
}
