//! Putting one value, already read, into its place.

use crdc_core::support::is_json_integer;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use super::{Flaw, Flawed, Remainder};
use crate::Release;
use crate::types::unfit::Difference;
use crate::types::wire::{Receiver, View, Wire};
use crate::types::{IntOrString, Json};

impl Receiver<'_> {
    #[inline]
    pub(super) fn not_null(self) -> Self {
        if let Self::Nullable(place) = self { place.insert_blank() } else { self }
    }

    pub(super) fn take_text(self, text: &str) -> Flawed {
        match self.not_null() {
            Self::Enum(place) => place.set(text),
            Self::Literal(expected) if text == expected => {}
            Self::Time(place) if let Some(time) = plain_time(text) => *place = Some(time),
            other => return other.take(text.into()),
        }
        None
    }

    pub(super) fn take(self, json: Json) -> Flawed {
        match (self, json) {
            (Self::Nullable(place), Json::Null) => place.clear(),
            (Self::Nullable(place), json) => return place.insert_blank().take(json),
            (Self::Bool(place), Json::Bool(truth)) => *place = truth,
            (Self::Int(place), json) if let Some(int) = integer(&json) => {
                *place = int;
                return rounding(&json, place);
            }
            (Self::Float(place), json) if let Some(float) = json.as_f64() => {
                *place = float;
                return rounding(&json, place);
            }
            (Self::Text(place), Json::String(text)) => *place = text,
            (Self::IntOrString(place), Json::String(text)) => *place = IntOrString::String(text),
            (Self::IntOrString(place), json) if let Some(int) = integer(&json) => {
                *place = IntOrString::Int(int);
                return rounding(&json, place);
            }
            (Self::Object(place), Json::Object(members)) => *place = members,
            (Self::Json(place), json) => *place = json,
            (place, stored) => return Some(Box::new(Flaw::Refused { stored, expected: place.expected() })),
        }
        None
    }

    fn expected(&self) -> &'static str {
        match self {
            Self::Bool(_) => "a boolean",
            Self::Int(_) => "an integer of 64 bits",
            Self::Float(_) => "a number",
            Self::Text(_) | Self::Enum(_) | Self::Literal(_) => "a string",
            Self::IntOrString(_) => "an integer or a string",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Struct(_) | Self::Object(_) => "an object",
            Self::Time(_) => "a time",
            Self::Nullable(_) | Self::Json(_) => "any value",
        }
    }
}

/// What the server takes for an integer, which includes a float that is very nearly whole.
pub(super) fn integer(json: &Json) -> Option<i64> {
    if let Some(int) = json.as_i64() {
        return Some(int);
    }
    let float = json.as_f64()?;
    if Release::all().any(|release| is_json_integer(float, release)) { Some(float.round() as i64) } else { None }
}

/// Keeps the stored number where its field holds only the nearest one.
#[inline]
fn rounding(stored: &Json, field: &dyn Wire) -> Flawed {
    let is_exact = match (field.view(), stored.as_i64()) {
        (View::Int(held), Some(int)) => held == int,
        (View::Int(held), None) => stored.as_f64() == Some(held as f64),
        (_, int) => int.is_none(),
    };
    if is_exact {
        return None;
    }
    let difference = Difference::between(Some(stored), Some(&field.view().to_json()));
    Some(Box::new(Flaw::Inside(Remainder { difference, faults: Vec::new() })))
}

/// It names the sort of value, and does not quote it: the text may end up in an Event or a log.
pub(in crate::types) fn mismatch(expected: &str, stored: &Json) -> String {
    let found = match stored {
        Json::Null => "null",
        Json::Bool(_) => "a boolean",
        Json::Number(_) => "a number",
        Json::String(_) => "a string",
        Json::Array(_) => "a list",
        Json::Object(_) => "an object",
    };
    format!("expected {expected}, found {found}")
}

/// A time in the one spelling that the server and k8s-openapi write.
fn plain_time(text: &str) -> Option<Time> {
    let is_plain = matches!(
        text.as_bytes(),
        [_, _, _, _, b'-', _, _, b'-', _, _, b'T', _, _, b':', _, _, b':', b'0'..=b'5', _, b'Z']
    );
    if is_plain { text.parse().ok().map(Time) } else { None }
}
