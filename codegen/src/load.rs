//! Load: files and folders into trees, sorted by what they are.

use std::collections::HashSet;
use std::path::PathBuf;

use crdc_document::files::{self, SourceFile};
use crdc_document::{Document, Node, SyntaxError, yaml};

use crate::diagnostics::{Error, Origin, Place, Report, Sources};
use crate::parallel;
use crate::tree::{Tree, Value};

/// Of YAML; a schema spends two levels on each of its own.
pub const MAX_NESTING: usize = 256;

const CRD_KIND: &str = "CustomResourceDefinition";
const CONVERSION_KIND: &str = "Conversion";
/// A table for a dialect, which says where references find their values.
pub const RESOLVERS_KIND: &str = "Resolvers";
const OVERLAY_API: &str = "crdc/v1";

#[derive(Default)]
pub struct Documents {
    pub crds: Vec<Tree>,
    pub overlays: Vec<Tree>,
    pub conversions: Vec<Tree>,
    /// Anything else, in which a dialect may know its vendor's files.
    pub others: Vec<Tree>,
}

/// A file that is read, but not yet parsed.
#[derive(Clone, Debug)]
pub struct InputFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub share: Share,
}

/// The documents of a file that are input to the compiler. Nothing is said of the others.
#[derive(Clone, Debug)]
pub enum Share {
    All,
    /// Among manifests: the CRDs, overlays and conversions, and the objects of these kinds, from which a dialect makes CRDs.
    Definitions(&'static [&'static str]),
    /// Those that start at these offsets.
    At(HashSet<usize>),
}

impl InputFile {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { path, bytes, share: Share::All }
    }

    /// `None` for a file of manifests that plainly has no definition, and so need not be parsed.
    pub fn among_manifests(source: SourceFile, defining_kinds: &'static [&'static str]) -> Option<Self> {
        let may_define = [CRD_KIND, OVERLAY_API].iter().chain(defining_kinds).any(|word| source.text.contains(word));
        may_define
            .then(|| Self { share: Share::Definitions(defining_kinds), ..Self::new(source.path, source.text.into()) })
    }
}

/// The files that `inputs` name or hold, each once, in a stable order.
pub fn read(inputs: &[PathBuf]) -> Result<Vec<InputFile>, Error> {
    let mut contents = Vec::new();
    for path in files::distinct(inputs).map_err(|(path, error)| Error::Io(path, error))? {
        let mut bytes = Vec::new();
        files::read(&path, &mut bytes).map_err(Error::io(&path))?;
        bytes.shrink_to_fit();
        contents.push(InputFile::new(path, bytes));
    }
    Ok(contents)
}

pub fn load(files: Vec<InputFile>, report: &mut Report) -> (Sources, Documents) {
    let numbered: Vec<_> = (0..).zip(files).collect();
    let mut sources = Sources::default();
    let mut documents = Documents::default();
    let mut seen = HashSet::new();
    for file in parallel::map(numbered, |(number, file)| load_file(number, file)) {
        sources.0.push(file.source);
        report.absorb(file.report);
        for tree in file.trees {
            // The builds for several clusters each hold the same overlay. `copies` deals with CRDs.
            let may_repeat = matches!(file.share, Share::Definitions(_)) && tree.text("kind") != CRD_KIND;
            if !may_repeat || seen.insert(tree.to_go_json()) {
                documents.add(tree, None, report);
            }
        }
    }
    (sources, documents)
}

struct LoadedFile {
    source: SourceFile,
    share: Share,
    trees: Vec<Tree>,
    report: Report,
}

fn load_file(file: u32, InputFile { path, bytes, share }: InputFile) -> LoadedFile {
    let mut report = Report::default();
    let text = yaml::decode(bytes).unwrap_or_else(|error| {
        report.error(Place { file, ..Place::default() }, error.message);
        String::new()
    });
    let trees = parse(&text, file, &share, &mut report);
    LoadedFile { source: SourceFile::new(path, text), share, trees, report }
}

/// The documents of one file. One that cannot be read is reported, and the others are still read.
fn parse(text: &str, file: u32, share: &Share, report: &mut Report) -> Vec<Tree> {
    let mut doc = Document::new();
    let mut trees = Vec::new();
    let place = |offset: usize| Place { file, offset: offset as u32, origin: Origin::Crd };
    for part in yaml::split(text) {
        let parsed = yaml::parse(&mut doc, text, &part);
        let root = parsed.as_ref().ok().and_then(|parsed| parsed.root).map(|root| doc.node(root));
        let is_input = match share {
            Share::All => true,
            Share::Definitions(kinds) => root.is_some_and(|root| holds_definition(root, kinds)),
            Share::At(offsets) => offsets.contains(&part.range.start),
        };
        if !is_input {
            continue;
        }
        match parsed {
            Ok(yaml::Parsed { dropped: None, .. }) => {}
            Ok(yaml::Parsed { dropped: Some(offset), .. }) => {
                let message = "kubectl never reads what follows `...`, and neither does crdc; put `---` before it";
                report.warning(place(offset), message);
            }
            Err(SyntaxError { offset, message, .. }) => {
                report.unreadable(place(offset), message);
                continue;
            }
        }
        for duplicate in doc.duplicates() {
            let message = format!("`{}` is written again further on, and only the last one counts", duplicate.key());
            report.warning(place(part.range.start + duplicate.key_offset()), message);
        }
        let Some(root) = root else { continue };
        let origin = if root.get_str("kind") == Some("Overlay") { Origin::Overlay } else { Origin::Crd };
        let start = Place { origin, ..place(part.range.start) };
        match Tree::from_node(root, start, MAX_NESTING) {
            Some(tree) => trees.push(tree),
            None => report.error(start, too_deep()),
        }
    }
    trees
}

fn holds_definition(document: Node<'_>, kinds: &[&str]) -> bool {
    match (document.get_str("kind"), document.get("items")) {
        (Some("List"), Some(items)) => items.children().any(|item| is_definition(item, kinds)),
        (Some("CustomResourceDefinitionList"), _) => true,
        _ => is_definition(document, kinds),
    }
}

/// A patch of a CRD has no names, and one of an older API is the built-in kinds' to refuse.
fn is_definition(object: Node<'_>, kinds: &[&str]) -> bool {
    let has_names = object.get("spec").and_then(|spec| spec.get("names")).is_some();
    match (object.get_str("apiVersion"), object.get_str("kind")) {
        (Some("apiextensions.k8s.io/v1"), Some(CRD_KIND)) => has_names,
        (Some(OVERLAY_API), kind) => matches!(kind, Some("Overlay" | CONVERSION_KIND | RESOLVERS_KIND)),
        (_, kind) => has_names && kind.is_some_and(|kind| kinds.contains(&kind)),
    }
}

pub fn too_deep() -> String {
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
            Some(CONVERSION_KIND) if tree.text("apiVersion").starts_with("crdc/") || tree.get("crd").is_some() => {
                self.conversions.push(tree);
            }
            Some(RESOLVERS_KIND) => self.others.push(tree),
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
