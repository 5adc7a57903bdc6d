//! `crdc export`.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::ArgMatches;

use super::{dialect, inputs, say};
use crate::{Error, compiler, export, load};

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let checked = compiler::analyze(load::read(load::files(&inputs(matches))?)?, dialect(matches))?;
    let export = export::export(&checked)?;
    checked.warning_texts().iter().for_each(say);
    export.warnings.iter().for_each(say);
    let mut stdout = io::stdout().lock();
    match stdout.write_all(export.yaml.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::io("standard output")(error)),
        _ => Ok(ExitCode::SUCCESS),
    }
}
