//! A Flux Kustomization, or a ConfigMap or a Secret from which one may take variables.

use std::path::{Path, PathBuf};

use crdc_document::{Document, Id, Node};
use crdc_manifests::checker::Remarks;
use crdc_manifests::classify::group_of;
use crdc_manifests::secrets::Secrets;

use crate::input::kustomization::normalized;
use crate::input::{Delivery, Manifest};

pub(super) const GROUP: &str = "kustomize.toolkit.fluxcd.io";

pub(super) struct Object {
    doc: Document,
    root: Id,
    pub json: String,
    /// The file or the build that holds it.
    pub file: PathBuf,
    /// The file in which it is written, and its name there.
    pub origin: Option<(PathBuf, String)>,
    /// Those that variables have put into it.
    pub secrets: Secrets,
}

impl Object {
    /// `None` for any other kind.
    pub fn new(manifest: &Manifest) -> Option<Self> {
        let mut object = Self::parse(&manifest.json, &manifest.place.file)?;
        object.origin = Some((object.file.clone(), object.name().to_owned()));
        let is_source = object.text("apiVersion") == "v1" && matches!(object.text("kind"), "ConfigMap" | "Secret");
        (is_source || object.is_kustomization()).then_some(object)
    }

    fn parse(json: &str, file: &Path) -> Option<Self> {
        let mut doc = Document::new();
        let root = doc.parse_json_str(json).ok()?;
        Some(Self {
            doc,
            root,
            json: json.to_owned(),
            file: file.to_owned(),
            origin: None,
            secrets: Secrets::default(),
        })
    }

    /// A copy of one that is as it was written.
    pub fn again(&self) -> Option<Self> {
        Some(Self { origin: self.origin.clone(), ..Self::parse(&self.json, &self.file)? })
    }

    /// As its Kustomization, `applier`, sends it.
    pub fn delivered(mut self, delivery: &Delivery, applier: &Self) -> Self {
        let mut remarks = Remarks { problems: Vec::new(), secrets: applier.secrets.clone() };
        delivery.rewrite(&mut self.doc, self.root, &mut remarks);
        Self { json: self.node().to_json(), secrets: remarks.secrets, ..self }
    }

    pub fn node(&self) -> Node<'_> {
        self.doc.node(self.root)
    }

    pub fn at(&self, path: &str) -> Option<Node<'_>> {
        self.doc.at(self.root, path).filter(|node| !node.is_null())
    }

    pub fn items(&self, path: &str) -> impl Iterator<Item = Node<'_>> + use<'_> {
        self.at(path).into_iter().flat_map(Node::children)
    }

    pub fn text(&self, path: &str) -> &str {
        self.doc.text_at(self.root, path)
    }

    pub fn is_kustomization(&self) -> bool {
        self.text("kind") == "Kustomization" && group_of(self.text("apiVersion")) == GROUP
    }

    pub fn name(&self) -> &str {
        self.text("metadata.name")
    }

    pub fn namespace(&self) -> &str {
        self.text("metadata.namespace")
    }

    /// Its namespace and name. In a file that was not built, neither need be final, so the path counts too.
    pub fn identity(&self) -> [String; 3] {
        [self.namespace(), self.name(), self.text("spec.path")].map(str::to_owned)
    }

    /// As reports call it.
    pub fn label(&self) -> String {
        let mut label = match self.namespace() {
            "" => self.name().to_owned(),
            namespace => format!("{namespace}/{}", self.name()),
        };
        self.secrets.redaction().apply(&mut label);
        label
    }

    /// The kind and the name of a Kustomization's source.
    pub fn source(&self) -> [String; 2] {
        [self.text("spec.sourceRef.kind"), self.text("spec.sourceRef.name")].map(str::to_owned)
    }

    /// The folder that a Kustomization builds, if its source starts at `top`.
    pub fn folder(&self, top: &Path) -> PathBuf {
        normalized(&top.join(self.text("spec.path").trim_start_matches('/')))
    }
}
