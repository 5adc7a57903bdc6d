//! `validate`: checks manifests as `kubectl apply` would have the server do.

mod flags;
mod gather;
mod history;
mod kustomize;
mod old;
mod options;
mod repeats;
mod schedule;
mod worker;

use std::io;
use std::process::ExitCode;

use crdc_core::Validator;
use crdc_document::Node;
use crdc_document::escape::Printable;
use crdc_document::files::SourceFile;
pub use crdc_manifests::Refusal;
use crdc_manifests::classify::Classifier;
use crdc_report::formats::Report;
pub use flags::Flags;
use old::OldObjects;
use options::Options;
use worker::Job;

use crate::console::{TROUBLE, WRONG_INPUT, say};
use crate::input::kustomization::PATCH;
use crate::input::{self, Input, Origin};

pub const ABOUT: &str = "Check manifests as kubectl apply would have the server do";
pub const NOTES: &str = "\
Flags may have one dash, as in kubeconform.
Exit status: 0 all is well, 1 the input is wrong or nothing was checked, 2 usage or I/O.";

/// How many skipped kinds a run names, and how many files if it checked nothing.
const NAMED_SKIPS: usize = 50;

/// Says why the server would not take a CRD, or an object with CEL in it. Only the compiler can.
pub trait Installer: Sync {
    /// Empty if it would.
    fn refusals(&self, object: Node<'_>) -> Vec<Refusal>;
}

/// What `validate` is asked to check. `crdc` looks for CRDs in it before it has a validator.
pub struct Inputs {
    options: Options,
    inputs: Vec<Input>,
}

impl Inputs {
    /// Finds the files, and builds kustomizations if asked.
    pub fn gather(flags: Flags) -> io::Result<Self> {
        let options = Options::new(flags)?;
        let inputs =
            gather::gather(&options.flags.paths, &options, options.confinement(), |path| options.ignores(path))?;
        Ok(Self { options, inputs })
    }

    /// Reads pipes ahead, so that [`Inputs::texts`] does not use them up.
    pub fn with_pipes_kept(mut self) -> Self {
        self.inputs.iter_mut().for_each(input::keep_if_piped);
        self
    }

    /// What cannot be read is left for the check to report.
    pub fn texts(&self) -> impl Iterator<Item = SourceFile> {
        self.inputs.iter().filter(|input| input.is_read()).filter_map(|input| input::read(input, Vec::new()).ok())
    }
}

pub fn run(validator: &'static Validator, inputs: &Inputs, installer: Option<&dyn Installer>) -> io::Result<ExitCode> {
    let Inputs { options, inputs } = inputs;
    let (old, unreadable) = OldObjects::load(validator, options, inputs)?;
    let job = Job { catalog: Classifier::new(validator), options, old, inputs, installer };
    let harvest = schedule::check_all(&job)?;
    let mut report = Report::new(inputs.iter().map(Input::name).collect(), harvest.entries, harvest.unlisted);
    report.unchecked = harvest.unchecked;

    options.flags.appearance.print(&mut report)?;
    if options.flags.appearance.has_summary() {
        name_unchecked(&report, inputs);
    }
    for error in &unreadable {
        say(format_args!("error: {error} (given with --old)"));
    }

    let failed = report.has_failure() || !unreadable.is_empty();
    let empty = !failed && report.counts.valid == 0 && !options.flags.skipping.allow_empty;
    if empty {
        explain_empty_run(&report, harvest.skips);
    }
    if report.has_io_error() || unreadable.iter().any(|error| error.is_io) {
        Ok(ExitCode::from(TROUBLE))
    } else if failed || empty {
        Ok(ExitCode::from(WRONG_INPUT))
    } else {
        Ok(ExitCode::SUCCESS)
    }
}

/// On standard error, since scripts take the summary for the last line of the report.
fn name_unchecked(report: &Report, inputs: &[Input]) {
    let mut kinds: Vec<_> =
        report.unchecked.iter().take(NAMED_SKIPS).map(|(kind, count)| format!("{kind} ({count})")).collect();
    if report.unchecked.len() > NAMED_SKIPS {
        kinds.push(format!("and {} more", report.unchecked.len() - NAMED_SKIPS));
    }
    if !kinds.is_empty() {
        say(format_args!("note: skipped for want of a schema: {}", Printable(&kinds.join(", "))));
    }
    let is_patch = |input: &&Input| matches!(input.origin, Origin::Skipped(PATCH));
    match inputs.iter().filter(is_patch).count() {
        0 => {}
        1 => say("note: skipped 1 patch; --kustomize checks what a build makes of it"),
        many => say(format_args!("note: skipped {many} patches; --kustomize checks what a build makes of them")),
    }
}

fn explain_empty_run(report: &Report, mut skips: Vec<(usize, &'static str)>) {
    skips.sort_unstable();
    skips.dedup();
    say("error: nothing was checked (--allow-empty accepts that)");
    if skips.is_empty() {
        say("  no .yaml, .yml or .json file with an object in it was found");
    }
    for &(file, reason) in skips.iter().take(NAMED_SKIPS) {
        say(format_args!("  skipped {}: {reason}", Printable(&report.files[file].to_string_lossy())));
    }
    if skips.len() > NAMED_SKIPS {
        say(format_args!("  and {} more, which --verbose lists", skips.len() - NAMED_SKIPS));
    }
}
