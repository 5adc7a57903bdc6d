//! The terms of `x-crdc-exclusive`, and of the checks on `x-crdc-reference` that need no look-up.

use crdc_core::support::demand;

use super::cel::{self, Case, NO_FAULT};
use super::compare::same;
use super::references;
use super::terms::{Guarded, Terms};
use super::variables::Variables;
use crate::keywords::{EXCLUSIVE, REFERENCE};
use crate::model::{Exclusive, Reference, Schema};

/// Whether `schema` itself has such a rule.
pub(super) fn has_rules(schema: &Schema) -> bool {
    let can_refuse = |reference| references::can_refuse(schema, reference) || ties_siblings(reference);
    schema.reference.as_deref().is_some_and(can_refuse) || !schema.exclusive.is_empty()
}

/// Whether something is asked of a reference, its literal and its selector together.
fn ties_siblings(reference: &Reference) -> bool {
    reference.required || reference.literal.is_some() && !reference.beside_literal
}

/// The new value is known to be present, and to differ from the old one under `==`.
pub(super) fn add_terms(site: &Guarded<'_>, terms: &mut Terms<'_>) {
    if let Some(reference) = &site.schema.reference
        && references::can_refuse(site.schema, reference)
    {
        let term = references::term(terms.variables, site, reference);
        terms.add(site, REFERENCE, reference.at, term);
    }
    for group in &site.schema.exclusive {
        let term = exclusive_term(terms.variables, site, group);
        terms.add(site, EXCLUSIVE, group.at, term);
    }
    for (name, property) in &site.schema.properties {
        let Some(reference) = reference_of(property) else { continue };
        if ties_siblings(reference) {
            let term = literal_term(terms.variables, site, name, reference);
            terms.add(site, REFERENCE, reference.at, term);
        }
    }
}

/// The reference that `property` is, or is a list of.
fn reference_of(property: &Schema) -> Option<&Reference> {
    match &property.reference {
        Some(reference) => Some(reference),
        None => property.items.as_ref()?.reference.as_deref(),
    }
}

fn exclusive_term(variables: &mut Variables, site: &Guarded<'_>, group: &Exclusive) -> String {
    let all = group.fields.join(", ");
    let several = site.path.fault_with(&format!("only one of {all} may be set, but "), "now.join(' and ')", " are");
    let mut cases = vec![Case { condition: "now.size() > 1".to_owned(), fault: several }];
    if group.required {
        let none = site.path.fault(&format!("one of {all} must be set"));
        cases.push(Case { condition: "now.size() == 0".to_owned(), fault: none });
    }
    let now = set_names(&site.change.new, site.schema, group);
    let term = format!("[{now}].map(now,\n{})[0]", cel::first_of(&cases));
    ratcheted(variables, site, &group.fields, &term)
}

/// The checks between the property called `name`, a reference or a list of them, its literal and its selector.
fn literal_term(variables: &mut Variables, site: &Guarded<'_>, name: &str, reference: &Reference) -> String {
    let mut reads = vec![name.to_owned()];
    reads.extend(reference.selector.clone());
    let referring = reads.clone();
    reads.extend(reference.literal.clone());
    let is_set = |read: &String| is_set(&site.change.new, site.schema, read);

    let path = site.path.field(name);
    let mut cases = Vec::new();
    if let Some(literal) = &reference.literal
        && !reference.beside_literal
    {
        for given in &referring {
            let both: Vec<String> = [given, literal].into_iter().filter_map(is_set).collect();
            let fault = path.fault(&format!("only one of {given} and {literal} may be set"));
            cases.push(Case { condition: both.join(" && "), fault });
        }
    }
    if reference.required {
        let any: Vec<String> = reads.iter().filter_map(is_set).collect();
        let fault = path.fault(&demand(name, reference.selector.as_deref(), reference.literal.as_deref()));
        cases.push(Case { condition: format!("!({})", any.join(" || ")), fault });
    }
    ratcheted(variables, site, &reads, &cel::first_of(&cases))
}

/// Skips `term` when the properties that it `reads` are as they were stored, or one has the wrong type.
fn ratcheted(variables: &mut Variables, site: &Guarded<'_>, reads: &[String], term: &str) -> String {
    let mut stored = vec![format!("{} != null", site.change.old)];
    let mut fitting = Vec::new();
    for name in reads {
        let Some(schema) = site.schema.property(name) else { continue };
        let field = site.change.field(name);
        stored.push(same(variables, site.scope, &field, schema));
        fitting.push(cel::fits(&field.new, schema));
    }
    format!("{} ||\n!({}) ? {NO_FAULT} :\n{term}", stored.join(" && "), fitting.join(" && "))
}

/// The list of the names in `group` that are set in `object`.
pub(super) fn set_names(object: &str, schema: &Schema, group: &Exclusive) -> String {
    let mut entries = Vec::new();
    for name in &group.fields {
        if let Some(is_set) = is_set(object, schema, name) {
            entries.push(format!("{is_set} ? [{}] : []", cel::string(name)));
        }
    }
    format!("{}.filter(names, names.size() > 0).map(names, string(names[0]))", cel::list(entries))
}

/// Whether `object` has set its property `name`; `None` if `schema` has no such property.
fn is_set(object: &str, schema: &Schema, name: &str) -> Option<String> {
    Some(cel::is_set(&cel::field(object, name), schema.property(name)?))
}
