//! The CRDs of `validate`, `resolve`, `review`, `serve`, `sample` and `sandbox`, which are linked at once.

use std::io;
use std::path::PathBuf;

use clap::Args;
use crdc::Error;
use crdc_codegen::compiler::{self, Checked};
use crdc_codegen::load::{self, InputFile};
use crdc_codegen::settings::Installing;
use crdc_codegen::{copies, link, plan};
use crdc_core::Validator;
use crdc_document::files;
use crdc_program::console::say;
use crdc_report::counted;

use super::cluster;
use super::failure::Failure;
use super::reading::Reading;

#[derive(Args)]
pub(super) struct CrdFlags {
    /// A file or folder of CRDs, overlays and vendors' mapping files, or `-`; may be repeated
    #[arg(long, value_name = "INPUT")]
    pub crds: Vec<PathBuf>,
    /// Also take the CRDs of kubectl's current cluster
    #[arg(long)]
    cluster: bool,
    /// Write the CRDs of --cluster to this folder, for a later --crds
    #[arg(long, value_name = "DIR")]
    save_crds: Option<PathBuf>,
    /// Whose copy of a CRD wins: a file or folder, `stdin` or `cluster`; may be repeated, best first
    #[arg(long, value_name = "SOURCE")]
    pub prefer: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

impl CrdFlags {
    /// For a command that reads its objects from standard input.
    pub fn spare_stdin(&self) -> Result<(), Failure> {
        if self.crds.iter().any(|path| path == "-") {
            return Err(Failure::Usage("standard input cannot be both `--crds -` and what is checked".to_owned()));
        }
        Ok(())
    }

    pub fn names_any(&self) -> bool {
        !self.crds.is_empty() || self.cluster
    }

    pub fn validator(&self) -> Result<&'static Validator, Failure> {
        Ok(linked(&self.checked()?))
    }

    pub fn checked(&self) -> Result<Checked, Failure> {
        if !self.names_any() {
            return Err(Failure::Usage("name the CRDs with --crds or --cluster".to_owned()));
        }
        let files = self.named_files()?;
        self.check_preferred(&files)?;
        let checked = compiler::analyze(files, self.reading.settings(Installing::Assumed), Some(&self.prefer))?;
        checked.warning_texts().iter().for_each(say);
        Ok(checked)
    }

    /// What `--crds` and `--cluster` give.
    pub fn named_files(&self) -> Result<Vec<InputFile>, Failure> {
        if self.save_crds.is_some() && !self.cluster {
            return Err(Failure::Usage("--save-crds needs --cluster".to_owned()));
        }
        let (piped, paths): (Vec<_>, Vec<_>) = self.crds.iter().cloned().partition(|path| path == "-");
        let mut named = load::read(&paths)?;
        if !piped.is_empty() {
            let mut bytes = Vec::new();
            files::read_stream(io::stdin().lock(), &mut bytes).map_err(Error::io("standard input"))?;
            named.push(InputFile::new("stdin".into(), bytes));
        }
        if self.cluster {
            let bytes = cluster::crds().map_err(|reason| Failure::Tool { cause: "--cluster", reason })?;
            if let Some(folder) = &self.save_crds {
                let count = cluster::save(&bytes, folder)?;
                say(format_args!("note: saved {} in {}", counted(count, "CRD"), folder.display()));
            }
            named.push(InputFile::new(cluster::NAME.into(), bytes));
        }
        Ok(named)
    }

    pub fn check_preferred(&self, files: &[InputFile]) -> Result<(), Failure> {
        for source in &self.prefer {
            if !files.iter().any(|file| copies::holds(source, &file.path)) {
                return Err(Failure::Usage(format!("--prefer: no CRD comes from {}", source.display())));
            }
        }
        Ok(())
    }
}

pub(super) fn linked(checked: &Checked) -> &'static Validator {
    link::validator(&plan::plan(&checked.crds, None))
}
