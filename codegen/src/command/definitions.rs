//! Where `validate` and its like get CRDs that are in no file of `--crds`.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crdc_runtime::cli::Manifests;
use crdc_runtime::support::{Document, Node, manifest};

use crate::diagnostics::printable;
use crate::{Error, load, lower};

const CRD_KIND: &str = "CustomResourceDefinition";
const OVERLAY_API: &str = "crdc/v1";

/// A name for messages and `--prefer`, and the content.
pub(super) type Source = (PathBuf, Vec<u8>);

pub(super) fn on_stdin() -> Result<Source, Error> {
    let bytes = load::read_past_limit(io::stdin().lock(), 0).map_err(Error::io("standard input"))?;
    Ok(("stdin".into(), bytes))
}

/// kubectl does the asking, so that every way of logging in works.
pub(super) fn in_cluster() -> Result<Source, Error> {
    let failure = |why: &str| Error::Usage(format!("--cluster: {}", printable(why.trim_end())));
    let mut kubectl = Command::new("kubectl");
    kubectl.args(["get", "customresourcedefinitions.apiextensions.k8s.io", "--output=json", "--request-timeout=2m"]);
    let done = kubectl.stdin(Stdio::null()).output().map_err(|why| failure(&format!("cannot run `kubectl`: {why}")))?;
    if !done.status.success() {
        let complaint = String::from_utf8_lossy(&done.stderr);
        return Err(failure(&format!("kubectl failed: {}", complaint.lines().last().unwrap_or_default())));
    }
    Ok(("cluster".into(), done.stdout))
}

/// Each input that has CRDs, overlays or the like, with its other documents blanked so that lines keep their numbers.
pub(super) fn among(manifests: &Manifests) -> Vec<Source> {
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for (name, text) in manifests.texts() {
        if [CRD_KIND, OVERLAY_API].iter().chain(lower::DEFINING_KINDS).any(|word| text.contains(word)) {
            found.extend(definitions_in(&text, &mut seen).map(|kept| (name, kept.into_bytes())));
        }
    }
    found
}

/// `seen` holds the documents other than CRDs, of which a repeat is dropped here.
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
        if root.is_some_and(|root| {
            defines(root) && (root.get_str("kind") == Some(CRD_KIND) || seen.insert(root.to_go_json()))
        }) {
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
    let has_names = |object: Node<'_>| object.get("spec").and_then(|spec| spec.get("names")).is_some();
    let is_definition = |object: Node<'_>| match (object.get_str("apiVersion"), object.get_str("kind")) {
        (Some("apiextensions.k8s.io/v1"), Some(CRD_KIND)) => has_names(object),
        (_, Some(kind)) if lower::DEFINING_KINDS.contains(&kind) => has_names(object),
        (Some(OVERLAY_API), kind) => kind == Some("Overlay"),
        _ => false,
    };
    match document.get_str("kind") {
        Some("List") => document.get("items").is_some_and(|items| items.children().any(is_definition)),
        Some("CustomResourceDefinitionList") => true,
        _ => is_definition(document),
    }
}
