//! `convert`: manifests from one version of their kinds to another.

mod edit;
mod json;
mod objects;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use crdc_core::Validator;
use crdc_document::files::SourceFile;
use crdc_document::yaml::{self, Part};
use crdc_document::{Document, Numbers};
use crdc_report::{Code, Diagnostic, Severity};
use objects::Converter;

use crate::console::{TROUBLE, WRONG_INPUT, print, say};
use crate::input::{self, Input, Origin};

pub const ABOUT: &str = "Convert manifests to another version of their kinds";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// Files or folders; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The version, written v1 or group/v1 [default: each kind's storage version]
    #[arg(long, value_name = "VERSION")]
    pub to: Option<String>,
    /// Change the files, and print nothing
    #[arg(long, conflicts_with = "output")]
    write: bool,
    /// Print each document afresh in this format [default: as it is written]
    #[arg(long, short, value_name = "FORMAT")]
    output: Option<Format>,
    /// Drop what the version cannot hold, and do not keep it in an annotation
    #[arg(long)]
    no_annotation: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Yaml,
    Json,
}

/// Nothing is printed or written unless every file can be converted.
pub fn run(validator: &'static Validator, flags: &Flags) -> io::Result<ExitCode> {
    if flags.paths.is_empty() {
        return Err(io::Error::other("name a PATH of manifests, or `-` for standard input"));
    }
    if flags.write && flags.paths.iter().any(|path| path == "-") {
        return Err(io::Error::other("--write cannot change standard input"));
    }
    let converter = Converter::new(validator, flags.to.as_deref(), !flags.no_annotation)?;
    let mut status = 0;
    let mut files = Vec::new();
    for input in input::discover(&flags.paths, |_| false).into_iter().filter(Input::is_read) {
        let source = match input::read(&input, Vec::new()) {
            Ok(source) => source,
            Err(why) => {
                say(format_args!("error: {}: {}", crdc_report::position(&input.name(), 0, 0), why.message));
                status = status.max(if why.is_io { TROUBLE } else { WRONG_INPUT });
                continue;
            }
        };
        if input.may_be_foreign() && source.is_foreign() {
            continue;
        }
        let mut file = File { source: &source, converter: &converter, format: flags.output, problems: Vec::new() };
        let text = file.converted();
        for problem in &file.problems {
            say(problem.render());
            status = status.max(if problem.severity == Severity::Error { WRONG_INPUT } else { 0 });
        }
        if !flags.write || text != source.text {
            files.push((input, text));
        }
    }
    if status == 0 && flags.write {
        replace_all(&files)?;
    } else if status == 0 {
        print(&joined(&files, flags.output))?;
    }
    Ok(ExitCode::from(status))
}

struct File<'f> {
    source: &'f SourceFile,
    converter: &'f Converter<'f>,
    format: Option<Format>,
    problems: Vec<Diagnostic>,
}

impl File<'_> {
    fn converted(&mut self) -> String {
        let text = &self.source.text;
        let mut out = String::new();
        let mut done = 0;
        for part in yaml::split(text) {
            let Some(document) = self.document(&part) else { continue };
            match self.format {
                None => out.push_str(&text[done..part.range.start]),
                Some(Format::Yaml) if done > 0 => out.push_str("---\n"),
                Some(_) => {}
            }
            out.push_str(&document);
            done = part.range.end;
        }
        out + if self.format.is_none() { &text[done..] } else { "" }
    }

    /// `None` if it is empty, or cannot be read.
    fn document(&mut self, part: &Part) -> Option<String> {
        let written = &self.source.text[part.range.clone()];
        let mut doc = Document::new();
        let parsed = yaml::parse(&mut doc, &self.source.text, part);
        let parsed =
            parsed.map_err(|error| self.note(Severity::Error, Code::Syntax, &error.message, error.offset)).ok()?;
        let before = parsed.root?;
        let after = doc.copy(before);
        for (offset, problem) in self.converter.convert_all(&mut doc, after) {
            self.problems.push(problem.at(self.source, part.range.start + offset));
        }
        let [before, after] = [before, after].map(|root| doc.node(root));
        if self.format.is_none() && before.equals(after, Numbers::ByType) {
            return Some(written.to_owned());
        }
        if let Some(offset) = parsed.dropped {
            let message = "kubectl never reads the rest of this document; put `---` before it, or mend its indentation";
            self.note(Severity::Error, Code::DroppedContent, message, offset);
        }
        let mut afresh = String::new();
        yaml::print::write_value(&mut afresh, after, 0);
        Some(match self.format {
            Some(Format::Json) => after.to_json() + "\n",
            Some(Format::Yaml) => afresh,
            None if Document::new().parse_json_str(written).is_ok() => json::laid_out_like(written, after),
            None => edit::edited(written, before, after).unwrap_or_else(|| {
                let message = "this document is written afresh, without its comments and anchors";
                self.note(Severity::Warning, Code::DroppedContent, message, part.range.start + before.offset());
                afresh
            }),
        })
    }

    fn note(&mut self, severity: Severity, code: Code, message: &str, offset: usize) {
        self.problems.push(Diagnostic::new(severity, code, "", message).at(self.source, offset));
    }
}

fn joined(files: &[(Input, String)], format: Option<Format>) -> String {
    let mut out = String::new();
    for (_, text) in files.iter().filter(|(_, text)| !text.is_empty()) {
        if !out.is_empty() && format != Some(Format::Json) {
            out.push_str(if out.ends_with('\n') { "---\n" } else { "\n---\n" });
        }
        out.push_str(text);
    }
    out
}

/// Each file is replaced whole, and only once all of them are ready.
fn replace_all(files: &[(Input, String)]) -> io::Result<()> {
    let about = |path: &Path, error: io::Error| io::Error::other(format!("cannot write {}: {error}", path.display()));
    let mut ready = Vec::new();
    for (input, text) in files.iter().filter(|(input, _)| matches!(input.origin, Origin::Named | Origin::Found)) {
        let prepare = || {
            let path = input.path.canonicalize()?;
            let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().set_permissions(path.metadata()?.permissions())?;
            Ok((draft.into_temp_path(), path))
        };
        ready.push(prepare().map_err(|error| about(&input.path, error))?);
    }
    ready.into_iter().try_for_each(|(draft, path)| draft.persist(&path).map_err(|failure| about(&path, failure.error)))
}
