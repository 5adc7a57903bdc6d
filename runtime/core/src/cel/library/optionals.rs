//! Optional values.

use super::functions;
use crate::cel::Val::{self, Bool, List, Optional};
use crate::cel::value::{List as Items, Map};
use crate::cel::{Error, Res};
use crate::shape::Complaint;

functions! {
    optional_of as "optional.of"(cx) {
        [value] => cx.optional(Some(value)),
    }
    optional_of_non_zero as "optional.ofNonZeroValue"(cx) {
        [value] => cx.optional(Some(value).filter(|&value| !is_zero(value))),
    }
    optional_none as "optional.none"(cx) {
        [] => Optional(None),
    }
    has_value as "hasValue"(cx) {
        [Optional(value)] => Bool(value.is_some()),
    }
    value as "value"(cx) {
        [Optional(value)] => value.ok_or(Error(&Complaint::Other("optional.none() dereference")))?.usable()?,
    }
    first as "first"(cx) {
        [List(list)] => cx.optional(list.get(0).map(held)),
    }
    last as "last"(cx) {
        [List(list)] => cx.optional(list.get(list.len().wrapping_sub(1)).map(held)),
    }
    unwrap_optionals as "optional.unwrap"(cx) {
        [List(list)] => cx.list(list.iter().filter_map(|item| item.and_then(Val::present).transpose()))?,
    }
}

fn held(item: Res<'_>) -> Val<'_> {
    item.unwrap_or_else(Val::Unreadable)
}

/// `optional.or(other)`, which evaluates `other` only if it must.
pub fn or_optional<'a>(optional: Val<'a>, other: impl FnOnce() -> Res<'a>) -> Res<'a> {
    if let Optional(None) = optional { other() } else { Ok(optional) }
}

/// `optional.orValue(other)`, likewise.
pub fn or_value<'a>(optional: Val<'a>, other: impl FnOnce() -> Res<'a>) -> Res<'a> {
    match optional {
        Optional(None) => other(),
        Optional(Some(&value)) | value => value.usable(),
    }
}

/// To the server, a list or map that comes from the object is never zero.
fn is_zero(value: Val<'_>) -> bool {
    match value {
        Val::Timestamp(time) => (time.seconds, time.nanos) == (-62_135_596_800, 0),
        Val::Double(double) => double == 0.0,
        Val::Null | Bool(false) | Val::Int(0) | Val::Uint(0) | Val::Duration(0) | Val::String("") | Val::Bytes([]) => {
            true
        }
        List(Items::Built([])) | Val::Map(Map::Built([])) => true,
        _ => false,
    }
}
