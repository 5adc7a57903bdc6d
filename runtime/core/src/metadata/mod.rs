//! `metadata`, at the root and in embedded resources.

mod decode;
mod owners;
mod rules;

pub(crate) use decode::decode;
pub(crate) use rules::{Meta, Names};

use crate::document::{Document, Id};
use crate::fault::Stage;
use crate::findings::Findings;
use crate::go::names;
use crate::path;
use crate::release::Change;
use crate::shape::Shape;
use crate::verdict::{Cause, Reason};
use crate::wording::shown;

/// Where kubectl puts an object that names no namespace.
pub const DEFAULT_NAMESPACE: &str = "default";

/// Decodes, and if `judging` checks, the type and metadata of an `x-kubernetes-embedded-resource`.
#[inline(never)]
pub(crate) fn embedded(doc: &mut Document, findings: &mut Findings, id: Id, root: &'static Shape, judging: bool) {
    let decoded = doc.node(id).get("metadata").map(|meta| meta.id()).map(|meta| decode(doc, findings, meta));
    let object = doc.node(id);
    let release = findings.release();
    let field = |name: &str| path::join(&root.path_to(object), name);
    if let Some((meta, Err(problem))) = object.get("metadata").zip(decoded) {
        let cause = Cause::invalid(field("metadata"), shown(meta, release), &problem.message);
        return findings.refuse_with_hint(Stage::Decode, doc.node(problem.node), cause, problem.hint);
    }
    for name in ["apiVersion", "kind"] {
        let Some(node) = object.get(name) else {
            if judging {
                let detail = if release.has(Change::TidierWording) { "" } else { "must not be empty" };
                findings.refuse(Stage::Embedded, object, Cause::new(field(name), Reason::Required, "", detail));
            }
            continue;
        };
        let (stage, problem) = match node.as_str() {
            None => (Stage::Decode, Some("must be a string".to_owned())),
            Some(text) if judging => (Stage::Embedded, type_field_problem(name, text)),
            Some(_) => continue,
        };
        if let Some(problem) = problem {
            findings.refuse(stage, node, Cause::invalid(field(name), shown(node, release), &problem));
        }
    }
    if judging && let Some(node) = object.get("metadata") {
        Meta { node, findings, stage: Stage::Embedded, root }.check(Names::PathSegment);
    }
}

fn type_field_problem(name: &str, text: &str) -> Option<String> {
    if text.is_empty() {
        return Some("must not be empty".to_owned());
    }
    if name == "apiVersion" {
        if text.matches('/').count() > 1 {
            return Some(format!("unexpected GroupVersion string: {text}"));
        }
        return None;
    }
    let plain = text.len() < 64
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let problems = if plain { Vec::new() } else { names::dns1035_label(&text.to_lowercase()) };
    if problems.is_empty() {
        return None;
    }
    Some(format!("may have mixed case, but should otherwise match: {}", problems.join(",")))
}

/// Names an object that has only `generateName`. A fixed suffix stands for the server's random one.
pub(crate) fn generate_name(doc: &mut Document, meta: Id) {
    const LONGEST_PREFIX: usize = 58;
    let node = doc.node(meta);
    if let (None, Some(prefix)) = (node.get("name"), node.get_str("generateName")) {
        let suffix = "xxxxx";
        let mut name = [0; LONGEST_PREFIX + 5];
        let kept = prefix.floor_char_boundary(LONGEST_PREFIX);
        name[..kept].copy_from_slice(&prefix.as_bytes()[..kept]);
        name[kept..kept + suffix.len()].copy_from_slice(suffix.as_bytes());
        doc.set_string(meta, "name", str::from_utf8(&name[..kept + suffix.len()]).unwrap_or_default());
    }
}
