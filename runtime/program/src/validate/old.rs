//! The objects that the manifests would update.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdc_core::Validator;
use crdc_core::tooling::Kind;
use crdc_document::escape::shortened;
use crdc_document::{Document, Id, Node};
use crdc_manifests::checker::{Old, Remarks};
use crdc_manifests::classify::{group_of, metadata, type_of};
use crdc_manifests::kubectl::is_from_cluster;
use crdc_report::{Code, Diagnostic, Severity};

use super::history;
use super::options::Options;
use crate::input;
use crate::input::kustomization::absolute;
use crate::input::{Delivery, Input, Manifest, Unreadable, holder};

/// In bytes, and longer than any valid name. Variables can make one as long as they like.
const LONGEST_NAME: usize = 1024;

/// What makes two objects one, but for the namespace.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    group: &'static str,
    kind: &'static str,
    name: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: Name,
    namespace: String,
}

struct Namesake {
    /// Its file's path backwards, so that sorting brings paths with like endings together.
    backwards: Vec<u8>,
    /// As it was written. Its variables are filled in only when it is used, since they can make it far larger.
    manifest: Arc<Manifest>,
}

pub(super) struct OldObjects<'a> {
    options: &'a Options,
    /// A repository often holds one name several times, once for each cluster.
    by_key: HashMap<Key, Vec<Namesake>>,
    /// For each name that `--old` has, one of its namespaces.
    namespaces: HashMap<Name, String>,
    /// The kustomizations that are built now, backwards. Each is for a cluster of its own, so no other takes its objects.
    builds: HashSet<Vec<u8>>,
}

