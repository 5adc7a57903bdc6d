//! Finding the fields of an object of which at most one is set.

use crdc_core::support::Type;

use crate::model::{Range, Schema};
use crate::plan::views::Sign;

pub(super) struct Group<'a> {
    /// Each key, and what shows that it is set.
    pub members: Vec<(&'a str, Sign<'a>)>,
    /// Exactly one is set.
    pub required: bool,
}

/// From `x-crdc-exclusive`, and then from each `oneOf` that says only which fields are there.
pub(super) fn of(object: &Schema) -> Vec<Group<'_>> {
    let mut groups = Vec::new();
    for exclusive in &object.exclusive {
        let members = exclusive.fields.iter().map(|key| (key.as_str(), sign_of_set(object, key))).collect();
        groups.push(Group { members, required: exclusive.required });
    }
    for holder in [object].into_iter().chain(&object.all_of) {
        groups.extend(of_one_of(object, &holder.one_of));
    }
    groups
}

/// To an extension, an empty list or map is not set.
pub(super) fn sign_of_set<'a>(object: &Schema, key: &'a str) -> Sign<'a> {
    let is_collection = |member: &Schema| member.ty == Type::Array || member.is_map();
    if object.property(key).is_some_and(is_collection) { Sign::Filled(vec![key]) } else { Sign::Present(vec![key]) }
}

fn of_one_of<'a>(object: &Schema, branches: &'a [Schema]) -> Option<Group<'a>> {
    let (absences, presences): (Vec<_>, Vec<_>) = branches.iter().partition(|branch| branch.not.is_some());
    let keys: Vec<_> = presences.into_iter().map(required_key).collect::<Option<_>>()?;
    let required = match absences.as_slice() {
        [] => true,
        [branch] if says_none_is_set(branch, &keys) => false,
        _ => return None,
    };
    // To `required`, a null is a value.
    if keys.iter().any(|key| object.property(key).is_some_and(|member| member.nullable)) {
        return None;
    }
    Some(Group { members: keys.into_iter().map(|key| (key, Sign::Present(vec![key]))).collect(), required })
}

/// The key of a branch that says `required: [key]` and no more.
fn required_key(branch: &Schema) -> Option<&str> {
    match branch.required.as_slice() {
        [key] if has_no_junctor(branch) && admits_any_values(branch) => Some(key),
        _ => None,
    }
}

/// `not: {anyOf: [{required: [a]}, {required: [b]}]}`, which is how a protobuf `oneof` allows for none.
fn says_none_is_set(branch: &Schema, keys: &[&str]) -> bool {
    let Some(negated) = branch.not.as_deref() else { return false };
    let listed: Option<Vec<_>> = negated.any_of.iter().map(required_key).collect();
    let is_plain = |schema: &Schema| schema.required.is_empty() && admits_any_values(schema);
    listed.is_some_and(|listed| listed == keys) && is_plain(branch) && is_plain(negated)
}

fn has_no_junctor(schema: &Schema) -> bool {
    schema.all_of.is_empty() && schema.any_of.is_empty() && schema.one_of.is_empty() && schema.not.is_none()
}

/// A branch that constrains a value can fail with its field present, so that two fields may be set.
fn admits_any_values(schema: &Schema) -> bool {
    let has_counts = [schema.length, schema.item_count, schema.property_count] != [Range::default(); 3];
    let has_bounds = schema.minimum.is_some() || schema.maximum.is_some() || schema.multiple_of.is_some();
    let has_form = schema.pattern.is_some() || !schema.format.is_empty() || !schema.enumeration.is_empty();
    let is_empty = |below: &Schema| below.required.is_empty() && has_no_junctor(below) && admits_any_values(below);
    !has_counts && !has_bounds && !has_form && schema.children().all(|(_, below)| is_empty(below))
}
