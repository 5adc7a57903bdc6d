//! For each object of a build, the documents that may have contributed to it.
//!
//! kustomize records no origin for a field, so this follows its steps as far as names and namespaces go.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crdc_core::go::regex::Regex;
use crdc_document::{Id, Node, Tag};
use crdc_manifests::classify::{metadata, type_of};
use crdc_manifests::lists::expand;

use super::written::Written;
use crate::input::kustomization::{PATCH_FIELDS, items, normalized};
use crate::input::{Recipe, kustomization};

/// Of kustomizations inside each other. Faults from deeper ones are shown at the top one.
const DEEPEST: usize = 64;
/// A generator ends a name with a dash and ten characters.
const HASH_LENGTH: usize = 11;

/// A node, and the document that it is in.
#[derive(Clone)]
pub(super) struct Piece {
    pub written: Rc<Written>,
    pub id: Id,
}

impl Piece {
    pub fn node(&self) -> Node<'_> {
        self.written.doc.node(self.id)
    }

    pub fn at(&self, node: Node<'_>) -> Self {
        Self { written: Rc::clone(&self.written), id: node.id() }
    }

    fn whole(written: Written) -> Self {
        Self { id: written.root, written: Rc::new(written) }
    }
}

pub(super) struct Lineage {
    kind: String,
    /// Each that it has had, the present one last.
    names: Vec<String>,
    namespace: String,
    /// The object as it was first written, or its generator.
    pub base: Piece,
    /// Objects that are merged in, and lists of JSON patch operations, in the order that they apply.
    pub patches: Vec<Piece>,
    /// The kustomizations that it passes through, the innermost first.
    pub kustomizations: Vec<Piece>,
}

/// The lineages of one build, by kind and final name.
pub(super) struct Lineages(HashMap<(String, String), Vec<Lineage>>);

impl Lineages {
    pub fn of(kustomization: &Path) -> Self {
        let mut all = Vec::new();
        gather(kustomization, &mut all, 0);
        Self::by_name(all)
    }

    /// Of what a Flux Kustomization builds.
    pub fn of_recipe(recipe: &Recipe) -> Self {
        let mut all: Vec<_> = recipe.resources.iter().flat_map(|path| of_resource(path, 0)).collect();
        for component in recipe.components.iter().filter_map(|folder| kustomization::file_in(folder)) {
            gather(&component, &mut all, 1);
        }
        if let Some((file, name)) = &recipe.written {
            let is_it = |it: &Piece| type_of(it.node()).1 == "Kustomization" && metadata(it.node(), "name") == name;
            let whole = Written::read(file).into_iter().map(Piece::whole).find(is_it);
            if let Some(spec) = whole.and_then(|whole| Some(whole.at(whole.node().get("spec")?))) {
                transform(&spec, file, &mut all);
            }
        }
        Self::by_name(all)
    }

    fn by_name(all: Vec<Lineage>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for lineage in all {
            by_name.entry((lineage.kind.clone(), lineage.name().to_owned())).or_default().push(lineage);
        }
        Self(by_name)
    }

    /// `None` for an object from a remote base or a chart, or one that a patch renamed.
    pub fn find(&self, built: Node<'_>) -> Option<&Lineage> {
        let name = metadata(built, "name");
        let named = |name: &str| self.0.get(&(type_of(built).1.to_owned(), name.to_owned()));
        let namesakes = named(name).or_else(|| named(name.get(..name.len().checked_sub(HASH_LENGTH)?)?))?;
        namesakes.iter().rfind(|lineage| lineage.namespace == metadata(built, "namespace")).or(namesakes.last())
    }
}

impl Lineage {
    fn new(kind: &str, name: &str, namespace: &str, base: Piece) -> Self {
        Self {
            kind: kind.to_owned(),
            names: vec![name.to_owned()],
            namespace: namespace.to_owned(),
            base,
            patches: Vec::new(),
            kustomizations: Vec::new(),
        }
    }

