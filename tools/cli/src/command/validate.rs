//! `crdc validate`: a validator program's command, with the CRDs and the built-in kinds linked at once.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args};
use crdc::Release;
use crdc_builtin::Catalog;
use crdc_codegen::demand::Demand;
use crdc_codegen::load::InputFile;
use crdc_codegen::settings::Installing;
use crdc_program::console::say;
use crdc_program::render::{Capabilities, Rendered};
use crdc_program::validate::{self, Inputs};

use super::failure::Failure;
use super::installer::{Installer, definitions_among};
use super::linked::{CrdFlags, linked};
use super::preset::PresetFlags;
use super::usable::Usable;

/// Below this, checking every CRD takes too little time to notice.
const FEW_CRD_BYTES: usize = 256 << 10;

const EXAMPLES: &str = "\
Examples:
  crdc validate .
  crdc validate --kustomize --substitute --cluster --require-schemas .
  kustomize build overlays/prod | crdc validate --crds crds/ -
  crdc validate --crds crds/ manifests/ --old-git origin/main --output github";

#[derive(Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", validate::NOTES))]
pub(super) struct Flags {
    #[command(flatten)]
    crds: CrdFlags,
    /// Check Kubernetes' own kinds; --builtin=false skips them
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, hide_possible_values = true)]
    #[arg(default_value = "true", default_missing_value = "true")]
    builtin: bool,
    /// Take the built-in kinds from a cluster's /openapi/v3 documents in this file or folder
    #[arg(long, value_name = "PATH")]
    openapi: Vec<PathBuf>,
    #[command(flatten)]
    pub preset: PresetFlags,
    #[command(flatten)]
    pub own: validate::Flags,
}

/// Without `--crds`, the CRDs among the manifests count.
pub(super) fn run(flags: Flags) -> Result<ExitCode, Failure> {
    let Flags { crds, builtin, openapi, mut own, preset: _ } = flags;
    if own.reads_stdin() {
        crds.spare_stdin()?;
    }
    let mut files = crds.named_files()?;
    if own.rendering.enable_helm {
        own.rendering.capabilities = Some(capabilities(crds.reading.release()));
    }
    let mut inputs = Inputs::gather(own)?;
    inputs.rendered.keep_pipes();
    if crds.crds.is_empty() {
        files.extend(definitions_among(&inputs.rendered));
    }
    let demand = demand(&files, &inputs.rendered);
    let usable = Usable::among(files, &crds, demand.as_ref())?;
    let mut validator = linked(&usable.checked);
    let unread = (!crds.crds.is_empty()).then_some(&inputs.rendered);
    let installer = Installer::new(crds.reading.settings(Installing::Examined), usable, unread);
    if builtin {
        validator = catalog(crds.reading.release(), &openapi)?.validator(Some(validator));
    }
    Ok(validate::run(validator, &inputs, Some(&installer))?)
}

/// `None` if all the CRDs are to be checked.
fn demand(files: &[InputFile], manifests: &Rendered) -> Option<Demand> {
    // Finding the kinds takes one more reading of the manifests.
    if files.iter().map(|file| file.bytes.len()).sum::<usize>() < FEW_CRD_BYTES {
        return None;
    }
    let kinds = manifests.kinds();
    // A CRD may clash with any other.
    kinds.iter().all(|(_, kind)| kind != "CustomResourceDefinition").then_some(Demand(kinds))
}

pub(super) fn capabilities(release: Release) -> Capabilities {
    let kinds = Catalog::shipped(release).validator(None).kinds();
    let apis = kinds.flat_map(|kind| [kind.api_version.to_owned(), format!("{}/{}", kind.api_version, kind.kind)]);
    Capabilities { release, apis: apis.collect() }
}

fn catalog(release: Release, openapi: &[PathBuf]) -> Result<&'static Catalog, Failure> {
    if !openapi.is_empty() {
        return Catalog::of_cluster(release, openapi).map_err(Failure::Usage);
    }
    let catalog = Catalog::shipped(release);
    if let Some(recorded) = catalog.stand_in() {
        say(format_args!(
            "note: the built-in kinds are those of {recorded}, the newest that crdc has recorded; \
             what {release} may have added is only warned of, unless --openapi names a cluster's own"
        ));
    }
    Ok(catalog)
}
