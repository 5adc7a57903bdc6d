//! `crdc validate`: builds a validator program into the cache, and hands over to its `validate`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::arguments;
use super::cache::Build;
use crate::Error;

const AFTER_HELP: &str = "\
Examples:
  crdc validate --crds crds/ manifests/
  kustomize build overlays/prod | crdc validate --crds crds/ -
  crdc validate --crds crds/ manifests/ --old-git origin/main --output github

The first run for a set of CRDs compiles them, which needs a Rust toolchain.
Flags may have one dash, as in kubeconform.
Exit status: 0 all is well, 1 the input is wrong or nothing was checked, 2 usage or I/O.";

/// The flags that the program does not have. Each takes one value.
const OWN_FLAGS: [&str; 3] = ["--crds", "--dialect", "--profile"];

pub(super) fn command() -> Command {
    let crds = Arg::new("input")
        .long("crds")
        .value_name("INPUT")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .required(true)
        .help("A file or folder of CRDs, overlays and vendors' mapping files; may be repeated");
    crdc_runtime::cli::validate_command().after_help(AFTER_HELP).args([
        crds,
        arguments::dialect(),
        arguments::profile("dev"),
    ])
}

/// `arguments` are those that `matches` came from.
pub(super) fn run(matches: &ArgMatches, arguments: &[OsString]) -> Result<ExitCode, Error> {
    let (inputs, dialect, profile) = (super::inputs(matches), super::dialect(matches), super::profile(matches));
    let program = Build { inputs, dialect, profile, webhook: false }.program()?;
    hand_over(&program, &forwarded(arguments)).map_err(Error::io(&program))
}

fn forwarded(arguments: &[OsString]) -> Vec<&OsString> {
    let (mut rest, mut kept) = (arguments.iter().skip(1).peekable(), Vec::new());
    while let Some(argument) = rest.next_if(|argument| *argument != "--") {
        let text = argument.to_string_lossy();
        if OWN_FLAGS.contains(&&*text) {
            rest.next();
        } else if !text.split_once('=').is_some_and(|(flag, _)| OWN_FLAGS.contains(&flag)) {
            kept.push(argument);
        }
    }
    kept.extend(rest);
    kept
}

#[cfg(unix)]
fn hand_over(program: &Path, arguments: &[&OsString]) -> std::io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    Err(process::Command::new(program).arg0("crdc").args(arguments).exec())
}

#[cfg(not(unix))]
fn hand_over(program: &Path, arguments: &[&OsString]) -> std::io::Result<ExitCode> {
    let status = process::Command::new(program).args(arguments).status()?;
    Ok(ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<OsString> {
        crdc_runtime::cli::with_two_dashes(&command(), line.split(' ').map(OsString::from))
    }

    #[test]
    fn forwards_all_but_its_own_flags() {
        let given =
            words("crdc validate a -crds x -strict --profile=release --crds=y --old b --dialect none -- --crds");
        let matches = arguments::command().try_get_matches_from(&given).unwrap();
        assert_eq!(super::super::inputs(matches.subcommand().unwrap().1), [Path::new("x"), Path::new("y")]);
        assert_eq!(forwarded(&given), ["validate", "a", "--strict", "--old", "b", "--", "--crds"]);
    }

    #[test]
    fn the_programs_usage_errors_come_before_any_build() {
        for flags in ["--output yaml", "-n 0", "--ignore-filename-pattern (", "--old a --old-git b", "--help"] {
            let given = words(&format!("crdc validate --crds x manifests {flags}"));
            assert!(arguments::command().try_get_matches_from(given).is_err(), "{flags}");
        }
    }
}
