//! From any of serde's self-describing formats straight into typed fields.
//!
//! No value makes it fail. One that does not fit is read as JSON instead, and becomes a [`Difference`].

mod members;

use std::cell::Cell;
use std::fmt;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::unfit::Difference;
use super::wire::{List, Map, Place, View, Wire, whole};
use super::{IntOrString, Json};
use members::read_struct;

/// Why a place does not hold just what was read.
enum Flaw {
    /// The place cannot hold the value at all, and keeps its default.
    Refused(Json),
    Inside(Difference),
}

type Outcome = Option<Box<Flaw>>;

/// The `apiVersion` and `kind` that an object must have, if it has them.
pub(super) type Identity = [(&'static str, &'static str)];

/// What [`read`] could not carry over.
pub(super) struct Remainder {
    pub difference: Option<Difference>,
    /// Some field has a default in place of what was stored, or of nothing.
    pub has_made_up_values: bool,
    /// The value as a whole is of another type.
    pub is_refused: bool,
}

/// `value` is the default beforehand.
pub(super) fn read<'de, D: Deserializer<'de>>(
    value: &mut dyn Wire,
    identity: &Identity,
    from: D,
) -> Result<Remainder, D::Error> {
    let reading = Reading::default();
    let outcome = Filler { place: value.place(), identity, reading: &reading }.deserialize(from)?;
    let is_refused = matches!(outcome.as_deref(), Some(Flaw::Refused(_)));
    let difference = outcome.and_then(|flaw| reading.settle(*flaw, value.view()));
    Ok(Remainder { difference, has_made_up_values: reading.has_made_up_values.get(), is_refused })
}

/// As much of `json` as the type holds.
pub(super) fn fresh<T: Wire + Default>(json: Json) -> T {
    let mut value = T::default();
    // A JSON value has no syntax to go wrong.
    let _ = read(&mut value, &[], json);
    value
}

#[derive(Default)]
struct Reading {
    has_made_up_values: Cell<bool>,
}

impl Reading {
    #[inline]
    fn filler<'a>(&'a self, place: Place<'a>) -> Filler<'a> {
        Filler { place, identity: &[], reading: self }
    }

    /// `typed` is what the place holds now.
    #[cold]
    fn settle(&self, flaw: Flaw, typed: View<'_>) -> Option<Difference> {
        match flaw {
            Flaw::Inside(difference) => Some(difference),
            Flaw::Refused(stored) => {
                self.has_made_up_values.set(true);
                let typed = if matches!(typed, View::Absent) { None } else { Some(typed.to_json()) };
                Difference::of_refused(&stored, typed.as_ref())
            }
        }
    }
}

struct Filler<'a> {
    place: Place<'a>,
    identity: &'a Identity,
    reading: &'a Reading,
}

