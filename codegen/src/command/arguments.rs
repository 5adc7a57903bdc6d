//! The command's flags and help.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};

use crate::Runtime;

pub(super) fn command() -> Command {
    Command::new("crdc")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Compiles Kubernetes CRDs into Rust types and validators that answer as kube-apiserver does")
        .after_help("Exit status: 0 all is well, 1 the input is wrong, 2 usage or I/O.")
        .arg_required_else_help(true)
        .subcommand_required(true)
        .subcommands([super::validate::command(), generate(), build(), export(), explain()])
        .subcommand(crdc_runtime::cli::completions::command())
}

fn compiling(name: &'static str, about: &'static str, examples: &'static str) -> Command {
    let input = Arg::new("input").value_name("INPUT").value_parser(value_parser!(PathBuf)).num_args(1..).required(true);
    let input = input.help("Files or folders of CRDs, overlays and vendors' mapping files");
    Command::new(name).about(about).after_help(examples).args([input, dialect()])
}

pub(super) fn dialect() -> Arg {
    let help = "Whether to read Config Connector's and ACK's conventions";
    Arg::new("dialect")
        .long("dialect")
        .value_name("DIALECT")
        .value_parser(["auto", "none"])
        .default_value("auto")
        .help(help)
}

pub(super) fn profile(default: &'static str) -> Arg {
    let help = "dev compiles sooner; release runs faster";
    Arg::new("profile")
        .long("profile")
        .value_name("PROFILE")
        .value_parser(["dev", "release"])
        .default_value(default)
        .help(help)
}

fn required_path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).value_parser(value_parser!(PathBuf)).required(true).help(help)
}

fn generate() -> Command {
    let examples = "Examples:\n  crdc generate crds/ --out kinds --name kinds\n  \
                    crdc generate more/ --out more --name more --runtime path:kinds/runtime";
    let runtime = |text: &str| match text.split_once(':').filter(|(_, value)| !value.is_empty()) {
        Some(("path", folder)) => Ok(Runtime::Path(folder.into())),
        Some(("git", url)) => Ok(Runtime::Git(url.to_owned())),
        Some(("version", version)) => Ok(Runtime::Version(version.to_owned())),
        _ => Err("write path:DIR, git:URL or version:V"),
    };
    compiling("generate", "Write a crate of types and validators", examples).args([
        required_path("out", "DIR", "The crate's folder"),
        Arg::new("name").long("name").value_name("NAME").required(true).help("The crate's name"),
        Arg::new("check")
            .long("check")
            .action(ArgAction::SetTrue)
            .help("Write nothing, and exit 1 if the crate is stale"),
        Arg::new("runtime")
            .long("runtime")
            .value_name("SOURCE")
            .value_parser(runtime)
            .help("path:DIR, git:URL or version:V of crdc-runtime [default: a copy inside the crate]"),
    ])
}

fn build() -> Command {
    let examples = "Examples:\n  crdc build crds/ --output validator\n  ./validator validate manifests/";
    compiling("build", "Write one self-contained validator program", examples)
        .args([required_path("output", "BIN", "The program's path").short('o'), profile("release")])
}

fn explain() -> Command {
    let examples = "Examples:\n  crdc explain crds/\n  crdc explain crds/ mappings/ PubSubTopic";
    compiling("explain", "Print the rules in force for each field, and where each came from", examples)
        .override_usage("crdc explain [OPTIONS] <INPUT>... [KIND]")
}

fn export() -> Command {
    let examples = "Examples:\n  crdc export crds/ | kubectl apply --server-side -f -";
    compiling("export", "Print the plain CRDs, and admission policies that enforce their extensions", examples)
}
