//! The CRDs and overlays among manifests, for `validate` without `--crds`.

use std::collections::HashSet;
use std::path::PathBuf;

use crdc_runtime::support::{Document, Node, manifest};

use crate::load;

const CRD_KIND: &str = "CustomResourceDefinition";
const OVERLAY_API: &str = "crdc/v1";

/// Each file that has some, with its other documents blanked so that lines keep their numbers.
///
/// What cannot be read is passed over, since checking the manifests reports it. So is a second, equal copy.
pub(super) fn among(paths: &[PathBuf]) -> Vec<(PathBuf, Vec<u8>)> {
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    // A pipe can be read only once.
    let files = paths.iter().flat_map(|path| load::files(std::slice::from_ref(path)).unwrap_or_default());
    for file in files.filter(|file| file.is_file()) {
        for (path, bytes) in load::read(vec![file]).unwrap_or_default() {
            let text = manifest::decode(bytes).unwrap_or_default();
            if text.contains(CRD_KIND) || text.contains(OVERLAY_API) {
                found.extend(definitions_in(&text, &mut seen).map(|kept| (path, kept.into_bytes())));
            }
        }
    }
    found
}

fn definitions_in(text: &str, seen: &mut HashSet<String>) -> Option<String> {
    let mut doc = Document::new();
    let mut kept = String::new();
    let mut done = 0;
    let mut has_any = false;
    for part in manifest::split(text) {
        let root =
            manifest::parse(&mut doc, text, &part).ok().and_then(|parsed| parsed.root).map(|root| doc.node(root));
        kept += &text[done..part.range.start];
        done = part.range.end;
        if root.is_some_and(|root| defines(root) && seen.insert(root.to_go_json())) {
            kept += &text[part.range];
            has_any = true;
        } else {
            kept.extend(text[part.range].matches('\n'));
        }
    }
    has_any.then_some(kept)
}

/// A patch of a CRD has no names, and one of an older API is the built-in kinds' to refuse.
fn defines(document: Node<'_>) -> bool {
    let is_definition = |object: Node<'_>| match (object.get_str("apiVersion"), object.get_str("kind")) {
        (Some("apiextensions.k8s.io/v1"), Some(CRD_KIND)) => {
            object.get("spec").and_then(|spec| spec.get("names")).is_some()
        }
        (Some(OVERLAY_API), kind) => kind == Some("Overlay"),
        _ => false,
    };
    match document.get_str("kind") {
        Some("List") => document.get("items").is_some_and(|items| items.children().any(is_definition)),
        Some("CustomResourceDefinitionList") => true,
        _ => is_definition(document),
    }
}
