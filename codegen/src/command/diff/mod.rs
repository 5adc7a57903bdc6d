//! `crdc diff`.

mod annotations;
mod example;
mod groups;
mod json;
mod markdown;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crdc_runtime::cli::findings::Annotations;

use super::flags;
use super::output::{print, say};
use super::revision::files_in;
use crate::diff::{Allowance, Changes, Diff, Level};
use crate::{Error, load};

const EXAMPLES: &str = "\
Examples:
  crdc diff released/crds/ crds/
  crdc diff --against origin/main crds/ --output github
  crdc diff <(kubectl get crds -o yaml) crds/ --allow absent-crds --objects manifests/
  crdc diff --against v1.4.0 crds/ --allow status,alpha --waivers waivers.yaml --output markdown

Exit status: 0 nothing breaks, 1 a finding reaches --fail-on, 2 usage, I/O or input that cannot be read.";

const ALLOWANCES: [(&str, Allowance); 3] =
    [("status", Allowance::Status), ("alpha", Allowance::Alpha), ("absent-crds", Allowance::AbsentCrds)];
const LEVELS: [Level; 3] = [Level::Certain, Level::Possible, Level::Note];

pub(super) fn command() -> Command {
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let paths = |name, help| option(name, "PATH", help).value_parser(value_parser!(PathBuf)).action(ArgAction::Append);
    flags::on_inputs("diff", "Say what a change to CRDs breaks, with an object that shows it", EXAMPLES)
        .override_usage("crdc diff [OPTIONS] <OLD> <NEW>\n       crdc diff [OPTIONS] --against <REV> <INPUT>...")
        .args([
            option("against", "REV", "Read the old side from this Git revision of the inputs"),
            paths("with", "Overlays or vendors' files to add to both sides; may be repeated"),
            paths("objects", "Replay these manifests, or this dump; may be repeated"),
            option("waivers", "FILE", "Accept the findings that this file lists").value_parser(value_parser!(PathBuf)),
            option("allow", "CHANGES", "Let these through, as notes")
                .value_parser(ALLOWANCES.map(|(name, _)| name))
                .value_delimiter(',')
                .action(ArgAction::Append),
            option("fail-on", "LEVEL", "Exit with 1 if a finding has this level or a higher one")
                .value_parser(LEVELS.map(Level::as_str).into_iter().chain(["never"]).collect::<Vec<_>>())
                .default_value(Level::Possible.as_str()),
            option("output", "FORMAT", "The report's format")
                .short('o')
                .value_parser(["text", "markdown", "json", "sarif", "github"])
                .default_value("text"),
        ])
}

/// Input that cannot be read is no verdict on the change, so every error has the status of trouble.
pub(super) fn run(matches: &ArgMatches) -> ExitCode {
    let changes = match compare(matches).and_then(|changes| report(&changes, matches).map(|()| changes)) {
        Ok(changes) => changes,
        Err(error) => {
            say(error);
            return ExitCode::from(2);
        }
    };
    let threshold = LEVELS.into_iter().find(|level| level.as_str() == flags::text(matches, "fail-on"));
    ExitCode::from(u8::from(threshold.is_some_and(|level| changes.reaches(level))))
}

fn compare(matches: &ArgMatches) -> Result<Changes, Error> {
    let paths = |name| matches.get_many::<PathBuf>(name).into_iter().flatten().cloned();
    let side = |inputs: &[PathBuf]| flags::config_for(inputs.iter().cloned().chain(paths("with")).collect(), matches);
    let inputs = flags::inputs(matches);
    let mut diff = match (matches.get_one::<String>("against"), &inputs[..]) {
        (Some(revision), _) => {
            let mut files = files_in(revision, &inputs)?;
            files.extend(load::read(load::files(&paths("with").collect::<Vec<_>>())?)?);
            Diff::new(side(&inputs).reading_only(files), side(&inputs)).even_from_nothing()
        }
        (None, [_, _]) => Diff::new(side(&inputs[..1]), side(&inputs[1..])),
        (None, _) => {
            let usage = "`crdc diff` takes two inputs, OLD and NEW, or `--against REV` and any number";
            return Err(Error::Usage(usage.to_owned()));
        }
    };
    diff = paths("objects").fold(diff, Diff::objects);
    diff = paths("waivers").fold(diff, Diff::waivers);
    for (name, allowance) in ALLOWANCES {
        if matches.get_many::<String>("allow").is_some_and(|mut given| given.any(|given| given == name)) {
            diff = diff.allow(allowance);
        }
    }
    diff.run()
}

fn report(changes: &Changes, matches: &ArgMatches) -> Result<(), Error> {
    changes.warnings.iter().for_each(say);
    match flags::text(matches, "output") {
        "markdown" => print(&markdown::report(changes)),
        "json" => print(&json::report(changes)),
        "sarif" => annotations::write(changes, Annotations::Sarif),
        "github" => annotations::write(changes, Annotations::Github).and_then(|()| print(&text::summary(changes))),
        _ => print(&text::report(changes)),
    }
}
