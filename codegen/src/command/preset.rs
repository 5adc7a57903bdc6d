//! `crdc.toml`: the inputs and flags that a repository's checks always have.

use std::any::TypeId;
use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crdc_runtime::cli::CONFINE_BUILDS;
use crdc_runtime::support::closest;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::stranger::Boundary;
use crate::Error;
use crate::diagnostics::printable;

const FILE: &str = "crdc.toml";
/// Only commands that write nothing, since the file may come from a stranger's pull request.
const COMMANDS: [&str; 4] = ["validate", "resolve", "check", "diff"];
/// The key for what the command line gives without a flag.
const PATHS: &str = "paths";

/// Adds `--config` and `--no-config` to the subcommands that read the file.
pub(super) fn with_flags(mut program: Command) -> Command {
    let config = Arg::new("config")
        .long("config")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("Take inputs and flags from this file [default: crdc.toml, if it is there]");
    let none = Arg::new("no-config").long("no-config").action(ArgAction::SetTrue).help("Do not read crdc.toml");
    for name in COMMANDS {
        program = program.mut_subcommand(name, |it| it.args([config.clone(), none.clone().conflicts_with("config")]));
    }
    program
}

/// The program's arguments, with what the file says and they do not.
pub(super) fn complete(program: &Command, mut arguments: Vec<OsString>) -> Result<Vec<OsString>, Error> {
    // What is required may be in the file. A mistake on the command line is reported when it is parsed in earnest.
    let lenient = program.clone().mut_subcommands(without_requirements).try_get_matches_from(&arguments);
    let Some((name, given)) = lenient.as_ref().ok().and_then(ArgMatches::subcommand) else { return Ok(arguments) };
    if !COMMANDS.contains(&name) || given.get_flag("no-config") {
        return Ok(arguments);
    }
    let (path, boundary) = match given.get_one::<PathBuf>("config") {
        Some(path) => (path.as_path(), None),
        None if Path::new(FILE).is_file() => (Path::new(FILE), Some(Boundary::here()?)),
        None => return Ok(arguments),
    };
    if let Some(boundary) = &boundary {
        boundary.allow_file(path).map_err(Error::Usage)?;
    }
    let text = fs::read_to_string(path).map_err(Error::io(path))?;
    let added = Preset { path, text: &text, boundary }.arguments(program, name, given)?;
    arguments.splice(2..2, added.flags);
    if !added.paths.is_empty() && !arguments.iter().any(|argument| argument == "--") {
        arguments.push("--".into());
    }
    arguments.extend(added.paths);
    Ok(arguments)
}

fn without_requirements(subcommand: Command) -> Command {
    use clap::builder::Resettable::Reset;
    subcommand.mut_args(|flag| flag.required(false).required_unless_present(Reset).requires(Reset))
}

struct Preset<'a> {
    path: &'a Path,
    text: &'a str,
    /// What the file is kept within, if nobody named it.
    boundary: Option<Boundary>,
}

#[derive(Default)]
struct Added {
    flags: Vec<OsString>,
    paths: Vec<OsString>,
}

