//! `x-kubernetes-validations`.

use crdc_core::Reason;

use super::context::{Context, Position};
use super::paths::follow_field_path;
use crate::cel::{self, Environment, Expected, OldSelf};
use crate::diagnostics::Hints;
use crate::fields::Fields;
use crate::keywords::{LIST_TYPE, VALIDATIONS};
use crate::model::{Rule, Schema};
use crate::tree::Tree;

const REASONS: [Reason; 4] = [Reason::Invalid, Reason::Forbidden, Reason::Required, Reason::Duplicate];

/// The rules of `schema`, which is written at `tree`; only those that compile.
pub(super) fn read(tree: &Tree, schema: &Schema, position: Position, context: &mut Context<'_>) -> Vec<Rule> {
    let written = Fields::new(tree, "a schema", context.report).list(VALIDATIONS);
    written.iter().filter_map(|rule| read_rule(rule, schema, position, context)).collect()
}

fn read_rule(tree: &Tree, schema: &Schema, position: Position, context: &mut Context<'_>) -> Option<Rule> {
    let mut fields = Fields::new(tree, "a validation rule", context.report);
    fields.only(&["rule", "message", "messageExpression", "reason", "fieldPath", "optionalOldSelf"]);
    fields.require("rule");
    let message = fields.non_empty_str("message");
    if let Some(message) = message {
        check_message(&mut fields, message);
    }
    let reasons = REASONS.map(|reason| (reason.as_str(), reason));
    let reason = fields.choice("reason", &reasons).unwrap_or(Reason::Invalid);
    let field_path = read_field_path(&mut fields, schema);
    let optional_old_self = fields.flag("optionalOldSelf");

    // Both expressions are compiled before giving up on either, to report the mistakes of both.
    let old_self = if optional_old_self { OldSelf::Optional } else { OldSelf::Plain };
    let environment = Environment { schema, old_self, server: Some(context.settings.release) };
    let mut message_expression = None;
    if fields.non_empty_str("messageExpression").is_some() {
        let written = tree.get("messageExpression")?;
        message_expression = cel::compile(written, environment, Expected::String, context.sources, fields.report);
    }
    fields.str("rule")?;
    let test = cel::compile(tree.get("rule")?, environment, Expected::Bool, context.sources, fields.report)?;

    if test.source.contains('\n') && message.is_none() {
        fields.reject("rule", "a rule of several lines needs a `message`");
    }
    if let Some(at) = test.old_self_at {
        if !position.correlatable {
            let why = format!("a list above it has no `{LIST_TYPE}: map`, so old and new items cannot be paired");
            fields.report.error(at, format!("`oldSelf` cannot be used here: {why}"));
        }
    } else if fields.bool("optionalOldSelf").is_some() {
        fields.reject("optionalOldSelf", "`optionalOldSelf` needs a rule that uses `oldSelf`");
    }
    Some(Rule {
        at: fields.place("rule"),
        test,
        message: message.unwrap_or_default().trim().to_owned(),
        message_expression,
        reason,
        field_path,
        optional_old_self,
    })
}

/// What the server asks of a rule's `message`. An extension's is held to the same.
pub(super) fn check_message(fields: &mut Fields<'_, '_>, message: &str) {
    let trimmed = message.trim();
    if trimmed.is_empty() || trimmed.contains('\n') {
        fields.reject("message", "`message` must be one line, and not blank");
    }
}

fn read_field_path(fields: &mut Fields<'_, '_>, schema: &Schema) -> Option<(String, Vec<String>)> {
    let written = fields.non_empty_str("fieldPath")?;
    match follow_field_path(written, schema, Hints::after(fields.report.count())) {
        Ok(field_path) => Some(field_path),
        Err(why) => {
            fields.reject("fieldPath", format!("`fieldPath` is not valid: {why}"));
            None
        }
    }
}
