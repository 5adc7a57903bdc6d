//! The old or the new form of a CRD, and of one of its versions.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crdc_codegen::diagnostics::{Place, Sources};
use crdc_codegen::model::{Conversion, Crd, Schema, Version};
use crdc_codegen::plan::validators::ServedKind;
use crdc_codegen::tree::{Tree, Value};
use crdc_core::support::OldSelf;
use crdc_document::Document;

use super::finding::Location;
use super::logic::values::{entry, text, tree};
use super::logic::{Constraint, Draft, Key, Path, Plans, Site, facts};
use super::server::Server;

pub(super) struct Definition<'a> {
    pub crd: &'a Crd,
    pub sources: &'a Sources,
    pub plans: &'a Plans<'a>,
    /// The position of its first served version among the planned kinds.
    pub first_kind: usize,
}

impl<'a> Definition<'a> {
    pub fn locate(&self, place: Place) -> Location {
        Location::new(self.sources, place)
    }

    /// As they are written, served or not.
    pub fn written_versions(&self) -> &'a [Tree] {
        self.crd.plain.items_at("spec.versions")
    }

    pub fn written_version(&self, name: &str) -> Option<&'a Tree> {
        self.written_versions().iter().find(|version| version.text("name") == name)
    }

    pub fn served(&'a self, name: &str) -> Option<Side<'a>> {
        let found = self.crd.versions.iter().position(|version| version.name == name)?;
        let position = self.first_kind + found;
        let kind = self.plans.kind(position);
        Some(Side { definition: self, version: &self.crd.versions[found], kind, position, facts: RefCell::default() })
    }

    /// The storage version, and its root. `None` if no version is served.
    pub fn storage(&self) -> Option<(&'a Version, Site<'a>)> {
        self.crd.versions.first()?;
        let version = self.crd.versions.iter().chain(&self.crd.unserved_storage).find(|version| version.storage)?;
        let kind = self.plans.kind(self.first_kind);
        Some((version, Site::root(self.plans, kind.stored_as.unwrap_or(kind.shape), None)))
    }

    pub fn has_webhook(&self) -> bool {
        self.crd.conversion == Conversion::Webhook
    }

    /// Where the version's schema at `path` has this keyword, or else the nearest place.
    pub fn keyword(&self, version: &Version, path: &Path, keyword: &str) -> (Option<&'a Tree>, Place) {
        let written = self.written_version(&version.name);
        let mut found = written.and_then(|version| version.get("schema")?.entry("openAPIV3Schema"));
        let mut nearest = version.schema.at;
        for key in &path.keys {
            let Some(entry) = found else { break };
            nearest = entry.at;
            let schema = &entry.value;
            let property = key.as_name().and_then(|name| schema.get("properties")?.entry(name));
            found = property.or_else(|| schema.entry("items")).or_else(|| schema.entry("additionalProperties"));
        }
        let Some(schema) = found else { return (None, nearest) };
        match schema.value.entry(keyword) {
            Some(entry) => (Some(&entry.value), entry.at),
            None => (None, schema.at),
        }
    }
}

/// A served version.
pub(super) struct Side<'a> {
    pub definition: &'a Definition<'a>,
    pub version: &'a Version,
    pub kind: &'a ServedKind,
    /// Of `kind`, among those that are planned.
    position: usize,
    facts: RefCell<HashMap<Path, Rc<[Constraint]>>>,
}

impl<'a> Side<'a> {
    pub fn root(&self) -> Site<'a> {
        Site::root(self.definition.plans, self.kind.shape, self.kind.marks)
    }

    pub fn server(&self) -> Server {
        Server(self.definition.plans.tables().kinds[self.position])
    }

    /// Whether it stores the object, with no field unknown.
    pub fn stores(&self, object: &Tree) -> bool {
        let server = self.server();
        server.store(&object.to_json(), server.status_route()).is_ok_and(|stored| stored.is_whole)
    }

    pub fn facts(&self, path: &Path) -> Rc<[Constraint]> {
        let mut known = self.facts.borrow_mut();
        known.entry(path.clone()).or_insert_with(|| facts(self.kind, self.root(), path).into()).clone()
    }

    /// Whether an update may store what a create may not.
    pub fn has_rules_for_creates(&self) -> bool {
        let plan = self.root().plan();
        self.kind.has_rules && plan.rules.iter().any(|rule| rule.old_self == OldSelf::Optional)
    }

    /// An object with nothing but its identity.
    pub fn blank(&self) -> Tree {
        let metadata = tree(Value::Map(vec![entry("name", text("example"))]));
        let identity = [("apiVersion", text(&self.kind.api_version)), ("kind", text(&self.kind.kind))];
        Tree::map(identity.into_iter().chain([("metadata", metadata)]), Place::default())
    }

    /// The checked schema at `path`, which knows where its rules and extensions are written.
    pub fn schema(&self, path: &Path) -> Option<&'a Schema> {
        path.keys.iter().try_fold(&self.version.schema, |schema, key: &Key| {
            let property = key.as_name().and_then(|name| schema.property(name));
            property.or(schema.items.as_deref()).or(schema.values())
        })
    }

    /// Where the schema at `path` has this keyword, or else the nearest place.
    pub fn keyword(&self, path: &Path, keyword: &str) -> (Option<&'a Tree>, Place) {
        self.definition.keyword(self.version, path, keyword)
    }

    /// Runs one linked rule, whatever else is wrong with the draft. `None` where it would not run.
    pub fn run_rule(&self, position: usize, path: &Path, draft: &Draft) -> Option<bool> {
        let site = self.root().at(path)?;
        let shape = site.linked();
        let mut doc = Document::new();
        let mut read = |path: &Path| {
            let value = draft.get(path).filter(|value| !value.is_null())?;
            let id = doc.parse_json_str(&value.to_json()).ok()?;
            crdc_core::support::schema::normalize(&mut doc, id, shape).then_some(id)
        };
        let this = read(path)?;
        let before = read(&path.before());
        let before = before.map(|before| doc.node(before));
        Some(shape.rules.get(position)?.passes(shape, doc.node(this), before, self.kind.release))
    }
}
