//! `/scale` writes the replicas and creates their parents, but shows admission only two numbers.

use crdc_core::support::{Forbid, Trigger, Type};

use super::Route;
use crate::model::{Conversion, Immutable, Lock, Scale, Schema, Step, spell};

/// Why a write from 0 is refused, though it may be harmless.
const ZERO_OR_ABSENT: &str = "/scale does not tell 0 from absent, so update the object itself";

/// What a write to the replicas may do to one place on the way to them.
struct Exposure<'a> {
    schema: &'a Schema,
    path: &'a [Step<'a>],
    /// The place itself may be created.
    may_appear: bool,
    /// The member on the way, if that may be created.
    new_member: Option<&'a str>,
    /// Something below the place may be created.
    may_grow: bool,
}

pub(super) fn add_locks(route: Route<'_>, locks: &mut Vec<Lock>) {
    for names in replicas_paths(route) {
        add_locks_along(route, &names, locks);
    }
}

/// Where in the marked version the replicas that are written may be.
fn replicas_paths(route: Route<'_>) -> Vec<Vec<&str>> {
    let Some(scale) = &route.written.scale else { return Vec::new() };
    let written = names(scale);
    if route.conversion == Conversion::None {
        return vec![written];
    }
    if let Some(scale) = &route.marked.scale {
        return vec![names(scale)];
    }
    let as_steps: Vec<_> = written.iter().copied().map(Step::Property).collect();
    if route.marked.schema.at_path(&as_steps).is_some() {
        return vec![written];
    }
    // The converter moves them, to any number that the written version does not have.
    let mut paths = Vec::new();
    route.marked.schema.walk(&mut |path, schema| {
        let is_number = matches!(schema.ty, Type::Integer | Type::Number | Type::IntOrString);
        if is_number && path.first() == Some(&Step::Property("spec")) && route.written.schema.at_path(path).is_none() {
            paths.extend(path.iter().map(|step| step.property()).collect::<Option<Vec<_>>>());
        }
    });
    paths
}

/// The server parts the path at each dot.
fn names(scale: &Scale) -> Vec<&str> {
    scale.spec_replicas.split('.').skip(1).collect()
}

fn add_locks_along(route: Route<'_>, names: &[&str], locks: &mut Vec<Lock>) {
    let mut schema = &route.marked.schema;
    let mut path = Vec::new();
    let mut may_appear = false;
    loop {
        let rest = &names[path.len()..];
        let new_member = rest.first().copied().filter(|name| may_appear || is_optional(schema, name));
        let exposure = Exposure { schema, path: &path, may_appear, new_member, may_grow: may_grow(schema, rest) };
        if let Some(rule) = &schema.immutable {
            guard_immutable(route, &exposure, rule, locks);
        }
        guard_alternatives(&exposure, locks);

        let Some(&name) = rest.first() else { return };
        let Some(below) = schema.property(name).or(schema.values()) else { return };
        // A map's value that is added whole sets nothing.
        may_appear = new_member.is_some() && schema.values().is_none();
        path.push(Step::Property(name));
        schema = below;
    }
}

fn is_optional(object: &Schema, name: &str) -> bool {
    let is_defaulted = object.property(name).is_some_and(|property| property.default.is_some());
    !object.requires(name) && !is_defaulted
}

/// Whether any of the members along `names` may be absent.
fn may_grow(mut schema: &Schema, names: &[&str]) -> bool {
    for name in names {
        match schema.property(name) {
            Some(below) if !is_optional(schema, name) => schema = below,
            _ => return true,
        }
    }
    false
}

fn guard_immutable(route: Route<'_>, exposure: &Exposure<'_>, rule: &Immutable, locks: &mut Vec<Lock>) {
    let explain = |forbid: Forbid| rule.message.as_deref().unwrap_or(forbid.explanation());
    if rule.forbid.contains(&Forbid::Change) {
        locks.push(route.lock(Trigger::Scaling, exposure.path, rule, explain(Forbid::Change).to_owned()));
    }
    let by_creating = rule.forbid.iter().find(|forbid| match forbid {
        Forbid::Set => exposure.may_appear,
        Forbid::Change => exposure.may_grow,
        Forbid::AddItem => exposure.new_member.is_some(),
        Forbid::Unset | Forbid::RemoveItem => false,
    });
    if let Some(&forbid) = by_creating {
        let detail = format!("{}; {ZERO_OR_ABSENT}", explain(forbid));
        locks.push(route.lock(Trigger::ScalingFromZero, exposure.path, rule, detail));
    }
}

/// A new member may stand beside one that excludes it: in its group, or as a reference of which it is the literal.
fn guard_alternatives(exposure: &Exposure<'_>, locks: &mut Vec<Lock>) {
    let Some(name) = exposure.new_member else { return };
    let mut groups = Vec::new();
    for group in &exposure.schema.exclusive {
        if group.fields.iter().any(|field| field == name) {
            groups.push(group.fields.join(", "));
        }
    }
    for (sibling, property) in &exposure.schema.properties {
        if let Some(reference) = &property.reference
            && reference.literal.as_deref() == Some(name)
            && !reference.beside_literal
        {
            groups.push(format!("{sibling} and {name}"));
        }
    }
    for group in groups {
        locks.push(Lock {
            trigger: Trigger::ScalingFromZero,
            field: spell(exposure.path),
            detail: format!("only one of {group} may be set; {ZERO_OR_ABSENT}"),
            warn: false,
            exempt_users: Vec::new(),
        });
    }
}