    fn name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    fn pass_through(&mut self, kustomization: &Piece) {
        let text = |field| kustomization.node().get_str(field).unwrap_or_default();
        let namespace = kustomization.node().get_str("targetNamespace").unwrap_or(text("namespace"));
        if self.kind == "Namespace" && !namespace.is_empty() {
            self.names.push(namespace.to_owned());
        } else if !matches!(self.kind.as_str(), "Namespace" | "CustomResourceDefinition" | "APIService") {
            self.names.push(format!("{}{}{}", text("namePrefix"), self.name(), text("nameSuffix")));
        }
        if !namespace.is_empty() {
            self.namespace = namespace.to_owned();
        }
        self.kustomizations.push(kustomization.clone());
    }
}

/// Adds the objects of the kustomization `file` to `lineages`, and applies it to all of them.
fn gather(file: &Path, lineages: &mut Vec<Lineage>, depth: usize) {
    let Some(kustomization) = Written::read(file).into_iter().next().map(Piece::whole) else { return };
    let root = kustomization.node();
    let below = |entry: Node<'_>| kustomization::file_in(&beside(file, entry)).filter(|_| depth < DEEPEST);
    for entry in items(root, "resources").chain(items(root, "bases")) {
        lineages.extend(of_resource(&beside(file, entry), depth));
    }
    for (field, kind) in [("configMapGenerator", "ConfigMap"), ("secretGenerator", "Secret")] {
        for generator in items(root, field) {
            let text = |field| generator.get_str(field).unwrap_or_default();
            lineages.push(Lineage::new(kind, text("name"), text("namespace"), kustomization.at(generator)));
        }
    }
    for component in items(root, "components").filter_map(below) {
        gather(&component, lineages, depth + 1);
    }
    transform(&kustomization, file, lineages);
}

fn beside(file: &Path, entry: Node<'_>) -> PathBuf {
    normalized(&file.with_file_name("").join(entry.as_str().unwrap_or_default()))
}

/// `path` is a file of objects, or a folder with a kustomization.
fn of_resource(path: &Path, depth: usize) -> Vec<Lineage> {
    let Some(inner) = kustomization::file_in(path).filter(|_| depth < DEEPEST) else {
        return Written::read(path).into_iter().flat_map(objects_in).collect();
    };
    let mut lineages = Vec::new();
    gather(&inner, &mut lineages, depth + 1);
    lineages
}

/// Applies the patches and the settings of a kustomization, which is written in `file`.
fn transform(kustomization: &Piece, file: &Path, lineages: &mut [Lineage]) {
    for entry in PATCH_FIELDS.iter().flat_map(|field| items(kustomization.node(), field)) {
        let named = entry.get("path").or(entry.get("patch")).unwrap_or(entry);
        let path = beside(file, named);
        let documents = if path.is_file() { Written::read(&path) } else { kustomization.written.inside(named) };
        for patch in documents.into_iter().map(Piece::whole) {
            apply(&patch, entry.get("target"), lineages);
        }
    }
    for lineage in lineages {
        lineage.pass_through(kustomization);
    }
}

fn objects_in(mut written: Written) -> Vec<Lineage> {
    let mut objects = Vec::new();
    expand(&mut written.doc, Some(written.root), &mut objects);
    let written = Rc::new(written);
    let lineage = |id| {
        let object = written.doc.node(id);
        let base = Piece { written: Rc::clone(&written), id };
        Lineage::new(type_of(object).1, metadata(object, "name"), metadata(object, "namespace"), base)
    };
    objects.into_iter().map(lineage).collect()
}

/// A target's other selectors are passed over: a patch is blamed only for a value that it has.
fn apply(patch: &Piece, target: Option<Node<'_>>, lineages: &mut [Lineage]) {
    let pattern = |field| {
        let written = target?.get_str(field).filter(|text| !text.is_empty())?;
        Regex::new(&format!("^(?:{written})$")).ok()
    };
    let kind = pattern("kind");
    let name = pattern("name");
    let own = patch.node();
    for lineage in lineages {
        let applies = if target.is_some() || own.tag() == Tag::List {
            kind.as_ref().is_none_or(|kind| kind.is_match(&lineage.kind))
                && name.as_ref().is_none_or(|name| lineage.names.iter().any(|had| name.is_match(had)))
        } else {
            type_of(own).1 == lineage.kind && lineage.names.iter().any(|had| had == metadata(own, "name"))
        };
        if applies {
            lineage.patches.push(patch.clone());
        }
    }
}
