//! From paths on the command line to objects: [`discover`] the files, [`read()`] each, and [`expand`] lists.

pub(super) mod aside;
mod delivery;
mod discover;
pub(super) mod kustomization;
mod read;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crdc_document::escape::Printable;
use crdc_document::files::SourceFile;
use crdc_document::{Document, Id, yaml};
use crdc_manifests::lists::expand;
pub(super) use delivery::{Delivery, Recipe, Route, holder};
pub(super) use discover::{IGNORED, Input, Origin, discover};
pub(super) use read::{NoText, decode, first_document, keep_if_piped, read, read_plain_file};

/// Objects are held as JSON, with their aliases expanded. Each document may come to this many times its own size,
const GROWTH: usize = 8;
/// and all of them together to this much more.
const SPARE_BYTES: usize = 32 << 20;

/// Where something was written. `line` and `column` count from 1, and are 0 for a file as a whole.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crdc_report::position(&self.file, self.line, self.column))
    }
}

/// A file, or one document of it, that cannot be read.
#[derive(Debug)]
pub(super) struct Unreadable {
    pub place: Position,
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
    pub place: Position,
    pub json: String,
    /// That of its input.
    pub delivery: Option<Arc<Delivery>>,
}

impl Manifest {
    pub fn holder(&self) -> PathBuf {
        holder(&self.place.file, self.delivery.as_deref())
    }
}

/// Every object that has an `apiVersion` and a `kind`, in order.
pub(super) fn objects_in<'a>(inputs: impl IntoIterator<Item = &'a Input>) -> Vec<Result<Manifest, Unreadable>> {
    let mut collector = Collector::new();
    for input in inputs.into_iter().filter(|input| input.is_read()) {
        collector.add_file(input, read(input, Vec::new()));
    }
    collector.found
}

/// Gathers the objects of several files, in memory that is in proportion to them.
pub(super) struct Collector {
    pub found: Vec<Result<Manifest, Unreadable>>,
    doc: Document,
    /// The bytes that objects may still take.
    room: usize,
}

impl Collector {
    pub fn new() -> Self {
        Self { found: Vec::new(), doc: Document::new(), room: SPARE_BYTES }
    }

    pub fn add_file(&mut self, input: &Input, source: Result<SourceFile, NoText>) {
        let place = |line, column| Position { file: input.name(), line, column };
        let source = match source {
            Ok(source) => source,
            Err(NoText { message, is_io }) => {
                return self.found.push(Err(Unreadable { place: place(0, 0), message, is_io }));
            }
        };
        let at = |offset| {
            let location = source.locate(offset);
            place(location.line, location.column)
        };
        let refusal = |offset, message| Err(Unreadable { place: at(offset), message, is_io: false });
        let mut objects = Vec::new();
        for part in yaml::split(&source.text) {
            let parsed = match yaml::parse(&mut self.doc, &source.text, &part) {
                Ok(parsed) => parsed,
                Err(_) if input.may_be_foreign() && source.is_foreign() => continue,
                Err(error) => {
                    self.found.push(refusal(error.offset, error.message));
                    continue;
                }
            };
            self.room += GROWTH * part.range.len();
            expand(&mut self.doc, parsed.root, &mut objects);
            for &object in &objects {
                let node = self.doc.node(object);
                if node.get_str("apiVersion").is_none() || node.get_str("kind").is_none() {
                    continue;
                }
                let offset = part.range.start + node.offset();
                let Some(json) = self.write_within_room(object) else {
                    let limit = SPARE_BYTES >> 20;
                    let message = format!("aliases expand the objects, taken together, past the limit of {limit} MiB");
                    self.found.push(refusal(offset, message));
                    break;
                };
                self.found.push(Ok(Manifest { place: at(offset), json, delivery: input.delivery.clone() }));
            }
        }
    }

    fn write_within_room(&mut self, object: Id) -> Option<String> {
        // This is the least that the JSON can take, and is known without writing it.
        let extent = self.doc.extent(object);
        if extent.bytes + extent.nodes > self.room {
            return None;
        }
        let json = self.doc.node(object).to_json();
        let fits = json.len() <= self.room;
        self.room = self.room.saturating_sub(json.len());
        if fits { Some(json) } else { None }
    }
}
