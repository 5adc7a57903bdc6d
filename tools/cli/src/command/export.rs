//! `crdc export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use crdc_analysis::export::{Choice, Contents, Unenforced, export};
use crdc_codegen::settings::Installing;
use crdc_program::console::{print, say};

use super::failure::Failure;
use super::reading::{INPUTS, Reading};

#[derive(Args)]
#[command(after_help = "Example:\n  crdc export crds/ --group example.com | kubectl apply --server-side -f -")]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", required = true, help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Print this kind, written Kind or Kind.group; may be repeated
    #[arg(long)]
    kind: Vec<String>,
    /// Print the kinds of this group and of those below it; may be repeated
    #[arg(long)]
    group: Vec<String>,
    /// Leave out the CRDs, for those that someone else installs
    #[arg(long)]
    policies_only: bool,
    /// Only warn of an extension that is too large for a policy, and so needs the webhook
    #[arg(long)]
    allow_unenforced: bool,
}

pub(super) fn run(flags: Flags) -> Result<ExitCode, Failure> {
    let contents = if flags.policies_only { Contents::Policies } else { Contents::CrdsAndPolicies };
    let unenforced = if flags.allow_unenforced { Unenforced::Warning } else { Unenforced::Error };
    let checked = flags.reading.config(&flags.inputs).analyze(Installing::Required)?;
    let export = export(&checked, &Choice { kinds: flags.kind, groups: flags.group, contents, unenforced })?;
    checked.warning_texts().iter().for_each(say);
    for warning in &export.warnings {
        say(warning.render());
    }
    print(&export.yaml)?;
    Ok(ExitCode::SUCCESS)
}
