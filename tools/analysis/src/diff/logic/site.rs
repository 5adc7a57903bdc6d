//! One place in a version: its shape and its marks, as they are planned.

use std::rc::Rc;
use std::sync::LazyLock;

use crdc_codegen::model;
use crdc_codegen::plan::validators::{Keyword, Marks, Reference, Shape, Validators};
use crdc_codegen::plan::{Id, ShapeRef};
use crdc_codegen::tree::Tree;
use crdc_core::support as rt;
use crdc_core::support::{Presence, Type};

use super::path::{Key, Path};
use super::plans::Plans;

static NO_MARKS: LazyLock<Marks> = LazyLock::new(Marks::default);

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub shape: &'a Shape,
    pub marks: &'a Marks,
    /// No CRD gives its shape: it is what the server takes where nothing is written.
    pub is_implied: bool,
    is_metadata: bool,
    id: ShapeRef,
    plans: &'a Plans<'a>,
}

impl<'a> Site<'a> {
    pub fn root(plans: &'a Plans<'a>, id: ShapeRef, marks: Option<Id<Marks>>) -> Self {
        let marks = marks.map_or(&*NO_MARKS, |id| &plans.validators.marks[id]);
        Self { shape: plans.shape(id), marks, is_implied: false, is_metadata: false, id, plans }
    }

    fn below(self, id: ShapeRef, marks: Option<Id<Marks>>) -> Self {
        Self { is_implied: self.is_implied, ..Self::root(self.plans, id, marks) }
    }

    fn implied(self, id: ShapeRef, marks: Option<Id<Marks>>) -> Self {
        Self { is_implied: true, ..Self::root(self.plans, id, marks) }
    }

    /// Whether the validators do the same at and below both.
    pub fn is_like(self, other: Self) -> bool {
        self.id == other.id && self.is_metadata == other.is_metadata && std::ptr::eq(self.marks, other.marks)
    }

    pub fn plan(self) -> &'a Validators {
        &self.plans.validators
    }

    pub fn linked(self) -> &'static rt::Shape {
        self.plans.tables().shape(self.id)
    }

    /// `None` if a member of that name is pruned.
    pub fn member(self, name: &str) -> Option<Self> {
        let marks = self.marks.fields.iter().find(|(marked, _)| marked == name).map(|&(_, id)| id);
        let is_metadata = self.shape.resource && name == "metadata";
        if let Some(field) = self.plans.field(self.id, name) {
            return Some(Self { is_metadata, ..self.below(field.shape, marks) });
        }
        if is_metadata {
            return Some(Self { is_metadata, ..self.implied(self.plans.metadata, marks) });
        }
        if self.shape.resource && matches!(name, "apiVersion" | "kind") {
            return Some(self.implied(ShapeRef::String, marks));
        }
        if self.is_metadata
            && let Some(field) = self.plans.field(self.plans.metadata, name)
        {
            return Some(self.implied(field.shape, marks));
        }
        self.unlisted_with(marks.or(self.marks.values))
    }

    /// Of the members that have no name in the schema.
    pub fn unlisted(self) -> Option<Self> {
        self.unlisted_with(self.marks.values)
    }

    fn unlisted_with(self, marks: Option<Id<Marks>>) -> Option<Self> {
        match self.shape.values {
            Some(values) => Some(self.below(values, marks)),
            None if self.shape.preserve => Some(self.implied(self.plans.open, marks)),
            None => None,
        }
    }

    pub fn items(self) -> Self {
        match self.shape.items {
            Some(items) => self.below(items, self.marks.items),
            None if self.shape.preserve => self.implied(self.plans.open, None),
            None => self.below(ShapeRef::Undeclared, None),
        }
    }

    pub fn child(self, key: &Key) -> Option<Self> {
        match key {
            Key::Name(name) => self.member(name),
            Key::Text => Some(self.implied(ShapeRef::String, None)),
            _ if self.shape.ty == Type::Object => self.unlisted(),
            _ => Some(self.items()),
        }
    }

    /// `None` if nothing is stored there.
    pub fn at(self, path: &Path) -> Option<Self> {
        self.along(&path.keys)
    }

    pub fn along(self, keys: &[Key]) -> Option<Self> {
        keys.iter().try_fold(self, Self::child)
    }

    /// Those of its fields, and of the labels or annotations that are marked. One may come twice.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.field_names().chain(self.marked_names())
    }

    pub fn field_names(self) -> impl Iterator<Item = &'a str> {
        self.shape.fields.iter().map(|field| field.name.as_str())
    }

    pub fn marked_names(self) -> impl Iterator<Item = &'a str> {
        self.marks.fields.iter().map(|(name, _)| name.as_str())
    }

    /// The members that every stored object of this shape has, being required or defaulted.
    pub fn expected_names(self) -> impl Iterator<Item = &'a str> {
        let declared = self.shape.fields.iter().filter(|field| field.presence != Presence::Optional);
        declared.map(|field| field.name.as_str()).chain(self.required_but_undeclared())
    }

    fn required_but_undeclared(self) -> impl Iterator<Item = &'a str> {
        self.keywords().iter().filter_map(|keyword| match keyword {
            Keyword::Required(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn presence(self, name: &str) -> Presence {
        match self.plans.field(self.id, name) {
            Some(field) => field.presence,
            None if self.required_but_undeclared().any(|required| required == name) => Presence::Required,
            None => Presence::Optional,
        }
    }

    /// Whether it has `additionalProperties` of any sort.
    pub fn is_map(self) -> bool {
        self.shape.values.is_some()
    }

    /// Whether it is a map whose values have a schema.
    pub fn has_values(self) -> bool {
        self.shape.values.is_some_and(|values| values != ShapeRef::Undeclared)
    }

    pub fn keywords(self) -> &'a [Keyword] {
        self.shape.check.map_or(&[], |id| &self.plan().checks[id].0)
    }

    pub fn rule(self, position: usize) -> &'a model::Rule {
        self.plans.checked_rule(self.shape.rules[position])
    }

    pub fn reference(self) -> Option<&'a Reference> {
        self.marks.reference.map(|id| &self.plan().references[id])
    }

    /// With the defaults below it filled in. `None` also if those are too large.
    pub fn default_value(self) -> Option<Rc<Tree>> {
        self.plans.default_value(self.id)
    }

    /// A value as it is read through this shape. `None` if its defaults are too large.
    pub fn defaulted(self, value: &Tree) -> Option<Tree> {
        if value.is_map() || !value.items().is_empty() {
            return self.plans.read(self.id, &value.to_json());
        }
        Some(value.clone())
    }
}
