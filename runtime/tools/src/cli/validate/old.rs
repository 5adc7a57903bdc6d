//! The objects that the manifests would update.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{self, Path, PathBuf};

use crdc_core::Validator;
use crdc_core::tooling::{DEFAULT_NAMESPACE, Document, Id, Kind, Node, is_from_cluster};

use super::arguments::Options;
use super::gather::gather;
use super::history;
use super::variables::Substitution;
use crate::check::checker::Old;
use crate::check::classify::{group_of, metadata, type_of};
use crate::cli::console::say;
use crate::cli::input::{self, Input, Manifest, Origin, Unreadable};

/// Group, kind, namespace and name.
type ObjectKey = (&'static str, &'static str, String, String);

struct Namesake {
    /// Its file's path backwards, so that sorting brings paths with like endings together.
    backwards: Vec<u8>,
    json: String,
}

#[derive(Default)]
pub(super) struct OldObjects {
    /// A repository often holds one name several times, once for each cluster.
    by_key: HashMap<ObjectKey, Vec<Namesake>>,
    /// Then they are manifests, even if someone once exported them from a cluster.
    are_from_git: bool,
    /// The kustomizations that are built now, backwards. Each is for a cluster of its own, so no other takes its objects.
    builds: HashSet<Vec<u8>>,
}

impl OldObjects {
    /// The objects, and what could not be read of `--old`.
    pub fn load(validator: &Validator, options: &Options, inputs: &[Input]) -> io::Result<(Self, Vec<Unreadable>)> {
        if options.old.iter().any(|path| path == "-") && options.paths.iter().any(|path| path == "-") {
            return Err(io::Error::other("standard input cannot hold both the old and the new objects"));
        }
        let found = match &options.old_revision {
            Some(revision) => history::read_objects(revision, options)?,
            None => input::objects_in(&gather(&options.old, options, |_| false)?),
        };
        let built = inputs.iter().filter(|input| matches!(input.origin, Origin::Built(_)));
        let builds = built.map(|input| backwards(&resolved(&input.path))).collect();
        let mut all = Self { are_from_git: options.old_revision.is_some(), builds, ..Self::default() };
        let mut unreadable = Vec::new();
        let mut doc = Document::new();
        for object in found {
            match (object, &options.old_revision) {
                (Ok(Manifest { place, json }), _) => {
                    all.insert(validator, &mut doc, &place.file, json, options.substitution.as_ref())
                }
                // History cannot be mended, and this very change may be the repair.
                (Err(error), Some(_)) => say(format_args!("warning: {error} (in the old revision)")),
                (Err(error), None) => unreadable.push(error),
            }
        }
        for namesakes in all.by_key.values_mut() {
            // Within one file the last one counts, as it would after `kubectl apply`.
            namesakes.reverse();
            namesakes.sort_by(|a, b| a.backwards.cmp(&b.backwards));
            namesakes.dedup_by(|a, b| a.backwards == b.backwards);
        }
        Ok((all, unreadable))
    }

    fn insert(
        &mut self,
        validator: &Validator,
        doc: &mut Document,
        file: &str,
        mut json: String,
        substitution: Option<&Substitution>,
    ) {
        doc.clear();
        let Ok(root) = doc.parse_json_str(&json) else { return };
        if let Some(substitution) = substitution
            && (self.are_from_git || !is_from_cluster(doc.node(root)))
        {
            // What is wrong with an old object's variables is not for this change to mend.
            substitution.apply(doc, root);
            json = doc.node(root).to_json();
        }
        let object = doc.node(root);
        let (api_version, kind) = type_of(object);
        let kind = validator.named(kind).find(|known| known.group() == group_of(api_version));
        if let Some(key) = kind.and_then(|kind| key(kind, object)) {
            self.by_key.entry(key).or_default().push(Namesake { backwards: backwards(Path::new(file)), json });
        }
    }

    /// Adds to `doc` the old object that `object`, from `file`, would update.
    pub fn add_namesake(&self, doc: &mut Document, kind: &Kind, object: Id, file: &Path) -> Option<Old> {
        if self.by_key.is_empty() {
            return None;
        }
        let old = match self.by_key.get(&key(kind, doc.node(object))?)?.as_slice() {
            [only] if self.builds.is_empty() => only,
            several if self.builds.is_empty() => nearest(several, &backwards(file))?,
            several => {
                let own = backwards(&resolved(file));
                let is_free = |old: &&Namesake| old.backwards == own || !self.builds.contains(&old.backwards);
                several.iter().filter(is_free).max_by_key(|old| in_common(old, &own))?
            }
        };
        let old = doc.parse_json_str(&old.json).ok()?;
        // All that the server does to convert between versions, unless the CRD has a conversion webhook.
        doc.set_string(old, "apiVersion", kind.api_version);
        Some(if !self.are_from_git && is_from_cluster(doc.node(old)) { Old::Live(old) } else { Old::Manifest(old) })
    }
}

fn key(kind: &Kind, object: Node<'_>) -> Option<ObjectKey> {
    let namespace = match metadata(object, "namespace") {
        written if kind.namespaced && !written.is_empty() => written,
        _ => DEFAULT_NAMESPACE,
    };
    let name = metadata(object, "name");
    if name.is_empty() {
        return None;
    }
    Some((kind.group(), kind.kind, namespace.to_owned(), name.to_owned()))
}

fn backwards(file: &Path) -> Vec<u8> {
    path::absolute(file).unwrap_or_default().as_os_str().as_encoded_bytes().iter().rev().copied().collect()
}

/// The one whose path has the longest ending in common, which sorts next to `backwards`.
fn nearest<'a>(sorted: &'a [Namesake], backwards: &[u8]) -> Option<&'a Namesake> {
    let at = sorted.partition_point(|old| old.backwards.as_slice() < backwards);
    sorted[at.saturating_sub(1)..].iter().take(2).max_by_key(|old| in_common(old, backwards))
}

fn in_common(old: &Namesake, backwards: &[u8]) -> usize {
    old.backwards.iter().zip(backwards).take_while(|(a, b)| a == b).count()
}

/// As Git's files are spelt.
fn resolved(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}
