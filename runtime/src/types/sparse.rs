//! k8s-openapi's types inside a twin.
//!
//! They write each required field, set or not, and `containers: []` would wipe another manager's list. So outside
//! lists, a required field that is still empty or zero counts as not set.

use super::Json;
use super::wire::Custom;

pub(super) fn without_unset(value: &dyn Custom) -> Json {
    let mut json = value.to_json();
    // A zero that comes back after it was taken out is that of a required field.
    let mut stripped = json.clone();
    remove_zeros(&mut stripped);
    if stripped != json
        && let Some(refilled) = value.rewritten(&stripped)
    {
        remove_refilled_zeros(&mut json, &refilled);
    }
    json
}

fn is_zero(json: &Json) -> bool {
    match json {
        Json::Null => false,
        Json::Bool(truth) => !truth,
        Json::Number(number) => number.as_i64() == Some(0),
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(members) => members.is_empty(),
    }
}

fn remove_zeros(json: &mut Json) {
    if let Json::Object(members) = json {
        members.retain(|_, value| !is_zero(value));
        members.values_mut().for_each(remove_zeros);
    }
}

fn remove_refilled_zeros(json: &mut Json, refilled: &Json) {
    if let Json::Object(members) = json {
        members.retain(|key, value| !is_zero(value) || refilled.get(key).is_none());
        for (key, value) in members {
            remove_refilled_zeros(value, &refilled[key]);
        }
    }
}
