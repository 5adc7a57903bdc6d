//! All that a version asks of the value at one place.
//!
//! The plan's structs are taken apart with no `..`, here and beside it, so that a new fact must be given its claim.

use crdc_codegen::model::{Float, ListKind, Scale};
use crdc_codegen::plan::validators::{Field, Rule, ServedKind, Shape};
use crdc_core::support::{OldSelf, Presence};

use super::claim::{Claim, Operand};
use super::constraint::{Constraint, Ground};
use super::path::{Key, Path, Root};
use super::site::Site;
use super::test::{Kinds, Test};
use super::{extensions, keywords, rules, values};

/// What the server asks of an object's name.
const SUBDOMAIN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
const LONGEST_NAME: usize = 253;
/// And of the type of an embedded resource.
const API_VERSION: &str = "^(?:[^/]+|[^/]*/[^/]*)$";
const KIND: &str = "^[A-Za-z](?:[-A-Za-z0-9]{0,61}[A-Za-z0-9])?$";

/// What `kind` asks at the site, except for immutability. `stored` is the root of the version that stored the object.
pub(crate) fn constraints<'a>(kind: &ServedKind, site: Site<'a>, path: &Path, stored: Site<'a>) -> Vec<Constraint> {
    let Shape {
        resource,
        fields,
        list,
        rules,
        // `keywords` reads these.
        ty: _,
        format: _,
        nullable: _,
        check: _,
        // These lead to other sites.
        preserve: _,
        values: _,
        items: _,
        // These refuse nothing.
        default: _,
        atomic: _,
    } = site.shape;
    let mut all = keywords::constraints(site, path);
    for Field { name, presence, hash: _, shape: _ } in fields {
        if *presence == Presence::Required {
            all.push(Constraint::new(Ground::Required(name.clone()), keywords::required(path, name)));
        }
    }
    if *resource && !path.keys.is_empty() {
        all.push(Constraint::new(Ground::Embedded, is_embeddable(path)));
    }
    all.extend(unique(list, path));
    for (position, &id) in rules.iter().enumerate() {
        // Its test is read as it was checked, and the rest only words a refusal.
        let Rule {
            old_self,
            test: _,
            source: _,
            message: _,
            message_expression: _,
            reason: _,
            field_path: _,
            reads: _,
        } = site.plan().rules[id];
        if old_self != OldSelf::Unused && path.root == Root::Before {
            continue;
        }
        let claim = rules::passes(site.rule(position), site, path, stored);
        if old_self != OldSelf::Required {
            all.push(Constraint::new(Ground::Rule(position), claim.clone()));
        }
        if old_self != OldSelf::Unused {
            all.push(Constraint::on_update(Ground::Rule(position), claim));
        }
    }
    all.extend(extensions::constraints(site, path));
    if path.keys.is_empty() {
        all.extend(kind.scale.as_ref().map(|scale| Constraint::new(Ground::Scale, scalable(scale, path))));
    }
    all
}

/// All that is true of a stored value at `path`, and of an update that replaced it.
pub(crate) fn facts(kind: &ServedKind, root: Site<'_>, path: &Path) -> Vec<Constraint> {
    let Some(site) = root.at(path) else { return Vec::new() };
    let mut all = constraints(kind, site, path, root);
    let mut given = Vec::new();
    for field in &site.shape.fields {
        // A create is judged without its status, default or not.
        let is_left_out = kind.status && path.keys.is_empty() && field.name == "status";
        if field.presence == Presence::Defaulted && !is_left_out {
            given.push(keywords::required(path, &field.name));
        }
    }
    if !site.shape.nullable && matches!(path.keys.last(), Some(Key::Name(_))) {
        given.push(!Claim::is(path, Kinds::NULL));
    }
    if path.keys.is_empty() {
        let name = path.follow("metadata.name");
        given.extend([
            Claim::test(&path.field("apiVersion"), Test::among([values::text(&kind.api_version)])),
            Claim::test(&path.field("kind"), Test::among([values::text(&kind.kind)])),
            Claim::test(&name, Test::Matches(SUBDOMAIN.into())),
            !Claim::test(&name, Test::Larger(LONGEST_NAME)),
        ]);
    }
    all.extend(given.into_iter().map(|claim| Constraint::new(Ground::Server, claim)));
    if path.root == Root::Object && path.element() == *path {
        immutable_fields(site, path, &mut all);
    }
    all
}

/// Of this value, and of those that are reached from it by names alone.
fn immutable_fields(site: Site<'_>, path: &Path, all: &mut Vec<Constraint>) {
    all.extend(extensions::immutability(site, path));
    for name in site.marked_names() {
        if let Some(member) = site.member(name) {
            immutable_fields(member, &path.field(name), all);
        }
    }
}

fn is_embeddable(path: &Path) -> Claim {
    let metadata = path.field("metadata");
    let is_valid = Operand::Computed { text: "is valid metadata".into(), reads: vec![metadata.clone()] };
    Claim::is(path, Kinds::OBJECT).implies(Claim::all([
        Claim::test(&path.field("apiVersion"), Test::Matches(API_VERSION.into())),
        Claim::test(&path.field("kind"), Test::Matches(KIND.into())),
        Claim::exists(&metadata).implies(Claim::about(is_valid, Test::Exists)),
    ]))
}

fn unique(list: &ListKind, path: &Path) -> Option<Constraint> {
    let mut keys = match list {
        ListKind::Atomic => return None,
        ListKind::Set => Vec::new(),
        ListKind::Map(keys) => keys.clone(),
    };
    keys.sort();
    let claim = Claim::test(path, Test::Larger(1)).implies(Claim::test(path, Test::Unique(keys)));
    Some(Constraint::new(Ground::Unique, claim))
}

fn scalable(scale: &Scale, root: &Path) -> Claim {
    let Scale { spec_replicas, status_replicas, label_selector } = scale;
    let mut parts = Vec::new();
    for replicas in [spec_replicas, status_replicas].map(|written| root.follow(written)) {
        parts.push(is_readable_as(&replicas, Kinds::INT));
        parts.push(!Claim::test(&replicas, Test::Below(Float(0.0))));
        parts.push(!Claim::test(&replicas, Test::Above(Float(i32::MAX.into()))));
    }
    parts.extend(label_selector.iter().map(|written| is_readable_as(&root.follow(written), Kinds::STRING)));
    Claim::all(parts)
}

/// The value is absent or of this kind, and nothing on the way to it is a scalar or a list.
fn is_readable_as(path: &Path, kind: Kinds) -> Claim {
    let mut parts = vec![Claim::exists(path).implies(Claim::is(path, kind))];
    for above in (1..path.keys.len()).map(|length| path.prefix(length)) {
        parts.push(Claim::exists(&above).implies(Claim::is(&above, Kinds::OBJECT.or(Kinds::NULL))));
    }
    Claim::all(parts)
}
