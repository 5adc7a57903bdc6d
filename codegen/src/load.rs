//! Load: files and folders into trees, sorted by what they are.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crdc_runtime::support::{Document, MAX_BYTES, SyntaxError, manifest};

use crate::diagnostics::{Error, Origin, Place, Report, Source, Sources};
use crate::parallel;
use crate::tree::{Tree, Value};

/// Of YAML; a schema spends two levels on each of its own.
pub(crate) const MAX_NESTING: usize = 256;

const CRD_KIND: &str = "CustomResourceDefinition";

#[derive(Default)]
pub(crate) struct Documents {
    pub crds: Vec<Tree>,
    pub overlays: Vec<Tree>,
    /// Anything else, in which a dialect may know its vendor's files.
    pub others: Vec<Tree>,
}

/// The files that `inputs` name or hold, each once, in a stable order.
pub(crate) fn files(inputs: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut search = Search::default();
    for input in inputs {
        search.visit(input)?;
    }
    Ok(search.files)
}

#[derive(Default)]
struct Search {
    /// With links resolved, so that a loop of them ends.
    seen: HashSet<PathBuf>,
    files: Vec<PathBuf>,
}

impl Search {
    /// A file is taken whatever its name; only those within a folder are picked by name.
    fn visit(&mut self, path: &Path) -> Result<(), Error> {
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if !self.seen.insert(canonical) {
            return Ok(());
        }
        if !path.is_dir() {
            self.files.push(path.to_owned());
            return Ok(());
        }
        for entry in sorted_entries(path).map_err(Error::io(path))? {
            if !is_hidden(&entry) && (entry.is_dir() || has_known_extension(&entry) && !is_special(&entry)) {
                self.visit(&entry)?;
            }
        }
        Ok(())
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        entries.push(entry?.path());
    }
    entries.sort();
    Ok(entries)
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A pipe or a device, which might never end. A broken link is not, so that it is reported.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|target| !target.is_file())
}

fn has_known_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Each file's bytes, cut off just past the limit so that the reader can say so.
pub(crate) fn read(files: Vec<PathBuf>) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let mut contents = Vec::new();
    for path in files {
        let bytes = read_file(&path).map_err(Error::io(&path))?;
        contents.push((path, bytes));
    }
    Ok(contents)
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    read_past_limit(&file, file.metadata()?.len())
}

pub(crate) fn read_past_limit(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let limit = MAX_BYTES as u64;
    let mut bytes = Vec::with_capacity(expected.min(limit) as usize + 1);
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn load(files: Vec<(PathBuf, Vec<u8>)>, report: &mut Report) -> (Sources, Documents) {
    let numbered: Vec<_> = files.into_iter().enumerate().collect();
    let loaded = parallel::map(numbered, |(file, (path, bytes))| load_file(file as u32, path, bytes));
    let mut sources = Sources::default();
    let mut documents = Documents::default();
    for file in loaded {
        sources.0.push(file.source);
        report.absorb(file.report);
        for tree in file.trees {
            documents.add(tree, None, report);
        }
    }
    (sources, documents)
}

struct LoadedFile {
    source: Source,
    trees: Vec<Tree>,
    report: Report,
}

fn load_file(file: u32, path: PathBuf, bytes: Vec<u8>) -> LoadedFile {
    let mut report = Report::default();
    let text = match manifest::decode(bytes) {
        Ok(text) => text,
        Err(error) => {
            report.error(Place { file, ..Place::default() }, error.message);
            String::new()
        }
    };
    let trees = parse(&text, file, &mut report);
    LoadedFile { source: Source::new(path, text), trees, report }
}

/// The documents of one file. One that cannot be read is reported, and the others are still read.
fn parse(text: &str, file: u32, report: &mut Report) -> Vec<Tree> {
    let mut doc = Document::new();
    let mut trees = Vec::new();
    let place = |offset: usize| Place { file, offset: offset as u32, origin: Origin::Crd };
    for part in manifest::split(text) {
        let parsed = match manifest::parse(&mut doc, text, &part) {
            Ok(parsed) => parsed,
            Err(SyntaxError { offset, message, .. }) => {
                report.error(place(offset), message);
                continue;
            }
        };
        if let Some(offset) = parsed.dropped {
            let message = "kubectl never reads what follows `...`, and neither does crdc; put `---` before it";
            report.warning(place(offset), message);
        }
        for duplicate in doc.duplicates() {
            let message = format!("`{}` is written again further on, and only the last one counts", duplicate.key());
            report.warning(place(part.range.start + duplicate.key_offset()), message);
        }
        let Some(root) = parsed.root.map(|root| doc.node(root)) else { continue };
        let origin = if root.get_str("kind") == Some("Overlay") { Origin::Overlay } else { Origin::Crd };
        let start = Place { origin, ..place(part.range.start) };
        match Tree::from_node(root, start, MAX_NESTING) {
            Some(tree) => trees.push(tree),
            None => report.error(start, too_deep()),
        }
    }
    trees
}

pub(crate) fn too_deep() -> String {
    format!("the document is nested deeper than the limit of {MAX_NESTING} levels")
}

impl Documents {
    /// The items of a typed list, as the server sends it, have no kind of their own.
    fn add(&mut self, tree: Tree, implied_kind: Option<&str>, report: &mut Report) {
        let kind = match tree.text("kind") {
            "" => implied_kind,
            written => Some(written),
        };
        match kind {
            Some(CRD_KIND) => self.crds.push(tree),
            _ if is_meant_as_overlay(&tree) => self.overlays.push(tree),
            Some("List") => self.add_items(tree, None, report),
            Some("CustomResourceDefinitionList") => self.add_items(tree, Some(CRD_KIND), report),
            None if tree.get("apiVersion").is_some() && !tree.items_at("items").is_empty() => {
                self.add_items(tree, None, report);
            }
            _ => match intended_kind(&tree, kind) {
                Some(intended) => {
                    let at = tree.get("kind").unwrap_or(&tree).at;
                    report.error(at, format!("this looks like a {intended}, but it lacks `kind: {intended}`"));
                }
                None => self.others.push(tree),
            },
        }
    }

    fn add_items(&mut self, mut list: Tree, implied_kind: Option<&str>, report: &mut Report) {
        let Some(Tree { value: Value::List(items), .. }) = list.get_mut("items") else { return };
        for item in items.drain(..) {
            self.add(item, implied_kind, report);
        }
    }
}

/// Part of an overlay's header is enough, so that a slip in the rest is reported.
fn is_meant_as_overlay(tree: &Tree) -> bool {
    match (tree.text("apiVersion"), tree.text("kind")) {
        (api_version, _) if api_version.starts_with("crdc/") => true,
        (_, "Overlay") => tree.get("crd").is_some(),
        (_, "") => tree.get("crd").and_then(Tree::as_str).is_some() && tree.get("fields").is_some(),
        _ => false,
    }
}

/// The kind of input that a document evidently is, though its `kind` is missing or misspelt.
fn intended_kind(tree: &Tree, kind: Option<&str>) -> Option<&'static str> {
    let group = tree.text("apiVersion").split('/').next().unwrap_or_default();
    let defines_kind = tree.path("spec.names.kind").is_some() && tree.path("spec.group").is_some();
    match (group, kind) {
        ("apiextensions.k8s.io", None) => Some(CRD_KIND),
        ("apiextensions.k8s.io", Some(_)) | ("", None) if defines_kind => Some(CRD_KIND),
        ("core.cnrm.cloud.google.com", None) if tree.path("spec.resources").is_some() => Some("ServiceMapping"),
        _ => None,
    }
}
