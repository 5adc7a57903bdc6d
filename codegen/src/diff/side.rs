//! The old or the new form of a CRD, and of one of its versions.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use crdc_runtime::support::{Document, Kind, Shape};
use crdc_runtime::{Invalid, Request, Validator, Verdict};

use super::finding::Location;
use super::logic::values::{self, entry, text, tree};
use super::logic::{Constraint, Draft, Key, Path, Site, facts};
use crate::diagnostics::{Place, Sources};
use crate::model::{Crd, Version};
use crate::tree::{Tree, Value};
use crate::{link, plan};

pub(super) struct Definition<'a> {
    pub crd: &'a Crd,
    pub sources: &'a Sources,
    /// Linked on first need, which an unchanged CRD never has.
    validator: OnceCell<&'static Validator>,
}

impl<'a> Definition<'a> {
    pub fn new(crd: &'a Crd, sources: &'a Sources) -> Self {
        Self { crd, sources, validator: OnceCell::new() }
    }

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

    pub fn served(&self, name: &str) -> Option<&'a Version> {
        self.crd.versions.iter().find(|version| version.name == name)
    }

    pub fn storage(&self) -> Option<&'a Version> {
        self.crd.versions.iter().chain(&self.crd.unserved_storage).find(|version| version.storage)
    }

    pub fn has_webhook(&self) -> bool {
        self.crd.plain.text("spec.conversion.strategy") == "Webhook"
    }

    fn validator(&self) -> &'static Validator {
        self.validator.get_or_init(|| link::validator(&plan::plan(std::slice::from_ref(self.crd), None)))
    }
}

pub(super) struct Side<'a> {
    pub definition: &'a Definition<'a>,
    pub version: &'a Version,
    facts: RefCell<HashMap<Path, Rc<[Constraint]>>>,
}

/// How an object's status reaches the server.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StatusRoute {
    WithObject,
    Subresource,
}

impl<'a> Side<'a> {
    pub fn new(definition: &'a Definition<'a>, version: &'a Version) -> Self {
        Self { definition, version, facts: RefCell::default() }
    }

    pub fn root(&self) -> Site<'a> {
        Site::root(&self.version.schema)
    }

    pub fn facts(&self, path: &Path) -> Rc<[Constraint]> {
        let mut known = self.facts.borrow_mut();
        let work_out = || self.root().at(path).map(|site| facts(self.definition.crd, self.version, site, path));
        known.entry(path.clone()).or_insert_with(|| work_out().unwrap_or_default().into()).clone()
    }

    fn api_version(&self) -> String {
        format!("{}/{}", self.definition.crd.group, self.version.name)
    }

    /// An object with nothing but its identity.
    pub fn blank(&self) -> Tree {
        let metadata = tree(Value::Map(vec![entry("name", text("example"))]));
        let identity = [("apiVersion", text(self.api_version())), ("kind", text(&self.definition.crd.kind))];
        Tree::map(identity.into_iter().chain([("metadata", metadata)]), Place::default())
    }

    /// The schema at `path` as it is written, if it is, and the nearest place.
    pub fn written(&self, path: &Path) -> (Option<&'a Tree>, Place) {
        let version = self.definition.written_version(&self.version.name);
        let mut found = version.and_then(|version| version.get("schema")?.entry("openAPIV3Schema"));
        let mut nearest = self.version.schema.at;
        for key in &path.keys {
            let Some(schema) = found.map(|entry| &entry.value) else { break };
            nearest = found.map_or(nearest, |entry| entry.at);
            let property =
                if let Key::Name(name) = key { schema.get("properties").and_then(|all| all.entry(name)) } else { None };
            found = property.or_else(|| schema.entry("items")).or_else(|| schema.entry("additionalProperties"));
        }
        (found.map(|entry| &entry.value), found.map_or(nearest, |entry| entry.at))
    }

    /// Where the schema at `path` has this keyword, or else the nearest place.
    pub fn keyword(&self, path: &Path, keyword: &str) -> (Option<&'a Tree>, Place) {
        let (schema, nearest) = self.written(path);
        let found = schema.and_then(|schema| schema.entry(keyword));
        (found.map(|entry| &entry.value), found.map_or(nearest, |entry| entry.at))
    }

    fn kind(&self) -> Option<&'static Kind> {
        self.definition.validator().find(&self.api_version(), &self.definition.crd.kind)
    }

    fn shape(&self, path: &Path) -> Option<&'static Shape> {
        path.keys.iter().try_fold(self.kind()?.shape, |shape, key| {
            let field = shape.fields.iter().find(|field| matches!(key, Key::Name(name) if **name == *field.0));
            field.map(|field| field.1).or(shape.items).or(shape.values)
        })
    }

    /// Runs one linked rule, whatever else is wrong with the draft. It passes where it would not run.
    pub fn passes_rule(&self, position: usize, path: &Path, draft: &Draft) -> bool {
        let run = || {
            let site = self.root().at(path)?;
            let shape = self.shape(path)?;
            let mut doc = Document::new();
            let mut read = |path: &Path| {
                let value = draft.get(path).filter(|value| !value.is_null())?;
                doc.parse_json_str(&site.defaulted(value.into_owned()).to_json()).ok()
            };
            let this = read(path)?;
            let before = read(&path.before());
            let before = before.map(|before| doc.node(before));
            Some(shape.rules.get(position)?.passes(shape, doc.node(this), before, self.kind()?.release))
        };
        run().unwrap_or(true)
    }

    pub fn status_route(&self) -> StatusRoute {
        if self.version.status { StatusRoute::Subresource } else { StatusRoute::WithObject }
    }

    /// A kind that is renamed is reported once, and must not hide the other changes.
    fn json(&self, object: &Tree) -> String {
        let mut object = object.clone();
        values::set_member(&mut object, "kind", text(&self.definition.crd.kind));
        object.to_json()
    }

    fn has_own_status(&self, object: &Tree, route: StatusRoute) -> bool {
        route == StatusRoute::Subresource && self.version.status && object.get("status").is_some()
    }

    /// Creates the object, and then writes its status if that takes a request of its own.
    pub fn store(&self, object: &Tree, route: StatusRoute) -> Verdict {
        let validator = self.definition.validator();
        let json = self.json(object);
        let created = validator.review(Request::create(json.as_bytes()));
        match &created.object {
            Ok(stored) if self.has_own_status(object, route) => {
                validator.review(Request::update_status(json.as_bytes(), stored.as_bytes()))
            }
            _ => created,
        }
    }

    /// Updates the object, and its status if that takes a request of its own.
    pub fn update(&self, object: &Tree, before: &Tree, route: StatusRoute) -> Result<(), Invalid> {
        let validator = self.definition.validator();
        let json = self.json(object);
        let stored = self.json(before);
        validator.validate(Request::update(json.as_bytes(), stored.as_bytes()))?;
        if self.has_own_status(object, route) || self.has_own_status(before, route) {
            validator.validate(Request::update_status(json.as_bytes(), stored.as_bytes()))?;
        }
        Ok(())
    }
}
