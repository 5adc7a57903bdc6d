//! `crdc explain`.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::ArgMatches;

use super::{dialect, inputs, say};
use crate::{Error, compiler, explain, load};

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let mut inputs = inputs(matches);
    let has_several = inputs.len() > 1;
    let kind = inputs.pop_if(|last| has_several && !last.exists());
    let checked = compiler::analyze(load::read(load::files(&inputs)?)?, dialect(matches))?;
    checked.warnings.iter().for_each(say);
    let text = explain::explain(&checked, kind.as_ref().map(|kind| kind.to_string_lossy()).as_deref())?;
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Io("standard output".into(), error)),
        _ => Ok(ExitCode::SUCCESS),
    }
}
