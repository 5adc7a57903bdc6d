//! What kustomize's own files say about the files around them.

use std::path::{self, Component, Path, PathBuf};

use crdc_document::files::SourceFile;
use crdc_document::{Document, Node, yaml};

use super::read::{first_document, read_plain_file};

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
    pub data: Vec<PathBuf>,
    /// Schemas, which may be manifests too.
    pub crds: Vec<PathBuf>,
    /// The folders of the charts that it inflates.
    pub charts: Vec<PathBuf>,
}

impl Kustomization {
    /// `None` for another kind of file that has this name. One that does not parse names nothing.
    pub fn parse(file: &Path, source: &SourceFile) -> Option<Self> {
        let mut doc = Document::new();
        let root = first_document(&mut doc, source);
        let Some(root) = root.map(|root| doc.node(root)) else { return Some(Self::default()) };
        if root.get_str("apiVersion").is_some_and(|written| !written.starts_with("kustomize.config.k8s.io/")) {
            return None;
        }
        let beside = |name: &str| absolute(&file.with_file_name("").join(name));
        let paths = |fields: &[&str]| {
            let entries = fields.iter().flat_map(|field| items(root, field));
            entries.filter_map(|entry| entry.as_str().or(entry.get_str("path"))).map(beside).collect::<Vec<_>>()
        };
        let mut patches = paths(&PATCH_FIELDS);
        let mut data = paths(&["transformers", "generators", "validators", "configurations", "replacements"]);
        for generator in items(root, "configMapGenerator").chain(items(root, "secretGenerator")) {
            data.extend(files_of(generator).map(beside));
        }
        for entry in items(root, "transformers").chain(items(root, "generators")).filter_map(Node::as_str) {
            let in_file = read_plain_file(&beside(entry));
            for_each_document(in_file.as_ref().map_or(entry, |source| &source.text), |plugin| {
                let named = plugin.get("path").into_iter().chain(items(plugin, "paths"));
                patches.extend(named.filter_map(Node::as_str).map(beside));
                data.extend(files_of(plugin).map(beside));
            });
        }
        data.extend(root.get("openapi").and_then(|schema| schema.get_str("path")).map(beside));
        let home = root.get("helmGlobals").and_then(|globals| globals.get_str("chartHome")).unwrap_or("charts");
        let names = items(root, "helmCharts").filter_map(|chart| chart.get_str("name"));
        Some(Self {
            is_component: root.get_str("kind") == Some("Component"),
            resources: paths(&["resources", "bases", "components"]),
            patches,
            data,
            crds: paths(&["crds"]),
            charts: names.map(|name| beside(home).join(name)).collect(),
        })
    }

    pub fn read(file: &Path) -> Option<Self> {
        Self::parse(file, &read_plain_file(file)?)
    }
}

/// Each may be written `key=path`.
fn files_of(generator: Node<'_>) -> impl Iterator<Item = &str> {
    let entries = items(generator, "files").chain(items(generator, "envs")).filter_map(Node::as_str);
    entries.map(|entry| entry.split_once('=').map_or(entry, |(_, path)| path))
}

fn for_each_document(text: &str, mut visit: impl FnMut(Node<'_>)) {
    let mut doc = Document::new();
    for part in yaml::split(text) {
        if let Some(root) = yaml::parse(&mut doc, text, &part).ok().and_then(|parsed| parsed.root) {
            visit(doc.node(root));
        }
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

/// One spelling for each file, with links resolved if it exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| absolute(path))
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
