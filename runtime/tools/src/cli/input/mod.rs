//! From paths on the command line to objects: [`discover`] the files, [`read()`] each, and [`expand`] lists.

mod discover;
mod read;

use std::fmt;
use std::path::PathBuf;

use crdc_core::tooling::Document;

pub(super) use discover::{Input, Origin, discover, is_manifest_name};
pub(super) use read::{NoText, decode, read};

use crate::check::lists::expand;
use crate::check::source::Source;
use crate::escape::Printable;

/// Where something was written. `line` and `column` count from 1, and are 0 for a file as a whole.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(&self.file).fmt(f)?;
        if self.line > 0 { write!(f, ":{}:{}", self.line, self.column) } else { Ok(()) }
    }
}

/// A file, or one document of it, that cannot be read.
#[derive(Debug)]
pub(super) struct Unreadable {
    pub place: Place,
    pub message: String,
    /// The system refused, so the content is not to blame.
    pub is_io: bool,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, Printable(&self.message))
    }
}

/// An object as it was written.
pub(super) struct Manifest {
    pub place: Place,
    pub json: String,
}

/// Every object that has an `apiVersion` and a `kind` in these files and folders, in order; `-` is standard input.
pub(super) fn read_objects(paths: &[PathBuf]) -> Vec<Result<Manifest, Unreadable>> {
    let mut doc = Document::new();
    let mut found = Vec::new();
    for input in discover(paths, |_| false).iter().filter(|input| !matches!(input.origin, Origin::Skipped(_))) {
        collect_objects(&mut doc, input, read(input, Vec::new()), &mut found);
    }
    found
}

/// Adds the objects of one file to `found`.
pub(super) fn collect_objects(
    doc: &mut Document,
    input: &Input,
    source: Result<Source, NoText>,
    found: &mut Vec<Result<Manifest, Unreadable>>,
) {
    let place = |line, column| Place { file: input.name().into_owned(), line, column };
    let source = match source {
        Ok(source) => source,
        Err(NoText { message, is_io }) => return found.push(Err(Unreadable { place: place(0, 0), message, is_io })),
    };
    let at = |offset| {
        let location = source.locate(offset);
        place(location.line, location.column)
    };
    let mut objects = Vec::new();
    for part in crdc_yaml::split(&source.text) {
        match crdc_yaml::parse(doc, &source.text, &part) {
            Ok(parsed) => {
                expand(doc, parsed.root, &mut objects);
                for node in objects.iter().map(|&id| doc.node(id)) {
                    if node.get_str("apiVersion").is_some() && node.get_str("kind").is_some() {
                        found.push(Ok(Manifest { place: at(part.range.start + node.offset()), json: node.to_json() }));
                    }
                }
            }
            Err(_) if input.may_be_foreign() && source.is_foreign() => {}
            Err(error) => found.push(Err(Unreadable { place: at(error.offset), message: error.message, is_io: false })),
        }
    }
}
