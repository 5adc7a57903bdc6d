//! What the planned marks of the `x-crdc-*` extensions ask of a value.

use crdc_codegen::plan::validators::{Exclusive, Immutable, Marks, Reference};
use crdc_core::support::{ANY_KIND, Forbid, Type};

use super::claim::{Claim, Operand};
use super::constraint::{Constraint, Ground};
use super::path::{Path, Root};
use super::rules::has;
use super::site::Site;
use super::test::{Kinds, Test};
use super::values;

/// All but immutability, which holds of an absent value too.
pub(super) fn constraints(site: Site<'_>, path: &Path) -> Vec<Constraint> {
    // What lies below has sites of its own.
    let Marks { immutable: _, exclusive, reference, fields, items: _, values: _, on_create: _, is_inert: _ } =
        site.marks;
    let mut all = Vec::new();
    for (position, Exclusive { fields, required, fixed }) in exclusive.iter().enumerate() {
        let set: Vec<_> = fields.iter().map(|name| is_set(site, path, name)).collect();
        let claim = if *required { Claim::exactly_one(set) } else { !Claim::at_least(2, set) };
        all.push(Constraint::new(Ground::Exclusive(position), claim));
        if *fixed && path.root == Root::Object {
            all.push(Constraint::on_update(Ground::Fixed(position), is_not_swapped(fields, site, path)));
        }
    }
    for (name, _) in fields {
        let Some(field) = site.member(name) else { continue };
        if let Some(reference) = field.reference().or_else(|| field.items().reference()) {
            all.push(Constraint::new(
                Ground::Siblings(name.clone()),
                agrees_with_siblings(reference, name, site, path),
            ));
        }
    }
    if let Some(id) = *reference {
        all.push(Constraint::new(Ground::Reference, is_well_formed(&site.plan().references[id], site, path)));
    }
    for constraint in &mut all {
        constraint.claim = Claim::is(path, Kinds::NULL).or(constraint.claim.clone());
    }
    all
}

/// Null is not, and neither is an empty list or map.
fn is_set(object: Site<'_>, path: &Path, name: &str) -> Claim {
    let field = path.field(name);
    let is_filled = Claim::test(&field, Test::Larger(0));
    match object.member(name) {
        None => Claim::constant(false),
        Some(site) if site.shape.ty == Type::Array || site.shape.ty == Type::Object && site.is_map() => is_filled,
        Some(site) if site.is_map() => Claim::is(&field, Kinds::LIST.or(Kinds::OBJECT)).and(is_filled),
        Some(site) if site.shape.ty == Type::Any => {
            has(&field, site).and(Claim::is(&field, Kinds::LIST).implies(is_filled))
        }
        Some(site) => has(&field, site),
    }
}

fn is_not_swapped(fields: &[String], object: Site<'_>, path: &Path) -> Claim {
    let before = path.before();
    let mut were_set = Vec::new();
    let mut are_kept = Vec::new();
    for name in fields {
        let was_set = is_set(object, &before, name);
        are_kept.push(is_set(object, path, name).implies(was_set.clone()));
        were_set.push(was_set);
    }
    Claim::any(were_set).implies(Claim::all(are_kept))
}

/// Between the field called `name`, which is a reference or a list of them, its literal and its selector.
fn agrees_with_siblings(reference: &Reference, name: &str, object: Site<'_>, path: &Path) -> Claim {
    let Reference {
        literal,
        beside_literal,
        selector,
        required,
        // These are about the reference itself.
        to: _,
        name: _,
        namespace: _,
        external: _,
        kind: _,
        allow_empty: _,
        cross_namespace: _,
        // Only resolving reads these.
        key: _,
        aliases: _,
        group: _,
        optional_if: _,
        always_if: _,
        permission: _,
    } = reference;
    let refers = is_set(object, path, name).or(Claim::any(selector.iter().map(|name| is_set(object, path, name))));
    let has_literal = Claim::any(literal.iter().map(|name| is_set(object, path, name)));
    let mut parts = Vec::new();
    if !beside_literal {
        parts.push(!refers.clone().and(has_literal.clone()));
    }
    if *required {
        parts.push(refers.or(has_literal));
    }
    Claim::all(parts)
}

