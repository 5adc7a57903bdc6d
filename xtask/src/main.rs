//! The project's chores. This builds without the generated code, which it writes.

mod codegen;
mod dist;
mod install;
mod kubernetes;
mod package;
mod record;
mod servers;
mod unicode;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

const USAGE: &str = "\
usage: cargo xtask TASK

  codegen [--check]           write generated/ and the other generated files, or fail if they are stale
  record [1.N...]             ask real servers and kubectl for the answers that the tests expect; by default, all
  openapi [1.N...]            record the built-in kinds of real servers; by default, of all that conda-forge has
  resolvers NAME FOLDER       write the table of Crossplane's provider aws, azure or gcp, from a checkout of it
  bench [SUITE...] [--json]   run crdc and its peers on the same objects; see docs/performance.md
  dist [TARGET]               pack crdc as one static program, in target/dist
  package                     write a .crate file for each package, in target/package
  install                     try the ways of installing crdc, with the checkout gone";

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["codegen"] => codegen::run(codegen::Mode::Write),
        ["codegen", "--check"] => codegen::run(codegen::Mode::Check),
        ["record", ref releases @ ..] => record::run(releases),
        ["openapi", ref releases @ ..] => record::openapi(releases),
        ["resolvers", name @ ("aws" | "azure" | "gcp"), checkout] => resolvers(name, checkout),
        ["bench", ref rest @ ..] => bench(rest),
        ["dist"] => dist::run(None),
        ["dist", target] => dist::run(Some(target)),
        ["package"] => package::run(cargo(), &root()),
        ["install"] => install::run(),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace").to_owned()
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn run(command: &mut Command) -> Outcome {
    let status = command.status().map_err(|error| format!("error: cannot run {:?}: {error}", command.get_program()))?;
    if status.success() { Ok(()) } else { Err(format!("error: {command:?} failed ({status})").into()) }
}

fn resolvers(name: &str, checkout: &str) -> Outcome {
    let mut crdc = cargo();
    crdc.args(["run", "--quiet", "--package", "crdc", "--", "resolvers", checkout]).stderr(Stdio::inherit());
    let printed = crdc.output()?;
    if !printed.status.success() {
        return Err("error: the table is not written".into());
    }
    Ok(std::fs::write(root().join(format!("codegen/src/lower/crossplane/resolvers/{name}.yaml")), printed.stdout)?)
}

/// The benchmark compiles the suites' CRDs in its build script, so they reach it through the environment.
fn bench(args: &[&str]) -> Outcome {
    let (flags, suites): (Vec<_>, Vec<_>) = args.iter().partition(|arg| arg.starts_with('-'));
    let suite = |path: &&str| std::fs::canonicalize(path).map_err(|error| format!("error: {path}: {error}"));
    let mut suites = suites.iter().map(suite).collect::<Result<Vec<_>, _>>()?;
    if suites.is_empty() {
        suites.push(root());
    }
    let suites = std::env::join_paths(suites)?;
    let on_bench = |subcommand: &str| {
        let mut command = cargo();
        command.args([subcommand, "--release", "--manifest-path"]).arg(root().join("bench/Cargo.toml"));
        command.arg("--target-dir").arg(root().join("target/bench")).env("CRDC_BENCH_SUITES", &suites);
        command
    };
    // The program that is run calls others.
    run(on_bench("build").args(["--package", "crdc", "--package", "crdc-bench"]))?;
    run(on_bench("run").arg("--").args::<_, &str>(flags))
}
