//! What a reader who knows one version needs to know of the next.

use std::collections::{HashMap, HashSet};

use crdc_codegen::model::{self, Crd, Schema, Step, Version};
use crdc_document::Document;

use super::facts::{self, quoted};
use crate::draft::age;

/// Each pair has the older first.
pub(super) fn neighbours(crd: &Crd) -> Vec<(&Version, &Version)> {
    let mut versions: Vec<_> = crd.versions.iter().collect();
    versions.sort_by_key(|version| age(&version.name));
    versions.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// A sentence for each change.
pub(super) fn between(crd: &Crd, older: &Version, newer: &Version) -> Vec<String> {
    let mut places = Vec::new();
    newer.schema.walk(&mut |path, schema| {
        let parent = path.split_last().and_then(|(_, above)| newer.schema.at_path(above));
        places.push((model::spell(path), Place { schema, is_required: is_required(parent, path) }));
    });
    let mut comparison = Comparison {
        newer: places.iter().cloned().collect(),
        moves: moves(crd, older, newer),
        reached: HashSet::new(),
        changes: Vec::new(),
    };
    comparison.compare(Place { schema: &older.schema, is_required: false }, &mut Vec::new(), ".".to_owned());
    let Comparison { reached, mut changes, .. } = comparison;
    // What is below a new or a reshaped field is no news.
    let mut covered: Option<&str> = None;
    for (path, place) in &places {
        if covered.is_some_and(|above| is_below(path, above)) || reached.contains(path) || place.schema.marks_only {
            continue;
        }
        if !path.ends_with("[*]") {
            changes.push(format!("{} is new{}.", quoted(path), if place.is_required { ", and required" } else { "" }));
        }
        covered = Some(path);
    }
    changes
}

fn is_below(path: &str, above: &str) -> bool {
    path.strip_prefix(above).is_some_and(|rest| rest.starts_with(['.', '[']))
}

fn is_required(parent: Option<&Schema>, path: &[Step<'_>]) -> bool {
    parent
        .zip(path.last().and_then(|step| step.property()))
        .is_some_and(|(parent, name)| facts::is_required(parent, name))
}

/// What an entry of a `Conversion` says, as it is written.
struct Move {
    from: String,
    to: String,
}

impl Move {
    /// Where it puts a field that would otherwise be at `expected`.
    fn target(&self, expected: &str) -> Option<String> {
        match self.from.strip_prefix("**.").zip(self.to.strip_prefix("**.")) {
            Some((from, to)) => expected.strip_suffix(from).map(|above| format!("{above}{to}")),
            None => Some(self.to.clone()),
        }
    }
}

/// By the path of each field in the older version.
fn moves(crd: &Crd, older: &Version, newer: &Version) -> HashMap<String, Move> {
    let legs = crd.legs.iter().filter(|leg| leg.from == older.name && leg.to == newer.name);
    let mut moves = HashMap::new();
    for (path, entry) in legs.flat_map(|leg| &leg.moves) {
        let mut doc = Document::new();
        let Ok(entry) = doc.parse_json_str(entry) else { continue };
        let [from, to] = ["from", "to"].map(|side| doc.text_at(entry, side).to_owned());
        if !from.is_empty() && !to.is_empty() {
            moves.entry(model::conversion::spell(path)).or_insert(Move { from, to });
        }
    }
    moves
}

#[derive(Clone, Copy)]
struct Place<'a> {
    schema: &'a Schema,
    is_required: bool,
}

struct Comparison<'a> {
    newer: HashMap<String, Place<'a>>,
    moves: HashMap<String, Move>,
    /// The paths in the newer version that stand for a field of the older.
    reached: HashSet<String>,
    changes: Vec<String>,
}

impl<'a> Comparison<'a> {
    /// `target` is where the field at `path` is expected, if it has not moved.
    fn compare(&mut self, old: Place<'a>, path: &mut Vec<Step<'a>>, target: String) {
        let spelt = model::spell(path);
        let moved = self.moves.get(&spelt).and_then(|entry| entry.target(&target)).filter(|moved| *moved != target);
        let target = moved.clone().unwrap_or(target);
        let new = self.newer.get(&target).copied();
        let name = if path.is_empty() { "The whole object".to_owned() } else { quoted(&spelt) };
        let mut news = Vec::from_iter(moved.map(|moved| format!("is now {}", quoted(&moved))));
        let has_moves_below = self.moves.keys().any(|moved| is_below(moved, &spelt));
        let mut rules = Vec::new();
        match new {
            Some(new) if matches!(path.last(), None | Some(Step::Property(_))) => {
                news.extend(differences(old, new));
                rules = changed_rules(old.schema, new.schema);
            }
            None if !old.schema.marks_only => news.push("is gone".to_owned()),
            _ => {}
        }
        if news.is_empty() && !rules.is_empty() {
            news.push("has other rules".to_owned());
        }
        if !news.is_empty() {
            self.changes.push(format!("{name} {}.{}", news.join(", and "), rules.concat()));
        }
        let is_alike = new.is_some_and(|new| new.schema.form() == old.schema.form());
        if new.is_some() && !is_alike {
            self.reached.extend(self.newer.keys().filter(|path| is_below(path, &target)).cloned());
        }
        for (step, schema) in old.schema.children().filter(|_| is_alike || has_moves_below) {
            path.push(step);
            let last = model::spell(&[Step::Property("_"), step]);
            let below = if target == "." { model::spell(&[step]) } else { format!("{target}{}", &last[1..]) };
            self.compare(Place { schema, is_required: is_required(Some(old.schema), path) }, path, below);
            path.pop();
        }
        self.reached.insert(target);
    }
}

/// Each goes on from the field's name.
fn differences(old: Place<'_>, new: Place<'_>) -> Vec<String> {
    let mut news = Vec::new();
    let [was, is] = [old, new].map(|place| facts::type_name(place.schema, "object"));
    if was != is {
        news.push(format!("has the type {is} in place of {was}"));
    }
    if old.is_required != new.is_required {
        news.push(if new.is_required { "is required" } else { "is no longer required" }.to_owned());
    }
    news
}

/// An item of a list below the field's own, for each.
fn changed_rules(old: &Schema, new: &Schema) -> Vec<String> {
    let [before, now] = [old, new].map(|field| {
        let objects = facts::layers(field).into_iter().filter(|(_, layer)| facts::has_fields(layer));
        let mut all = [facts::brief(field), facts::field_rules(field)].concat();
        all.extend(objects.flat_map(|(_, object)| facts::object_rules(object)));
        all
    });
    let mut items = Vec::new();
    for (label, has, lacks) in [("Before", &before, &now), ("Now", &now, &before)] {
        let only: Vec<_> = has.iter().filter(|fact| !lacks.contains(fact)).map(String::as_str).collect();
        if !only.is_empty() {
            items.push(format!("\n  - {label}: {}", only.join(" ")));
        }
    }
    items
}