fn is_well_formed(reference: &Reference, site: Site<'_>, path: &Path) -> Claim {
    let Reference {
        to,
        name,
        namespace,
        external,
        kind,
        allow_empty,
        cross_namespace,
        // These are about its siblings.
        literal: _,
        beside_literal: _,
        selector: _,
        required: _,
        // Only resolving reads these.
        key: _,
        aliases: _,
        group: _,
        optional_if: _,
        always_if: _,
        permission: _,
    } = reference;
    if site.shape.ty != Type::Object {
        return Claim::constant(*allow_empty).or(says(path));
    }
    let is_passed_over = Claim::any([name, namespace, external, kind].map(|part| is_mistyped(site, path, part)));
    let [name, namespace, external, kind] = [name, namespace, external, kind].map(|part| path.follow(part));
    let mut parts = vec![!says(&name).and(says(&external)), !says(&namespace).and(says(&external))];
    if !allow_empty {
        parts.push(says(&name).or(says(&external)));
    }
    if !cross_namespace {
        let own = path.prefix(0).follow("metadata.namespace");
        parts.push(says(&namespace).implies(Claim::test(&namespace, Test::Same(own))));
    }
    if !to.is_empty() && to.iter().all(|target| target.kind != ANY_KIND) {
        let offered = Test::among(to.iter().map(|target| values::text(&target.kind)));
        parts.push(says(&kind).implies(Claim::test(&kind, offered)));
    }
    is_passed_over.or(Claim::all(parts))
}

/// An empty string says nothing.
fn says(part: &Path) -> Claim {
    Claim::test(part, Test::Larger(0))
}

/// Whether a part of the reference at `path` is something other than a string.
fn is_mistyped(reference: Site<'_>, path: &Path, part: &str) -> Claim {
    match reference.at(&Path::OBJECT.follow(part)) {
        Some(site) if site.shape.ty != Type::String => {
            let part = path.follow(part);
            Claim::exists(&part).and(!Claim::is(&part, Kinds::STRING.or(Kinds::NULL)))
        }
        _ => Claim::constant(false),
    }
}

/// `None` unless a change is denied. It takes for granted only the nearest element above the value.
pub(crate) fn immutability(site: Site<'_>, path: &Path) -> Option<Constraint> {
    let Immutable { forbid, warn, message: _ } = site.marks.immutable.as_ref()?;
    if *warn {
        return None;
    }
    let before = path.before();
    let is = has(path, site);
    let was = has(&before, site);
    let mut happenings = Vec::new();
    for forbidden in forbid {
        happenings.push(match forbidden {
            Forbid::Set => is.clone().and(!was.clone()),
            Forbid::Unset => was.clone().and(!is.clone()),
            Forbid::Change => is.clone().and(was.clone()),
            Forbid::AddItem => has_extra_item(path, &before),
            Forbid::RemoveItem => has_extra_item(&before, path),
        });
    }
    let is_whole = Forbid::WHOLE.iter().all(|part| forbid.contains(part));
    let forbidden = if is_whole { is.or(was) } else { Claim::any(happenings) };
    let is_kept = Claim::test(path, Test::Same(before.clone())).or(!forbidden);
    Some(Constraint::on_update(Ground::Immutable, Claim::exists(&before.element()).implies(is_kept)))
}

fn has_extra_item(has: &Path, lacks: &Path) -> Claim {
    let subject = Operand::Computed { text: "has an extra item".into(), reads: vec![has.clone(), lacks.clone()] };
    Claim::test(has, Test::Larger(0)).and(Claim::about(subject, Test::Exists))
}
