//! What kustomize's own files say about the files around them.

use std::collections::HashSet;
use std::path::{self, Component, Path, PathBuf};

use crdc_document::files::SourceFile;
use crdc_document::{Document, Node, yaml};

use super::discover::{Input, Origin};
use super::read::read_plain_file;

pub(crate) const PATCH: &str = "a kustomization names it as a patch";
pub(crate) const PATCH_FIELDS: [&str; 3] = ["patchesStrategicMerge", "patches", "patchesJson6902"];
const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The paths that one kustomization names, all [`absolute`]. Some may be URLs or inline text, which match no file.
#[derive(Default)]
pub(crate) struct Kustomization {
    /// It cannot be built alone.
    pub is_component: bool,
    /// Files of objects, and the folders of other kustomizations.
    pub resources: Vec<PathBuf>,
    pub patches: Vec<PathBuf>,
    /// Generators' data, transformers' settings and the like.
    pub others: Vec<PathBuf>,
}

impl Kustomization {
    /// `None` for another kind of file that has this name. One that does not parse names nothing.
    pub fn parse(file: &Path, source: &SourceFile) -> Option<Self> {
        let mut doc = Document::new();
        let mut parts = yaml::split(&source.text).into_iter();
        let root = parts.find_map(|part| yaml::parse(&mut doc, &source.text, &part).ok()?.root);
        let Some(root) = root.map(|root| doc.node(root)) else { return Some(Self::default()) };
        if root.get_str("apiVersion").is_some_and(|written| !written.starts_with("kustomize.config.k8s.io/")) {
            return None;
        }
        let beside = |name: &str| absolute(&file.with_file_name("").join(name));
        let paths = |fields: &[&str]| {
            let entries = fields.iter().flat_map(|field| items(root, field));
            entries.filter_map(|entry| entry.as_str().or(entry.get_str("path"))).map(beside).collect::<Vec<_>>()
        };
        let mut others = paths(&["transformers", "generators", "validators", "configurations", "crds", "replacements"]);
        for generator in items(root, "configMapGenerator").chain(items(root, "secretGenerator")) {
            let files = items(generator, "files").chain(items(generator, "envs")).filter_map(Node::as_str);
            others.extend(files.map(|entry| beside(entry.split_once('=').map_or(entry, |(_, path)| path))));
        }
        others.extend(root.get("openapi").and_then(|schema| schema.get_str("path")).map(beside));
        Some(Self {
            is_component: root.get_str("kind") == Some("Component"),
            resources: paths(&["resources", "bases", "components"]),
            patches: paths(&PATCH_FIELDS),
            others,
        })
    }

    pub fn read(file: &Path) -> Option<Self> {
        Self::parse(file, &read_plain_file(file)?)
    }
}

pub(crate) fn has_its_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| FILE_NAMES.iter().any(|known| name == *known))
}

/// The kustomization of a folder.
pub(crate) fn file_in(folder: &Path) -> Option<PathBuf> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find(|file| file.is_file())
}

/// The entries of a list in a kustomization.
pub(crate) fn items<'a>(object: Node<'a>, field: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    object.get(field).into_iter().flat_map(Node::children)
}

/// Skips the files that the kustomizations among `inputs` name only as patches. `text` reads an input, given its index.
pub(crate) fn skip_patches(inputs: &mut [Input], text: impl Fn(usize, &Input) -> Option<SourceFile>) {
    let mut patches = HashSet::new();
    let mut resources = HashSet::new();
    for (index, input) in inputs.iter().enumerate().filter(|(_, input)| has_its_name(&input.path)) {
        if let Some(found) = text(index, input).and_then(|source| Kustomization::parse(&input.path, &source)) {
            patches.extend(found.patches);
            resources.extend(found.resources);
        }
    }
    patches.retain(|patch| !resources.contains(patch));
    if patches.is_empty() {
        return;
    }
    for input in inputs.iter_mut().filter(|input| matches!(input.origin, Origin::Named | Origin::Found)) {
        if patches.contains(&absolute(&input.path)) {
            input.origin = Origin::Skipped(PATCH);
        }
    }
}

/// One spelling for each file, with no look at the disk.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    normalized(&path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

/// Without any `NAME/..`.
pub(crate) fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}
