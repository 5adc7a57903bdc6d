//! `--kubernetes`. A program's release is fixed when it is compiled, so there the flag can only confirm it.

use std::io;

use clap::{Arg, ArgMatches};
use crdc_core::{Release, Validator};

/// Its value is a [`Release`].
pub fn flag() -> Arg {
    Arg::new("kubernetes")
        .long("kubernetes")
        // kubeconform's name for it.
        .alias("kubernetes-version")
        .value_name("1.N")
        .value_parser(str::parse::<Release>)
        .help("Fail unless the answers are those of this release of Kubernetes")
}

pub(super) fn confirm(validator: &Validator, matches: &ArgMatches) -> io::Result<()> {
    let Some(&wanted) = matches.get_one::<Release>("kubernetes") else { return Ok(()) };
    match validator.kinds().find(|kind| kind.release != wanted) {
        None => Ok(()),
        Some(kind) => Err(io::Error::other(format!(
            "this program answers as Kubernetes {}; build it with `--kubernetes {wanted}`",
            kind.release
        ))),
    }
}
