//! `crdc generate`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::output::say;
use super::{flags, type_flags};
use crate::{Error, Runtime};

pub(super) fn command() -> Command {
    let examples = "Examples:\n  crdc generate crds/ --out kinds --name kinds\n  \
                    crdc generate more/ --out more --name more --runtime path:kinds/runtime\n  \
                    crdc generate crds/ --out src/crds --module --checked Topic";
    let command = flags::on_inputs("generate", "Write a crate or a module of types and validators", examples).args([
        flags::required_path("out", "DIR", "The folder of the crate or module"),
        Arg::new("name").long("name").value_name("NAME").required_unless_present("module").help("The crate's name"),
        Arg::new("module")
            .long("module")
            .action(ArgAction::SetTrue)
            .conflicts_with_all(["name", "runtime"])
            .help("Write only a module tree, for a crate of your own"),
        Arg::new("check")
            .long("check")
            .action(ArgAction::SetTrue)
            .help("Write nothing, and exit 1 if the code is stale"),
        Arg::new("runtime")
            .long("runtime")
            .value_name("SOURCE")
            .value_parser(parse_runtime)
            .help("path:DIR, git:URL or version:V of crdc-runtime [default: a copy inside the crate]"),
    ]);
    type_flags::add_to(command)
}

fn parse_runtime(text: &str) -> Result<Runtime, &'static str> {
    match text.split_once(':').filter(|(_, value)| !value.is_empty()) {
        Some(("path", folder)) => Ok(Runtime::Path(folder.into())),
        Some(("git", url)) => Ok(Runtime::Git(url.to_owned())),
        Some(("version", version)) => Ok(Runtime::Version(version.to_owned())),
        _ => Err("write path:DIR, git:URL or version:V"),
    }
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let out = flags::path(matches, "out");
    let runtime = match matches.get_one::<Runtime>("runtime") {
        Some(Runtime::Path(folder)) => Runtime::Path(runtime_path(folder, out)?),
        other => other.cloned().unwrap_or_default(),
    };
    let config = type_flags::apply(matches, flags::config(matches));
    let generated = if matches.get_flag("module") {
        config.generate_module()?
    } else {
        config.generate(flags::text(matches, "name"), &runtime)?
    };
    generated.warnings.iter().for_each(say);
    if matches.get_flag("check") {
        generated.check(out)?;
    } else {
        generated.write(out)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A relative path is given from here, and written from the new crate, so that the two can move together.
fn runtime_path(given: &Path, out: &Path) -> Result<PathBuf, Error> {
    let from_crate = normalized(&out.join(given))?;
    if given.is_absolute() || !given.join("Cargo.toml").exists() && from_crate.join("Cargo.toml").exists() {
        return Ok(given.to_owned());
    }
    let runtime = normalized(given)?;
    let out = normalized(out)?;
    let shared = runtime.components().zip(out.components()).take_while(|(a, b)| a == b).count();
    let up = out.components().skip(shared).map(|_| OsString::from(".."));
    Ok(up.chain(runtime.iter().skip(shared).map(OsString::from)).collect())
}

/// Absolute, and without `..`; the path need not exist.
fn normalized(path: &Path) -> Result<PathBuf, Error> {
    let mut plain = PathBuf::new();
    for part in &std::path::absolute(path).map_err(Error::io(path))? {
        if part == ".." {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Ok(plain)
}
