//! The objects in a set of manifests, each with the outcomes of its references.

use std::collections::{BTreeMap, HashMap};

use crdc_core::references::{Batch, Manifests, State, Target};
use crdc_core::tooling::DEFAULT_NAMESPACE;
use crdc_core::{Reason, Request, Validator};
use crdc_document::escape::Printable;
use crdc_document::path::follow;
use crdc_document::{Document, Node};
use crdc_manifests::checker::Remarks;
use crdc_manifests::classify::{Classifier, group_of, is_local, metadata, type_of};
use crdc_manifests::placeholders::{has_variable, is_placeholder};
use crdc_manifests::secrets::Secrets;

use super::cycles;
use super::link::{Link, links_of};
use super::views::{Home, View, built_files, home_of, rival_builds, rival_clusters, views};
use crate::console::{TROUBLE, WRONG_INPUT, say};
use crate::input::{self, Delivery, Manifest, Position};
use crate::render::{Rendered, Renderer};

pub(super) struct Object {
    pub place: Position,
    pub identity: Target,
    pub references: Vec<Link>,
}

/// The objects, and the exit status that reading them calls for.
pub(super) fn read(classifier: &Classifier<'_>, renderer: &Renderer, rendered: &Rendered) -> (Vec<Object>, u8) {
    let mut reader = Reader::new(classifier);
    let builds = built_files(rendered);
    for manifest in input::objects_in(&rendered.inputs) {
        match manifest {
            Ok(manifest) => {
                let home = home_of(&manifest, &rendered.clusters, &builds);
                reader.add(&manifest, renderer.delivery(&manifest.delivery), home);
            }
            Err(unreadable) => {
                say(format_args!("error: {unreadable}"));
                reader.status = reader.status.max(if unreadable.is_io { TROUBLE } else { WRONG_INPUT });
            }
        }
    }
    if reader.found.is_empty() && reader.status == 0 {
        say("error: these paths hold no Kubernetes object");
        reader.status = WRONG_INPUT;
    }
    if !reader.unknown_kinds.is_empty() {
        let kinds: Vec<_> = reader.unknown_kinds.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
        say(format_args!("note: without a CRD, no references are known in: {}", Printable(&kinds.join(", "))));
    }
    let unlinked =
        |it: &Found<'_>| Object { place: it.place.clone(), identity: it.identity.clone(), references: Vec::new() };
    let mut objects: Vec<_> = reader.found.iter().map(unlinked).collect();
    let homes: Vec<_> = reader.found.iter().map(|found| found.home).collect();
    let custom = reader.found.iter().filter(|found| found.has_crd);
    let mut rivals = rival_builds(custom.filter_map(|found| Some((found.identity.clone(), found.home?))));
    rivals.extend(rival_clusters(&rendered.clusters));
    for view in views(&homes, &rivals) {
        link(classifier.validator(), &reader.found, &view, &mut objects);
    }
    cycles::mark(&mut objects);
    hide(&reader.secrets, &mut objects);
    (objects, reader.status)
}

/// An object as it reaches the cluster.
struct Found<'a> {
    place: Position,
    identity: Target,
    json: String,
    /// Variables that are left in it are filled in later.
    has_placeholders: bool,
    has_crd: bool,
    home: Option<Home<'a>>,
}

struct Reader<'a> {
    classifier: &'a Classifier<'a>,
    doc: Document,
    found: Vec<Found<'a>>,
    secrets: Secrets,
    unknown_kinds: BTreeMap<String, usize>,
    status: u8,
}

impl<'a> Reader<'a> {
    fn new(classifier: &'a Classifier<'a>) -> Self {
        Self {
            classifier,
            doc: Document::new(),
            found: Vec::new(),
            secrets: Secrets::default(),
            unknown_kinds: BTreeMap::new(),
            status: 0,
        }
    }

