//! `crdc validate`: a validator program's command, with the CRDs and the built-in kinds linked at once.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args};
use crdc::{Error, Release};
use crdc_builtin::Catalog;
use crdc_codegen::settings::Installing;
use crdc_core::Validator;
use crdc_program::console::say;
use crdc_program::validate::{self, Inputs};

use super::failure::Failure;
use super::installer::{Installer, definitions_among};
use super::linked::{CrdFlags, linked};
use super::preset::PresetFlags;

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
    static NO_KINDS: Validator = Validator::new(&[]);
    let Flags { crds, builtin, openapi, own, preset: _ } = flags;
    if own.reads_stdin() {
        crds.spare_stdin()?;
    }
    let mut files = crds.named_files()?;
    let inputs = Inputs::gather(own)?.with_pipes_kept();
    let mut installer = Installer::new(crds.reading.settings(Installing::Examined));
    if crds.crds.is_empty() {
        files.extend(definitions_among(&inputs));
    } else {
        installer.unread = Some(&inputs);
    }
    let mut validator = match crds.check(files) {
        Ok(checked) => {
            installer.know(&checked.crds);
            linked(&checked)
        }
        Err(Failure::Compiler(Error::NoCrds)) if crds.crds.is_empty() => &NO_KINDS,
        Err(failure) => return Err(failure),
    };
    if builtin {
        validator = catalog(crds.reading.release(), &openapi)?.validator(Some(validator));
    }
    Ok(validate::run(validator, &inputs, Some(&installer))?)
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
