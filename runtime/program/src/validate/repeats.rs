//! Objects that one file holds twice, of which `kubectl apply` leaves only the last.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crdc_core::tooling::Kind;
use crdc_document::files::SourceFile;
use crdc_document::yaml::Part;
use crdc_document::{Document, Node, yaml};
use crdc_manifests::checker::identity_at;
use crdc_manifests::classify::metadata;
use crdc_manifests::lists::expand;
use crdc_manifests::policy::Policy;
use crdc_report::{Code, Diagnostic, Identity, Severity};

/// For one file.
const MOST_WARNINGS: usize = 20;

/// An object that was judged. Threads share a large file, so these are compared only when all have finished.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sighting {
    offset: usize,
    /// A hash of its group, kind, namespace and name.
    key: u64,
}

impl Sighting {
    /// `None` for an object whose name the server makes up.
    pub fn of(kind: &Kind, object: Node<'_>, offset: usize, policy: &Policy) -> Option<Self> {
        let name = metadata(object, "name");
        let namespace = policy.namespace_of(kind, object);
        let mut hasher = DefaultHasher::new();
        (kind.group(), kind.kind, namespace, name).hash(&mut hasher);
        if name.is_empty() { None } else { Some(Self { offset, key: hasher.finish() }) }
    }
}

/// A warning, and the later of the two objects.
pub(super) struct Repeat {
    pub file: usize,
    pub identity: Identity,
    pub problem: Diagnostic,
}

/// `sightings` are all those of one file, in any order.
pub(super) fn find(file: usize, sightings: &mut [Sighting], source: &SourceFile, parts: &[Part]) -> Vec<Repeat> {
    let mut repeats = Vec::new();
    if sightings.len() < 2 {
        return repeats;
    }
    sightings.sort_unstable();
    let mut latest = HashMap::with_capacity(sightings.len());
    for &mut Sighting { offset, key } in sightings {
        let Some(earlier) = latest.insert(key, offset) else { continue };
        let line = source.locate(earlier).line;
        let message =
            format!("the object on line {line} has the same kind, namespace and name, and this one replaces it");
        let problem = Diagnostic::new(Severity::Warning, Code::DuplicateObject, "", &message).at(source, offset);
        repeats.extend(identify(source, parts, offset).map(|identity| Repeat { file, identity, problem }));
        if repeats.len() == MOST_WARNINGS {
            break;
        }
    }
    repeats
}

/// Reads the object at `offset` again.
fn identify(source: &SourceFile, parts: &[Part], offset: usize) -> Option<Identity> {
    let part = parts[..parts.partition_point(|part| part.range.start <= offset)].last()?;
    let mut doc = Document::new();
    let mut objects = Vec::new();
    let root = yaml::parse(&mut doc, &source.text, part).ok()?.root;
    expand(&mut doc, root, &mut objects);
    let object = objects.iter().map(|&id| doc.node(id)).find(|object| part.range.start + object.offset() == offset)?;
    Some(identity_at(object, source, offset))
}
