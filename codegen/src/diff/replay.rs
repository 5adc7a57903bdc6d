//! Real objects, put to both forms of their CRD.

use std::collections::HashMap;
use std::path::PathBuf;

use crdc_runtime::support::steps;

use super::finding::{Finding, Harm, Level, Location, Victim};
use super::logic::values::{self, member, parse_json};
use super::logic::{Key, Path};
use super::side::{Definition, Side};
use super::wording::quoted;
use crate::diagnostics::{Error, Place, Report, Sources, printable};
use crate::load;
use crate::model::Crd;
use crate::settings::Installing;
use crate::tree::Tree;

#[derive(Default)]
pub(super) struct Objects {
    sources: Sources,
    by_group_and_kind: HashMap<(String, String), Vec<Tree>>,
}

#[derive(Default)]
pub(super) struct Replay {
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
    /// How many objects the old CRD stores.
    pub count: usize,
}

impl Objects {
    pub fn read(inputs: &[PathBuf]) -> Result<Self, Error> {
        let mut report = Report::default();
        let (sources, documents) = load::load(load::read(load::files(inputs)?)?, &mut report);
        report.conclude(&sources, Installing::Assumed)?;
        let mut objects = Self { sources, ..Self::default() };
        documents.others.into_iter().for_each(|document| objects.add(document));
        Ok(objects)
    }

    fn add(&mut self, document: Tree) {
        let kind = document.text("kind");
        if kind.ends_with("List") && document.get("items").is_some() {
            document.items_at("items").iter().for_each(|item| self.add(item.clone()));
        } else if let Some((group, _)) = document.text("apiVersion").split_once('/') {
            self.by_group_and_kind.entry((group.to_owned(), kind.to_owned())).or_default().push(document);
        }
    }

    fn of(&self, crd: &Crd) -> &[Tree] {
        self.by_group_and_kind.get(&(crd.group.clone(), crd.kind.clone())).map_or(&[], Vec::as_slice)
    }

    pub fn replay<'a>(&self, old: &'a Definition<'a>, new: Option<&'a Definition<'a>>) -> Replay {
        let mut replay = Replay::default();
        for object in self.of(old.crd) {
            let version = object.text("apiVersion").split_once('/').map_or("", |(_, version)| version);
            let mut case = Case { sources: &self.sources, object, crd: &old.crd.name, version, findings: Vec::new() };
            let old = old.served(version).map(|version| Side::new(old, version));
            let new = new.and_then(|new| Some(Side::new(new, new.served(version)?)));
            match old.ok_or("its version is not served".to_owned()).and_then(|old| case.run(&old, new.as_ref())) {
                Ok(()) => replay.count += 1,
                Err(why) => {
                    let words = format!("{} is passed over, since the old CRD refuses it too: {why}", case.name());
                    replay.warnings.push(format!(
                        "warning: {}: {}",
                        self.sources.describe(object.at),
                        printable(&words)
                    ));
                }
            }
            replay.findings.append(&mut case.findings);
        }
        replay
    }
}

struct Case<'c> {
    sources: &'c Sources,
    object: &'c Tree,
    crd: &'c str,
    version: &'c str,
    findings: Vec<Finding>,
}

