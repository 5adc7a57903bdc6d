//! `x-crdc-immutable`, `x-crdc-exclusive` and `x-crdc-exempt-users`.

use crdc_runtime::support::go::regex;
use crdc_runtime::support::{Forbid, Type};

use super::schema::{Context, Role};
use super::{Fields, references};
use crate::diagnostics::{Report, suggestion};
use crate::model::{Exclusive, Immutable, Schema};
use crate::tree::{Tree, Value};

const IMMUTABLE: &str = "x-crdc-immutable";
const KUBERNETES_IMMUTABLE: &str = "x-kubernetes-immutable";
const EXCLUSIVE: &str = "x-crdc-exclusive";
const EXEMPT_USERS: &str = "x-crdc-exempt-users";
const REFERENCE: &str = "x-crdc-reference";
pub(super) const KEYS: [&str; 5] = [IMMUTABLE, KUBERNETES_IMMUTABLE, EXCLUSIVE, EXEMPT_USERS, REFERENCE];

const FORBIDS: [Forbid; 5] = [Forbid::Set, Forbid::Unset, Forbid::Change, Forbid::AddItem, Forbid::RemoveItem];

pub(super) fn read(tree: &Tree, schema: &mut Schema, role: Role, context: &mut Context<'_>) {
    for entry in KEYS.iter().filter_map(|key| tree.entry(key)) {
        let misplaced = match (entry.key.as_str(), role) {
            (EXEMPT_USERS, Role::Root) | (EXCLUSIVE, _) => continue,
            (EXEMPT_USERS, _) => "belongs at the root of the schema",
            (_, Role::Root) => "cannot stand at the root; put it on `spec` or on a field",
            _ => continue,
        };
        context.report.error(entry.at, format!("`{}` {misplaced}", entry.key));
    }
    if let Some(written) = tree.get(IMMUTABLE).or(tree.get(KUBERNETES_IMMUTABLE)) {
        schema.immutable = immutable(written, schema, context.report);
    }
    let groups = Fields::new(tree, "a schema", context.report).list(EXCLUSIVE);
    schema.exclusive = groups.iter().filter_map(|group| exclusive(group, schema, context.report)).collect();
    if let Some(written) = tree.get(REFERENCE).filter(|written| !matches!(written.value, Value::Bool(false))) {
        schema.reference = references::read(written, schema, role, context).map(Box::new);
    }
}

fn immutable(written: &Tree, schema: &Schema, report: &mut Report) -> Option<Immutable> {
    let mut rule = Immutable { at: written.at, forbid: Forbid::WHOLE.to_vec(), message: None, warn: false };
    match written.value {
        Value::Bool(marked) => return marked.then_some(rule),
        Value::Map(_) => {}
        _ => {
            report.error(written.at, format!("`{IMMUTABLE}` must be true, or a map with forbid, message or action"));
            return None;
        }
    }
    let mut fields = Fields::new(written, "`x-crdc-immutable`", report);
    fields.only(&["forbid", "message", "action"]);
    rule.message = fields.string("message");
    if rule.message.as_ref().is_some_and(|message| message.trim().contains('\n') || message.trim().is_empty()) {
        fields.error("message", "`message` must be one line, and not blank");
    }
    rule.message = rule.message.map(|message| message.trim().to_owned());
    rule.warn = fields.choice("action", &["deny", "warn"]) == Some(1);
    if let Some(forbid) = written.get("forbid") {
        if matches!(&forbid.value, Value::List(items) if items.is_empty()) {
            fields.error("forbid", format!("`forbid` is empty; write `{IMMUTABLE}: false` to lift the rule"));
        }
        rule.forbid = fields.list("forbid").iter().filter_map(|mode| forbidden(mode, schema, report)).collect();
        rule.forbid.sort();
        rule.forbid.dedup();
    }
    (!rule.forbid.is_empty()).then_some(rule)
}

fn forbidden(mode: &Tree, schema: &Schema, report: &mut Report) -> Option<Forbid> {
    let written = mode.as_str().unwrap_or_default();
    let is_collection = schema.ty == Type::Array
        || schema.values().is_some()
        || schema.ty == Type::Object && (schema.preserve || schema.marks_only);
    let problem = match FORBIDS.into_iter().find(|forbid| forbid.name() == written) {
        Some(Forbid::AddItem | Forbid::RemoveItem) if !is_collection => format!("`{written}` needs a list or a map"),
        Some(forbid) => return Some(forbid),
        None => {
            let names = FORBIDS.map(Forbid::name);
            format!("`forbid` takes {}{}", names.join(", "), suggestion(written, names))
        }
    };
    report.error(mode.at, problem);
    None
}

fn exclusive(written: &Tree, schema: &Schema, report: &mut Report) -> Option<Exclusive> {
    let mut fields = Fields::new(written, "a group of `x-crdc-exclusive`", report);
    fields.only(&["fields", "required", "fixed"]);
    let group = Exclusive {
        at: written.at,
        fields: fields.strings("fields"),
        required: fields.flag("required"),
        fixed: fields.flag("fixed"),
    };
    if group.fields.len() < 2 {
        fields.error("fields", "an exclusive group needs two or more `fields`");
    }
    let mut sound = true;
    for (position, name) in group.fields.iter().enumerate() {
        let problem = match schema.property(name) {
            Some(_) if group.fields[..position].contains(name) => "is listed twice".to_owned(),
            Some(_) => continue,
            None => format!(
                "is not a property of this object{}",
                suggestion(name, schema.properties.iter().map(|p| p.0.as_str()))
            ),
        };
        fields.error("fields", format!("`{name}` {problem}"));
        sound = false;
    }
    sound.then_some(group)
}

pub(super) fn exempt_users(root: &Tree, report: &mut Report) -> Vec<String> {
    if !root.is_map() {
        return Vec::new();
    }
    let mut fields = Fields::new(root, "a schema", report);
    let mut patterns = fields.strings(EXEMPT_USERS);
    patterns.retain(|pattern| {
        let parsed = regex::parse(pattern).and_then(|_| regex::parse(&format!("^(?:{pattern})$")));
        parsed
            .map_err(|why| fields.error(EXEMPT_USERS, format!("`{pattern}` is not a Go regular expression: {why}")))
            .is_ok()
    });
    patterns
}
