//! `crdc check`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use crdc::Error;
use crdc_analysis::lints::{self, LINTS, Lint, Set};
use crdc_analysis::samples::Samplers;
use crdc_codegen::compiler::{self, Examined};
use crdc_codegen::diagnostics::{self, Gravity, Place, Remark, Sources};
use crdc_codegen::load;
use crdc_codegen::settings::Installing;
use crdc_manifests::size::{ETCD_BYTES, Excess};
use crdc_program::appearance::Appearance;
use crdc_program::console::WRONG_INPUT;
use crdc_report::formats::{Counts, Entry, Report};
use crdc_report::{Diagnostic, Identity, Outcome, Severity, Status};

use super::failure::Failure;
use super::preset::PresetFlags;
use super::reading::{INPUTS, Reading};

const EXAMPLES: &str = "\
Examples:
  crdc check crds/ --kubernetes 1.31 --output github
  crdc check crds/ --lint recommended,boolean --allow description

Exit status: 0 every CRD installs, 1 one does not, 2 usage or I/O.";

const RECOMMENDED: &str = "recommended";
const ALL: &str = "all";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// List each rule's estimated cost, and its share of the budget
    #[arg(long)]
    costs: bool,
    /// Warn of departures from Kubernetes' API conventions
    #[arg(long, value_name = "LINTS", value_delimiter = ',', value_parser = lint_names(&[RECOMMENDED, ALL]))]
    lint: Vec<String>,
    /// Leave these lints out
    #[arg(long, value_name = "LINTS", value_delimiter = ',', value_parser = lint_names(&[]), hide_possible_values = true)]
    allow: Vec<String>,
    /// Make every warning an error
    #[arg(long)]
    deny_warnings: bool,
    /// The cluster's --max-request-bytes for etcd
    #[arg(long, value_name = "BYTES", default_value_t = ETCD_BYTES)]
    etcd_limit: usize,
    #[command(flatten)]
    pub preset: PresetFlags,
    #[command(flatten)]
    appearance: Appearance,
}

fn lint_names(sets: &[&'static str]) -> PossibleValuesParser {
    let mut names: Vec<_> = sets.iter().map(PossibleValue::new).collect();
    for lint in LINTS {
        let remark = if lint.set == Set::Recommended { " (recommended)" } else { "" };
        names.push(PossibleValue::new(lint.name).help(format!("A field that {}{remark}", lint.finding)));
    }
    PossibleValuesParser::new(names)
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    if flags.inputs.is_empty() {
        return Err(Failure::Usage("name an INPUT: a file or a folder of CRDs".to_owned()));
    }
    let settings = flags.reading.settings(Installing::Examined);
    let Examined { crds, sources, mut report, .. } = compiler::examine(load::read(&flags.inputs)?, settings, None);
    let lints: Vec<_> = LINTS.iter().filter(|lint| flags.wants(lint)).collect();
    let is_sound = !report.remarks().iter().any(|it| matches!(it.gravity, Gravity::Mistake | Gravity::Unsupported));
    let samplers = is_sound.then(|| Samplers::link(&crds));
    for crd in &crds {
        let mut found = diagnostics::Report::default();
        lints::run(crd, &lints, &mut found);
        if let Some(samplers) = samplers {
            samplers.check(crd, &mut found);
        }
        if let Some(excess) = Excess::of_json(crd.plain.to_go_json().len(), flags.etcd_limit) {
            found.refusal(crd.plain.at, excess.to_string());
        }
        report.absorb_about(crd.plain.at, &crd.name, found);
    }
    let entries = flags.entries(report, &sources);
    if entries.is_empty() {
        return Err(Error::NoCrds.into());
    }
    let mut report = Report::new(sources.0.into_iter().map(|source| source.path).collect(), entries, Counts::default());
    flags.appearance.print(&mut report)?;
    Ok(if report.has_failure() { ExitCode::from(WRONG_INPUT) } else { ExitCode::SUCCESS })
}

/// What a remark is about.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Crd(Place),
    /// Whatever else is in this file.
    Rest(u32),
}

impl Flags {
    fn wants(&self, lint: &Lint) -> bool {
        let is_in =
            |name: &str| name == lint.name || name == ALL || name == RECOMMENDED && lint.set == Set::Recommended;
        self.lint.iter().any(|name| is_in(name)) && !self.allow.iter().any(|name| name == lint.name)
    }

    /// In the order of the input.
    fn entries(&self, mut report: diagnostics::Report, sources: &Sources) -> Vec<Entry> {
        let mut topics: BTreeMap<_, Vec<_>> =
            report.definitions.keys().map(|&at| (Topic::Crd(at), Vec::new())).collect();
        for remark in report.remarks().iter().filter(|remark| self.costs || remark.gravity != Gravity::Cost) {
            let topic = remark
                .about
                .filter(|&at| topics.contains_key(&Topic::Crd(at)))
                .map_or(Topic::Rest(remark.place.file), Topic::Crd);
            topics.entry(topic).or_default().push(self.diagnostic(remark, sources));
        }
        let mut entries = Vec::new();
        for (topic, problems) in topics {
            let has_error = problems.iter().any(|problem| problem.severity == Severity::Error);
            let mut identity = Identity::default();
            let (file, status) = match topic {
                Topic::Crd(at) => {
                    identity.api_version = "apiextensions.k8s.io/v1".to_owned();
                    identity.kind = "CustomResourceDefinition".to_owned();
                    identity.name = report.definitions[&at].clone();
                    identity.line = sources.location(at).line;
                    (at.file, if has_error { Status::Invalid } else { Status::Valid })
                }
                Topic::Rest(file) => {
                    identity.line = problems[0].line;
                    (file, if has_error { Status::Error } else { Status::Skipped("not a CRD") })
                }
            };
            entries.push(Entry::new(file as usize, Outcome::new(status, identity, problems)));
        }
        entries.sort_by_key(|entry| (entry.file, entry.outcome.identity.line));
        entries
    }

    fn diagnostic(&self, remark: &Remark, sources: &Sources) -> Diagnostic {
        let severity = match remark.gravity {
            Gravity::Mistake | Gravity::Refusal => Severity::Error,
            Gravity::Cost => Severity::Note,
            _ if self.deny_warnings => Severity::Error,
            _ => Severity::Warning,
        };
        let mut diagnostic = remark.diagnostic(severity, sources);
        match remark.gravity {
            Gravity::Unsupported => {
                diagnostic.message += "; the server installs this, but crdc's other commands refuse it";
            }
            Gravity::Lint(name) => diagnostic.message += &format!(" [{name}]"),
            _ => {}
        }
        diagnostic
    }
}