impl<'de> DeserializeSeed<'de> for Filler<'_> {
    type Value = Outcome;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Outcome, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Filler<'_> {
    type Value = Outcome;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any valid JSON value")
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Outcome, E> {
        Ok(self.place.take(truth.into()))
    }

    fn visit_i64<E>(self, int: i64) -> Result<Outcome, E> {
        Ok(self.place.take(int.into()))
    }

    fn visit_u64<E>(self, int: u64) -> Result<Outcome, E> {
        Ok(self.place.take(int.into()))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Outcome, E> {
        Ok(self.place.take(float.into()))
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<Outcome, E> {
        if let Place::Text(place) = self.place {
            *place = text.to_owned();
            return Ok(None);
        }
        Ok(self.place.take_text(text))
    }

    fn visit_string<E>(self, text: String) -> Result<Outcome, E> {
        if let Place::Text(place) = self.place {
            *place = text;
            return Ok(None);
        }
        Ok(self.place.take_text(&text))
    }

    fn visit_unit<E>(self) -> Result<Outcome, E> {
        Ok(self.place.take(Json::Null))
    }

    fn visit_none<E>(self) -> Result<Outcome, E> {
        Ok(self.place.take(Json::Null))
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Outcome, D::Error> {
        self.deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Outcome, A::Error> {
        match self.place.not_null() {
            Place::List(list) => read_list(list, items, self.reading),
            other => Ok(other.take(Json::deserialize(SeqAccessDeserializer::new(items))?)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Outcome, A::Error> {
        match self.place.not_null() {
            Place::Struct(fields) => read_struct(fields, self.identity, members, self.reading),
            Place::Map(map) => read_map(map, members, self.reading),
            other => Ok(other.take(Json::deserialize(MapAccessDeserializer::new(members))?)),
        }
    }
}

impl Place<'_> {
    #[inline]
    fn not_null(self) -> Self {
        if let Self::Nullable(place) = self { place.insert_default() } else { self }
    }

    fn take_text(self, text: &str) -> Outcome {
        match self.not_null() {
            Self::Enum(place) => place.set(text),
            Self::Literal(expected) if text == expected => {}
            Self::Time(place) if let Some(time) = plain_time(text) => *place = Some(time),
            other => return other.take(text.into()),
        }
        None
    }

    fn take(self, json: Json) -> Outcome {
        let as_int = |json: &Json| json.as_i64().or_else(|| whole(json.as_f64()?));
        match (self, json) {
            (Self::Nullable(place), Json::Null) => place.clear(),
            (Self::Nullable(place), json) => return place.insert_default().take(json),
            (Self::Bool(place), Json::Bool(truth)) => *place = truth,
            (Self::Int(place), json) if let Some(int) = as_int(&json) => *place = int,
            (Self::Float(place), json) if let Some(float) = exact_float(&json) => *place = float,
            (Self::Text(place), Json::String(text)) => *place = text,
            (Self::IntOrString(place), Json::String(text)) => *place = IntOrString::String(text),
            (Self::IntOrString(place), json) if let Some(int) = as_int(&json) => *place = IntOrString::Int(int),
            (Self::Object(place), Json::Object(members)) => *place = members,
            (Self::Json(place), json) => *place = json,
            (_, json) => return Some(Box::new(Flaw::Refused(json))),
        }
        None
    }
}

fn exact_float(json: &Json) -> Option<f64> {
    json.as_f64().filter(|&float| json.as_i64().is_none_or(|int| i128::from(int) == float as i128))
}

/// A time in the one spelling that the server and k8s-openapi write.
fn plain_time(text: &str) -> Option<Time> {
    let is_plain = matches!(
        text.as_bytes(),
        [_, _, _, _, b'-', _, _, b'-', _, _, b'T', _, _, b':', _, _, b':', b'0'..=b'5', _, b'Z']
    );
    if is_plain { text.parse().ok().map(Time) } else { None }
}

/// Adds an item only once there is one to read.
struct NextItem<'a> {
    list: &'a mut dyn List,
    reading: &'a Reading,
}

impl<'de> DeserializeSeed<'de> for NextItem<'_> {
    type Value = Outcome;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Outcome, D::Error> {
        self.reading.filler(self.list.push_default()).deserialize(from)
    }
}

fn read_list<'de, A: SeqAccess<'de>>(
    list: &mut dyn List,
    mut items: A,
    reading: &Reading,
) -> Result<Outcome, A::Error> {
    let mut differing = Vec::new();
    while let Some(outcome) = items.next_element_seed(NextItem { list, reading })? {
        if let Some(flaw) = outcome {
            let position = list.count() - 1;
            differing.extend(reading.settle(*flaw, list.item(position)).map(|below| (position, below)));
        }
    }
    if differing.is_empty() {
        return Ok(None);
    }
    let typed = (0..list.count()).map(|position| list.item(position).to_text()).collect();
    Ok(Some(Box::new(Flaw::Inside(Difference::Items { typed, differing }))))
}

fn read_map<'de, A: MapAccess<'de>>(map: &mut dyn Map, mut entries: A, reading: &Reading) -> Result<Outcome, A::Error> {
    let mut differing = members::Differing::default();
    while let Some(key) = entries.next_key::<String>()? {
        let mut failure = None;
        map.insert_filled(key, &mut |key, value| match entries.next_value_seed(reading.filler(value.place())) {
            Ok(outcome) => differing.set(key, outcome.and_then(|flaw| reading.settle(*flaw, value.view()))),
            Err(error) => failure = Some(error),
        });
        failure.map_or(Ok(()), Err)?;
    }
    Ok(differing.into_outcome())
}
