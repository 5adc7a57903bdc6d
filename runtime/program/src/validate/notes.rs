//! What a run says about all that it did not check. It goes to standard error, since scripts take the summary for the
//! last line of the report.

use crdc_document::escape::Printable;
use crdc_report::counted;
use crdc_report::formats::Report;

use crate::console::say;
use crate::input::aside::{DATA, PATCH, TEMPLATE};
use crate::input::{Input, Origin};

/// How many skipped kinds a run names, and how many files if it checked nothing.
const NAMED_SKIPS: usize = 50;

pub(super) fn name_unchecked(report: &Report, inputs: &[Input]) {
    let mut kinds: Vec<_> =
        report.unchecked.iter().take(NAMED_SKIPS).map(|(kind, count)| format!("{kind} ({count})")).collect();
    if report.unchecked.len() > NAMED_SKIPS {
        kinds.push(format!("and {} more", report.unchecked.len() - NAMED_SKIPS));
    }
    if !kinds.is_empty() {
        say(format_args!("note: skipped for want of a schema: {}", Printable(&kinds.join(", "))));
    }
    let skipped =
        |reason| inputs.iter().filter(|it| matches!(it.origin, Origin::Skipped(why) if why == reason)).count();
    match skipped(PATCH) {
        0 => {}
        1 => say("note: skipped 1 patch; --kustomize checks what a build makes of it"),
        many => say(format_args!("note: skipped {many} patches; --kustomize checks what a build makes of them")),
    }
    let others = [
        (DATA, "file", "of kustomize's generators and transformers; --kustomize checks what a build makes"),
        (TEMPLATE, "template", "of Helm's; --enable-helm renders each chart and checks the result"),
    ];
    for (reason, noun, rest) in others.into_iter().filter(|(reason, ..)| skipped(*reason) > 0) {
        say(format_args!("note: skipped {} {rest}", counted(skipped(reason), noun)));
    }
}

pub(super) fn advise_on_crds(report: &Report) {
    if report.unchecked.values().sum::<usize>() > report.counts.valid + report.counts.invalid {
        say("note: most objects lack a CRD; `--cluster --save-crds DIR` gets them from a cluster, for `--crds DIR`");
    }
}

pub(super) fn explain_empty_run(report: &Report, mut skips: Vec<(usize, &'static str)>) {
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
