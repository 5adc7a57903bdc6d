//! `validate`, `resolve`, `review` and `serve`: a validator program's commands, on CRDs that are linked at once.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crdc_runtime::Validator;
use crdc_runtime::cli::{self, Manifests};

use super::definitions::{self, Source};
use super::flags;
use super::installer::Installer;
use super::output::say;
use crate::builtin::Catalog;
use crate::diagnostics::printable;
use crate::settings::Installing;
use crate::{Error, copies, load};

const VALIDATE_HELP: &str = "\
Examples:
  crdc validate .
  crdc validate --kustomize --substitute --cluster --require-schemas .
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
        .value_name("BOOL")
        .value_parser(BoolishValueParser::new())
        .hide_possible_values(true)
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true")
        .default_value("true")
        .help("Check Kubernetes' own kinds; --builtin=false skips them");
    let openapi = Arg::new("openapi")
        .long("openapi")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("Take the built-in kinds from a cluster's /openapi/v3 documents in this file or folder");
    [builtin, openapi]
}

fn source_flags() -> [Arg; 2] {
    let cluster = Arg::new("cluster")
        .long("cluster")
        .action(ArgAction::SetTrue)
        .help("Also take the CRDs of kubectl's current cluster");
    let prefer = Arg::new("prefer")
        .long("prefer")
        .value_name("SOURCE")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("Whose copy of a CRD wins: a file or folder, `stdin` or `cluster`; may be repeated, best first");
    [cluster, prefer]
}

fn with_crds(command: Command) -> Command {
    let crds = Arg::new(flags::INPUT)
        .long("crds")
        .value_name("INPUT")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("A file or folder of CRDs, overlays and vendors' mapping files, or `-`; may be repeated");
    // Scripts pass it, though nothing is compiled.
    let profile = flags::profile().hide(true);
    let help = examples(&command);
    let command = command.mut_arg("kubernetes", |_| flags::kubernetes()).next_help_heading(None).after_help(help);
    let command = if is_validate(command.get_name()) {
        command.arg(crds).args(builtin_flags())
    } else {
        command.arg(crds.required_unless_present("cluster"))
    };
    command.args(source_flags()).args([flags::dialect(), profile])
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
    let name = matches.subcommand_name().unwrap_or_default();
    if paths(own, flags::INPUT).iter().any(|path| path == "-") && reads_stdin(name, own) {
        return Err(Error::Usage("standard input cannot be both `--crds -` and what is checked".to_owned()));
    }
    if is_validate(name) {
        return validate(own);
    }
    Ok(cli::run_subcommand(link(named_sources(own)?, own)?, matches))
}

fn reads_stdin(subcommand: &str, own: &ArgMatches) -> bool {
    match own.try_get_many::<PathBuf>("path") {
        Ok(Some(mut paths)) => paths.any(|path| path == "-"),
        _ => subcommand != "serve",
    }
}

/// Without `--crds`, the CRDs among the manifests count.
fn validate(own: &ArgMatches) -> Result<ExitCode, Error> {
    static NO_KINDS: Validator = Validator::new(&[]);
    let named = named_sources(own)?;
    let manifests = Manifests::gather(own).map_err(|why| Error::Usage(printable(&why.to_string())))?.with_pipes_kept();
    let custom = if own.contains_id(flags::INPUT) {
        link(named.clone(), own)?
    } else {
        match link([named.clone(), definitions::among(&manifests)].concat(), own) {
            Err(Error::NoCrds) => &NO_KINDS,
            outcome => outcome?,
        }
    };
    let validator = if own.get_flag("builtin") { catalog(own)?.validator(Some(custom)) } else { custom };
    let installer = Installer::new(flags::config(own).settings(Installing::Examined)?, named, &manifests);
    Ok(cli::validate_manifests(validator, &manifests, &installer))
}

/// What `--crds` and `--cluster` give.
fn named_sources(own: &ArgMatches) -> Result<Vec<Source>, Error> {
    let (piped, files): (Vec<_>, Vec<_>) = paths(own, flags::INPUT).into_iter().partition(|path| path == "-");
    let mut sources = load::read(load::files(&files)?)?;
    if !piped.is_empty() {
        sources.push(definitions::on_stdin()?);
    }
    if own.get_flag("cluster") {
        sources.push(definitions::in_cluster()?);
    }
    Ok(sources)
}

fn link(sources: Vec<Source>, own: &ArgMatches) -> Result<&'static Validator, Error> {
    let preferred = paths(own, "prefer");
    if let Some(idle) = preferred.iter().find(|source| !sources.iter().any(|(name, _)| copies::holds(source, name))) {
        return Err(Error::Usage(format!("--prefer: no CRD comes from {}", printable(&idle.to_string_lossy()))));
    }
    let mut config = flags::config(own).reading_only(sources);
    // Among `--crds` alone, a second copy that differs at all is a slip.
    if !preferred.is_empty() || own.get_flag("cluster") || !own.contains_id(flags::INPUT) {
        config = config.preferring(preferred);
    }
    let linked = config.link()?;
    linked.warnings.iter().for_each(say);
    Ok(linked.validator)
}

fn catalog(own: &ArgMatches) -> Result<&'static Catalog, Error> {
    let release = flags::config(own).settings(Installing::Assumed)?.release;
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
