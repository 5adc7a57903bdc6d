//! `validate`: checks manifests as `kubectl apply` would have the server do.

mod arguments;
mod gather;
mod history;
mod kustomize;
mod old;
mod repeats;
mod schedule;
mod variables;
mod worker;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;
use crdc_core::Validator;
use crdc_core::tooling::Node;

pub(super) use arguments::{Appearance, etcd_limit, etcd_limit_flag, output_flags};
pub use arguments::{CONFINE_BUILDS, command};

use super::console::{TROUBLE, WRONG_INPUT, say, unless_pipe_closed};
use super::input::kustomization::PATCH;
use super::input::{self, Input, Origin};
use super::report::Report;
use crate::check::classify::Catalog;
use crate::check::explain::Refusal;
use crate::escape::Printable;
use arguments::Options;
use old::OldObjects;
use worker::Job;

/// How many skipped kinds a run names, and how many files if it checked nothing.
const NAMED_SKIPS: usize = 50;

/// Says why the server would not install a CRD that is among the manifests. Only the compiler can.
pub trait Installer: Sync {
    /// Empty if it would.
    fn refusals(&self, crd: Node<'_>) -> Vec<Refusal>;
}

/// What `validate` is asked to check. `crdc` looks for CRDs in it before it has a validator.
pub struct Manifests {
    options: Options,
    inputs: Vec<Input>,
}

impl Manifests {
    /// Finds the files, and builds kustomizations if asked.
    pub fn gather(matches: &ArgMatches) -> io::Result<Self> {
        let options = Options::new(matches)?;
        let confinement = options.confinement.as_deref();
        let inputs = gather::gather(&options.paths, &options, confinement, |path| options.ignores(path))?;
        Ok(Self { options, inputs })
    }

    /// Reads pipes ahead, so that [`Manifests::texts`] does not use them up.
    pub fn with_pipes_kept(mut self) -> Self {
        self.inputs.iter_mut().for_each(input::keep_if_piped);
        self
    }

    /// The name and the text of each input. What cannot be read is left for the check to report.
    pub fn texts(&self) -> impl Iterator<Item = (PathBuf, String)> {
        self.inputs.iter().filter(|input| input.is_read()).filter_map(|input| {
            let source = input::read(input, Vec::new()).ok()?;
            Some((PathBuf::from(&*input.name()), source.text))
        })
    }
}

pub(super) fn run(
    validator: &'static Validator,
    manifests: &Manifests,
    installer: Option<&dyn Installer>,
) -> io::Result<ExitCode> {
    let Manifests { options, inputs } = manifests;
    let (old, unreadable) = OldObjects::load(validator, options, inputs)?;
    let job = Job { catalog: Catalog::new(validator), options, old, inputs, installer };
    let harvest = schedule::check_all(&job)?;
    let mut report = Report::new(inputs, harvest.entries, harvest.unlisted, options.appearance.verbose);
    report.unchecked = harvest.unchecked;

    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    // The verdict stands even if nobody reads the report.
    unless_pipe_closed(
        options.appearance.format.write(&report, options.appearance.color, &mut out).and_then(|()| out.flush()),
    )?;
    if options.appearance.summary && !options.appearance.format.has_summary_line() {
        say(report.summary());
    }
    if options.appearance.summary || options.appearance.format.has_summary_line() {
        name_unchecked(&report);
    }
    for error in &unreadable {
        say(format_args!("error: {error} (given with --old)"));
    }

    let counts = report.counts;
    let failed = counts.invalid + counts.errors + unreadable.len() > 0;
    let empty = !failed && counts.valid == 0 && !options.allow_empty;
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
fn name_unchecked(report: &Report<'_>) {
    let mut kinds: Vec<_> =
        report.unchecked.iter().take(NAMED_SKIPS).map(|(kind, count)| format!("{kind} ({count})")).collect();
    if report.unchecked.len() > NAMED_SKIPS {
        kinds.push(format!("and {} more", report.unchecked.len() - NAMED_SKIPS));
    }
    if !kinds.is_empty() {
        say(format_args!("note: skipped for want of a schema: {}", Printable(&kinds.join(", "))));
    }
    let is_patch = |input: &&Input| matches!(input.origin, Origin::Skipped(PATCH));
    match report.inputs.iter().filter(is_patch).count() {
        0 => {}
        1 => say("note: skipped 1 patch; --kustomize checks what a build makes of it"),
        many => say(format_args!("note: skipped {many} patches; --kustomize checks what a build makes of them")),
    }
}

fn explain_empty_run(report: &Report<'_>, mut skips: Vec<(usize, &'static str)>) {
    skips.sort_unstable();
    skips.dedup();
    say("error: nothing was checked (--allow-empty accepts that)");
    if skips.is_empty() {
        say("  no .yaml, .yml or .json file with an object in it was found");
    }
    for &(file, reason) in skips.iter().take(NAMED_SKIPS) {
        say(format_args!("  skipped {}: {reason}", Printable(&report.inputs[file].name())));
    }
    if skips.len() > NAMED_SKIPS {
        say(format_args!("  and {} more, which --verbose lists", skips.len() - NAMED_SKIPS));
    }
}
