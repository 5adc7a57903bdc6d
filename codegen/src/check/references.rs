//! `x-crdc-reference`, as far as its own CRD can tell. Targets are checked once all CRDs are read.

use crdc_runtime::support::{Type, steps};

use super::Fields;
use super::schema::{Context, Role};
use crate::cel::{self, Environment, OldSelf, Outcome, Program};
use crate::diagnostics::{Report, Sources, suggestion};
use crate::model::{Additional, Candidate, Reference, Schema};
use crate::tree::{Tree, Value};

pub(super) fn read(written: &Tree, schema: &Schema, role: Role, context: &mut Context<'_>) -> Option<Reference> {
    let mut fields = Fields::new(written, "`x-crdc-reference`", context.report);
    fields.only(&[
        "to",
        "name",
        "namespace",
        "external",
        "kind",
        "literal",
        "aliases",
        "required",
        "allowEmpty",
        "crossNamespace",
    ]);
    if !matches!(schema.ty, Type::Object | Type::String) && !schema.marks_only {
        let hint = if schema.ty == Type::Array { "; put it on the list's `items`" } else { "" };
        fields.report.error(written.at, format!("a reference must be an object or a string{hint}"));
        return None;
    }
    let [name, namespace, external, kind] =
        ["name", "namespace", "external", "kind"].map(|part| part_path(part, schema, &mut fields));
    if schema.ty == Type::Object
        && written.get("name").is_none()
        && ![&name, &external].iter().any(|part| supplies(schema, part))
    {
        fields.report.error(
            written.at,
            "this reference has no `name` or `external` property; say where its name is with `name:`",
        );
        return None;
    }
    if role == Role::Values && (written.get("literal").is_some() || written.get("required").is_some()) {
        fields.report.error(written.at, "a map's values have no siblings, so `literal` and `required` cannot apply");
    }
    Some(Reference {
        at: written.at,
        name,
        namespace,
        external,
        kind,
        literal: fields.string("literal"),
        aliases: fields.strings("aliases"),
        required: fields.flag("required"),
        allow_empty: fields.flag("allowEmpty"),
        cross_namespace: fields.bool("crossNamespace").unwrap_or(true),
        to: fields.list("to").iter().map(|to| candidate(to, context)).collect(),
    })
}

fn part_path(part: &str, schema: &Schema, fields: &mut Fields<'_, '_>) -> String {
    let Some(path) = fields.string(part) else { return part.to_owned() };
    if schema.ty != Type::Object || !supplies(schema, &path) {
        fields.error(part, format!("the reference has no string at `{path}`"));
    }
    path
}

fn supplies(schema: &Schema, path: &str) -> bool {
    descend(schema, path).is_ok_and(|found| found.is_none_or(|found| found.ty == Type::String))
}

/// The schema at `path`; `None` in a part that has none, where anything may be. The error says what is missing.
pub(super) fn descend<'a>(mut schema: &'a Schema, path: &str) -> Result<Option<&'a Schema>, String> {
    for step in steps(path) {
        if schema.resource && matches!(step, "apiVersion" | "kind" | "metadata") {
            return Ok(None);
        }
        let item = schema.items.as_deref().filter(|_| step.parse::<usize>().is_ok());
        schema = match schema.property(step).or(schema.values()).or(item) {
            Some(below) => below,
            None if schema.preserve || matches!(schema.additional, Additional::Allowed) => return Ok(None),
            None => {
                return Err(format!(
                    "there is no field `{step}`{}",
                    suggestion(step, schema.properties.iter().map(|p| p.0.as_str()))
                ));
            }
        };
    }
    Ok(Some(schema))
}

