//! The term that checks the parts of one reference against each other.

use crdc_core::support::Type;
use crdc_document::path::steps;

use super::cel::{self, Case, NO_FAULT};
use super::compare::{is_simple, same};
use super::terms::Guarded;
use super::variables::Variables;
use crate::model::{Additional, Reference, Schema};
use crate::tree::Tree;

/// The CEL for each part of a reference; `None` for one that it cannot have.
#[derive(Default)]
struct Parts {
    name: Option<String>,
    external: Option<String>,
    namespace: Option<String>,
    kind: Option<String>,
}

/// Whether any value that fits `schema` fails these checks. A reference that none fails needs no policy.
pub(super) fn can_refuse(schema: &Schema, reference: &Reference) -> bool {
    let may_have = |path: &str| schema.ty == Type::Object && part("", schema, path).is_some();
    let is_offered = |kind: &Tree| reference.to.iter().any(|to| kind.as_str() == Some(&to.kind));
    let listed = schema.property(&reference.kind).map_or(&[][..], |kind| &kind.enumeration);
    let schema_limits_kind = !listed.is_empty() && listed.iter().all(is_offered);
    !reference.allow_empty
        || may_have(&reference.external)
        || may_have(&reference.namespace) && !reference.cross_namespace
        || may_have(&reference.kind) && reference.limits_kind() && !schema_limits_kind
}

pub(super) fn term(variables: &mut Variables, site: &Guarded<'_>, reference: &Reference) -> String {
    let parts = parts(site, reference);
    // A part of the wrong type is the schema's to report.
    let present = [&parts.name, &parts.external, &parts.namespace, &parts.kind].into_iter().flatten();
    let mut skip = format!("{}.exists(part, part != null && type(part) != string)", cel::list(present));
    if !is_simple(site.schema) {
        skip = format!("{skip} || {}", same(variables, site.scope, site.change, site.schema));
    }
    // Each of these gives at most one fault.
    let topics = [
        name_cases(site, reference, &parts),
        namespace_cases(site, reference, &parts),
        kind_cases(site, reference, &parts),
    ];
    let mut checks = Vec::new();
    for cases in topics {
        if !cases.is_empty() {
            checks.push(cel::first_of(&cases));
        }
    }
    format!("{skip} ? {NO_FAULT} :\n{}", cel::concatenation(&checks))
}

fn name_cases(site: &Guarded<'_>, reference: &Reference, parts: &Parts) -> Vec<Case> {
    let Reference { name, external, .. } = reference;
    let has_name = is_given(&parts.name);
    let has_external = is_given(&parts.external);
    let mut cases = Vec::new();
    if parts.external.is_some() {
        let fault = site.path.fault(&format!("only one of {name} and {external} may be set"));
        cases.push(Case { condition: format!("{has_name} && {has_external}"), fault });
    }
    if !reference.allow_empty {
        let fault = match site.schema.property(external) {
            Some(_) => site.path.fault(&format!("either {name} or {external} must be set")),
            None => site.path.fault("the reference must have a name"),
        };
        cases.push(Case { condition: format!("!{has_name} && !{has_external}"), fault });
    }
    cases
}

fn namespace_cases(site: &Guarded<'_>, reference: &Reference, parts: &Parts) -> Vec<Case> {
    let Some(given) = &parts.namespace else { return Vec::new() };
    let has_namespace = is_given(&parts.namespace);
    let mut cases = Vec::new();
    if parts.external.is_some() {
        let fault = site.path.fault(&format!("{} may not be set beside {}", reference.namespace, reference.external));
        cases.push(Case { condition: format!("{has_namespace} && {}", is_given(&parts.external)), fault });
    }
    if !reference.cross_namespace {
        let own = if site.namespaced { "dyn(request)['namespace']" } else { "''" };
        let fault = site.path.fault_with("may not refer to another namespace (", &quote(given), ")");
        cases.push(Case { condition: format!("{has_namespace} && {given} != {own}"), fault });
    }
    cases
}

fn kind_cases(site: &Guarded<'_>, reference: &Reference, parts: &Parts) -> Vec<Case> {
    let Some(given) = &parts.kind else { return Vec::new() };
    if !reference.limits_kind() {
        return Vec::new();
    }
    let mut offered: Vec<&str> = reference.to.iter().map(|to| to.kind.as_str()).collect();
    offered.dedup();
    let fault = site.path.fault_with("kind ", &quote(given), &format!(" is not one of {}", offered.join(", ")));
    let offered = cel::list(offered.into_iter().map(cel::string));
    vec![Case { condition: format!("{} && !({given} in {offered})", is_given(&parts.kind)), fault }]
}

/// An empty string gives nothing.
fn is_given(part: &Option<String>) -> String {
    match part {
        Some(part) => format!("(type({part}) == string && {part} != '')"),
        None => "false".to_owned(),
    }
}

fn quote(part: &str) -> String {
    format!("strings.quote({part})")
}

fn parts(site: &Guarded<'_>, reference: &Reference) -> Parts {
    let value = &site.change.new;
    if site.schema.ty != Type::Object {
        // A string is all name.
        return Parts { name: Some(value.clone()), ..Parts::default() };
    }
    Parts {
        name: part(value, site.schema, &reference.name),
        external: part(value, site.schema, &reference.external),
        namespace: part(value, site.schema, &reference.namespace),
        kind: part(value, site.schema, &reference.kind),
    }
}

/// The value at `path` in a reference; `None` if the server prunes whatever is there.
fn part(reference: &str, schema: &Schema, path: &str) -> Option<String> {
    let mut selections = String::new();
    // `None` once the path has entered a part that has no schema.
    let mut known = Some(schema);
    for step in steps(path) {
        if let Some(list) = known
            && let Some(items) = &list.items
            && let Ok(position) = step.parse::<u32>()
        {
            selections.push_str(&format!("[?{position}]"));
            known = Some(items);
            continue;
        }
        selections.push_str(&cel::select(step));
        let Some(object) = known else { continue };
        known = object.property(step).or(object.values());
        if known.is_none() && !keeps_undeclared(object) {
            return None;
        }
    }
    if selections.is_empty() {
        return Some(reference.to_owned());
    }
    Some(format!("{reference}{selections}.orValue(dyn(null))"))
}

fn keeps_undeclared(object: &Schema) -> bool {
    object.preserve || object.resource || matches!(object.additional, Additional::Allowed)
}
