//! From any of serde's self-describing formats straight into typed fields.
//!
//! A value that does not fit is read as JSON instead, and decoding goes on. So an error can name the object, whose
//! metadata may come later, and every field at fault.

mod custom;
mod members;
mod remainder;
mod scalars;

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Json;
use super::blank::Blank;
use super::unfit::Difference;
use super::wire::{Custom, List, Map, Receiver, View, Wire};
use members::{Leftovers, read_struct};
pub(super) use remainder::Remainder;
use remainder::{Problem, Step};
pub(super) use scalars::mismatch;

/// Why a place does not hold just what was read.
enum Flaw {
    /// The place cannot hold the value at all, and stays blank.
    Refused {
        stored: Json,
        expected: &'static str,
    },
    Inside(Remainder),
}

type Flawed = Option<Box<Flaw>>;

/// The `apiVersion` and `kind` that an object must have, if it has them.
pub(super) type Identity = [(&'static str, &'static str)];

/// `value` is blank beforehand.
pub(super) fn read<'de, D: Deserializer<'de>>(
    value: &mut dyn Wire,
    identity: &Identity,
    from: D,
) -> Result<Remainder, D::Error> {
    let outcome = Filler { place: value.place(), identity }.deserialize(from)?;
    Ok(outcome.map(|flaw| flaw.settle(Some(value.view()))).unwrap_or_default())
}

/// Like [`read`], for JSON that is known to be of the right kind. It has no syntax to go wrong.
pub(super) fn read_json(value: &mut dyn Wire, json: Json) -> Remainder {
    read(value, &[], json).unwrap_or_default()
}

/// The same, into a type that has only serde's traits.
pub(super) fn read_custom(value: &mut dyn Custom, json: Json) -> Remainder {
    custom::read(value, json, custom::Holder::Struct)
}

/// As much of `json` as the type holds.
pub(super) fn fresh<T: Wire + Blank>(json: Json) -> T {
    let mut value = T::blank();
    read_json(&mut value, json);
    value
}

impl Flaw {
    /// `typed` is what the place holds now, if it is set.
    #[cold]
    fn settle(self, typed: Option<View<'_>>) -> Remainder {
        match self {
            Self::Inside(remainder) => remainder,
            Self::Refused { stored, expected } => {
                let problem = Problem::Unreadable { why: mismatch(expected, &stored), stored: stored.clone() };
                Remainder::of_fault(problem, Some(stored), typed.map(View::to_json))
            }
        }
    }

    fn is_null(&self) -> bool {
        matches!(self, Self::Refused { stored: Json::Null, .. })
    }
}

struct Filler<'a> {
    place: Receiver<'a>,
    identity: &'a Identity,
}

impl<'a> Filler<'a> {
    #[inline]
    fn of(place: Receiver<'a>) -> Self {
        Self { place, identity: &[] }
    }
}

impl<'de> DeserializeSeed<'de> for Filler<'_> {
    type Value = Flawed;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Flawed, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Filler<'_> {
    type Value = Flawed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any valid JSON value")
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Flawed, E> {
        if let Receiver::Bool(place) = self.place {
            *place = truth;
            return Ok(None);
        }
        Ok(self.place.take(truth.into()))
    }

    fn visit_i64<E>(self, int: i64) -> Result<Flawed, E> {
        Ok(self.place.take(int.into()))
    }

    fn visit_u64<E>(self, int: u64) -> Result<Flawed, E> {
        match (self.place, i64::try_from(int)) {
            (Receiver::Int(place), Ok(int)) => *place = int,
            (place, _) => return Ok(place.take(int.into())),
        }
        Ok(None)
    }

    fn visit_f64<E>(self, float: f64) -> Result<Flawed, E> {
        Ok(self.place.take(float.into()))
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<Flawed, E> {
        if let Receiver::Text(place) = self.place {
            *place = text.to_owned();
            return Ok(None);
        }
        Ok(self.place.take_text(text))
    }

    fn visit_string<E>(self, text: String) -> Result<Flawed, E> {
        if let Receiver::Text(place) = self.place {
            *place = text;
            return Ok(None);
        }
        Ok(self.place.take_text(&text))
    }

    fn visit_unit<E>(self) -> Result<Flawed, E> {
        Ok(self.place.take(Json::Null))
    }

    fn visit_none<E>(self) -> Result<Flawed, E> {
        Ok(self.place.take(Json::Null))
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Flawed, D::Error> {
        self.deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Flawed, A::Error> {
        match self.place.not_null() {
            Receiver::List(list) => read_list(list, items),
            other => Ok(other.take(Json::deserialize(SeqAccessDeserializer::new(items))?)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Flawed, A::Error> {
        match self.place.not_null() {
            Receiver::Struct(fields) => read_struct(fields, self.identity, members),
            Receiver::Map(map) => read_map(map, members),
            other => Ok(other.take(Json::deserialize(MapAccessDeserializer::new(members))?)),
        }
    }
}

/// Adds an item only once there is one to read.
struct NextItem<'a>(&'a mut dyn List);

impl<'de> DeserializeSeed<'de> for NextItem<'_> {
    type Value = Flawed;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Flawed, D::Error> {
        Filler::of(self.0.push_blank()).deserialize(from)
    }
}

fn read_list<'de, A: SeqAccess<'de>>(list: &mut dyn List, mut items: A) -> Result<Flawed, A::Error> {
    let mut flaws = Vec::new();
    while let Some(outcome) = items.next_element_seed(NextItem(list))? {
        if let Some(flaw) = outcome {
            flaws.push((list.count() - 1, *flaw));
        }
    }
    Ok(if flaws.is_empty() { None } else { Some(flaws_of_items(list, flaws)) })
}

#[cold]
fn flaws_of_items(list: &dyn List, flaws: Vec<(usize, Flaw)>) -> Box<Flaw> {
    let mut differing = Vec::new();
    let mut faults = Vec::new();
    for (position, flaw) in flaws {
        let remainder = flaw.settle(Some(list.item(position)));
        if let Some(below) = remainder.into_difference(&Step::Item(position), &mut faults) {
            differing.push((position, below));
        }
    }
    let typed = (0..list.count()).map(|position| list.item(position).to_text()).collect();
    Box::new(Flaw::Inside(Remainder { difference: Some(Difference::Items { typed, differing }), faults }))
}

fn read_map<'de, A: MapAccess<'de>>(map: &mut dyn Map, mut entries: A) -> Result<Flawed, A::Error> {
    let mut leftovers = Leftovers::default();
    while let Some(key) = entries.next_key::<String>()? {
        let mut failure = None;
        map.insert_filled(key, &mut |key, value| match entries.next_value_seed(Filler::of(value.place())) {
            Ok(None) => {
                leftovers.forget(key);
                true
            }
            // A null stands for an absent entry.
            Ok(Some(flaw)) if flaw.is_null() => {
                leftovers.keep_unknown(key, Json::Null);
                false
            }
            Ok(Some(flaw)) => {
                leftovers.set(key, flaw.settle(Some(value.view())));
                true
            }
            Err(error) => {
                failure = Some(error);
                false
            }
        });
        failure.map_or(Ok(()), Err)?;
    }
    Ok(leftovers.into_outcome())
}
