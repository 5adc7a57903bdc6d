//! The terms of `x-crdc-exclusive`, and of the checks on `x-crdc-reference` that need no look-up.

use crdc_runtime::support::{Type, steps};

use super::cel::{self, NO_FAULT};
use super::compare::is_simple;
use super::walk::{Site, Term, Walk};
use crate::model::{Additional, Exclusive, Reference, Schema};

const REFERENCE: &str = "x-crdc-reference";

impl Walk<'_> {
    /// The new value is known to be present, and to differ from the old one under `==`.
    pub fn consistency(&mut self, site: &Site<'_>) -> Vec<String> {
        let mut terms = Vec::new();
        if let Some(reference) = &site.schema.reference {
            let cel = self.reference(site, reference);
            terms.extend(self.keep(site, Term { key: REFERENCE, at: reference.at, cel }));
        }
        for group in &site.schema.exclusive {
            let cel = self.exclusive(site, group);
            terms.extend(self.keep(site, Term { key: "x-crdc-exclusive", at: group.at, cel }));
        }
        for (name, field) in &site.schema.properties {
            let reference = field.reference.as_ref().or_else(|| field.items.as_ref()?.reference.as_ref());
            if let Some(reference) = reference.filter(|reference| reference.required || reference.literal.is_some()) {
                let cel = self.reference_and_literal(site, name, reference);
                terms.extend(self.keep(site, Term { key: REFERENCE, at: reference.at, cel }));
            }
        }
        terms
    }

    /// Skips `term` when the fields that it reads are as they were stored, or one has the wrong type.
    fn ratcheted(&mut self, site: &Site<'_>, reads: &[&str], term: &str) -> String {
        let (mut stored, mut fitting) = (vec![format!("{} != null", site.change.old)], Vec::new());
        for (name, schema) in properties(site.schema, reads) {
            let field = site.change.field(name);
            stored.push(self.program.same(site.scope, &field, schema));
            fitting.push(cel::fits(&field.new, schema));
        }
        format!("{} ||\n!({}) ? {NO_FAULT} :\n{term}", stored.join(" && "), fitting.join(" && "))
    }

    fn exclusive(&mut self, site: &Site<'_>, group: &Exclusive) -> String {
        let all = group.fields.join(", ");
        let several = site.path.fault_with(&format!("only one of {all} may be set, but "), "now.join(' and ')", " are");
        let none = || ("now.size() == 0".to_owned(), site.path.fault(&format!("one of {all} must be set")));
        let cases =
            cel::first_of([("now.size() > 1".to_owned(), several)].into_iter().chain(group.required.then(none)));
        let term = format!("[{}].map(now,\n{cases})[0]", set_names(&site.change.new, site.schema, group));
        self.ratcheted(site, &group.fields.iter().map(String::as_str).collect::<Vec<_>>(), &term)
    }

    /// The checks between the field called `name`, a reference or a list of them, and its literal.
    fn reference_and_literal(&mut self, site: &Site<'_>, name: &str, reference: &Reference) -> String {
        let reads: Vec<_> = [name].into_iter().chain(reference.literal.as_deref()).collect();
        let is_set = |(name, schema)| cel::is_set(&cel::field(&site.change.new, name), schema);
        let set: Vec<_> = properties(site.schema, &reads).map(is_set).collect();
        let path = site.path.field(name);
        let (mut cases, mut missing) = (Vec::new(), "the reference must be set".to_owned());
        if let Some(literal) = &reference.literal {
            cases.push((set.join(" && "), path.fault(&format!("only one of {name} and {literal} may be set"))));
            missing = format!("either {name} or {literal} must be set");
        }
        cases.extend(reference.required.then(|| (format!("!({})", set.join(" || ")), path.fault(&missing))));
        self.ratcheted(site, &reads, &cel::first_of(cases))
    }

    fn reference(&mut self, site: &Site<'_>, reference: &Reference) -> String {
        let Site { schema, scope, change, path } = *site;
        let parts = match schema.ty {
            Type::Object => [&reference.name, &reference.external, &reference.namespace, &reference.kind]
                .map(|at| part(&change.new, schema, at)),
            _ => [Some(change.new.clone()), None, None, None],
        };
        let texts = cel::list(parts.iter().flatten());
        let mut skip = format!("{texts}.exists(part, part != null && type(part) != string)");
        if !is_simple(schema) {
            skip = format!("{skip} || {}", self.program.same(scope, change, schema));
        }
        let says = |part: &Option<String>| match part {
            Some(part) => format!("(type({part}) == string && {part} != '')"),
            None => "false".to_owned(),
        };
        let [has_name, has_external, has_namespace, has_kind] = parts.each_ref().map(says);
        let [_, external_part, namespace_part, kind_part] = &parts;
        let Reference { name, external, namespace, .. } = reference;

        let (mut naming, mut placing, mut typing) = (Vec::new(), Vec::new(), Vec::new());
        if external_part.is_some() {
            let both = path.fault(&format!("only one of {name} and {external} may be set"));
            naming.push((format!("{has_name} && {has_external}"), both));
        }
        if !reference.allow_empty {
            let detail = match schema.property(external) {
                Some(_) => format!("either {name} or {external} must be set"),
                None => "the reference must have a name".to_owned(),
            };
            naming.push((format!("!{has_name} && !{has_external}"), path.fault(&detail)));
        }
        if external_part.is_some() && namespace_part.is_some() {
            let beside = path.fault(&format!("{namespace} may not be set beside {external}"));
            placing.push((format!("{has_namespace} && {has_external}"), beside));
        }
        if let Some(given) = namespace_part.as_ref().filter(|_| !reference.cross_namespace) {
            let own = if self.namespaced { "dyn(request)['namespace']" } else { "''" };
            let fault =
                path.fault_with("may not refer to another namespace (", &format!("strings.quote({given})"), ")");
            placing.push((format!("{has_namespace} && {given} != {own}"), fault));
        }
        if let Some(given) = kind_part.as_ref().filter(|_| !reference.to.is_empty()) {
            let mut offered: Vec<_> = reference.to.iter().map(|to| to.kind.as_str()).collect();
            offered.dedup();
            let others = format!(" is not one of {}", offered.join(", "));
            let fault = path.fault_with("kind ", &format!("strings.quote({given})"), &others);
            let offered = cel::list(offered.into_iter().map(cel::string));
            typing.push((format!("{has_kind} && !({given} in {offered})"), fault));
        }
        let checks = [naming, placing, typing].into_iter().filter(|cases| !cases.is_empty()).map(cel::first_of);
        format!("{skip} ? {NO_FAULT} :\n{}", cel::concatenation(&checks.collect::<Vec<_>>()))
    }
}

