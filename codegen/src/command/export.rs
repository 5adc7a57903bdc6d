//! `crdc export`.

use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::flags;
use super::output::{print, say};
use crate::Error;
use crate::export::{self, Choice, Contents};
use crate::settings::Installing;

const EXAMPLES: &str = "Examples:
  crdc export crds/ --group example.com | kubectl apply --server-side -f -
  crdc export crds/ --kind Certificate --policies-only | kubectl apply --server-side -f -";

pub(super) fn command() -> Command {
    let repeated = |name: &'static str, value| Arg::new(name).long(name).value_name(value).action(ArgAction::Append);
    let policies_only = Arg::new("policies-only")
        .long("policies-only")
        .action(ArgAction::SetTrue)
        .help("Leave out the CRDs, for those that someone else installs");
    flags::on_inputs("export", "Print the plain CRDs, and admission policies that enforce their extensions", EXAMPLES)
        .arg(repeated("kind", "KIND").help("Print this kind, written Kind or Kind.group; may be repeated"))
        .arg(repeated("group", "GROUP").help("Print the kinds of this group and of those below it; may be repeated"))
        .arg(policies_only)
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let values = |name| matches.get_many::<String>(name).into_iter().flatten().cloned().collect();
    let contents = if matches.get_flag("policies-only") { Contents::Policies } else { Contents::CrdsAndPolicies };
    let choice = Choice { kinds: values("kind"), groups: values("group"), contents };
    let checked = flags::config(matches).analyze(Installing::Required)?;
    let export = export::export(&checked, &choice)?;
    checked.warning_texts().iter().for_each(say);
    export.warnings.iter().for_each(say);
    print(&export.yaml)?;
    Ok(ExitCode::SUCCESS)
}
