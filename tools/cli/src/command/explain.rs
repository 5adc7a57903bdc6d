//! `crdc explain`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use crdc_analysis::explain::explain;
use crdc_codegen::settings::Installing;
use crdc_program::console::{print, say};

use super::failure::Failure;
use super::reading::{INPUTS, Reading};

#[derive(Args)]
#[command(override_usage = "crdc explain [OPTIONS] <INPUT>... [KIND]")]
#[command(after_help = "Example:\n  crdc explain crds/ mappings/ PubSubTopic")]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", required = true, help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(Flags { mut inputs, reading }: Flags) -> Result<ExitCode, Failure> {
    let has_several = inputs.len() > 1;
    let kind = inputs.pop_if(|last| has_several && !last.exists());
    let checked = reading.config(&inputs).analyze(Installing::Assumed)?;
    for warning in &checked.warnings {
        say(warning.render());
    }
    print(&explain(&checked, kind.as_ref().map(|kind| kind.to_string_lossy()).as_deref())?)?;
    Ok(ExitCode::SUCCESS)
}
