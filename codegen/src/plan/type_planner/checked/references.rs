//! The variants of a reference: a name, an external value, or the literal beside it.

use crdc_document::path::steps;

use super::groups::{Group, sign_of_set};
use crate::model::{Reference, Schema};
use crate::plan::views::{Field, Payload, Provenance, Sign, Variant};

/// The reference at `key`, or on its items, and the literal that may be set in its place.
pub(super) fn with_literal<'a>(object: &'a Schema, key: &'a str) -> Option<Group<'a>> {
    let member = object.property(key)?;
    let reference = member.reference.as_deref().or_else(|| member.items.as_ref()?.reference.as_deref())?;
    let literal = reference.literal.as_deref()?;
    // A controller that resolves a selector, or writes the literal back, leaves both set.
    if reference.beside_literal || reference.selector.is_some() {
        return None;
    }
    let members = [key, literal].map(|key| (key, sign_of_set(object, key))).into();
    Some(Group { members, required: reference.required })
}

/// `Named`, and `External` if the reference has that field. `None` if its fields do not fall apart in that way.
pub(super) fn variants<'a>(reference: &'a Reference, fields: &[Field<'a>]) -> Option<Vec<Variant<'a>>> {
    let name: Vec<_> = steps(&reference.name).collect();
    let external: Vec<_> = steps(&reference.external).collect();
    let namespace = steps(&reference.namespace).next();
    let has = |key: Option<&&str>| fields.iter().any(|field| field.key() == key.copied());
    let are_plain = fields.iter().all(|field| field.key().is_some());
    if reference.allow_empty || !are_plain || !has(name.first()) || name.first() == external.first() {
        return None;
    }
    let mut variants = vec![variant("Named", &name, fields, &[external.first().copied()])];
    if has(external.first()) {
        let only_for_names = [name.first().copied(), namespace.filter(|key| Some(key) != external.first())];
        variants.push(variant("External", &external, fields, &only_for_names));
    }
    Some(variants)
}

/// The variant for which `path` is set. It has all the fields but those `left_out`.
fn variant<'a>(name: &str, path: &[&'a str], fields: &[Field<'a>], left_out: &[Option<&str>]) -> Variant<'a> {
    let mut own = Vec::new();
    for field in fields.iter().filter(|field| !left_out.contains(&field.key())) {
        own.push(if field.key() == path.first().copied() { field.clone().required() } else { field.clone() });
    }
    Variant { name: name.to_owned(), sign: Sign::Filled(path.to_vec()), payload: Payload::Fields(own) }
}

/// The same variant, read from the object that holds the reference at `key`.
pub(super) fn seen_from_above<'a>(mut variant: Variant<'a>, key: &'a str) -> Variant<'a> {
    let (Sign::Present(path) | Sign::Filled(path)) = &mut variant.sign;
    path.insert(0, key);
    if let Payload::Fields(fields) = &mut variant.payload {
        for field in fields {
            if let Provenance::Member(path) = &mut field.source {
                path.insert(0, key);
            }
        }
    }
    variant
}
