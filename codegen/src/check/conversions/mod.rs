//! `Conversion` documents: each is checked against the two schemas, and becomes the steps of both directions.

mod codecs;
mod document;
mod moves;
mod steps;
mod webhook;

use std::collections::BTreeSet;

pub use document::Document;
use document::Entry;
use moves::Moves;
use steps::{Direction, Planner};
pub use webhook::{CA_ANNOTATION, wire};

use crate::diagnostics::{Place, Report, Sources, suggestion};
use crate::model::conversion::Leg;
use crate::model::{Crd, Version};

/// Gives each CRD its legs.
pub(super) fn check(crds: &mut [Crd], documents: &[Document<'_>], sources: &Sources, report: &mut Report) {
    let mut applied = BTreeSet::new();
    for (name, at) in documents.iter().flat_map(|document| &document.crds) {
        // One that could not be read has its own mistakes.
        if !report.definitions.values().any(|known| known == name) {
            let hint = suggestion(name, crds.iter().map(|crd| crd.name.as_str()));
            report.error(*at, format!("no CRD called `{name}` is among the inputs{hint}"));
        }
    }
    let mistakes = report.count();
    for crd in crds {
        let own: Vec<_> = documents.iter().filter(|document| document.is_about(&crd.name)).collect();
        let mut legs = Vec::new();
        for Pair { versions, documents } in pairs(crd, &own, report) {
            let mut moves = Moves::new(versions, &documents, report);
            // The first walk finds the places that `**` stands for, so that the others know all the moves.
            Planner::new(&mut moves, Direction::Up, sources, &mut Report::default()).leg();
            moves.settle();
            legs.extend(Direction::BOTH.map(|way| Planner::new(&mut moves, way, sources, report).leg()));
            applied.extend(moves.all.iter().map(|found| found.entry.at));
        }
        crd.legs = legs;
    }
    if report.count() == mistakes {
        for entry in documents.iter().flat_map(|document| &document.entries) {
            report_if_idle(entry, &applied, report);
        }
    }
}

fn report_if_idle(entry: &Entry<'_>, applied: &BTreeSet<Place>, report: &mut Report) {
    if !applied.contains(&entry.at) {
        report.error(entry.at, "this entry matches no field in any of the document's CRDs");
    }
}

/// Two neighbouring versions, the older first, and all that is said of them.
struct Pair<'a> {
    versions: [&'a Version; 2],
    documents: Vec<&'a Document<'a>>,
}

/// They must join all the versions, and in one way only.
fn pairs<'a>(crd: &'a Crd, documents: &[&'a Document<'a>], report: &mut Report) -> Vec<Pair<'a>> {
    let all: Vec<_> = crd.all_versions().collect();
    let mut pairs: Vec<Pair<'_>> = Vec::new();
    // Versions that are joined have the same number here.
    let mut islands: Vec<_> = (0..all.len()).collect();
    let mistakes = report.count();
    for &document in documents {
        let Some(names) = document.versions else { continue };
        let [Some(from), Some(to)] = names.map(|(name, at)| position(crd, name, at, report)) else { continue };
        let versions = [all[from], all[to]];
        let is_same = |pair: &&mut Pair<'_>| pair.versions.iter().zip(versions).all(|(a, b)| a.name == b.name);
        if let Some(pair) = pairs.iter_mut().find(is_same) {
            pair.documents.push(document);
        } else if islands[from] == islands[to] {
            let [from, to] = names.map(|(name, _)| name);
            report.error(document.at, format!("{from} and {to} of `{}` are joined already", crd.name));
        } else {
            let [kept, joined] = [islands[from], islands[to]];
            islands.iter_mut().filter(|island| **island == joined).for_each(|island| *island = kept);
            pairs.push(Pair { versions, documents: vec![document] });
        }
    }
    let Some(first) = pairs.first().map(|pair| pair.documents[0].at) else { return pairs };
    if let Some(apart) = islands.iter().position(|island| *island != islands[0])
        && report.count() == mistakes
    {
        let [a, b] = [0, apart].map(|position| &all[position].name);
        let advice = "each pair of neighbouring versions needs a Conversion, even if nothing changed";
        report.error(first, format!("nothing converts between {a} and {b} of `{}`; {advice}", crd.name));
    }
    if let Some(other) = documents.iter().find(|document| document.versions.is_none()) {
        report.error(other.at, format!("`{}` is not converted elsewhere, since it has a Conversion here", crd.name));
    }
    pairs
}

fn position(crd: &Crd, name: &str, at: Place, report: &mut Report) -> Option<usize> {
    let found = crd.all_versions().position(|version| version.name == name);
    if found.is_none() {
        let hint = suggestion(name, crd.all_versions().map(|version| version.name.as_str()));
        report.error(at, format!("`{}` has no version `{name}`{hint}", crd.name));
    }
    found
}

impl Leg {
    fn between(from: &Version, to: &Version) -> Self {
        let [from, to] = [from, to].map(|version| version.name.clone());
        Self { from, to, steps: Vec::new(), keyed_there: Vec::new(), has_hook: false, moves: Vec::new() }
    }
}
