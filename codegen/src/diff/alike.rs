//! Whether two schemas say the same in the same words, descriptions and messages aside. Most do, and this is all the
//! work that they cost.

use super::logic::values::{both_same, same_items};
use crate::model::{Additional, Bound, Candidate, Reference, Schema};

fn all<T>(old: &[T], new: &[T], alike: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| alike(old, new))
}

fn both<T>(old: &Option<T>, new: &Option<T>, alike: impl Fn(&T, &T) -> bool) -> bool {
    all(old.as_slice(), new.as_slice(), alike)
}

pub(super) fn schemas(old: &Schema, new: &Schema) -> bool {
    keywords(old, new)
        && extensions(old, new)
        && all(&old.rules, &new.rules, |a, b| {
            a.test.source == b.test.source && a.optional_old_self == b.optional_old_self
        })
        && all(&old.all_of, &new.all_of, schemas)
        && all(&old.any_of, &new.any_of, schemas)
        && all(&old.one_of, &new.one_of, schemas)
        && both(&old.not, &new.not, |a, b| schemas(a, b))
        && both(&old.items, &new.items, |a, b| schemas(a, b))
        && match (&old.additional, &new.additional) {
            (Additional::Values(a), Additional::Values(b)) => schemas(a, b),
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        }
        && all(&old.properties, &new.properties, |a, b| a.0 == b.0 && schemas(&a.1, &b.1))
}

fn keywords(old: &Schema, new: &Schema) -> bool {
    let bounds = |a: &Bound, b: &Bound| a.limit == b.limit && a.exclusive == b.exclusive;
    let flags = |schema: &Schema| [schema.nullable, schema.preserve, schema.resource, schema.marks_only, schema.atomic];
    let sizes = |schema: &Schema| [schema.length, schema.item_count, schema.property_count];
    old.ty == new.ty
        && old.format == new.format
        && flags(old) == flags(new)
        && sizes(old) == sizes(new)
        && old.required == new.required
        && old.list == new.list
        && old.pattern == new.pattern
        && old.multiple_of == new.multiple_of
        && both(&old.minimum, &new.minimum, bounds)
        && both(&old.maximum, &new.maximum, bounds)
        && both_same(old.default.as_ref(), new.default.as_ref())
        && same_items(&old.enumeration, &new.enumeration)
}

fn extensions(old: &Schema, new: &Schema) -> bool {
    both(&old.immutable, &new.immutable, |a, b| a.forbid == b.forbid && a.warn == b.warn)
        && all(&old.exclusive, &new.exclusive, |a, b| {
            (&a.fields, a.required, a.fixed) == (&b.fields, b.required, b.fixed)
        })
        && both(&old.reference, &new.reference, |a, b| reference_checks(a, b) && targets(a, b))
}

fn reference_checks(old: &Reference, new: &Reference) -> bool {
    let flags = |reference: &Reference| [reference.required, reference.allow_empty, reference.cross_namespace];
    flags(old) == flags(new)
        && [&old.name, &old.namespace, &old.external, &old.kind]
            == [&new.name, &new.namespace, &new.external, &new.kind]
        && old.literal == new.literal
}

/// Whether two references resolve to the same value.
pub(super) fn targets(old: &Reference, new: &Reference) -> bool {
    let candidates = |a: &Candidate, b: &Candidate| {
        (&a.group, &a.version, &a.kind, &a.fields) == (&b.group, &b.version, &b.kind, &b.fields)
            && (&a.template, &a.fallback, &a.variables, &a.ready) == (&b.template, &b.fallback, &b.variables, &b.ready)
            && both_same(a.when_source.as_ref(), b.when_source.as_ref())
    };
    old.key == new.key && all(&old.to, &new.to, candidates)
}
