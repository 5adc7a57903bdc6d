//! `crdc diff`.

mod example;
mod groups;
mod json;
mod markdown;
mod text;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use crdc::Config;
use crdc::diff::{Allowance, Changes, Diff, Finding, Level};
use crdc_codegen::load;
use crdc_program::console::{TROUBLE, print, print_with, say};
use crdc_program::top::Top;
use crdc_report::formats::{Counts, Entry, Report, github, sarif};
use crdc_report::{Identity, Outcome, Status};

use super::failure::Failure;
use super::preset::PresetFlags;
use super::reading::{INPUTS, Reading};
use super::revision::files_in;

const EXAMPLES: &str = "\
Examples:
  crdc diff released/crds/ crds/
  crdc diff --against origin/main crds/ --output github
  crdc diff <(kubectl get crds -o yaml) crds/ --allow absent-crds --objects manifests/

Exit status: 0 nothing breaks, 1 a finding reaches --fail-on, 2 usage, I/O or input that cannot be read.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "crdc diff [OPTIONS] <OLD> <NEW>\n       crdc diff [OPTIONS] --against <REV> <INPUT>...")]
pub(super) struct Flags {
    #[arg(value_name = "INPUT", help = INPUTS)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Read the old side from this Git revision of the inputs
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Overlays or vendors' files to add to both sides; may be repeated
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Replay these manifests, or this dump; may be repeated
    #[arg(long, value_name = "PATH")]
    objects: Vec<PathBuf>,
    /// Accept the findings that this file lists
    #[arg(long, value_name = "FILE")]
    waivers: Option<PathBuf>,
    /// Let these through, as notes
    #[arg(long, value_name = "CHANGES", value_delimiter = ',')]
    allow: Vec<Allowed>,
    /// Exit with 1 if a finding has this level or a higher one
    #[arg(long, value_name = "LEVEL", default_value = "possible")]
    fail_on: Threshold,
    /// The report's format
    #[arg(long, short, value_name = "FORMAT", default_value = "text")]
    output: DiffFormat,
    #[command(flatten)]
    pub preset: PresetFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Allowed {
    Status,
    Alpha,
    AbsentCrds,
}

#[derive(Clone, Copy, ValueEnum)]
enum Threshold {
    Certain,
    Possible,
    Note,
    Never,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiffFormat {
    Text,
    Markdown,
    Json,
    Sarif,
    Github,
}

/// Input that cannot be read is no verdict on the change, so every failure has the status of trouble.
pub(super) fn run(flags: &Flags) -> ExitCode {
    compare_and_report(flags).unwrap_or_else(|failure| {
        say(failure);
        ExitCode::from(TROUBLE)
    })
}

fn compare_and_report(flags: &Flags) -> Result<ExitCode, Failure> {
    let changes = flags.comparison()?.run()?;
    changes.warnings.iter().for_each(say);
    report(&changes, flags.output)?;
    let fails = match flags.fail_on {
        Threshold::Certain => changes.reaches(Level::Certain),
        Threshold::Possible => changes.reaches(Level::Possible),
        Threshold::Note => changes.reaches(Level::Note),
        Threshold::Never => false,
    };
    Ok(ExitCode::from(u8::from(fails)))
}

impl Flags {
    fn side(&self, inputs: &[PathBuf]) -> Config {
        self.reading.config(&[inputs, &self.with].concat())
    }

    fn comparison(&self) -> Result<Diff, Failure> {
        let inputs = &self.inputs;
        let mut diff = match (&self.against, inputs.len()) {
            (Some(revision), 1..) => {
                let mut files = files_in(revision, inputs)?;
                files.extend(load::read(&self.with)?);
                Diff::new(self.side(inputs).reading_only(files), self.side(inputs)).even_from_nothing()
            }
            (None, 2) => Diff::new(self.side(&inputs[..1]), self.side(&inputs[1..])),
            _ => {
                let usage = "`crdc diff` takes two inputs, OLD and NEW, or `--against REV` and any number";
                return Err(Failure::Usage(usage.to_owned()));
            }
        };
        diff = self.objects.iter().fold(diff, Diff::objects);
        diff = self.waivers.iter().fold(diff, Diff::waivers);
        for allowed in &self.allow {
            diff = diff.allow(match allowed {
                Allowed::Status => Allowance::Status,
                Allowed::Alpha => Allowance::Alpha,
                Allowed::AbsentCrds => Allowance::AbsentCrds,
            });
        }
        Ok(diff)
    }
}

fn report(changes: &Changes, format: DiffFormat) -> io::Result<()> {
    match format {
        DiffFormat::Text => print(&text::report(changes)),
        DiffFormat::Markdown => print(&markdown::report(changes)),
        DiffFormat::Json => print_with(|out| json::write(changes, out)),
        DiffFormat::Sarif => print_with(|out| sarif::write(&annotations(changes), Top::find().speller(), out)),
        DiffFormat::Github => {
            print_with(|out| github::write(&annotations(changes), Top::find().speller(), out))?;
            print(&text::summary(changes))
        }
    }
}

/// For the formats that only point at lines.
fn annotations(changes: &Changes) -> Report {
    Report::new(Vec::new(), changes.findings.iter().map(entry).collect(), Counts::default())
}

fn entry(finding: &Finding) -> Entry {
    Entry::new(0, Outcome::new(Status::Valid, Identity::default(), vec![finding.diagnostic()]))
}
