//! `crdc resolve`: a validator program's command, with the CRDs linked at once.

use std::process::ExitCode;

use clap::Args;
use crdc_program::console::{WRONG_INPUT, say};
use crdc_program::resolve::{self, Inputs};
use crdc_program::validate::LeftOut;

use super::failure::Failure;
use super::installer::definitions_among;
use super::linked::{CrdFlags, linked};
use super::preset::PresetFlags;
use super::usable::Usable;
use super::validate::capabilities;

const EXAMPLES: &str = "\
Examples:
  crdc resolve --crds crds/ manifests/
  crdc resolve --cluster --kustomize .
  kubectl get topics,tenants -A -o yaml | crdc resolve --crds crds/ - manifests/
  crdc resolve --crds crds/ manifests/ --output dot | dot -Tsvg > references.svg";

#[derive(Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", resolve::NOTES))]
pub(super) struct Flags {
    #[command(flatten)]
    crds: CrdFlags,
    #[command(flatten)]
    pub preset: PresetFlags,
    #[command(flatten)]
    pub own: resolve::Flags,
}

/// Without `--crds`, the CRDs among the manifests count.
pub(super) fn run(flags: Flags) -> Result<ExitCode, Failure> {
    let Flags { crds, mut own, preset: _ } = flags;
    if own.paths.iter().any(|path| path == "-") {
        crds.spare_stdin()?;
    }
    let mut files = crds.named_files()?;
    if own.rendering.enable_helm {
        own.rendering.capabilities = Some(capabilities(crds.reading.release()));
    }
    let mut inputs = Inputs::gather(own)?;
    if crds.crds.is_empty() {
        inputs.rendered.keep_pipes();
        files.extend(definitions_among(&inputs.rendered));
    }
    let Usable { checked, left_out, incomplete_groups } = Usable::among(files, &crds, None)?;
    if checked.crds.is_empty() && left_out.is_empty() {
        return Err(Failure::Usage("no CRD is among the manifests; name the CRDs with --crds or --cluster".to_owned()));
    }
    for problem in left_out.iter().flat_map(|crd| &crd.problems) {
        say(problem.render());
    }
    let status = resolve::run(linked(&checked), &inputs, &incomplete_groups)?;
    let has_faulty_crd = left_out.iter().any(LeftOut::is_error);
    Ok(if has_faulty_crd && status == ExitCode::SUCCESS { ExitCode::from(WRONG_INPUT) } else { status })
}
