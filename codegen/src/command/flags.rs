//! The flags that several subcommands have, and reading them.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use crdc_runtime::{Release, cli};

use crate::{Config, Dialect};

pub(super) const INPUT: &str = "input";

/// A subcommand whose arguments are CRDs.
pub(super) fn on_inputs(name: &'static str, about: &'static str, examples: &'static str) -> Command {
    let input = Arg::new(INPUT)
        .value_name("INPUT")
        .value_parser(value_parser!(PathBuf))
        .num_args(1..)
        .required(true)
        .help("Files or folders of CRDs, overlays and vendors' mapping files");
    Command::new(name).about(about).after_help(examples).args([input, dialect(), kubernetes()])
}

pub(super) fn dialect() -> Arg {
    Arg::new("dialect")
        .long("dialect")
        .value_name("DIALECT")
        .value_parser(["auto", "none"])
        .default_value("auto")
        .help("Whether to read the conventions of Config Connector, ACK, Crossplane and Flux")
}

pub(super) fn kubernetes() -> Arg {
    let range = format!("from {} to {} [default: {}]", Release::OLDEST, Release::NEWEST, Release::DEFAULT);
    cli::release_flag().help(format!("The release of Kubernetes whose answers count, {range}"))
}

pub(super) fn profile() -> Arg {
    Arg::new("profile")
        .long("profile")
        .value_name("PROFILE")
        .value_parser(["dev", "release"])
        .default_value("release")
        .help("dev compiles sooner; release runs faster")
}

pub(super) fn required_path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).value_parser(value_parser!(PathBuf)).required(true).help(help)
}

pub(super) fn text<'a>(matches: &'a ArgMatches, name: &str) -> &'a str {
    matches.get_one::<String>(name).map_or("", String::as_str)
}

pub(super) fn path<'a>(matches: &'a ArgMatches, name: &str) -> &'a Path {
    matches.get_one::<PathBuf>(name).map_or(Path::new(""), PathBuf::as_path)
}

pub(super) fn inputs(matches: &ArgMatches) -> Vec<PathBuf> {
    matches.get_many(INPUT).into_iter().flatten().cloned().collect()
}

fn chosen_dialect(matches: &ArgMatches) -> Dialect {
    if text(matches, "dialect") == "none" { Dialect::None } else { Dialect::Auto }
}

/// What the flags say about the CRDs.
pub(super) fn config(matches: &ArgMatches) -> Config {
    config_for(inputs(matches), matches)
}

/// The same, for a subcommand that has other things among its inputs.
pub(super) fn config_for(inputs: Vec<PathBuf>, matches: &ArgMatches) -> Config {
    let mut inputs = inputs.into_iter();
    let first = Config::new(inputs.next().unwrap_or_default());
    let config = inputs.fold(first, Config::input).dialect(chosen_dialect(matches));
    match matches.try_get_one::<Release>("kubernetes") {
        Ok(Some(release)) => config.kubernetes(release),
        _ => config,
    }
}
