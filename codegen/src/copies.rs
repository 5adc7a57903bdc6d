//! Choosing among several copies of one CRD, such as a repository's and a cluster's.

use std::collections::{HashMap, HashSet};
use std::path::{self, Path, PathBuf};

use crate::diagnostics::{Report, Sources};
use crate::tree::Tree;
use crate::write;

/// What decides a validator's answers. A server fills in the rest, so that it differs between true copies.
const SUBSTANCE: [&str; 3] = ["spec.scope", "spec.names.kind", "spec.versions"];

/// Keeps one copy of each CRD: that from the earliest of `preferred` that has one. Copies that tie must be alike.
pub fn settle(crds: &mut Vec<Tree>, preferred: &[PathBuf], sources: &Sources, report: &mut Report) {
    let rank = |crd: &Tree| {
        let file = &sources.file_of(crd.at).path;
        preferred.iter().position(|source| holds(source, file)).unwrap_or(preferred.len())
    };
    crds.sort_by_cached_key(rank);
    let mut winners = HashMap::new();
    let mut is_kept = Vec::new();
    for crd in crds.iter() {
        let name = crd.text("metadata.name");
        let winner: &Tree = winners.entry(name).or_insert(crd);
        let is_copy = !name.is_empty() && winner.at != crd.at;
        if is_copy && rank(winner) == rank(crd) && substance(winner) != substance(crd) {
            let earlier = sources.describe(winner.at);
            let advice = "say which wins with `--prefer`, and its file or folder, `stdin` or `cluster`";
            let message = format!("`{name}` is already defined at {earlier}, and the two differ; {advice}");
            report.repeat(crd.at, name, crd.at, message);
        }
        is_kept.push(!is_copy);
    }
    retain_marked(crds, is_kept);
}

/// Keeps the first of the copies that differ only in how they are written, as when two charts ship one CRD.
pub fn drop_identical(crds: &mut Vec<Tree>) {
    let mut firsts = HashMap::new();
    let mut is_kept = Vec::new();
    for crd in crds.iter() {
        let first: &Tree = firsts.entry(crd.text("metadata.name")).or_insert(crd);
        is_kept.push(first.at == crd.at || first.to_go_json() != crd.to_go_json());
    }
    retain_marked(crds, is_kept);
}

/// Drops the copy that `crdc generate` writes beside its code, if the CRD that it came from is there too.
pub fn drop_generated(crds: &mut Vec<Tree>, sources: &Sources) {
    let mut counts: HashMap<_, usize> = HashMap::new();
    for crd in crds.iter() {
        *counts.entry(crd.text("metadata.name")).or_default() += 1;
    }
    let mut is_copy = Vec::new();
    let mut originals = HashSet::new();
    for crd in crds.iter() {
        let name = crd.text("metadata.name");
        let is_generated = counts[name] > 1 && write::has_written(&sources.file_of(crd.at).path);
        if !is_generated {
            originals.insert(name);
        }
        is_copy.push(is_generated);
    }
    let is_kept =
        crds.iter().zip(is_copy).map(|(crd, is_copy)| !is_copy || !originals.contains(crd.text("metadata.name")));
    let is_kept = is_kept.collect();
    retain_marked(crds, is_kept);
}

fn retain_marked(crds: &mut Vec<Tree>, is_kept: Vec<bool>) {
    let mut is_kept = is_kept.into_iter();
    crds.retain(|_| is_kept.next() == Some(true));
}

/// Whether `source` is the file, or a folder above it.
pub fn holds(source: &Path, file: &Path) -> bool {
    let whole = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
    // Input that is no file has a bare name, and is in no folder.
    source == file || (file.exists() && whole(file).starts_with(whole(source)))
}

fn substance(crd: &Tree) -> [Option<String>; 3] {
    SUBSTANCE.map(|path| crd.path(path).map(Tree::to_go_json))
}
