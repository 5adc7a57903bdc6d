//! `crdc sample`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use crdc::Error;
use crdc_analysis::kinds;
use crdc_analysis::samples::{Samplers, place_of};
use crdc_codegen::diagnostics::{Report, Sources};
use crdc_codegen::model::{Crd, Version};
use crdc_document::files::{self, SourceFile};
use crdc_document::{Document, SyntaxError, yaml};
use crdc_program::console::{WRONG_INPUT, print_with, say};
use crdc_report::{Code, Diagnostic, Severity};
use crdc_sample::{Breach, SampleError, Sampler};

use super::failure::Failure;
use super::linked::CrdFlags;

const EXAMPLES: &str = "\
Examples:
  crdc sample --crds crds/ --kind Topic --smallest
  crdc sample --crds crds/ --kind Topic --count 100 | kubectl create -f -
  crdc sample --crds crds/ --kind Topic --update topic.yaml --invalid";

/// Says what an invalid sample breaks.
const BREAKS: &str = "metadata.annotations[crdc/breaks]";
/// In characters. A cause may quote a long value, and annotations have a limit of their own.
const LONGEST_CAUSE: usize = 2000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[command(flatten)]
    crds: CrdFlags,
    /// The kind to make, written Kind or Kind.group
    #[arg(long)]
    kind: String,
    /// Its version, written v1 or group/v1 [default: that of --update, or else the storage version]
    #[arg(long, value_name = "VERSION")]
    api_version: Option<String>,
    /// How many objects to print, each from the next seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed of the first
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the smallest valid object, with readable values
    #[arg(long, conflicts_with_all = ["count", "seed", "invalid", "update"])]
    smallest: bool,
    /// Print objects that each break one rule, which their annotation crdc/breaks names
    #[arg(long)]
    invalid: bool,
    /// Print updates of the one object in this file; - is standard input
    #[arg(long, value_name = "FILE")]
    update: Option<PathBuf>,
    /// json is one object to a line
    #[arg(long, short, value_name = "FORMAT", default_value = "yaml")]
    output: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Yaml,
    Json,
}

struct Old {
    json: String,
    api_version: String,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    if flags.update.as_ref().is_some_and(|path| path == "-") {
        flags.crds.spare_stdin()?;
    }
    let checked = flags.crds.checked()?;
    let old = flags.update.as_deref().map(read_old).transpose()?;
    let api_version = flags.api_version.as_deref().or(old.as_ref().map(|old| old.api_version.as_str()));
    let (crd, version) = kinds::one_version(&checked.crds, &flags.kind, api_version)?;
    let sampler = Samplers::link(&checked.crds).of(crd, version);
    let mut failure = None;
    print_with(|out| {
        for position in 0..flags.count {
            match flags.make(&sampler, old.as_ref(), flags.seed.wrapping_add(position)) {
                Ok(object) if position > 0 && flags.output == Format::Yaml => write!(out, "---\n{object}")?,
                Ok(object) => out.write_all(object.as_bytes())?,
                Err(error) => {
                    failure = Some(error);
                    break;
                }
            }
        }
        Ok(())
    })?;
    let Some(error) = failure else { return Ok(ExitCode::SUCCESS) };
    complain(&error, crd, version, &checked.sources);
    Ok(ExitCode::from(WRONG_INPUT))
}

impl Flags {
    fn make(&self, sampler: &Sampler, old: Option<&Old>, seed: u64) -> Result<String, SampleError> {
        let named = |breach: Breach| self.spell(&breach.json, Some(breach.cause.to_string()));
        let valid = |json: String| self.spell(&json, None);
        match old {
            None if self.smallest => sampler.example().map(valid),
            None if self.invalid => sampler.invalid(seed).map(named),
            None => sampler.sample(seed).map(valid),
            Some(old) if self.invalid => sampler.invalid_update(&old.json, seed).map(named),
            Some(old) => sampler.update(&old.json, seed).map(valid),
        }
    }

    fn spell(&self, json: &str, cause: Option<String>) -> String {
        let mut doc = Document::new();
        let object = doc.parse_json_str(json).expect("a sample is JSON");
        if let Some(cause) = cause {
            doc.put_text(object, BREAKS, &cause.chars().take(LONGEST_CAUSE).collect::<String>());
        }
        if self.output == Format::Json {
            return doc.node(object).to_json() + "\n";
        }
        let mut text = String::new();
        yaml::print::write_value(&mut text, doc.node(object), 0);
        text
    }
}

fn complain(error: &SampleError, crd: &Crd, version: &Version, sources: &Sources) {
    let message = format!("{} {}: {error}", crd.kind, version.name);
    if let SampleError::Obstructed(_) = error {
        let mut report = Report::default();
        report.error(place_of(error, version), message);
        report.remarks().iter().for_each(|remark| say(remark.diagnostic(Severity::Error, sources).render()));
    } else {
        say(Failure::Usage(message));
    }
}

fn read_old(path: &Path) -> Result<Old, Failure> {
    let mut bytes = Vec::new();
    let read =
        if path == "-" { files::read_stream(io::stdin().lock(), &mut bytes) } else { files::read(path, &mut bytes) };
    read.map_err(Error::io(path))?;
    let about = |problem: &str| Failure::Usage(format!("--update: {}: {problem}", path.display()));
    let source = SourceFile::decode(path.to_owned(), bytes).map_err(|error| about(&error.message))?;
    let misread = |error: SyntaxError| {
        let problem = Diagnostic::new(Severity::Error, Code::Syntax, "", &error.message).at(&source, error.offset);
        Error::Input(vec![problem])
    };
    let mut objects = Vec::new();
    let mut doc = Document::new();
    for part in yaml::split(&source.text) {
        if let Some(object) = yaml::parse(&mut doc, &source.text, &part).map_err(misread)?.root {
            objects.push(Old {
                json: doc.node(object).to_json(),
                api_version: doc.text_at(object, "apiVersion").to_owned(),
            });
        }
    }
    let count = objects.len();
    objects.pop().filter(|_| count == 1).ok_or_else(|| about(&format!("it must hold one object, and holds {count}")))
}
