//! An object's members into a struct's fields.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::{Flaw, Identity, Outcome, Reading};
use crate::types::Json;
use crate::types::unfit::Difference;
use crate::types::wire::{CustomOptional, Keys, Place, Slot, Struct, View};

/// The members of one object that its fields do not hold as they were.
#[derive(Default)]
pub(super) struct Differing(Vec<(String, Option<Difference>)>);

impl Differing {
    /// A later member replaces an earlier one of the same name.
    #[inline]
    pub fn set(&mut self, key: &str, difference: Option<Difference>) {
        if difference.is_some() || !self.0.is_empty() {
            self.push(key, difference);
        }
    }

    #[cold]
    fn push(&mut self, key: &str, difference: Option<Difference>) {
        self.0.push((key.to_owned(), difference));
    }

    #[inline]
    pub fn into_outcome(self) -> Outcome {
        if self.0.is_empty() { None } else { self.sorted() }
    }

    #[cold]
    fn sorted(mut self) -> Outcome {
        self.0.reverse();
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
        self.0.dedup_by(|a, b| a.0 == b.0);
        let members = self.0.into_iter().filter_map(|(key, difference)| Some((key, difference?))).collect();
        Difference::of_members(members).map(|difference| Box::new(Flaw::Inside(difference)))
    }
}

enum Key {
    Field(usize),
    /// With the value that it must have.
    Identity(&'static str, &'static str),
    Unknown(String),
}

struct KeyFinder<'a> {
    keys: Keys,
    /// A server sorts its keys as the fields are sorted, so the search starts after the last one found.
    start: usize,
    identity: &'a Identity,
}

impl<'de> DeserializeSeed<'de> for KeyFinder<'_> {
    type Value = Key;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Key, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyFinder<'_> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    #[inline]
    fn visit_str<E>(self, key: &str) -> Result<Key, E> {
        let is_it = |known: &&str| crate::document::same_bytes(known.as_bytes(), key.as_bytes());
        let (earlier, later) = self.keys.split_at(self.start);
        if let Some(position) = later.iter().position(is_it) {
            return Ok(Key::Field(self.start + position));
        }
        Ok(self.elsewhere(earlier, key))
    }
}

impl KeyFinder<'_> {
    fn elsewhere(&self, earlier: &[&str], key: &str) -> Key {
        if let Some(position) = earlier.iter().position(|known| *known == key) {
            return Key::Field(position);
        }
        match self.identity.iter().find(|(name, _)| *name == key) {
            Some(&(name, expected)) => Key::Identity(name, expected),
            None => Key::Unknown(key.to_owned()),
        }
    }
}

/// Which of a struct's fields have been read.
#[derive(Default)]
struct Seen {
    first: u64,
    others: Vec<usize>,
}

impl Seen {
    #[inline]
    fn has(&self, position: usize) -> bool {
        if position < 64 { self.first & 1 << position != 0 } else { self.others.contains(&position) }
    }

    #[inline]
    fn add(&mut self, position: usize) {
        if position < 64 {
            self.first |= 1 << position;
        } else if !self.has(position) {
            self.others.push(position);
        }
    }
}

#[inline]
pub(super) fn read_struct<'de, A: MapAccess<'de>>(
    fields: &mut dyn Struct,
    identity: &Identity,
    mut members: A,
    reading: &Reading,
) -> Result<Outcome, A::Error> {
    let mut outcome = Ok(None);
    fields.slots(&mut |keys, slots| outcome = read_members(keys, slots, identity, &mut members, reading));
    outcome
}

#[inline]
fn read_members<'de, A: MapAccess<'de>>(
    keys: Keys,
    slots: &mut [Slot<'_>],
    identity: &Identity,
    members: &mut A,
    reading: &Reading,
) -> Result<Outcome, A::Error> {
    let keys = &keys[..keys.len() - usize::from(matches!(slots.last(), Some(Slot::Rest(_))))];
    let mut differing = Differing::default();
    let mut seen = Seen::default();
    let mut start = 0;
    while let Some(key) = members.next_key_seed(KeyFinder { keys, start, identity })? {
        match key {
            Key::Field(position) => {
                let slot = &mut slots[position];
                let is_repeat = seen.has(position);
                if is_repeat && let Slot::Required(field) = slot {
                    field.reset();
                }
                seen.add(position);
                start = position + 1;
                let flaw = match place_of(slot) {
                    Some(place) => members.next_value_seed(reading.filler(place))?,
                    None => Some(Box::new(Flaw::Refused(members.next_value()?))),
                };
                if flaw.is_some() || is_repeat {
                    differing.push(keys[position], flaw.and_then(|flaw| mend(slot, *flaw, reading)));
                }
            }
            Key::Identity(name, expected) => {
                let flaw = members.next_value_seed(reading.filler(Place::Literal(expected)))?;
                if let Some(Flaw::Refused(found)) = flaw.as_deref() {
                    return Err(Error::custom(format_args!("expected {name} {expected:?}, found {found}")));
                }
            }
            Key::Unknown(key) => keep_unknown(key, members.next_value()?, slots, &mut differing),
        }
    }
    for (position, slot) in slots.iter().enumerate() {
        if matches!(slot, Slot::Required(_) | Slot::CustomRequired(_)) && !seen.has(position) {
            differing.set(keys[position], missing(slot, reading));
        }
    }
    Ok(differing.into_outcome())
}

/// `None` for a type that has only serde's traits, whose value goes by way of JSON.
#[inline]
fn place_of<'a>(slot: &'a mut Slot<'_>) -> Option<Place<'a>> {
    match slot {
        Slot::Optional(field) => Some(field.insert_default()),
        Slot::Required(field) => Some(field.place()),
        Slot::Time(field) => Some(Place::Time(field)),
        _ => None,
    }
}

/// Deals with a value that no place took whole.
#[cold]
fn mend(slot: &mut Slot<'_>, flaw: Flaw, reading: &Reading) -> Option<Difference> {
    let Flaw::Refused(stored) = flaw else { return reading.settle(flaw, View::Absent) };
    let held = match slot {
        Slot::Required(field) => return reading.settle(Flaw::Refused(stored), field.view()),
        Slot::CustomRequired(field) => {
            if !field.set(&stored) {
                return reading.settle(Flaw::Refused(stored), View::Custom(*field));
            }
            Some(View::Custom(*field))
        }
        Slot::Optional(field) => {
            field.clear();
            None
        }
        Slot::CustomOptional(field) => field.replace_with(&stored).map(View::Custom),
        Slot::Sparse(field) => field.replace_with(&stored).map(View::Sparse),
        Slot::Time(field) => field.replace_with(&stored).map(View::Custom),
        Slot::Rest(_) => None,
    };
    // A null stands for an absent field.
    if held.is_none() && !stored.is_null() {
        return reading.settle(Flaw::Refused(stored), View::Absent);
    }
    Difference::between(Some(&stored), held.map(View::to_json).as_ref())
}

#[cold]
fn keep_unknown(key: String, stored: Json, slots: &mut [Slot<'_>], differing: &mut Differing) {
    match slots.last_mut() {
        Some(Slot::Rest(rest)) => drop(rest.insert(key, stored)),
        _ => differing.0.push((key, Some(Difference::of_unknown(stored)))),
    }
}

#[cold]
fn missing(slot: &Slot<'_>, reading: &Reading) -> Option<Difference> {
    let typed = match slot {
        Slot::Required(field) => field.view(),
        Slot::CustomRequired(field) => View::Custom(*field),
        _ => return None,
    };
    reading.has_made_up_values.set(true);
    Difference::between(None, Some(&typed.to_json()))
}
