//! The CRDs that Crossplane makes of an XRD: one for the composite, and one for its claim.

use crdc_document::{Document, yaml};

use crate::diagnostics::{Place, Report};
use crate::fields::Fields;
use crate::keywords::{EXCLUSIVE, EXEMPT_USERS, IMMUTABLE, PRESERVE, VALIDATIONS};
use crate::tree::{Tree, Value};

pub(in crate::lower) const XRD_KIND: &str = "CompositeResourceDefinition";
/// Crossplane's own fields, by [`Role::section`].
const MACHINERY: &str = include_str!("machinery.yaml");
/// Names become the values of labels.
const LONGEST_NAME: i64 = 63;
/// What Crossplane keeps of `spec` and `status` themselves, and crdc's keys. It drops the rest, such as `anyOf`.
const KEPT: [&str; 7] = ["description", "properties", "required", "oneOf", VALIDATIONS, EXCLUSIVE, IMMUTABLE];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Namespaced,
    Cluster,
    LegacyCluster,
    Claim,
}

const SCOPES: [(&str, Role); 3] =
    [("Namespaced", Role::Namespaced), ("Cluster", Role::Cluster), ("LegacyCluster", Role::LegacyCluster)];

impl Role {
    fn section(self) -> &'static str {
        match self {
            Self::Namespaced | Self::Cluster => "composite",
            Self::LegacyCluster => "legacy",
            Self::Claim => "claim",
        }
    }
}

/// Adds the CRDs of each XRD among `others`. One that is an input itself, as from a cluster, stays.
pub(in crate::lower) fn add_composites(others: &[Tree], crds: &mut Vec<Tree>, report: &mut Report) {
    let mut derived = Vec::new();
    for xrd in others.iter().filter(|tree| is_xrd(tree)) {
        let mut top = Fields::new(xrd, "an XRD", report);
        top.require("spec");
        let Some(spec) = top.map("spec") else { continue };
        let mut fields = Fields::new(spec, "an XRD's `spec`", report);
        fields.require("names");
        let usual = if xrd.text("apiVersion").ends_with("/v1") { Role::LegacyCluster } else { Role::Namespaced };
        let role = fields.choice("scope", &SCOPES).unwrap_or(usual);
        if let Some(names) = fields.map("names") {
            let name = xrd.path("metadata.name").unwrap_or(xrd);
            derived.push(crd(spec, names, Tree::string(xrd.text("metadata.name"), name.at), role, xrd.at));
        }
        match fields.map("claimNames") {
            Some(names) if role == Role::LegacyCluster => {
                let name = Tree::string(format!("{}.{}", names.text("plural"), spec.text("group")), names.at);
                derived.push(crd(spec, names, name, Role::Claim, names.at));
            }
            Some(_) => fields.reject("claimNames", "only an XRD whose scope is `LegacyCluster` can offer a claim"),
            None => {}
        }
    }
    derived.retain(|made| crds.iter().all(|given| given.text("metadata.name") != made.text("metadata.name")));
    crds.append(&mut derived);
}

fn is_xrd(tree: &Tree) -> bool {
    tree.text("kind") == XRD_KIND && tree.text("apiVersion").starts_with("apiextensions.crossplane.io/")
}

/// `spec` is the XRD's. What is taken from it keeps its place, so that a mistake is shown there.
fn crd(spec: &Tree, names: &Tree, name: Tree, role: Role, at: Place) -> Tree {
    let scope = if matches!(role, Role::Namespaced | Role::Claim) { "Namespaced" } else { "Cluster" };
    let versions = spec.items_at("versions").iter().map(|written| version(written, spec, role));
    let mut crd_spec = picked(spec, &["group", "conversion"]);
    crd_spec.get_or_insert("names", || names.clone());
    crd_spec.get_or_insert("scope", || Tree::string(scope, at));
    crd_spec.get_or_insert("versions", || Tree::list(versions, spec.get("versions").unwrap_or(spec).at));
    let name = Tree { at: name.at.derived(), ..name };
    let entries = [
        ("apiVersion", Tree::string("apiextensions.k8s.io/v1", at)),
        ("kind", Tree::string("CustomResourceDefinition", at)),
        ("metadata", Tree::map([("name", name)], at)),
        ("spec", crd_spec),
    ];
    Tree::map(entries, at)
}

