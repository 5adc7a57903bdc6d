//! The extensions of a schema, as a tree beside its shapes, so that they do not keep shapes from being shared.

use crdc_document::path::steps;

use super::planner::Planner;
use super::table::Id;
use super::validators::{Candidate, Exclusive, Immutable, Marks, Reference};
use crate::model::{self, Schema, Step};
use crate::name;

/// The marks at and below one place.
struct Marked {
    id: Id<Marks>,
    on_create: bool,
    is_inert: bool,
}

impl Planner {
    /// For a schema that has some, and whose shape is planned already.
    pub(super) fn marks(&mut self, root: &Schema, place: &str) -> Id<Marks> {
        self.marked(root, root, place).id
    }

    fn marked(&mut self, root: &Schema, schema: &Schema, place: &str) -> Marked {
        let mut marks = Marks {
            immutable: schema.immutable.as_ref().map(immutable),
            exclusive: schema.exclusive.iter().map(exclusive).collect(),
            reference: schema.reference.as_ref().map(|reference| self.reference(root, reference, place)),
            on_create: !schema.exclusive.is_empty() || schema.reference.is_some(),
            is_inert: schema.immutable.is_none() && schema.exclusive.is_empty() && self.takes_any_reference(schema),
            ..Marks::default()
        };
        for (step, child) in schema.children().filter(|(_, child)| has_marks(child)) {
            let place = match step {
                Step::Property(name) => format!("{place}_{}", name::words(name)),
                Step::Items | Step::Values => format!("{place}_item"),
            };
            let below = self.marked(root, child, &place);
            marks.on_create |= below.on_create;
            marks.is_inert &= below.is_inert;
            match step {
                Step::Property(name) => marks.fields.push((name.to_owned(), below.id)),
                Step::Items => marks.items = Some(below.id),
                Step::Values => marks.values = Some(below.id),
            }
        }
        Marked { on_create: marks.on_create, is_inert: marks.is_inert, id: self.add_marks(marks, place) }
    }

    /// Whether no value that pruning leaves can break the schema's reference, if it has one.
    fn takes_any_reference(&self, schema: &Schema) -> bool {
        let Some(reference) = &schema.reference else { return true };
        let has_external = steps(&reference.external).next().is_none_or(|name| schema.property(name).is_some());
        let may_be_external = has_external || !self.closed.contains(&std::ptr::from_ref(schema));
        let may_be_absent = reference.allow_empty && !reference.required && reference.literal.is_none();
        may_be_absent && reference.cross_namespace && !reference.limits_kind() && !may_be_external
    }

    fn reference(&mut self, root: &Schema, reference: &model::Reference, place: &str) -> Id<Reference> {
        let planned = Reference {
            to: reference.to.iter().map(|to| self.candidate(root, to, place)).collect(),
            name: reference.name.clone(),
            namespace: reference.namespace.clone(),
            external: reference.external.clone(),
            kind: reference.kind.clone(),
            group: reference.group.clone(),
            key: reference.key.clone(),
            literal: reference.literal.clone(),
            aliases: reference.aliases.clone(),
            beside_literal: reference.beside_literal,
            selector: reference.selector.clone(),
            optional_if: reference.optional_if.clone(),
            always_if: reference.always_if.clone(),
            required: reference.required,
            allow_empty: reference.allow_empty,
            cross_namespace: reference.cross_namespace,
            permission: reference.permission,
        };
        self.add_reference(planned, place)
    }

    fn candidate(&mut self, root: &Schema, to: &model::Candidate, place: &str) -> Candidate {
        Candidate {
            group: to.group.clone(),
            version: to.version.clone(),
            kind: to.kind.clone(),
            fields: to.fields.clone(),
            template: to.template.clone(),
            fallback: to.fallback.clone(),
            variables: to.variables.clone(),
            ready: to.ready.clone(),
            ready_if: to.ready_if.clone(),
            traits: to.traits,
            when: to.when.as_ref().map(|when| self.test(when, root, place)),
        }
    }
}

/// At the schema or below it.
pub(super) fn has_marks(schema: &Schema) -> bool {
    schema.any(&|schema| schema.immutable.is_some() || schema.reference.is_some() || !schema.exclusive.is_empty())
}

fn immutable(rule: &model::Immutable) -> Immutable {
    Immutable { forbid: rule.forbid.clone(), message: rule.message.clone(), warn: rule.warn }
}

fn exclusive(group: &model::Exclusive) -> Exclusive {
    Exclusive { fields: group.fields.clone(), required: group.required, fixed: group.fixed }
}
