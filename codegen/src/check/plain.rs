//! The CRD that a cluster accepts: no extensions, and nothing that a server filled in.

use super::schema::KEYWORDS;
use crate::tree::Tree;

pub(super) fn strip(mut crd: Tree) -> Tree {
    let at = crd.at;
    crd.retain(|entry| entry.key != "status");
    crd.get_or_insert("apiVersion", || Tree::string("apiextensions.k8s.io/v1", at));
    crd.get_or_insert("kind", || Tree::string("CustomResourceDefinition", at));
    if let Some(metadata) = crd.get_mut("metadata") {
        metadata
            .retain(|entry| matches!(entry.key.as_str(), "name" | "labels" | "annotations") && !entry.value.is_null());
    }
    for version in crd.path_mut("spec.versions").map(Tree::items_mut).unwrap_or_default() {
        let Some(root) = version.path_mut("schema.openAPIV3Schema") else { continue };
        strip_schema(root);
        if let Some(metadata) = root.path_mut("properties.metadata") {
            if let Some(properties) = metadata.get_mut("properties") {
                properties.retain(|entry| matches!(entry.key.as_str(), "name" | "generateName"));
            }
            metadata.retain(|entry| entry.key != "properties" || !entry.value.entries().is_empty());
        }
    }
    crd
}

fn strip_schema(schema: &mut Tree) {
    schema.retain(|entry| KEYWORDS.contains(&entry.key.as_str()) && !entry.value.is_null());
    for entry in schema.entries_mut() {
        match entry.key.as_str() {
            "properties" => entry.value.entries_mut().iter_mut().for_each(|property| strip_schema(&mut property.value)),
            "allOf" | "anyOf" | "oneOf" => entry.value.items_mut().iter_mut().for_each(strip_schema),
            "items" | "additionalProperties" | "not" => strip_schema(&mut entry.value),
            _ => {}
        }
    }
}
