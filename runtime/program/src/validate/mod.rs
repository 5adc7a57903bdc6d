//! `validate`: checks manifests as `kubectl apply` would have the server do.

mod flags;
mod history;
mod left_out;
mod notes;
mod old;
mod options;
mod repeats;
mod schedule;
mod worker;

use std::io;
use std::process::ExitCode;

use crdc_core::Validator;
use crdc_document::Node;
pub use crdc_manifests::Refusal;
use crdc_manifests::classify::Classifier;
use crdc_report::counted;
use crdc_report::formats::Report;
pub use flags::Flags;
pub use left_out::LeftOut;
use old::OldObjects;
use options::Options;
use worker::Job;

use crate::console::{TROUBLE, WRONG_INPUT, say};
use crate::input::Input;
use crate::render::Rendered;

pub const ABOUT: &str = "Check manifests as kubectl apply would have the server do";
pub const NOTES: &str = "\
Flags may have one dash, as in kubeconform.
Exit status: 0 all is well, 1 the input is wrong or nothing was checked, 2 usage or I/O.";

/// What only the compiler can say about CRDs and CEL.
pub trait Installer: Sync {
    /// Why the server would not take a CRD, or an object with CEL in it. Empty if it would.
    fn refusals(&self, object: Node<'_>) -> Vec<Refusal>;

    fn left_out(&self) -> &[LeftOut];

    /// Those that lack a kind, since its CRD is left out.
    fn incomplete_groups(&self) -> &[String];
}

/// What `validate` is asked to check.
pub struct Inputs {
    options: Options,
    pub rendered: Rendered,
}

impl Inputs {
    /// Finds the files, and builds what is to be built.
    pub fn gather(flags: Flags) -> io::Result<Self> {
        let options = Options::new(flags)?;
        let rendered = options.renderer.render(&options.flags.paths, None, |path| options.renderer.ignores(path))?;
        Ok(Self { options, rendered })
    }
}

pub fn run(validator: &'static Validator, inputs: &Inputs, installer: Option<&dyn Installer>) -> io::Result<ExitCode> {
    let Inputs { options, rendered } = inputs;
    let inputs = &rendered.inputs;
    let (old, unreadable) = OldObjects::load(validator, options, inputs)?;
    let catalog = Classifier::new(validator).doubting(installer.map(Installer::incomplete_groups).unwrap_or_default());
    let mut harvest = schedule::check_all(&Job { catalog, options, old, inputs, installer })?;
    let mut files = inputs.iter().map(Input::name).collect();
    left_out::add_entries(installer.map(Installer::left_out).unwrap_or_default(), &mut files, &mut harvest.entries);
    let mut report = Report::new(files, harvest.entries, harvest.unlisted);
    report.unchecked = harvest.unchecked;

    options.flags.appearance.print(&mut report)?;
    rendered.say_notes();
    if options.flags.appearance.has_summary() {
        notes::name_unchecked(&report, inputs);
        // A compiled program cannot be given more.
        if installer.is_some() {
            notes::advise_on_crds(&report);
        }
    }
    for error in &unreadable {
        say(format_args!("error: {error} (given with --old)"));
    }

    let is_denied = options.flags.checking.deny_warnings && report.warnings() > 0;
    if is_denied {
        say(format_args!("error: {}, and --deny-warnings allows none", counted(report.warnings(), "warning")));
    }
    let failed = report.has_failure() || !unreadable.is_empty() || is_denied;
    let empty = !failed && report.counts.valid == 0 && !options.flags.skipping.allow_empty;
    if empty {
        notes::explain_empty_run(&report, harvest.skips);
    }
    if report.has_io_error() || unreadable.iter().any(|error| error.is_io) {
        Ok(ExitCode::from(TROUBLE))
    } else if failed || empty {
        Ok(ExitCode::from(WRONG_INPUT))
    } else {
        Ok(ExitCode::SUCCESS)
    }
}
