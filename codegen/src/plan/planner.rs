//! One group's validators in the making. Whatever is equal to an earlier thing is that thing.

use std::collections::{HashMap, HashSet};

use crdc_core::support::Type;
use crdc_document::key_hash;

use super::conversions::Versions;
use super::lowered::{Bool, Charged, Text, Value};
use super::pattern::{Pattern, Purpose};
use super::shape_ref::ShapeRef;
use super::table::{Id, Interner, Table};
use super::validators::{Check, Definition, Item, Marks, Reference, Rule, ServedKind, Shape, Uses, Validators};
use crate::model::Schema;

/// The `place` that its methods take is a path in lower-case words, such as `topic_spec_size`. It only gives names.
#[derive(Default)]
pub struct Planner {
    definitions: Vec<Definition>,
    kinds: Table<ServedKind>,
    shapes: Interner<Shape>,
    checks: Interner<Check>,
    rules: Interner<Rule>,
    tests: Interner<Charged<Bool>>,
    messages: Interner<Charged<Text>>,
    expressions: Interner<Value>,
    versions: Table<Versions>,
    patterns: Interner<Pattern>,
    marks: Interner<Marks>,
    references: Interner<Reference>,
    pub(super) uses: Uses,
    pub(super) defaulting: Defaulting,
    pub(super) hooks: Hooks,
    /// The shapes planned so far, by their schema's address.
    pub(super) planned: HashMap<*const Schema, ShapeRef>,
    /// The schemas in which pruning leaves only the declared fields.
    pub(super) closed: HashSet<*const Schema>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Defaulting {
    #[default]
    Applied,
    /// For judging a default, in which the server fills in nothing.
    Ignored,
}

/// Whether the Rust functions that conversions name are within reach.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Hooks {
    #[default]
    Absent,
    /// The plan becomes code beside them.
    Called,
}

impl Planner {
    pub(super) fn with(hooks: Hooks) -> Self {
        Self { hooks, ..Self::default() }
    }

    /// Plans shapes that judge a value as it is written, with no default filled in.
    pub fn without_defaults() -> Self {
        Self { defaulting: Defaulting::Ignored, ..Self::default() }
    }

    pub fn finish(self) -> Validators {
        Validators {
            definitions: self.definitions,
            kinds: self.kinds,
            shapes: self.shapes.finish(),
            checks: self.checks.finish(),
            rules: self.rules.finish(),
            tests: self.tests.finish(),
            messages: self.messages.finish(),
            expressions: self.expressions.finish(),
            versions: self.versions,
            patterns: self.patterns.finish(),
            marks: self.marks.finish(),
            references: self.references.finish(),
            uses: self.uses,
        }
    }

    /// Of a schema that is planned already, or of a resource's undeclared field.
    pub(super) fn shape_of(&self, schema: &Schema) -> ShapeRef {
        let undeclared = if schema.ty == Type::Object { ShapeRef::Metadata } else { ShapeRef::String };
        self.planned.get(&std::ptr::from_ref(schema)).copied().unwrap_or(undeclared)
    }

    /// Whether, after pruning, only the field `name` of such an object can have its hash.
    pub(super) fn hash_identifies(&self, object: &Schema, name: &str) -> bool {
        let hash = key_hash(name.as_bytes());
        let alike = object.properties.iter().filter(|(other, _)| key_hash(other.as_bytes()) == hash);
        self.closed.contains(&std::ptr::from_ref(object)) && alike.count() == 1
    }

    pub(super) fn add_kind(&mut self, kind: ServedKind, place: &str) {
        let item = Item::Kind(self.kinds.push(kind));
        self.definitions.push(Definition::new(item, place, "kind"));
    }

    pub(super) fn add_shape(&mut self, shape: Shape, place: &str) -> ShapeRef {
        let id =
            self.shapes.intern(shape, |id| self.definitions.push(Definition::new(Item::Shape(id), place, "shape")));
        ShapeRef::Planned(id.position())
    }

    pub(super) fn add_check(&mut self, check: Check, name: String) -> Id<Check> {
        self.checks.intern(check, |id| self.definitions.push(Definition { item: Item::Check(id), name }))
    }

    pub(super) fn add_rule(&mut self, rule: Rule, place: &str) -> Id<Rule> {
        self.rules.intern(rule, |id| self.definitions.push(Definition::new(Item::Rule(id), place, "rule")))
    }

    pub(super) fn add_test(&mut self, test: Charged<Bool>, source: &str, place: &str) -> Id<Charged<Bool>> {
        let definition = |id| Definition::new(Item::Test(id, source.to_owned()), place, "rule");
        self.tests.intern(test, |id| self.definitions.push(definition(id)))
    }

    pub(super) fn add_message(&mut self, message: Charged<Text>, source: &str, place: &str) -> Id<Charged<Text>> {
        let definition = |id| Definition::new(Item::Message(id, source.to_owned()), place, "message");
        self.messages.intern(message, |id| self.definitions.push(definition(id)))
    }

    pub(super) fn add_expression(&mut self, value: Value, source: &str, place: &str) -> Id<Value> {
        let definition = |id| Definition::new(Item::Expression(id, source.to_owned()), place, "conversion");
        self.expressions.intern(value, |id| self.definitions.push(definition(id)))
    }

    pub(super) fn add_versions(&mut self, versions: Versions, place: &str) -> Id<Versions> {
        let id = self.versions.push(versions);
        self.definitions.push(Definition::new(Item::Versions(id), place, "versions"));
        id
    }

    pub(super) fn add_pattern(&mut self, source: &str, purpose: Purpose, place: &str) -> Id<Pattern> {
        let definition = |id| Definition::new(Item::Pattern(id), place, "pattern");
        self.patterns.intern(Pattern::new(source, purpose), |id| self.definitions.push(definition(id)))
    }

    pub(super) fn add_marks(&mut self, marks: Marks, place: &str) -> Id<Marks> {
        self.marks.intern(marks, |id| self.definitions.push(Definition::new(Item::Marks(id), place, "marks")))
    }

    pub(super) fn add_reference(&mut self, reference: Reference, place: &str) -> Id<Reference> {
        let definition = |id| Definition::new(Item::Reference(id), place, "reference");
        self.references.intern(reference, |id| self.definitions.push(definition(id)))
    }
}

impl Definition {
    fn new(item: Item, place: &str, role: &str) -> Self {
        Self { item, name: format!("{place}_{role}") }
    }
}