    fn add(&mut self, manifest: &Manifest, delivery: &Delivery, home: Option<Home<'a>>) {
        let validator = self.classifier.validator();
        self.doc.clear();
        let Ok(root) = self.doc.parse_json_str(&manifest.json) else { return };
        if is_local(self.doc.node(root)) {
            return;
        }
        let mut remarks = Remarks::default();
        delivery.rewrite(&mut self.doc, root, &mut remarks);
        if let Some(namespace) = &delivery.policy.namespace
            && metadata(self.doc.node(root), "namespace").is_empty()
        {
            self.doc.put_text(root, "metadata.namespace", namespace);
        }
        let object = self.doc.node(root);
        let json = object.to_json();
        let has_placeholders = delivery.policy.skip_placeholders;

        let problems =
            remarks.problems.into_iter().map(|(_, problem)| problem).chain(self.classifier.objection(object));
        let mut faults: Vec<_> = problems.map(|problem| problem.message).collect();
        let (api_version, kind) = type_of(object);
        let has_crd = validator.find(api_version, kind).is_some();
        if has_crd {
            faults.extend(mistyped_fields(validator, object, &json, has_placeholders));
        } else if faults.is_empty() && is_custom(group_of(api_version)) {
            *self.unknown_kinds.entry(format!("{api_version}/{kind}")).or_default() += 1;
        }
        for mut fault in faults {
            remarks.secrets.redaction().apply(&mut fault);
            say(format_args!("error: {}: {}", manifest.place, Printable(&fault)));
            self.status = self.status.max(WRONG_INPUT);
        }
        self.secrets.add_all(&remarks.secrets);
        let identity = identity(validator, object);
        self.found.push(Found { place: manifest.place.clone(), identity, json, has_placeholders, has_crd, home });
    }
}

/// Gateway API is the one group of Kubernetes' own that is known to have references.
fn is_custom(group: &str) -> bool {
    group.contains('.') && (!group.ends_with(".k8s.io") || group.starts_with("gateway."))
}

/// A reference in or below such a field would be missed.
fn mistyped_fields(validator: &Validator, object: Node<'_>, json: &str, has_placeholders: bool) -> Vec<String> {
    let Err(invalid) = validator.validate(Request::create(json.as_bytes())) else { return Vec::new() };
    let mistyped = invalid.causes.iter().filter(|cause| cause.reason == Reason::TypeInvalid);
    let is_excused = |field: &str| has_placeholders && follow(object, field).is_some_and(is_placeholder);
    let fields = mistyped.map(|cause| cause.field.as_str()).filter(|field| !is_excused(field));
    fields.map(|field| format!("{field} has the wrong type, so the object cannot be read")).collect()
}

fn excuse_placeholder(link: &mut Link) {
    let has_one = link.target.as_ref().is_some_and(|target| has_variable(&target.to_string()));
    if link.failure == Some(State::NotFound) && has_one {
        link.is_broken = false;
        link.detail.push_str(", but a variable in its name has no known value");
    }
}

/// Gives the referrers of a view their references.
fn link(validator: &Validator, found: &[Found<'_>], view: &View<'_>, objects: &mut [Object]) {
    let mut manifests = Manifests::new();
    let mut positions = HashMap::new();
    for &target in &view.targets {
        // An object that has only `generateName` can refer to others, though none can refer to it.
        let _ = manifests.insert(found[target].json.as_bytes());
        positions.insert(in_any_version(&found[target].identity), target);
    }
    let mut batch = Batch::new(validator, &manifests);
    for &referrer in &view.referrers {
        let mut references = links_of(&mut batch, &found[referrer].json);
        for link in &mut references {
            link.to = link.target.as_ref().and_then(|target| positions.get(&in_any_version(target)).copied());
            if let (Some(State::NotFound), Some(home)) = (link.failure, view.limit) {
                link.detail += &format!(" in {home}");
            }
            if found[referrer].has_placeholders {
                excuse_placeholder(link);
            }
        }
        objects[referrer].references = references;
    }
}

fn in_any_version(target: &Target) -> Target {
    let mut any = target.clone();
    any.version = None;
    any
}

/// Variables may have carried a Secret's values into names.
fn hide(secrets: &Secrets, objects: &mut [Object]) {
    let redaction = secrets.redaction();
    let hide_in = |target: &mut Target| {
        for text in target.namespace.iter_mut().chain([&mut target.name]) {
            redaction.apply(text);
        }
    };
    for object in objects {
        hide_in(&mut object.identity);
        for link in &mut object.references {
            link.target.iter_mut().for_each(hide_in);
            redaction.apply(&mut link.field);
            redaction.apply(&mut link.detail);
        }
    }
}

fn identity(validator: &Validator, object: Node<'_>) -> Target {
    let text = |path| follow(object, path).and_then(Node::as_str);
    let group = text("apiVersion").and_then(|both| both.split_once('/')).map_or("", |(group, _)| group);
    let kind = text("kind").unwrap_or_default();
    let namespace = text("metadata.namespace").unwrap_or(DEFAULT_NAMESPACE);
    let name = text("metadata.name").or(text("metadata.generateName")).unwrap_or_default();
    Target::new(validator, group, kind, namespace, name)
}
