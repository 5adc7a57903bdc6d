//! `x-kubernetes-validations`.

use crdc_runtime::Reason;

use super::Fields;
use super::schema::{Context, Position};
use crate::cel::{self, Environment, OldSelf, Outcome};
use crate::diagnostics::suggestion;
use crate::model::{Rule, Schema};
use crate::tree::Tree;

const REASONS: [Reason; 4] = [Reason::Invalid, Reason::Forbidden, Reason::Required, Reason::Duplicate];

pub(super) fn read(tree: &Tree, schema: &Schema, position: Position, context: &mut Context<'_>) -> Vec<Rule> {
    let written = Fields::new(tree, "a schema", context.report).list("x-kubernetes-validations");
    written.iter().filter_map(|rule| read_rule(rule, schema, position, context)).collect()
}

fn read_rule(tree: &Tree, schema: &Schema, position: Position, context: &mut Context<'_>) -> Option<Rule> {
    let mut fields = Fields::new(tree, "a validation rule", context.report);
    fields.only(&["rule", "message", "messageExpression", "reason", "fieldPath", "optionalOldSelf"]);
    let message = fields.string("message").unwrap_or_default();
    if message.trim().contains('\n') || message.trim().is_empty() && !message.is_empty() {
        fields.error("message", "`message` must be one line, and not blank");
    }
    let reason = fields.choice("reason", &REASONS.map(Reason::as_str)).map_or(Reason::Invalid, |found| REASONS[found]);
    let field_path = fields.string("fieldPath").filter(|path| !path.is_empty()).and_then(|path| {
        follow(&path, schema).map_err(|why| fields.error("fieldPath", format!("`fieldPath` is not valid: {why}"))).ok()
    });
    let optional = fields.bool("optionalOldSelf");
    let old_self = if optional == Some(true) { OldSelf::Optional } else { OldSelf::Plain };
    let environment = Environment { schema, old_self };
    fields.require("rule");
    let mut compile = |key: &str, outcome| {
        let written = fields.string(key).filter(|text| key == "rule" || !text.is_empty()).and(tree.get(key))?;
        cel::compile(written, environment, outcome, context.sources, fields.report)
    };
    let (test, message_expression) = (compile("rule", Outcome::Bool), compile("messageExpression", Outcome::String));
    let test = test?;
    if test.source.contains('\n') && message.is_empty() {
        fields.error("rule", "a rule of several lines needs a `message`");
    }
    match test.old_self_at {
        Some(at) if !position.correlatable => {
            let why = "a list above it has no `x-kubernetes-list-type: map`, so old and new items cannot be paired";
            fields.report.error(at, format!("`oldSelf` cannot be used here: {why}"));
        }
        None if optional.is_some() => {
            fields.error("optionalOldSelf", "`optionalOldSelf` needs a rule that uses `oldSelf`")
        }
        _ => {}
    }
    let message = message.trim().to_owned();
    Some(Rule {
        at: fields.place("rule"),
        test,
        message,
        message_expression,
        reason,
        field_path,
        optional_old_self: optional == Some(true),
    })
}

/// The server's spelling of a `fieldPath` such as `.a['b.c']`, and the names along it.
fn follow(mut path: &str, mut schema: &Schema) -> Result<(String, Vec<String>), String> {
    let (mut spelling, mut names) = (String::new(), Vec::new());
    while !path.is_empty() {
        let name;
        (name, path) = if let Some(rest) = path.strip_prefix('.') {
            let (name, rest) = rest.split_at(rest.find(['.', '[', ']']).unwrap_or(rest.len()));
            (name.to_owned(), rest)
        } else {
            quoted(path).ok_or("each step is `.name` or `['name']`, and list items cannot be named")?
        };
        schema = match (schema.property(&name), schema.values()) {
            (Some(property), _) => {
                spelling.extend([if names.is_empty() { "" } else { "." }, &name]);
                property
            }
            (_, Some(values)) => {
                spelling.extend(["[", &name, "]"]);
                values
            }
            _ => {
                return Err(format!(
                    "there is no field `{name}`{}",
                    suggestion(&name, schema.properties.iter().map(|p| p.0.as_str()))
                ));
            }
        };
        names.push(name);
    }
    Ok((spelling, names))
}

fn quoted(path: &str) -> Option<(String, &str)> {
    let (mut name, mut rest) = (String::new(), path.strip_prefix("['")?.chars());
    loop {
        match rest.next()? {
            '\'' => return Some((name, rest.as_str().strip_prefix(']')?)),
            '\\' => name.push(char::from(b"\x07\x08\x0c\n\r\t\x0b'\\"["abfnrtv'\\".find(rest.next()?)?])),
            character => name.push(character),
        }
    }
}
