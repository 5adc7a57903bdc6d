//! Whether a kind has conditions, and whether one can be set without making up another field.

use crdc_core::support::Type;

use crate::model::Schema;
use crate::plan::types::{ConditionAccess, Encoding, Struct};

/// What a `Condition` always has.
const GIVEN: [&str; 5] = ["lastTransitionTime", "message", "reason", "status", "type"];

/// `status.conditions` must list objects that have at least a type and a status.
pub(super) fn access(body: &Struct<'_>, root: &Schema) -> ConditionAccess {
    let (Some(field), Some(status)) = (body.field("status"), root.property("status")) else {
        return ConditionAccess::None;
    };
    let Some(condition) = status.property("conditions").and_then(|list| list.items.as_deref()) else {
        return ConditionAccess::None;
    };
    let is_string = |name| condition.property(name).is_some_and(|member| member.ty == Type::String);
    let is_generated = matches!(field.encoding, Encoding::Required | Encoding::Optional);
    if !is_generated || !is_string("type") || !is_string("status") {
        return ConditionAccess::None;
    }
    let may_be_absent = field.encoding == Encoding::Optional || status.nullable;
    if requires_others(condition, &GIVEN) || may_be_absent && requires_others(status, &["conditions"]) {
        return ConditionAccess::Read;
    }
    ConditionAccess::ReadAndWrite
}

fn requires_others(object: &Schema, given: &[&str]) -> bool {
    let is_needed = |key: &str| object.property(key).is_some_and(|member| member.default.is_none());
    object.required.iter().any(|key| !given.contains(&key.as_str()) && is_needed(key))
}
