//! crdc beside its peers, on the same objects in the same run.

mod admission;
mod builds;
mod chart;
mod cold;
mod conversions;
mod manifests;
mod measure;
mod samples;
mod sandbox;
mod suite;
mod typed;
mod verdicts;

use std::process::ExitCode;

use crdc_runtime::Validator;
use measure::{Comparison, Turn};
use suite::{CHILD, COMPILED, Suite};

const USAGE: &str = "usage: cargo xtask bench [SUITE...] [--json] [--chart=FILE.svg] [--long-turns] \
                     [--{verdicts,structs,sandbox,conversions,samples,builds}-only]";

/// What is measured.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Everything,
    Verdicts,
    Structs,
    Sandbox,
    Conversions,
    Samples,
    /// These take minutes, so they are no part of everything.
    Builds,
}

fn main() -> ExitCode {
    if let Ok(role) = std::env::var(CHILD) {
        static NO_KINDS: Validator = Validator::new(&[]);
        return match role.as_str() {
            manifests::PEER => manifests::parse_with_peer(),
            cold::METER => cold::meter(),
            _ => crdc_runtime::cli::main(role.parse().map_or(&NO_KINDS, |number: usize| COMPILED[number].validator)),
        };
    }
    let mut json = false;
    let mut chart = None;
    let mut turn = Turn::OnePass;
    let mut scope = Scope::Everything;
    for flag in std::env::args().skip(1) {
        match (flag.as_str(), flag.strip_prefix("--chart=")) {
            ("--json", _) => json = true,
            ("--verdicts-only", _) => scope = Scope::Verdicts,
            ("--structs-only", _) => scope = Scope::Structs,
            ("--long-turns", _) => turn = Turn::Long,
            ("--sandbox-only", _) => scope = Scope::Sandbox,
            ("--conversions-only", _) => scope = Scope::Conversions,
            ("--samples-only", _) => scope = Scope::Samples,
            ("--builds-only", _) => scope = Scope::Builds,
            (_, Some(path)) => chart = Some(path.to_owned()),
            _ => {
                eprintln!("{USAGE}");
                return ExitCode::from(2);
            }
        }
    }
    let mut all = Vec::<Comparison>::new();
    for (number, compiled) in COMPILED.iter().enumerate() {
        let suite = Suite::load(number, compiled, turn);
        let mut comparisons = Vec::new();
        if matches!(scope, Scope::Everything | Scope::Sandbox) {
            comparisons.extend(sandbox::compare(&suite));
        }
        if matches!(scope, Scope::Everything | Scope::Conversions) {
            comparisons.extend(conversions::compare(&suite));
        }
        if matches!(scope, Scope::Everything | Scope::Samples) {
            comparisons.push(samples::compare(&suite));
        }
        if matches!(scope, Scope::Everything | Scope::Verdicts) {
            comparisons.extend(verdicts::compare(&suite));
        }
        if matches!(scope, Scope::Everything | Scope::Verdicts | Scope::Structs) {
            comparisons.extend(typed::compare(&suite));
        }
        if scope == Scope::Everything {
            comparisons.push(cold::compare(&suite));
            comparisons.extend(manifests::compare(&suite));
            comparisons.push(admission::compare(&suite));
        }
        if scope == Scope::Builds {
            comparisons.push(builds::compare(&suite));
        }
        if !json {
            comparisons.iter().for_each(|comparison| println!("{comparison}"));
        }
        all.extend(comparisons);
    }
    if scope == Scope::Builds {
        let comparison = builds::compare_build_scripts();
        if !json {
            println!("{comparison}");
        }
        all.push(comparison);
    }
    if json {
        println!("{:#}", all.iter().map(Comparison::to_json).collect::<serde_json::Value>());
    }
    if let Some(path) = chart {
        std::fs::write(path, chart::draw(&all)).expect("the chart can be written");
    }
    let did_the_work = all.iter().all(Comparison::crdc_agrees);
    if !did_the_work {
        eprintln!("error: crdc's verdicts differ from the suite's");
    }
    ExitCode::from(u8::from(!did_the_work))
}
