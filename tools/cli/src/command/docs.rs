//! `crdc docs`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use crdc::Error;
use crdc_analysis::kinds;
use crdc_analysis::reference::{NOTICE, reference};
use crdc_codegen::settings::Installing;
use crdc_codegen::write;
use crdc_document::escape::Printable;
use crdc_program::console::{WRONG_INPUT, print, say};

use super::failure::Failure;
use super::reading::{INPUTS, Reading};

const EXAMPLES: &str = "\
Examples:
  crdc docs crds/ --out API.md
  crdc docs crds/ --out API.md --check";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", required = true, help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Describe only this kind, written Kind or Kind.group; may be repeated
    #[arg(long)]
    kind: Vec<String>,
    /// Write the page to this file, and print nothing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write nothing, and fail if that file is stale
    #[arg(long, requires = "out")]
    check: bool,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    let checked = flags.reading.config(&flags.inputs).analyze(Installing::Assumed)?;
    checked.warning_texts().iter().for_each(say);
    for kind in &flags.kind {
        kinds::named(&checked.crds, kind)?;
    }
    let mut chosen: Vec<_> = checked.crds.iter().collect();
    chosen.retain(|crd| flags.kind.is_empty() || flags.kind.iter().any(|kind| kinds::is_named(crd, kind)));
    let page = reference(&checked.crds, &chosen);
    let Some(file) = &flags.out else {
        print(&page)?;
        return Ok(ExitCode::SUCCESS);
    };
    let existing = read(file)?;
    if existing == page {
        return Ok(ExitCode::SUCCESS);
    }
    if flags.check {
        say(format_args!("error: {} is stale; run this without --check", Printable(&file.display().to_string())));
        return Ok(ExitCode::from(WRONG_INPUT));
    }
    if !existing.is_empty() && !existing.starts_with(NOTICE) {
        return Err(Failure::Usage(format!("crdc did not write {}, and so leaves it alone", file.display())));
    }
    write::replace(file, &page)?;
    Ok(ExitCode::SUCCESS)
}

/// Empty if there is no such file. Git or an editor may have changed how its lines end, and how it starts.
fn read(file: &Path) -> Result<String, Error> {
    match fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        text => Ok(text.map_err(Error::io(file))?.trim_start_matches('\u{feff}').replace("\r\n", "\n")),
    }
}