impl Preset<'_> {
    /// Every table is checked, so that a slip shows whichever command is run.
    fn arguments(&self, program: &Command, running: &str, given: &ArgMatches) -> Result<Added, Error> {
        let root =
            DeTable::parse(self.text).map_err(|why| self.error(why.span().unwrap_or_default(), why.message()))?;
        let mut added = Added::default();
        for (name, table) in root.get_ref() {
            let subcommand = program.find_subcommand(&**name.get_ref()).filter(|it| COMMANDS.contains(&it.get_name()));
            let (Some(subcommand), DeValue::Table(table)) = (subcommand, table.get_ref()) else {
                let message = format!("`{name}` is none of the tables [{}]", COMMANDS.join("], ["));
                return Err(self.error(name.span(), &message));
            };
            for (key, value) in table {
                let flag = self.flag(subcommand, key)?;
                let words = self.words(subcommand, flag, value)?;
                if subcommand.get_name() == running && !is_overridden(subcommand, flag, given) {
                    added.flags.extend(self.confine(flag, value)?);
                    if flag.is_positional() { added.paths.extend(words) } else { added.flags.extend(words) }
                }
            }
        }
        Ok(added)
    }

    fn flag<'c>(&self, subcommand: &'c Command, key: &Spanned<DeString<'_>>) -> Result<&'c Arg, Error> {
        let name = |flag: &'c Arg| flag.get_long().unwrap_or(PATHS);
        let flags =
            || subcommand.get_arguments().filter(|flag| !matches!(name(flag), "config" | "no-config" | CONFINE_BUILDS));
        flags().find(|flag| name(flag) == key.get_ref()).ok_or_else(|| {
            let hint = closest(key.get_ref(), flags().map(name)).map(|near| format!("; did you mean `{near}`?"));
            let message = format!("`crdc {}` has no `{key}`{}", subcommand.get_name(), hint.unwrap_or_default());
            self.error(key.span(), &message)
        })
    }

    /// Refuses what a stranger may not ask for, and gives the flag that keeps the rest within bounds.
    fn confine(&self, flag: &Arg, value: &Spanned<DeValue<'_>>) -> Result<Option<OsString>, Error> {
        let Some(boundary) = &self.boundary else { return Ok(None) };
        if value.get_ref().as_bool() == Some(true) {
            return boundary.allow_switch(flag).map_err(|why| self.error(value.span(), &why));
        }
        for item in items(value).iter().filter(|_| takes_path(flag)) {
            let path = self.value(flag, item)?;
            boundary.allow_input(flag, Path::new(&path)).map_err(|why| self.error(item.span(), &why))?;
        }
        Ok(None)
    }

    /// One key and its value, as they would stand on the command line.
    fn words(&self, subcommand: &Command, flag: &Arg, value: &Spanned<DeValue<'_>>) -> Result<Vec<OsString>, Error> {
        let long = flag.get_long().unwrap_or_default();
        if matches!(flag.get_action(), ArgAction::SetTrue) {
            let truth = value.get_ref().as_bool().ok_or_else(|| self.error(value.span(), "expected true or false"))?;
            return Ok(truth.then(|| format!("--{long}").into()).into_iter().collect());
        }
        let mut words = Vec::new();
        for item in items(value) {
            let mut word = OsString::from(if flag.is_positional() { String::new() } else { format!("--{long}=") });
            word.push(self.value(flag, item)?);
            let trial = [subcommand.get_name().into(), word.clone()];
            if let Err(why) = without_requirements(subcommand.clone()).try_get_matches_from(trial)
                && matches!(why.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation)
            {
                let why = why.to_string();
                let statement: Vec<_> = why.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
                return Err(self.error(item.span(), statement.join(" ").trim_start_matches("error: ")));
            }
            words.push(word);
        }
        Ok(words)
    }

    /// A path is relative to the file.
    fn value(&self, flag: &Arg, item: &Spanned<DeValue<'_>>) -> Result<OsString, Error> {
        let text = match item.get_ref() {
            DeValue::String(text) => text,
            // As written, since 1.30 is a release.
            DeValue::Integer(_) | DeValue::Float(_) => &self.text[item.span()],
            DeValue::Boolean(_) if flag.get_value_parser().type_id() == TypeId::of::<bool>() => &self.text[item.span()],
            _ => return Err(self.error(item.span(), "expected a string, a number, or a list of them")),
        };
        let is_word = text == "-" || (flag.get_id() == "prefer" && matches!(text, "stdin" | "cluster"));
        Ok(if takes_path(flag) && !is_word { self.path.with_file_name(text).into() } else { text.into() })
    }

    fn error(&self, span: Range<usize>, message: &str) -> Error {
        let before = self.text.get(..span.start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        Error::Usage(printable(&format!("{}:{line}: {message}", self.path.display())))
    }
}

/// A list's items, or else the value itself.
fn items<'v, 'i>(value: &'v Spanned<DeValue<'i>>) -> &'v [Spanned<DeValue<'i>>] {
    match value.get_ref() {
        DeValue::Array(items) => &items[..],
        _ => std::slice::from_ref(value),
    }
}

fn takes_path(flag: &Arg) -> bool {
    flag.get_value_parser().type_id() == TypeId::of::<PathBuf>()
}

/// Whether the command line has the flag, or one that cannot stand beside it.
fn is_overridden(subcommand: &Command, flag: &Arg, given: &ArgMatches) -> bool {
    let is_given = |other: &&Arg| given.value_source(other.get_id().as_str()) == Some(ValueSource::CommandLine);
    let excludes = |one: &Arg, other: &Arg| subcommand.get_arg_conflicts_with(one).contains(&other);
    subcommand
        .get_arguments()
        .filter(is_given)
        .any(|other| other == flag || excludes(flag, other) || excludes(other, flag))
}
