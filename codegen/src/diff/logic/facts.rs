//! All that a version asks of the value at one place.

use super::claim::Claim;
use super::constraint::{Constraint, Source};
use super::path::{Path, Root};
use super::site::Site;
use super::test::{Kinds, Test};
use super::{extensions, keywords, rules, values};
use crate::model::{Crd, Float, ListKind, Scale, Schema, Version};

/// What the server asks of an object's name.
const SUBDOMAIN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
const LONGEST_NAME: usize = 253;

/// What is written at the site, except for immutability, which holds of an absent value too.
pub(crate) fn constraints(version: &Version, site: Site<'_>, path: &Path) -> Vec<Constraint> {
    let schema = site.schema;
    let mut all = Vec::new();
    if schema.marks_only {
        return all;
    }
    for (name, claim) in keywords::claims(schema, path, 0) {
        all.push(Constraint::new(Source::Keyword(name), claim));
    }
    let embedded: &[&str] = if schema.resource && !path.keys.is_empty() { &["apiVersion", "kind"] } else { &[] };
    let implied = embedded.iter().copied().filter(|name| !schema.requires(name));
    for name in schema.required.iter().map(String::as_str).chain(implied) {
        all.push(Constraint::new(Source::Required(name.to_owned()), keywords::required(path, name)));
    }
    all.extend(unique(schema, path));
    for (position, rule) in schema.rules.iter().enumerate() {
        let is_transition = rule.test.old_self_at.is_some();
        if is_transition && path.root == Root::Before {
            continue;
        }
        let claim = rules::passes(rule, site, path);
        if !is_transition || rule.optional_old_self {
            all.push(Constraint::new(Source::Rule(position), claim.clone()));
        }
        if is_transition {
            all.push(Constraint::on_update(Source::Rule(position), claim));
        }
    }
    all.extend(extensions::constraints(schema, path));
    if path.keys.is_empty() {
        all.extend(version.scale.as_ref().map(|scale| Constraint::new(Source::Scale, scalable(scale, path))));
    }
    all
}

/// All that is true of a stored value at the site, and of an update that replaced it.
pub(crate) fn facts(crd: &Crd, version: &Version, site: Site<'_>, path: &Path) -> Vec<Constraint> {
    let mut all = constraints(version, site, path);
    let mut given = Vec::new();
    for (name, _) in site.schema.properties.iter().filter(|(_, property)| property.default.is_some()) {
        given.push(keywords::required(path, name));
    }
    if !site.schema.nullable && matches!(path.keys.last(), Some(super::Key::Name(_))) {
        given.push(!Claim::is(path, Kinds::NULL));
    }
    if path.keys.is_empty() {
        let name = path.follow("metadata.name");
        let equals = |field, text: String| Claim::test(&path.field(field), Test::among([values::text(text)]));
        given.extend([
            equals("apiVersion", format!("{}/{}", crd.group, version.name)),
            equals("kind", crd.kind.clone()),
            Claim::test(&name, Test::Matches(SUBDOMAIN.into())),
            !Claim::test(&name, Test::Larger(LONGEST_NAME)),
        ]);
    }
    all.extend(given.into_iter().map(|claim| Constraint::new(Source::Server, claim)));
    if path.root == Root::Object && path.element() == *path {
        immutable_fields(site.schema, path, &mut all);
    }
    all
}

/// Of this value, and of those that are reached from it by names alone.
fn immutable_fields(schema: &Schema, path: &Path, all: &mut Vec<Constraint>) {
    all.extend(extensions::immutability(schema, path).filter(|_| schema.immutable.as_ref().is_some_and(|it| !it.warn)));
    for (name, property) in &schema.properties {
        if property.immutable.is_some() || !property.properties.is_empty() {
            immutable_fields(property, &path.field(name), all);
        }
    }
}

fn unique(schema: &Schema, path: &Path) -> Option<Constraint> {
    let mut keys = match &schema.list {
        ListKind::Atomic => return None,
        ListKind::Set => Vec::new(),
        ListKind::Map(keys) => keys.clone(),
    };
    keys.sort();
    let claim = Claim::test(path, Test::Larger(1)).implies(Claim::test(path, Test::Unique(keys)));
    Some(Constraint::new(Source::Unique, claim))
}

fn scalable(scale: &Scale, root: &Path) -> Claim {
    let mut parts = Vec::new();
    for replicas in [&scale.spec_replicas, &scale.status_replicas].map(|written| root.follow(written)) {
        let is_negative = Claim::test(&replicas, Test::Below(Float(0.0)));
        parts.push(Claim::exists(&replicas).implies(Claim::is(&replicas, Kinds::INT).and(!is_negative)));
        parts.push(!Claim::test(&replicas, Test::Above(Float(i32::MAX.into()))));
    }
    if let Some(selector) = scale.label_selector.as_ref().map(|written| root.follow(written)) {
        parts.push(Claim::exists(&selector).implies(Claim::is(&selector, Kinds::STRING)));
    }
    Claim::all(parts)
}
