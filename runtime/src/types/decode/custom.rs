//! Decoding into a type that has only serde's traits: one of k8s-openapi's, or the user's.
//!
//! Such a type does not say where a value is wrong. A deserializer that tracks paths would compile each of them a
//! second time, so the wrong parts are found by offering the type one part at a time.

use crdc_core::support::{Node, Tag};
use serde_json::json;

use super::remainder::{Fault, Problem, Remainder, Step};
use super::scalars::integer;
use crate::types::Json;
use crate::types::custom_document::with_node;
use crate::types::sparse::without_unset;
use crate::types::unfit::Difference;
use crate::types::wire::Custom;

/// Gives the type's refusal, if it refuses this value at the place in question.
type Offer<'a> = dyn FnMut(Json) -> Result<(), String> + 'a;

/// What holds the field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Struct,
    /// It sends only what is set, so nothing is missing from it.
    Twin,
}

/// Fills `field` with as much of `stored` as it takes.
pub(super) fn read(field: &mut dyn Custom, stored: Json, holder: Holder) -> Remainder {
    let mut faults = Vec::new();
    if let Err(why) = field.set(&stored) {
        let mut mended = stored.clone();
        mend_parts(&mut mended, &mut |json| field.accepts(&json), &mut faults);
        if field.set(&mended).is_err() {
            let typed = Some(field.to_json()).filter(|typed| !typed.is_null());
            return Remainder::of_fault(Problem::Rejected { why }, Some(stored), typed);
        }
    }
    if holder == Holder::Struct && with_node(field, |typed| typed.is_some_and(|typed| is_same(typed, &stored))) {
        return Remainder { difference: None, faults };
    }
    let typed = match holder {
        Holder::Struct => field.to_json(),
        Holder::Twin => without_unset(field),
    };
    let difference = Difference::between(Some(&stored), Some(&typed));
    if let Some(difference) = &difference
        && holder == Holder::Struct
    {
        find_filled_in(difference, &mut Vec::new(), &mut faults);
    }
    Remainder { difference, faults }
}

fn is_same(typed: Node<'_>, stored: &Json) -> bool {
    match stored {
        Json::Null => typed.is_null(),
        Json::Bool(truth) => typed.as_bool() == Some(*truth),
        Json::Number(number) if number.is_f64() => typed.tag() == Tag::Float && typed.as_f64() == number.as_f64(),
        Json::Number(number) => typed.tag() == Tag::Int && typed.as_i64() == number.as_i64(),
        Json::String(text) => typed.as_str() == Some(text),
        Json::Array(items) => {
            let is_as_long = typed.tag() == Tag::List && typed.len() == items.len();
            is_as_long && typed.children().zip(items).all(|(typed, item)| is_same(typed, item))
        }
        Json::Object(members) => {
            let is_as_long = typed.tag() == Tag::Object && typed.len() == members.len();
            is_as_long && typed.children().all(|it| members.get(it.key()).is_some_and(|member| is_same(it, member)))
        }
    }
}

/// Takes out the members and items that are refused. One cannot be offered alone if the type needs others beside it.
fn mend_parts(json: &mut Json, offer: &mut Offer<'_>, faults: &mut Vec<Fault>) -> bool {
    match json {
        Json::Object(members) if offer(json!({})).is_ok() => {
            members.retain(|key, member| {
                mend(member, Step::Member(key.clone()), &mut |alone| offer(json!({key: alone})), faults)
            });
            true
        }
        Json::Array(items) if offer(json!([])).is_ok() => {
            let mut position = 0;
            items.retain_mut(|item| {
                position += 1;
                mend(item, Step::Item(position - 1), &mut |alone| offer(json!([alone])), faults)
            });
            true
        }
        _ => false,
    }
}

/// Returns whether the part stays.
fn mend(part: &mut Json, step: Step, offer: &mut Offer<'_>, faults: &mut Vec<Fault>) -> bool {
    let Err(why) = offer(part.clone()) else { return true };
    if let Some(int) = integer(part)
        && offer(int.into()).is_ok()
    {
        *part = int.into();
        return true;
    }
    // A null member stands for an absent one.
    if part.is_null() && matches!(step, Step::Member(_)) {
        return false;
    }
    let earlier = faults.len();
    let stays = mend_parts(part, offer, faults);
    if !stays {
        faults.push(Fault { steps: Vec::new(), problem: Problem::Unreadable { stored: part.take(), why } });
    }
    for fault in &mut faults[earlier..] {
        fault.steps.push(step.clone());
    }
    stays
}

fn find_filled_in(difference: &Difference, path: &mut Vec<Step>, faults: &mut Vec<Fault>) {
    match difference {
        Difference::Value { stored: None | Some(Json::Null), typed: Some(_), .. } if !path.is_empty() => {
            faults.push(Fault { steps: path.iter().rev().cloned().collect(), problem: Problem::FilledIn });
        }
        Difference::Value { .. } => {}
        Difference::Members(members) => {
            for (key, below) in members {
                path.push(Step::Member(key.clone()));
                find_filled_in(below, path, faults);
                path.pop();
            }
        }
        Difference::Items { differing, .. } => {
            for (position, below) in differing {
                path.push(Step::Item(*position));
                find_filled_in(below, path, faults);
                path.pop();
            }
        }
    }
}
