//! `crdc.toml`: the inputs and flags that a repository's checks always have.
//!
//! Each value goes through its flag's own parser into its flag's own field, so a key and a flag cannot disagree.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use crdc::Error;
use crdc_codegen::diagnostics::suggestion;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::failure::Failure;
use super::stranger::Boundary;

const FILE: &str = "crdc.toml";
/// The key for what the command line gives without a flag.
const PATHS: &str = "paths";
/// Format 1 of the file has this key, which means nothing.
const IDLE_KEY: &str = "profile";

#[derive(Args)]
pub(super) struct PresetFlags {
    /// Take inputs and flags from this file [default: crdc.toml, if it is there]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Do not read crdc.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

type Table = BTreeMap<Spanned<String>, Spanned<Value>>;

/// Only commands that write nothing, since the file may come from a stranger's pull request.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tables {
    validate: Table,
    resolve: Table,
    check: Table,
    diff: Table,
}

#[derive(Default)]
pub(super) struct Preset {
    path: PathBuf,
    text: String,
    /// What the file is kept within, if nobody named it.
    boundary: Option<Boundary>,
}

impl Preset {
    /// Empty if there is no file.
    pub fn find(flags: &PresetFlags) -> Result<Self, Failure> {
        let (path, boundary) = match &flags.config {
            Some(path) => (path.clone(), None),
            None if !flags.no_config && Path::new(FILE).is_file() => (FILE.into(), Some(Boundary::here()?)),
            None => return Ok(Self::default()),
        };
        if let Some(boundary) = &boundary {
            boundary.allow_file(&path).map_err(Failure::Usage)?;
        }
        Ok(Self { text: fs::read_to_string(&path).map_err(Error::io(&path))?, path, boundary })
    }

    /// Gives `flags` what the file says and the command line does not. Every table is checked, so that a slip shows
    /// whichever command is run.
    ///
    /// Returns the folder that builds must stay within, if it is a stranger who asks for them.
    pub fn fill(
        &self,
        flags: &mut impl FromArgMatches,
        program: &Command,
        given: &ArgMatches,
    ) -> Result<Option<PathBuf>, Failure> {
        let Tables { validate, resolve, check, diff } =
            toml::from_str(&self.text).map_err(|why| self.error(why.span().unwrap_or_default(), why.message()))?;
        let tables = BTreeMap::from([("validate", validate), ("resolve", resolve), ("check", check), ("diff", diff)]);
        let mut confinement = None;
        for subcommand in program.get_subcommands() {
            for (key, value) in tables.get(subcommand.get_name()).into_iter().flatten() {
                if key.get_ref() == IDLE_KEY {
                    continue;
                }
                let flag = self.flag(subcommand, key)?;
                let matches = self.parse(subcommand, flag, value)?;
                let Some(given) = given.subcommand_matches(subcommand.get_name()) else { continue };
                if is_overridden(subcommand, flag, given) || !matches.contains_id(flag.get_id().as_str()) {
                    continue;
                }
                if let Some(boundary) = &self.boundary {
                    let confined = boundary.allow(flag, &matches).map_err(|why| self.error(value.span(), &why))?;
                    confinement = confinement.or(confined);
                }
                flags.update_from_arg_matches(&matches).map_err(|why| self.error(value.span(), &statement(&why)))?;
            }
        }
        Ok(confinement)
    }

    fn flag<'c>(&self, subcommand: &'c Command, key: &Spanned<String>) -> Result<&'c Arg, Failure> {
        let mut flags: BTreeMap<_, _> =
            subcommand.get_arguments().map(|flag| (flag.get_long().unwrap_or(PATHS), flag)).collect();
        flags.remove("config");
        flags.remove("no-config");
        flags.get(key.get_ref().as_str()).copied().ok_or_else(|| {
            let hint = suggestion(key.get_ref(), flags.keys().copied());
            self.error(key.span(), &format!("`crdc {}` has no `{key}`{hint}", subcommand.get_name()))
        })
    }

    /// One key and its value, with no default of any other.
    fn parse(&self, subcommand: &Command, flag: &Arg, value: &Spanned<Value>) -> Result<ArgMatches, Failure> {
        let words = self.words(flag, value).map_err(|why| self.error(value.span(), why))?;
        let parser = subcommand.clone().no_binary_name(true).args_override_self(true);
        let mut matches =
            parser.try_get_matches_from(words).map_err(|why| self.error(value.span(), &statement(&why)))?;
        for other in subcommand.get_arguments().filter(|other| !is_given(other, &matches)).collect::<Vec<_>>() {
            let _ = matches.try_clear_id(other.get_id().as_str());
        }
        Ok(matches)
    }

    /// As they would stand on the command line.
    fn words(&self, flag: &Arg, value: &Spanned<Value>) -> Result<Vec<OsString>, &'static str> {
        let long = flag.get_long().unwrap_or_default();
        let texts = match value.get_ref() {
            Value::Boolean(true) if is_switch(flag) => return Ok(vec![format!("--{long}").into()]),
            Value::Boolean(false) if is_switch(flag) => return Ok(Vec::new()),
            _ if is_switch(flag) => return Err("expected true or false"),
            // As written, since 1.30 is a release.
            Value::Float(_) => vec![self.text[value.span()].to_owned()],
            Value::Boolean(truth) if flag.is_require_equals_set() => vec![truth.to_string()],
            Value::Array(items) => items.iter().map(text_of).collect::<Result<_, _>>()?,
            scalar => vec![text_of(scalar)?],
        };
        let mut words = if flag.is_positional() { vec!["--".into()] } else { Vec::new() };
        for text in texts {
            let mut word = OsString::from(if flag.is_positional() { String::new() } else { format!("--{long}=") });
            word.push(if is_path(flag, &text) { self.path.with_file_name(text) } else { text.into() });
            words.push(word);
        }
        Ok(words)
    }

    fn error(&self, span: Range<usize>, message: &str) -> Failure {
        let before = self.text.get(..span.start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        Failure::Usage(format!("{}:{line}: {message}", self.path.display()))
    }
}

fn text_of(value: &Value) -> Result<String, &'static str> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        _ => Err("expected a string, a number, or a list of them"),
    }
}

fn is_switch(flag: &Arg) -> bool {
    !flag.get_action().takes_values()
}

fn is_path(flag: &Arg, text: &str) -> bool {
    let is_word = text == "-" || (flag.get_id() == "prefer" && matches!(text, "stdin" | "cluster"));
    flag.get_value_hint() == ValueHint::AnyPath && !is_word
}

/// What clap says, without its advice.
fn statement(error: &clap::Error) -> String {
    let whole = error.to_string();
    let lines: Vec<_> = whole.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    lines.join(" ").trim_start_matches("error: ").to_owned()
}

fn is_given(flag: &Arg, matches: &ArgMatches) -> bool {
    matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
}

/// Whether the command line has the flag, or one that cannot stand beside it.
fn is_overridden(subcommand: &Command, flag: &Arg, given: &ArgMatches) -> bool {
    for other in subcommand.get_arguments().filter(|other| is_given(other, given)) {
        if other == flag
            || subcommand.get_arg_conflicts_with(flag).contains(&other)
            || subcommand.get_arg_conflicts_with(other).contains(&flag)
        {
            return true;
        }
    }
    false
}
