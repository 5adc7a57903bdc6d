//! One kind of a catalog, as the steps that a write takes through it.

use crdc_core::builtin::{BuiltinKind, Habits, Notes};
use crdc_core::support::{OPAQUE_OBJECT, Shape};
use crdc_core::tooling::Subject;
use crdc_document::{Document, Id};

use super::catalog::{Catalog, Linked};
use super::decode::Decoder;
use super::encode::{Encoder, Stage};
use super::faults::Faults;
use super::form::Form;
use super::gates::Dropper;
use super::judge::Judge;
use super::protobuf;
use super::strategy::{Strategy, Writing};
use super::table::KindRow;

pub(super) struct Served {
    pub catalog: &'static Catalog,
    pub row: KindRow<'static>,
    pub strategy: &'static Strategy,
}

impl Served {
    fn root(&self) -> Form {
        self.catalog.linked().types.named(self.row.root)
    }

    fn encode_at(&self, stage: Stage, doc: &mut Document, object: Id) {
        let Linked { types, conversions, .. } = self.catalog.linked();
        Encoder { types, conversions, release: self.catalog.release, stage, doc }.run(object, &self.root());
    }
}

impl BuiltinKind for Served {
    fn shape(&self) -> &'static Shape {
        if let Form::Struct(id) = self.root() { self.catalog.linked().shapes[id] } else { &OPAQUE_OBJECT }
    }

    fn habits(&self) -> &'static Habits {
        &self.strategy.habits
    }

    fn decode(&self, doc: &mut Document, object: Id, notes: &mut Notes<'_>) {
        let Linked { types, defaults, shapes, .. } = self.catalog.linked();
        let root = &self.root();
        Decoder { types, defaults, shapes, root, stand_in: self.catalog.stand_in(), doc, notes }.run(object);
        if !self.row.namespaced {
            doc.delete(object, "metadata.namespace");
        }
    }

    fn prepare(&self, doc: &mut Document, subject: Subject<'_>, notes: &mut Notes<'_>) {
        let Linked { types, gated, .. } = self.catalog.linked();
        let root = &self.root();
        let release = self.catalog.release;
        Dropper { types, gated, root, release, doc, notes }.run(subject);
        let writing = Writing { doc, types, root, subject, release, now: "" };
        self.strategy.prepare(writing, self.row.has("status"));
    }

    fn judge(&self, doc: &Document, subject: Subject<'_>, notes: &mut Notes<'_>) {
        let Linked { types, rules, .. } = self.catalog.linked();
        let root = &self.root();
        let faults = Faults::new(types, root, self.catalog.features(), notes);
        let judge = Judge { rules, faults, stand_in: self.catalog.stand_in() };
        let object = doc.node(subject.object);
        let old = subject.old.map(|old| doc.node(old));
        if subject.status_only { judge.status(object, old) } else { judge.object(object, old) }
    }

    fn complete(&self, doc: &mut Document, subject: Subject<'_>, now: &str) {
        let types = &self.catalog.linked().types;
        self.strategy.complete(Writing { doc, types, root: &self.root(), subject, release: self.catalog.release, now });
        self.encode_at(Stage::Stored, doc, subject.object);
    }

    fn encode(&self, doc: &mut Document, object: Id) {
        let stage = if doc.node(object).is_empty() { Stage::Blank } else { Stage::Received };
        self.encode_at(stage, doc, object);
    }

    fn read_stored(&self, doc: &mut Document, object: Id) {
        if let Some(read) = self.strategy.read {
            read(doc, object);
        }
    }

    fn read_protobuf(&self, other: Option<&str>, message: &[u8]) -> Option<String> {
        let types = &self.catalog.linked().types;
        Some(protobuf::read(types, &types.named(other.unwrap_or(self.row.root)), message)?.to_string())
    }
}