fn candidate(written: &Tree, context: &mut Context<'_>) -> Candidate {
    let mut fields = Fields::new(written, "an entry of `to`", context.report);
    fields.only(&["kind", "group", "version", "field", "template", "variables", "ready", "when"]);
    let template = fields.string("template");
    if let Some(Err(problem)) = template.as_deref().map(placeholders) {
        fields.error("template", problem);
    }
    let mut paths = fields.string_or_strings("field");
    if paths.is_empty() {
        paths.push("metadata.name".to_owned());
    }
    let variables = fields.map("variables").map_or_else(Vec::new, |map| {
        let mut variables = Fields::new(map, "`variables`", fields.report);
        map.entries().iter().map(|entry| (entry.key.clone(), variables.string_or_strings(&entry.key))).collect()
    });
    let ready = match written.get("ready") {
        Some(map @ Tree { value: Value::Map(entries), .. }) => {
            let mut conditions = Fields::new(map, "`ready`", fields.report);
            entries.iter().map(|entry| (entry.key.clone(), conditions.flag(&entry.key))).collect()
        }
        _ => fields.string("ready").map(|condition| (condition, true)).into_iter().collect(),
    };
    Candidate {
        at: written.at,
        kind: fields.required_string("kind"),
        group: fields.string("group").unwrap_or_else(|| context.group.to_owned()),
        version: fields.string("version"),
        fields: paths,
        template,
        variables,
        ready,
        when_source: fields.string("when").and(written.get("when")).cloned(),
        when: None,
    }
}

/// The names between `{{` and `}}`.
pub(crate) fn placeholders(template: &str) -> Result<Vec<&str>, String> {
    let name = |piece: &'_ str| piece.split_once("}}").map(|(name, _)| name.trim().len());
    let pieces = template.split("{{").skip(1);
    if pieces.clone().any(|piece| name(piece).is_none_or(|length| length == 0)) {
        return Err("in a template each `{{` needs a name and then `}}`".to_owned());
    }
    Ok(pieces.filter_map(|piece| Some(piece.split_once("}}")?.0.trim())).collect())
}

/// The literals and aliases of the references among an object's properties must be their siblings.
pub(super) fn check_siblings(object: &mut Schema, report: &mut Report) {
    if !object.properties.iter().any(|(_, field)| {
        field.reference.is_some() || field.items.as_ref().is_some_and(|items| items.reference.is_some())
    }) {
        return;
    }
    let names: Vec<_> = object.properties.iter().map(|(name, _)| name.clone()).collect();
    for (own, field) in &mut object.properties {
        let Some(reference) =
            field.reference.as_mut().or(field.items.as_mut().and_then(|items| items.reference.as_mut()))
        else {
            continue;
        };
        let at = reference.at;
        let mut is_sibling = |name: &String| {
            let found = name != own && names.contains(name);
            if !found {
                let others = names.iter().filter(|other| *other != own).map(String::as_str);
                report.error(at, format!("`{name}` is not a sibling of `{own}`{}", suggestion(name, others)));
            }
            found
        };
        reference.literal = reference.literal.take().filter(&mut is_sibling);
        reference.aliases.retain(is_sibling);
    }
}

/// Compiles each `when`, which reads the whole referring resource.
pub(super) fn check_conditions(root: &mut Schema, sources: &Sources, report: &mut Report) {
    let mut programs = Vec::new();
    let environment = Environment { schema: root, old_self: OldSelf::Absent };
    root.walk(&mut |_, schema| {
        for written in
            schema.reference.iter().flat_map(|reference| &reference.to).filter_map(|to| to.when_source.as_ref())
        {
            programs.push(cel::compile(written, environment, Outcome::Bool, sources, report));
        }
    });
    if !programs.is_empty() {
        attach(root, &mut programs.into_iter());
    }
}

/// Visits the schemas in the order of [`Schema::walk`]. An entry whose condition did not compile is dropped.
fn attach(schema: &mut Schema, programs: &mut impl Iterator<Item = Option<Program>>) {
    if let Some(reference) = &mut schema.reference {
        reference.to.retain_mut(|to| {
            to.when = to.when_source.as_ref().and_then(|_| programs.next()?);
            to.when.is_some() == to.when_source.is_some()
        });
    }
    schema.properties.iter_mut().for_each(|(_, child)| attach(child, programs));
    schema.items.iter_mut().for_each(|items| attach(items, programs));
    if let Additional::Values(values) = &mut schema.additional {
        attach(values, programs);
    }
}
