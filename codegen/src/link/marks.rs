//! The extensions.

use crdc_core::{leak, support as rt};

use super::tables::Tables;
use crate::plan::Id;
use crate::plan::validators::{Candidate, Exclusive, Immutable, Marks, Reference};

pub(super) fn marks(marks: &Marks, tables: &Tables) -> &'static rt::Marks {
    let below = |id: Id<Marks>| tables.marks[id.position()];
    leak::value(rt::Marks {
        immutable: marks.immutable.as_ref().map(immutable),
        exclusive: leak::slice(marks.exclusive.iter().map(exclusive)),
        reference: marks.reference.map(|reference| tables.references[reference.position()]),
        fields: leak::slice(marks.fields.iter().map(|(name, id)| (leak::text(name), below(*id)))),
        items: marks.items.map(below),
        values: marks.values.map(below),
        on_create: marks.on_create,
        is_inert: marks.is_inert,
    })
}

fn immutable(rule: &Immutable) -> rt::Immutable {
    rt::Immutable {
        forbid: leak::slice(rule.forbid.iter().copied()),
        message: leak::optional_text(&rule.message),
        warn: rule.warn,
    }
}

fn exclusive(group: &Exclusive) -> rt::Exclusive {
    rt::Exclusive { fields: leak::texts(&group.fields), required: group.required, fixed: group.fixed }
}

pub(super) fn reference(reference: &Reference, tables: &Tables) -> &'static rt::Reference {
    leak::value(rt::Reference {
        to: leak::slice(reference.to.iter().map(|to| candidate(to, tables))),
        name: leak::text(&reference.name),
        namespace: leak::text(&reference.namespace),
        external: leak::text(&reference.external),
        kind: leak::text(&reference.kind),
        group: leak::optional_text(&reference.group),
        key: leak::optional_text(&reference.key),
        literal: leak::optional_text(&reference.literal),
        aliases: leak::texts(&reference.aliases),
        beside_literal: reference.beside_literal,
        selector: leak::optional_text(&reference.selector),
        optional_if: conditions(&reference.optional_if),
        always_if: conditions(&reference.always_if),
        required: reference.required,
        allow_empty: reference.allow_empty,
        cross_namespace: reference.cross_namespace,
        permission: reference.permission,
    })
}

fn candidate(to: &Candidate, tables: &Tables) -> rt::Candidate {
    rt::Candidate {
        group: leak::text(&to.group),
        version: leak::optional_text(&to.version),
        kind: leak::text(&to.kind),
        fields: leak::texts(&to.fields),
        template: leak::optional_text(&to.template),
        fallback: leak::optional_text(&to.fallback),
        variables: leak::slice(to.variables.iter().map(|(name, paths)| (leak::text(name), leak::texts(paths)))),
        ready: leak::slice(to.ready.iter().map(|(condition, wanted)| (leak::text(condition), *wanted))),
        ready_if: conditions(&to.ready_if),
        traits: to.traits,
        when: None,
        linked_when: to.when.map(|when| tables.tests[when.position()]),
    }
}

fn conditions(all: &[(String, String)]) -> &'static [(&'static str, &'static str)] {
    leak::slice(all.iter().map(|(path, text)| (leak::text(path), leak::text(text))))
}
