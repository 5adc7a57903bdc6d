//! `crdc check`.

use std::collections::BTreeMap;
use std::process::ExitCode;

use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgMatches, Command};
use crdc_runtime::cli::findings::{self, Subject};
use crdc_runtime::yaml::Severity;

use super::flags;
use crate::diagnostics::{Finding, Gravity, Place, Report, Sources};
use crate::lints::{self, LINTS, Lint, Set};
use crate::settings::Installing;
use crate::{Error, compiler, load};

const EXAMPLES: &str = "\
Examples:
  crdc check crds/
  crdc check crds/ --kubernetes 1.31 --output github
  crdc check crds/ --costs
  crdc check crds/ --lint recommended,boolean --allow description

Exit status: 0 every CRD installs, 1 one does not, 2 usage or I/O.";

const RECOMMENDED: &str = "recommended";
const ALL: &str = "all";

pub(super) fn command() -> Command {
    let switch =
        |name: &'static str, help: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let names =
        || LINTS.iter().map(|lint| PossibleValue::new(lint.name).help(format!("A field that {}", lint.finding)));
    let lints = |name: &'static str| {
        Arg::new(name).long(name).value_name("LINTS").value_delimiter(',').action(ArgAction::Append)
    };
    let sets = [PossibleValue::new(RECOMMENDED), PossibleValue::new(ALL)];
    flags::on_inputs("check", "Say whether a release of Kubernetes installs the CRDs", EXAMPLES)
        .args([
            switch("costs", "List each rule's estimated cost, and its share of the budget"),
            lints("lint")
                .value_parser(sets.into_iter().chain(names()).collect::<Vec<_>>())
                .help("Warn of departures from Kubernetes' API conventions"),
            lints("allow")
                .value_parser(names().collect::<Vec<_>>())
                .hide_possible_values(true)
                .help("Leave these lints out"),
            switch("deny-warnings", "Make every warning an error"),
            findings::size_flag(),
        ])
        .next_help_heading("Output")
        .args(findings::flags())
}

pub(super) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let settings = flags::config(matches).settings(Installing::Examined)?;
    let files = load::read(load::files(&flags::inputs(matches))?)?;
    let mut examined = compiler::examine(files, settings, None);
    let lints = chosen_lints(matches);
    for crd in &examined.crds {
        let mut found = Report::default();
        if !lints.is_empty() {
            lints::run(crd, &lints, &mut found);
        }
        if let Some(excess) = findings::excess(crd.plain.to_go_json().len(), matches) {
            found.refusal(crd.plain.at, excess);
        }
        examined.report.absorb_about(crd.plain.at, &crd.name, found);
    }
    let subjects = subjects(examined.report, &examined.sources, matches);
    if subjects.is_empty() {
        return Err(Error::NoCrds);
    }
    let files = examined.sources.0.into_iter().map(|source| source.path).collect();
    findings::report(files, subjects, matches).map_err(Error::io("standard output"))
}

fn chosen_lints(matches: &ArgMatches) -> Vec<&'static Lint> {
    let names = |flag: &str, name: &str| {
        matches.get_many::<String>(flag).is_some_and(|mut given| given.any(|given| given == name))
    };
    let is_asked_for = |lint: &Lint| {
        names("lint", lint.name) || names("lint", ALL) || lint.set == Set::Recommended && names("lint", RECOMMENDED)
    };
    LINTS.iter().filter(|lint| is_asked_for(lint) && !names("allow", lint.name)).collect()
}

/// Each CRD with its findings, and one more subject for each file's findings about no CRD; in the order of the input.
fn subjects(mut report: Report, sources: &Sources, matches: &ArgMatches) -> Vec<Subject> {
    let subject = |at: Place, kind, name: &str| Subject {
        file: at.file as usize,
        line: sources.location(at).line,
        api_version: if name.is_empty() { "" } else { "apiextensions.k8s.io/v1" },
        kind,
        name: name.to_owned(),
        findings: Vec::new(),
    };
    let mut subjects = BTreeMap::new();
    for (at, name) in &report.definitions {
        subjects.insert(Ok(*at), subject(*at, "CustomResourceDefinition", name));
    }
    for finding in report.findings() {
        if finding.gravity == Gravity::Cost && !matches.get_flag("costs") {
            continue;
        }
        let key = finding.about.ok_or(finding.place.file);
        let subject = subjects.entry(key).or_insert_with(|| subject(finding.place, "", ""));
        subject.findings.push(located(finding, sources, matches.get_flag("deny-warnings")));
    }
    let mut subjects: Vec<_> = subjects.into_values().collect();
    subjects.sort_by_key(|subject| (subject.file, subject.line));
    subjects
}

fn located(finding: &Finding, sources: &Sources, denies_warnings: bool) -> findings::Finding {
    let warning = if denies_warnings { Severity::Error } else { Severity::Warning };
    let mut message = finding.message.clone();
    let (severity, code) = match finding.gravity {
        Gravity::Mistake | Gravity::Refusal => (Severity::Error, "refused"),
        Gravity::Unsupported => {
            message.push_str("; the server installs this, but crdc's other commands refuse it");
            (warning, "unsupported")
        }
        Gravity::Warning => (warning, "suspicious"),
        Gravity::Lint(name) => {
            message.push_str(&format!(" [{name}]"));
            (warning, name)
        }
        Gravity::Cost => (Severity::Note, "cost"),
    };
    let location = sources.location(finding.place);
    findings::Finding {
        file: finding.place.file as usize,
        line: location.line,
        column: location.column,
        excerpt: location.excerpt.to_owned(),
        caret: location.caret,
        severity,
        code,
        message,
    }
}
