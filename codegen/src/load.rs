//! Load: files and folders into trees, sorted by what they are.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crdc_runtime::support::{Document, MAX_BYTES, SyntaxError, manifest};

use crate::diagnostics::{Error, Origin, Place, Report, Source, Sources};
use crate::parallel;
use crate::tree::{Tree, Value};

/// Of YAML; a schema spends two levels on each of its own.
const MAX_NESTING: usize = 256;

#[derive(Default)]
pub(crate) struct Documents {
    pub crds: Vec<Tree>,
    pub overlays: Vec<Tree>,
    /// Anything else, in which a dialect may know its vendor's files.
    pub others: Vec<Tree>,
}

/// The files that `inputs` name or hold, each once, in a stable order.
pub(crate) fn files(inputs: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    fn visit(path: &Path, named: bool, seen: &mut HashSet<PathBuf>, files: &mut Vec<PathBuf>) -> Result<(), Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_folder = path.is_dir();
        let wanted = named || is_folder || ["yaml", "yml", "json"].iter().any(|known| extension == *known);
        if !wanted || !seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return Ok(());
        }
        if !is_folder {
            files.push(path.to_owned());
            return Ok(());
        }
        let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.map_err(Error::io(path))?;
        entries.retain(|entry| !entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
        entries.sort();
        entries.iter().try_for_each(|entry| visit(entry, false, seen, files))
    }
    let (mut seen, mut files) = (HashSet::new(), Vec::new());
    inputs.iter().try_for_each(|input| visit(input, true, &mut seen, &mut files))?;
    Ok(files)
}

/// Each file's bytes, cut off just past the limit so that the reader can say so.
pub(crate) fn read(files: Vec<PathBuf>) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    use std::io::Read;
    let read = |path: PathBuf| {
        let mut bytes = Vec::new();
        let done = fs::File::open(&path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(MAX_BYTES as u64) as usize + 1);
            file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)
        });
        done.map_err(Error::io(&path)).map(|_| (path, bytes))
    };
    files.into_iter().map(read).collect()
}

pub(crate) fn load(files: Vec<(PathBuf, Vec<u8>)>, report: &mut Report) -> (Sources, Documents) {
    let loaded = parallel::map((0..).zip(files).collect(), |(file, (path, bytes))| {
        let mut report = Report::default();
        let text = manifest::decode(bytes).unwrap_or_else(|error| {
            report.error(Place { file, ..Place::default() }, error.message);
            String::new()
        });
        let trees = parse(&text, file, &mut report);
        (Source::new(path, text), trees, report)
    });
    let (mut sources, mut documents) = (Sources::default(), Documents::default());
    for (source, trees, found) in loaded {
        sources.0.push(source);
        report.absorb(found);
        trees.into_iter().for_each(|tree| documents.add(tree, None));
    }
    (sources, documents)
}

fn parse(text: &str, file: u32, report: &mut Report) -> Vec<Tree> {
    let (mut doc, mut trees) = (Document::new(), Vec::new());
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
            report.warning(
                place(offset),
                "kubectl never reads what follows `...`, and neither does crdc; put `---` before it",
            );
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
            None => {
                report.error(start, format!("the document is nested deeper than the limit of {MAX_NESTING} levels"))
            }
        }
    }
    trees
}

impl Documents {
    /// The items of a typed list, as the server sends it, have no kind of their own.
    fn add(&mut self, mut tree: Tree, implied_kind: Option<&str>) {
        let api_version = tree.text("apiVersion");
        match Some(tree.text("kind")).filter(|kind| !kind.is_empty()).or(implied_kind) {
            Some("CustomResourceDefinition") => self.crds.push(tree),
            Some(_) if api_version.starts_with("crdc/") => self.overlays.push(tree),
            Some("Overlay") if tree.get("crd").is_some() => self.overlays.push(tree),
            Some(list @ ("List" | "CustomResourceDefinitionList")) => {
                let implied = (list != "List").then_some("CustomResourceDefinition");
                if let Some(Tree { value: Value::List(items), .. }) = tree.get_mut("items") {
                    items.drain(..).for_each(|item| self.add(item, implied));
                }
            }
            _ => self.others.push(tree),
        }
    }
}