fn version(written: &Tree, spec: &Tree, role: Role) -> Tree {
    let at = written.at;
    let mut version =
        picked(written, &["name", "served", "deprecated", "deprecationWarning", "additionalPrinterColumns"]);
    version.get_or_insert("storage", || Tree::bool(written.is_true_at("referenceable"), at));
    let mut subresources = Tree::map([("status", Tree::map([], at))], at);
    if let Some(scale) = written.path("subresources.scale") {
        subresources.get_or_insert("scale", || scale.clone());
    }
    version.get_or_insert("subresources", || subresources);
    if let Some(schema) = written.path("schema.openAPIV3Schema") {
        version.get_or_insert("schema", || Tree::map([("openAPIV3Schema", root(schema, spec, role))], at));
    }
    version
}

fn root(written: &Tree, xrd_spec: &Tree, role: Role) -> Tree {
    let at = written.at;
    let typed = |name: &str| ("type", Tree::string(name, at));
    let longest = match written.path("properties.metadata.properties.name.maxLength") {
        Some(Tree { value: Value::Int(own), .. }) => LONGEST_NAME.min(*own),
        _ => LONGEST_NAME,
    };
    let name = Tree::map([typed("string"), ("maxLength", Tree { value: Value::Int(longest), at })], at);
    let machinery = machinery(xrd_spec, role, at);
    let properties = [
        ("apiVersion", Tree::map([typed("string")], at)),
        ("kind", Tree::map([typed("string")], at)),
        ("metadata", Tree::map([typed("object"), ("properties", Tree::map([("name", name)], at))], at)),
        ("spec", part(written, "spec", &[&KEPT[..], &[PRESERVE]].concat(), &machinery)),
        ("status", part(written, "status", &KEPT, &machinery)),
    ];
    let mut root = picked(written, &["description", VALIDATIONS, EXEMPT_USERS]);
    root.get_or_insert("type", || Tree::string("object", at));
    root.get_or_insert("required", || Tree::strings(["spec"], at));
    root.get_or_insert("properties", || Tree::map(properties, at));
    root
}

/// `spec` or `status`, in which Crossplane's fields replace the XRD's of the same names.
fn part(root: &Tree, name: &str, kept: &[&str], machinery: &Tree) -> Tree {
    let written = root.get("properties").and_then(|properties| properties.get(name));
    let mut part = written.map_or_else(|| Tree::map([], root.at), |written| picked(written, kept));
    let at = part.at;
    part.get_or_insert("type", || Tree::string("object", at));
    if let Some(properties) = part.get_or_insert("properties", || Tree::map([], at)) {
        for entry in machinery.entries_at(name) {
            properties.remove(&entry.key);
            properties.get_or_insert(&entry.key, || entry.value.clone());
        }
    }
    part
}

/// Crossplane's fields for a role, with the defaults that the XRD chooses, as if they were written at `at`.
fn machinery(xrd_spec: &Tree, role: Role, at: Place) -> Tree {
    let mut doc = Document::new();
    let parsed = yaml::parse(&mut doc, MACHINERY, &yaml::split(MACHINERY)[0]).expect("the file is YAML");
    let section = parsed.root.and_then(|root| doc.node(root).get(role.section())).expect("each role has a section");
    let mut machinery = Tree::from_node(section, at, usize::MAX).expect("there is no limit");
    move_to(&mut machinery, at);
    let (policy, default) = match role {
        Role::Claim => ("spec.compositeDeletePolicy", "defaultCompositeDeletePolicy"),
        Role::LegacyCluster => ("spec.compositionUpdatePolicy", "defaultCompositionUpdatePolicy"),
        _ => ("spec.crossplane.properties.compositionUpdatePolicy", "defaultCompositionUpdatePolicy"),
    };
    if let Some(chosen) = xrd_spec.get(default)
        && let Some(policy) = machinery.path_mut(policy)
    {
        policy.remove("default");
        policy.get_or_insert("default", || chosen.clone());
    }
    machinery
}

fn move_to(tree: &mut Tree, at: Place) {
    tree.at = at;
    for item in tree.items_mut() {
        move_to(item, at);
    }
    for entry in tree.entries_mut() {
        entry.at = at;
        move_to(&mut entry.value, at);
    }
}

/// A copy of a map with only these keys.
fn picked(map: &Tree, keys: &[&str]) -> Tree {
    let entries = map.entries().iter().filter(|entry| keys.contains(&entry.key.as_str()));
    Tree { value: Value::Map(entries.cloned().collect()), at: map.at }
}
