//! `validate`, `resolve`, `review` and `serve`: a validator program's commands, on CRDs that are linked at once.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crdc_runtime::{Validator, cli};

use super::output::say;
use super::{definitions, flags};
use crate::builtin::Catalog;
use crate::settings::Installing;
use crate::{Config, Error};

const VALIDATE_HELP: &str = "\
Examples:
  crdc validate .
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

fn is_validate(name: &str) -> bool {
    name == cli::validate_command().get_name()
}

fn builtin_flags() -> [Arg; 2] {
    let builtin = Arg::new("builtin")
        .long("builtin")
        .action(ArgAction::SetTrue)
        .help("Check Kubernetes' own kinds too, as is done without --crds");
    let openapi = Arg::new("openapi")
        .long("openapi")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("Take the built-in kinds from a cluster's /openapi/v3 documents in this file or folder");
    [builtin, openapi]
}

fn with_crds(command: Command) -> Command {
    let is_validate = is_validate(command.get_name());
    let crds = Arg::new(flags::INPUT)
        .long("crds")
        .value_name("INPUT")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .required(!is_validate)
        .help("A file or folder of CRDs, overlays and vendors' mapping files; may be repeated");
    // Scripts pass it, though nothing is compiled.
    let profile = flags::profile().hide(true);
    let help = examples(&command);
    let command = command.mut_arg("kubernetes", |_| flags::kubernetes());
    let command = command.next_help_heading(None).after_help(help).args([crds, flags::dialect(), profile]);
    if is_validate { command.args(builtin_flags()) } else { command }
}

/// The program's own examples, with the CRDs named.
fn examples(command: &Command) -> String {
    let name = command.get_name();
    if is_validate(name) {
        return VALIDATE_HELP.to_owned();
    }
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    help.replace(&format!("validator {name} "), &format!("crdc {name} --crds crds/ "))
}

/// `matches` are the whole command line's, and `own` the subcommand's.
pub(super) fn run(matches: &ArgMatches, own: &ArgMatches) -> Result<ExitCode, Error> {
    let config = flags::config(own);
    let validator =
        if matches.subcommand_name().is_some_and(is_validate) { for_manifests(config, own)? } else { link(&config)? };
    Ok(cli::run_subcommand(validator, matches))
}

fn link(config: &Config) -> Result<&'static Validator, Error> {
    let linked = config.link()?;
    linked.warnings.iter().for_each(say);
    Ok(linked.validator)
}

/// Without `--crds`, the CRDs are those among the manifests, and built-in kinds are checked unasked.
fn for_manifests(config: Config, own: &ArgMatches) -> Result<&'static Validator, Error> {
    let has_crds = own.contains_id(flags::INPUT);
    if has_crds && !own.get_flag("builtin") && !own.contains_id("openapi") {
        return link(&config);
    }
    let catalog = catalog(&config, own)?;
    if has_crds {
        return Ok(catalog.validator(Some(link(&config)?)));
    }
    let found = definitions::among(&paths(own, "path"));
    let custom = if found.is_empty() { None } else { Some(link(&config.reading_only(found))?) };
    Ok(catalog.validator(custom))
}

fn catalog(config: &Config, own: &ArgMatches) -> Result<&'static Catalog, Error> {
    let release = config.settings(Installing::Assumed)?.release;
    if own.contains_id("openapi") {
        return Catalog::of_cluster(release, &paths(own, "openapi"));
    }
    let catalog = Catalog::shipped(release);
    if let Some(recorded) = catalog.stand_in() {
        say(format_args!(
            "note: the built-in kinds are those of {recorded}, the newest that crdc has recorded; \
             what {release} may have added is only warned of, unless --openapi names a cluster's own"
        ));
    }
    Ok(catalog)
}

fn paths(own: &ArgMatches, flag: &str) -> Vec<PathBuf> {
    own.get_many(flag).into_iter().flatten().cloned().collect()
}
