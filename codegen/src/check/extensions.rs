//! `x-crdc-immutable`, `x-crdc-exclusive` and `x-crdc-exempt-users`.

use crdc_core::go::regex;
use crdc_core::support::{Forbid, Type};

use super::context::{Context, Role};
use super::paths::suggest_property;
use super::{references, rules};
use crate::diagnostics::{Report, suggestion};
use crate::fields::Fields;
use crate::keywords::{Action, EXCLUSIVE, EXEMPT_USERS, IMMUTABLE, KUBERNETES_IMMUTABLE, REFERENCE};
use crate::model::{Exclusive, Immutable, Schema};
use crate::tree::{Tree, Value};

const FORBIDS: [Forbid; 5] = [Forbid::Set, Forbid::Unset, Forbid::Change, Forbid::AddItem, Forbid::RemoveItem];
const ACTIONS: [(&str, Action); 2] = [("deny", Action::Deny), ("warn", Action::Warn)];

/// Adds to `schema` the extensions that are written in `tree`.
pub(super) fn read(tree: &Tree, schema: &mut Schema, role: Role, context: &mut Context<'_>) {
    check_placement(tree, role, context.report);
    if let Some(written) = tree.get(IMMUTABLE).or(tree.get(KUBERNETES_IMMUTABLE)) {
        schema.immutable = read_immutable(written, schema, context.report);
    }
    let groups = Fields::new(tree, "a schema", context.report).list(EXCLUSIVE);
    schema.exclusive = groups.iter().filter_map(|group| read_exclusive(group, schema, context.report)).collect();
    // `false` is how an overlay lifts a reference.
    if let Some(written) = tree.get(REFERENCE)
        && !written.is_false()
    {
        schema.reference = references::read(written, schema, role, context).map(Box::new);
    }
}

fn check_placement(tree: &Tree, role: Role, report: &mut Report) {
    if role == Role::Root {
        for key in [IMMUTABLE, KUBERNETES_IMMUTABLE, REFERENCE] {
            if let Some(entry) = tree.entry(key) {
                report.error(entry.at, format!("`{key}` cannot stand at the root; put it on `spec` or on a field"));
            }
        }
    } else if let Some(entry) = tree.entry(EXEMPT_USERS) {
        report.error(entry.at, format!("`{EXEMPT_USERS}` belongs at the root of the schema"));
    }
}

fn read_immutable(written: &Tree, schema: &Schema, report: &mut Report) -> Option<Immutable> {
    match written.value {
        Value::Bool(false) => None,
        Value::Bool(true) => {
            Some(Immutable { at: written.at, forbid: Forbid::WHOLE.to_vec(), message: None, warn: false })
        }
        Value::Map(_) => read_immutable_map(written, schema, report),
        _ => {
            report.error(written.at, format!("`{IMMUTABLE}` must be true, or a map with forbid, message or action"));
            None
        }
    }
}

fn read_immutable_map(written: &Tree, schema: &Schema, report: &mut Report) -> Option<Immutable> {
    let mut fields = Fields::new(written, "`x-crdc-immutable`", report);
    fields.only(&["forbid", "message", "action"]);
    let message = fields.str("message");
    if let Some(message) = message {
        rules::check_message(&mut fields, message);
    }
    let action = fields.choice("action", &ACTIONS);
    let forbid = read_forbid(&mut fields, schema);
    if forbid.is_empty() {
        return None;
    }
    Some(Immutable {
        at: written.at,
        forbid,
        message: message.map(|message| message.trim().to_owned()),
        warn: action == Some(Action::Warn),
    })
}

/// Sorted, and each once.
fn read_forbid(fields: &mut Fields<'_, '_>, schema: &Schema) -> Vec<Forbid> {
    let Some(written) = fields.tree.get("forbid") else { return Forbid::WHOLE.to_vec() };
    if matches!(&written.value, Value::List(items) if items.is_empty()) {
        fields.reject("forbid", format!("`forbid` is empty; write `{IMMUTABLE}: false` to lift the rule"));
    }
    let mut modes = Vec::new();
    for item in fields.list("forbid") {
        match parse_mode(item.as_str().unwrap_or_default(), schema) {
            Ok(mode) => modes.push(mode),
            Err(problem) => fields.report.error_or_gap(item.at, problem),
        }
    }
    modes.sort();
    modes.dedup();
    modes
}

fn parse_mode(written: &str, schema: &Schema) -> Result<Forbid, String> {
    let Some(mode) = FORBIDS.into_iter().find(|mode| mode.name() == written) else {
        let names = FORBIDS.map(Forbid::name);
        return Err(format!("`forbid` takes {}{}", names.join(", "), suggestion(written, names)));
    };
    if matches!(mode, Forbid::AddItem | Forbid::RemoveItem) && !is_collection(schema) {
        return Err(format!("`{written}` needs a list or a map"));
    }
    Ok(mode)
}

/// Whether a value may have items, or keys that its schema does not list.
fn is_collection(schema: &Schema) -> bool {
    let is_open_object = schema.ty == Type::Object && (schema.preserve || schema.marks_only);
    schema.ty == Type::Array || schema.values().is_some() || is_open_object
}

fn read_exclusive(written: &Tree, object: &Schema, report: &mut Report) -> Option<Exclusive> {
    let mut fields = Fields::new(written, "a group of `x-crdc-exclusive`", report);
    fields.only(&["fields", "required", "fixed"]);
    let group = Exclusive {
        at: written.at,
        fields: fields.strings("fields"),
        required: fields.flag("required"),
        fixed: fields.flag("fixed"),
    };
    if group.fields.len() < 2 {
        fields.reject("fields", "an exclusive group needs two or more `fields`");
    }
    let mut is_sound = true;
    for (position, name) in group.fields.iter().enumerate() {
        if object.property(name).is_none() {
            let hint = suggest_property(name, object);
            fields.reject("fields", format!("`{name}` is not a property of this object{hint}"));
            is_sound = false;
        } else if group.fields[..position].contains(name) {
            fields.reject("fields", format!("`{name}` is listed twice"));
            is_sound = false;
        }
    }
    if is_sound { Some(group) } else { None }
}

/// The patterns that are valid.
pub(super) fn read_exempt_users(root: &Tree, report: &mut Report) -> Vec<String> {
    let mut fields = Fields::new(root, "a schema", report);
    let mut patterns = Vec::new();
    for pattern in fields.strings(EXEMPT_USERS) {
        // It is used anchored, but must also stand alone: `a)|(b` would break out of the anchors.
        match regex::parse(&pattern).and_then(|_| regex::parse(&format!("^(?:{pattern})$"))) {
            Ok(_) => patterns.push(pattern),
            Err(why) => fields.reject(EXEMPT_USERS, format!("`{pattern}` is not a Go regular expression: {why}")),
        }
    }
    patterns
}