impl<'a> OldObjects<'a> {
    /// The objects, and what could not be read of `--old`.
    pub fn load(validator: &Validator, options: &'a Options, inputs: &[Input]) -> io::Result<(Self, Vec<Unreadable>)> {
        if options.flags.updates.old.iter().any(|path| path == "-")
            && options.flags.paths.iter().any(|path| path == "-")
        {
            return Err(io::Error::other("standard input cannot hold both the old and the new objects"));
        }
        let mut all = Self { options, by_key: HashMap::new(), namespaces: HashMap::new(), builds: HashSet::new() };
        let mut unreadable = Vec::new();
        if let Some(revision) = &options.flags.updates.old_git {
            for old in history::predecessors(revision, options, inputs, |old| all.key_in(validator, old))? {
                all.insert(old.key, &old.file, old.manifest);
            }
        } else {
            let built = inputs.iter().filter(|input| input.is_built());
            all.builds = built.map(|it| backwards(&holder(&resolved(&it.path), it.delivery.as_deref()))).collect();
            let rendered = options.renderer.render(&options.flags.updates.old, None, |_| false)?;
            for object in input::objects_in(&rendered.inputs) {
                match object {
                    Ok(manifest) => all.insert_manifest(validator, manifest),
                    Err(error) => unreadable.push(error),
                }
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

    fn insert_manifest(&mut self, validator: &Validator, manifest: Manifest) {
        let Some(key) = self.key_in(validator, &manifest) else { return };
        self.namespaces.entry(key.name.clone()).or_insert_with(|| key.namespace.clone());
        self.insert(key, &manifest.holder(), Arc::new(manifest));
    }

    fn insert(&mut self, key: Key, file: &Path, manifest: Arc<Manifest>) {
        self.by_key.entry(key).or_default().push(Namesake { backwards: backwards(file), manifest });
    }

    fn key_in(&self, validator: &Validator, old: &Manifest) -> Option<Key> {
        let mut doc = Document::new();
        let root = doc.parse_json_str(&old.json).ok()?;
        if let Some(substitution) = self.delivery(old, doc.node(root)).and_then(|it| it.substitution.as_ref()) {
            substitution.apply_to_identity(&mut doc, root);
        }
        let (api_version, kind) = type_of(doc.node(root));
        let kind = validator.named(kind).find(|known| known.group() == group_of(api_version))?;
        self.key(kind, doc.node(root))
    }

    fn key(&self, kind: &Kind, object: Node<'_>) -> Option<Key> {
        let name = shortened(metadata(object, "name"), LONGEST_NAME);
        if name.is_empty() {
            return None;
        }
        let namespace = shortened(self.options.renderer.usual.policy.namespace_of(kind, object), LONGEST_NAME);
        Some(Key { name: Name { group: kind.group(), kind: kind.kind, name }, namespace })
    }

    /// What is in a revision is a manifest, even if someone once exported it from a cluster.
    fn is_live(&self, old: Node<'_>) -> bool {
        self.options.flags.updates.old_git.is_none() && is_from_cluster(old)
    }

    /// `None` for an object that has arrived already.
    fn delivery<'m>(&'m self, old: &'m Manifest, object: Node<'_>) -> Option<&'m Delivery> {
        (!self.is_live(object)).then(|| self.options.renderer.delivery(&old.delivery))
    }

    /// Adds to `doc` the old object that `object`, from `input`, would update.
    pub fn add_namesake(
        &self,
        doc: &mut Document,
        kind: &Kind,
        object: Id,
        input: &Input,
        remarks: &mut Remarks,
    ) -> Option<Old> {
        if self.by_key.is_empty() {
            return None;
        }
        let key = self.key(kind, doc.node(object))?;
        let Some(namesakes) = self.by_key.get(&key) else {
            if metadata(doc.node(object), "namespace").is_empty()
                && let Some(namespace) = self.namespaces.get(&key.name)
            {
                remarks.problems.push((object, unpaired(namespace)));
            }
            return None;
        };
        let manifest = &self.choose(namesakes, input)?.manifest;
        let old = doc.parse_json_str(&manifest.json).ok()?;
        if let Some(delivery) = self.delivery(manifest, doc.node(old)) {
            // What is wrong with an old object's variables is not for this change to mend.
            let before = remarks.problems.len();
            delivery.rewrite(doc, old, remarks);
            remarks.problems.truncate(before);
        }
        self.options.renderer.usual.policy.fill_namespace(doc, kind, old);
        let version = doc.text_at(old, "apiVersion");
        if !kind.can_read(version) {
            let cause = kind.uncompared(version);
            let warning = Diagnostic::new(Severity::Warning, Code::UnpairedObject, &cause.field, &cause.message);
            remarks.problems.push((doc.id_at(object, "apiVersion").unwrap_or(object), warning));
            return None;
        }
        Some(if self.is_live(doc.node(old)) { Old::Live(old) } else { Old::Manifest(old) })
    }

    fn choose<'n>(&self, namesakes: &'n [Namesake], input: &Input) -> Option<&'n Namesake> {
        let file = &holder(&input.path, input.delivery.as_deref());
        match namesakes {
            // Each is already listed under the file that holds it now.
            _ if self.options.flags.updates.old_git.is_some() => {
                let own = backwards(file);
                namesakes.binary_search_by(|old| old.backwards.cmp(&own)).ok().map(|at| &namesakes[at])
            }
            [only] if self.builds.is_empty() => Some(only),
            several if self.builds.is_empty() => nearest(several, &backwards(file)),
            several => {
                let own = backwards(&holder(&resolved(&input.path), input.delivery.as_deref()));
                let is_free = |old: &&Namesake| old.backwards == own || !self.builds.contains(&old.backwards);
                several.iter().filter(is_free).max_by_key(|old| in_common(old, &own))
            }
        }
    }
}

fn unpaired(namespace: &str) -> Diagnostic {
    let message = format!("this names no namespace, so it is checked as new, though --old has one in {namespace:?}");
    let help = "if it is applied there, say so with --namespace".to_owned();
    Diagnostic::new(Severity::Warning, Code::UnpairedObject, "", &message).with_help(Some(help))
}

fn backwards(file: &Path) -> Vec<u8> {
    absolute(file).as_os_str().as_encoded_bytes().iter().rev().copied().collect()
}

/// The one whose path has the longest ending in common, which sorts next to `backwards`.
fn nearest<'a>(sorted: &'a [Namesake], backwards: &[u8]) -> Option<&'a Namesake> {
    let at = sorted.partition_point(|old| old.backwards.as_slice() < backwards);
    sorted[at.saturating_sub(1)..].iter().take(2).max_by_key(|old| in_common(old, backwards))
}

fn in_common(old: &Namesake, backwards: &[u8]) -> usize {
    old.backwards.iter().zip(backwards).take_while(|(a, b)| a == b).count()
}

fn resolved(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}
