//! `crdc explain`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::flags;
use super::output::{print, say};
use crate::settings::Installing;
use crate::{Error, explain};

pub(super) fn command() -> Command {
    let examples = "Examples:\n  crdc explain crds/\n  crdc explain crds/ mappings/ PubSubTopic";
    flags::on_inputs("explain", "Print the rules in force for each field, and where each came from", examples)
        .override_usage("crdc explain [OPTIONS] <INPUT>... [KIND]")
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let mut inputs = flags::inputs(matches);
    let has_several = inputs.len() > 1;
    let kind = inputs.pop_if(|last| has_several && !last.exists());
    let checked = flags::config_for(inputs, matches).analyze(Installing::Assumed)?;
    checked.warnings.iter().for_each(say);
    print(&explain::explain(&checked, kind.as_ref().map(|kind| kind.to_string_lossy()).as_deref())?)?;
    Ok(ExitCode::SUCCESS)
}
