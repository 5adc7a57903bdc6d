//! `crdc convert`: a validator program's command, and the draft of a conversion.

use std::process::ExitCode;

use clap::Args;
use crdc_analysis::draft;
use crdc_codegen::compiler::{self, Examined};
use crdc_codegen::settings::Installing;
use crdc_program::console::print;
use crdc_program::convert;

use super::failure::Failure;
use super::linked::CrdFlags;

const EXAMPLES: &str = "\
Examples:
  crdc convert --crds crds/ --draft > conversion.yaml
  crdc convert --crds crds/ --to v1 --write manifests/";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[command(flatten)]
    crds: CrdFlags,
    /// Propose a Conversion for each pair of neighbouring versions that has none
    #[arg(long, conflicts_with_all = ["to", "write", "output", "no_annotation"])]
    draft: bool,
    #[command(flatten)]
    own: convert::Flags,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    if flags.draft {
        return print_draft(flags);
    }
    if flags.own.paths.iter().any(|path| path == "-") {
        flags.crds.spare_stdin()?;
    }
    Ok(convert::run(flags.crds.validator()?, &flags.own)?)
}

/// A draft reads no manifests, so its paths are CRDs too.
fn print_draft(flags: &Flags) -> Result<ExitCode, Failure> {
    let mut files = flags.crds.named_files()?;
    files.extend(crdc_codegen::load::read(&flags.own.paths)?);
    let settings = flags.crds.reading.settings(Installing::Assumed);
    let Examined { crds, sources, mut report, .. } = compiler::examine(files, settings, None);
    // A version that no conversion reaches yet is a mistake, and just what a draft is for.
    if crds.iter().all(|crd| crd.legs.is_empty()) {
        report.conclude(&sources, Installing::Assumed)?;
    }
    let drafts: Vec<_> = crds.iter().flat_map(draft::documents).collect();
    if drafts.is_empty() {
        return Err(Failure::Usage("no CRD among the inputs has two versions that lack a Conversion".to_owned()));
    }
    print(&drafts.join("---\n"))?;
    Ok(ExitCode::SUCCESS)
}
