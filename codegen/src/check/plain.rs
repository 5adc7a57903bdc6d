//! The CRD that a cluster accepts: no extensions, and nothing that a server filled in.

use crate::keywords;
use crate::tree::Tree;

pub(super) fn strip(mut crd: Tree) -> Tree {
    let at = crd.at;
    crd.remove("status");
    // An item of a list may have come without these two.
    crd.get_or_insert("apiVersion", || Tree::string("apiextensions.k8s.io/v1", at));
    crd.get_or_insert("kind", || Tree::string("CustomResourceDefinition", at));
    if let Some(metadata) = crd.get_mut("metadata") {
        keep_only(metadata, &["name", "labels", "annotations"]);
    }
    for version in crd.path_mut("spec.versions").map(Tree::items_mut).unwrap_or_default() {
        let Some(root) = version.path_mut("schema.openAPIV3Schema") else { continue };
        strip_schema(root);
        if let Some(metadata) = root.path_mut("properties.metadata") {
            strip_metadata_schema(metadata);
        }
    }
    crd
}

fn strip_schema(schema: &mut Tree) {
    keep_only(schema, &keywords::STANDARD);
    for entry in schema.entries_mut() {
        match entry.key.as_str() {
            "properties" => {
                for property in entry.value.entries_mut() {
                    strip_schema(&mut property.value);
                }
            }
            "allOf" | "anyOf" | "oneOf" => {
                for branch in entry.value.items_mut() {
                    strip_schema(branch);
                }
            }
            "items" | "additionalProperties" | "not" => strip_schema(&mut entry.value),
            _ => {}
        }
    }
}

/// Labels and annotations were described only to carry extensions, and the server refuses a schema for them.
fn strip_metadata_schema(metadata: &mut Tree) {
    let Some(properties) = metadata.get_mut("properties") else { return };
    properties.retain(|entry| matches!(entry.key.as_str(), "name" | "generateName"));
    if properties.entries().is_empty() {
        metadata.remove("properties");
    }
}

/// Nulls go too.
fn keep_only(map: &mut Tree, keys: &[&str]) {
    map.retain(|entry| keys.contains(&entry.key.as_str()) && !entry.value.is_null());
}