impl Case<'_> {
    fn name(&self) -> String {
        let name = [self.object.text("metadata.name"), self.object.text("metadata.generateName")];
        let name = name.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        match self.object.text("metadata.namespace") {
            "" => format!("{} {name}", self.object.text("kind")),
            namespace => format!("{} {namespace}/{name}", self.object.text("kind")),
        }
    }

    fn add(&mut self, harm: Harm, field: &Path, at: Place, message: String) -> &mut Finding {
        let finding = Finding::new(self.crd, harm, Location::new(self.sources, at), message);
        let object = Some(self.name());
        self.findings.push_mut(Finding { version: self.version.to_owned(), field: field.spell(), object, ..finding })
    }

    /// The error is why the old side refuses the object.
    fn run(&mut self, old: &Side<'_>, new: Option<&Side<'_>>) -> Result<(), String> {
        let route = old.status_route();
        let stored = old.store(self.object, route).object.map_err(|refusal| refusal.causes[0].to_string())?;
        let Some(new) = new else {
            self.add(Harm::Removed, &Path::OBJECT, self.object.at, "its version is no longer served".to_owned());
            return Ok(());
        };
        // What the old CRD prunes is in no cluster, so the new one is not asked about it.
        let mut kept = self.object.clone();
        old.root().prune(&mut kept);
        let Some(stored) = parse_json(&stored) else { return Ok(()) };
        let now = match new.store(&kept, route).object {
            Ok(now) => parse_json(&now),
            Err(refusal) => {
                let lasting = new.update(&kept, &stored, route).err().map(|refusal| refusal.causes).unwrap_or_default();
                // A cause with no field only says that the rules did not run, unless it is a junctor's or the root's.
                for cause in refusal.causes.iter().filter(|cause| !cause.message.contains("rules were not checked")) {
                    let (field, at) = self.follow(new, &cause.field);
                    let finding = self.add(Harm::Refused, &field, at, format!("the object is refused: {cause}"));
                    if lasting.contains(cause) {
                        finding.message.push_str("; in spite of ratcheting, so is an update to it");
                        finding.hurts.push(Victim::StoredObjects);
                    }
                }
                None
            }
        };
        let (before, after) = match now {
            Some(now) => (stored, now),
            None => (old.root().defaulted(kept.clone()), new.root().defaulted(kept)),
        };
        let written = Written { value: Some(self.object), at: self.object.at };
        self.differences(old, &Path::OBJECT, written, Some(&before), Some(&after));
        Ok(())
    }

    /// The field in the schema that a cause's path leads to, and the nearest place in the object.
    fn follow(&self, side: &Side<'_>, field: &str) -> (Path, Place) {
        let mut path = Path::OBJECT;
        let mut written = Written { value: Some(self.object), at: self.object.at };
        for step in steps(field).filter(|_| field != "<nil>") {
            let schema = side.root().at(&path).map(|site| site.schema);
            let is_element = schema.is_some_and(|schema| schema.items.is_some() || schema.values().is_some());
            path = if is_element { path.join(Key::Witness(0)) } else { path.field(step) };
            written = match step.parse() {
                Ok(position) if schema.is_some_and(|schema| schema.items.is_some()) => written.item(position),
                _ => written.member(step),
            };
        }
        (path, written.at)
    }

    fn differences(
        &mut self,
        old: &Side<'_>,
        path: &Path,
        written: Written<'_>,
        before: Option<&Tree>,
        after: Option<&Tree>,
    ) {
        if values::both_same(before, after) || *path == Path::OBJECT.field("kind") {
            return;
        }
        let site = old.root().at(path);
        match (before, after) {
            (Some(before), Some(after)) if before.is_map() && after.is_map() => {
                let added = after.entries().iter().filter(|entry| member(before, &entry.key).is_none());
                for name in before.entries().iter().chain(added).map(|entry| &entry.key) {
                    let is_unlisted =
                        site.is_some_and(|site| site.schema.property(name).is_none() && !site.schema.resource);
                    let is_element = is_unlisted && member(before, name).is_some();
                    let below = if is_element { path.join(Key::Witness(0)) } else { path.field(name) };
                    self.differences(old, &below, written.member(name), member(before, name), member(after, name));
                }
            }
            (Some(before), Some(after))
                if !before.items().is_empty() && before.items().len() == after.items().len() =>
            {
                for (position, (before, after)) in before.items().iter().zip(after.items()).enumerate() {
                    self.differences(
                        old,
                        &path.join(Key::Witness(0)),
                        written.item(position),
                        Some(before),
                        Some(after),
                    );
                }
            }
            (Some(lost), None) if written.value.is_some() => {
                self.add(Harm::Pruned, path, written.at, format!("the value {} is pruned", quoted(lost)));
            }
            _ => {
                let [from, to] = [before, after].map(|value| value.map_or("nothing".to_owned(), quoted));
                let finding =
                    self.add(Harm::Default, path, written.at, format!("the field is defaulted to {to}, not {from}"));
                if site.is_none() {
                    finding.level = Level::Note;
                }
            }
        }
    }
}

/// A value of the manifest, if it has one, and the nearest place.
#[derive(Clone, Copy)]
struct Written<'t> {
    value: Option<&'t Tree>,
    at: Place,
}

impl Written<'_> {
    fn member(self, name: &str) -> Self {
        let entry = self.value.and_then(|object| object.entries().iter().find(|entry| entry.key == name));
        Self { value: entry.map(|entry| &entry.value), at: entry.map_or(self.at, |entry| entry.at) }
    }

    fn item(self, position: usize) -> Self {
        let value = self.value.and_then(|list| list.items().get(position));
        Self { value, at: value.map_or(self.at, |item| item.at) }
    }
}