fn properties<'a>(object: &'a Schema, names: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a Schema)> {
    names.iter().filter_map(|&name| Some((name, object.property(name)?)))
}

/// The list of the names in `group` that are set in `object`.
pub(super) fn set_names(object: &str, schema: &Schema, group: &Exclusive) -> String {
    let entry = |name: &String| {
        let is_set = cel::is_set(&cel::field(object, name), schema.property(name)?);
        Some(format!("{is_set} ? [{}] : []", cel::string(name)))
    };
    let entries: Vec<_> = group.fields.iter().filter_map(entry).collect();
    format!("{}.filter(names, names.size() > 0).map(names, string(names[0]))", cel::list(entries))
}

/// The value at `path` in a reference; `None` if the server prunes whatever is there.
fn part(reference: &str, schema: &Schema, path: &str) -> Option<String> {
    let (mut value, mut known) = (reference.to_owned(), Some(schema));
    for step in steps(path) {
        if let Some((items, position)) = known.and_then(|list| list.items.as_deref()).zip(step.parse::<u32>().ok()) {
            (value, known) = (format!("{value}[?{position}]"), Some(items));
            continue;
        }
        value.push_str(&cel::select(step));
        let Some(object) = known else { continue };
        known = object.property(step).or(object.values());
        if known.is_none() && !(object.preserve || object.resource || matches!(object.additional, Additional::Allowed))
        {
            return None;
        }
    }
    Some(if value == reference { value } else { format!("{value}.orValue(dyn(null))") })
}
