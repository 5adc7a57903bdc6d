//! What the `x-crdc-*` extensions ask of a value.

use crdc_runtime::support::{Forbid, Type};

use super::claim::{Claim, Subject};
use super::constraint::{Constraint, Source};
use super::path::{Path, Root};
use super::rules::has;
use super::test::{Kinds, Test};
use super::values;
use crate::model::{Exclusive, Reference, Schema};

/// All but immutability.
pub(super) fn constraints(schema: &Schema, path: &Path) -> Vec<Constraint> {
    let mut all = Vec::new();
    let mut add = |mut constraint: Constraint| {
        constraint.claim = Claim::is(path, Kinds::NULL).or(constraint.claim);
        all.push(constraint);
    };
    for group in &schema.exclusive {
        let set: Vec<_> = group.fields.iter().map(|name| is_set(schema, path, name)).collect();
        let claim = if group.required { Claim::exactly_one(set) } else { !Claim::at_least(2, set) };
        add(Constraint::new(Source::Exclusive(group.at), claim));
        if group.fixed && path.root == Root::Object {
            add(Constraint::on_update(Source::Fixed(group.at), is_not_swapped(group, schema, path)));
        }
    }
    for (name, property) in &schema.properties {
        let of_items = property.items.as_ref().and_then(|items| items.reference.as_ref());
        let Some(reference) = property.reference.as_ref().or(of_items) else { continue };
        let set: Vec<_> = [name].into_iter().chain(&reference.literal).map(|name| is_set(schema, path, name)).collect();
        let claim = if reference.required { Claim::exactly_one(set) } else { !Claim::at_least(2, set) };
        add(Constraint::new(Source::Reference(reference.at), claim));
    }
    if let Some(reference) = &schema.reference {
        add(Constraint::new(Source::Reference(reference.at), is_well_formed(reference, schema, path)));
    }
    all
}

/// An empty list or map is not.
fn is_set(object: &Schema, path: &Path, name: &str) -> Claim {
    let field = path.field(name);
    match object.property(name) {
        Some(schema) if schema.ty == Type::Array || schema.is_map() => Claim::test(&field, Test::Larger(0)),
        Some(schema) => has(&field, schema),
        None => Claim::exists(&field),
    }
}

fn is_not_swapped(group: &Exclusive, object: &Schema, path: &Path) -> Claim {
    let before = path.before();
    let had_one = Claim::any(group.fields.iter().map(|name| is_set(object, &before, name)));
    let is_kept = |name: &String| is_set(object, path, name).implies(is_set(object, &before, name));
    had_one.implies(Claim::all(group.fields.iter().map(is_kept)))
}

fn is_well_formed(reference: &Reference, schema: &Schema, path: &Path) -> Claim {
    if schema.ty != Type::Object {
        return Claim::constant(reference.allow_empty).or(Claim::test(path, Test::Larger(0)));
    }
    let says = |part: &str| Claim::test(&path.follow(part), Test::Larger(0));
    let name = says(&reference.name);
    let external = says(&reference.external);
    let namespace = says(&reference.namespace);
    let mut parts = vec![!name.clone().and(external.clone()), !namespace.clone().and(external.clone())];
    if !reference.allow_empty {
        parts.push(name.or(external));
    }
    if !reference.cross_namespace {
        let own = path.prefix(0).follow("metadata.namespace");
        parts.push(namespace.implies(Claim::test(&path.follow(&reference.namespace), Test::Same(own))));
    }
    if reference.limits_kind() {
        let offered = Test::among(reference.to.iter().map(|to| values::text(&to.kind)));
        parts.push(says(&reference.kind).implies(Claim::test(&path.follow(&reference.kind), offered)));
    }
    Claim::all(parts)
}

/// Whatever its `action`. It takes for granted only the nearest element above the value.
pub(crate) fn immutability(schema: &Schema, path: &Path) -> Option<Constraint> {
    let immutable = schema.immutable.as_ref()?;
    let before = path.before();
    let is = has(path, schema);
    let was = has(&before, schema);
    let gains = |has: &Path, lacks: &Path| {
        let subject = Subject::Computed { text: "has an extra item".into(), reads: vec![has.clone(), lacks.clone()] };
        Claim::test(has, Test::Larger(0)).and(Claim::about(subject, Test::Exists))
    };
    let happens = |forbid: &Forbid| match forbid {
        Forbid::Set => is.clone().and(!was.clone()),
        Forbid::Unset => was.clone().and(!is.clone()),
        Forbid::Change => is.clone().and(was.clone()),
        Forbid::AddItem => gains(path, &before),
        Forbid::RemoveItem => gains(&before, path),
    };
    let is_whole = Forbid::WHOLE.iter().all(|forbid| immutable.forbid.contains(forbid));
    let forbidden =
        if is_whole { is.clone().or(was.clone()) } else { Claim::any(immutable.forbid.iter().map(happens)) };
    let is_kept = Claim::test(path, Test::Same(before.clone())).or(!forbidden);
    Some(Constraint::on_update(Source::Immutable(immutable.at), Claim::exists(&before.element()).implies(is_kept)))
}
