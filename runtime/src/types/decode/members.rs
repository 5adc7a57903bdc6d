//! An object's members into a struct's fields.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::custom::{self, Holder};
use super::remainder::{Problem, Remainder, Step};
use super::{Filler, Flaw, Flawed, Identity};
use crate::types::unfit::Difference;
use crate::types::wire::{Keys, Reader, Receiver, Slot, Struct};
use crate::types::{Json, JsonObject};

/// The members of one object that its fields do not hold as they were. A later one replaces an earlier namesake.
#[derive(Default)]
pub(super) struct Leftovers(Vec<(String, Remainder)>);

impl Leftovers {
    #[inline]
    pub fn forget(&mut self, key: &str) {
        if !self.0.is_empty() {
            self.set(key, Remainder::default());
        }
    }

    #[cold]
    pub fn set(&mut self, key: &str, remainder: Remainder) {
        self.0.push((key.to_owned(), remainder));
    }

    #[cold]
    pub fn keep_unknown(&mut self, key: &str, stored: Json) {
        self.set(key, Remainder { difference: Some(Difference::of_unknown(stored)), faults: Vec::new() });
    }

    #[inline]
    pub fn into_outcome(self) -> Flawed {
        if self.0.is_empty() { None } else { self.joined() }
    }

    #[cold]
    fn joined(mut self) -> Flawed {
        self.0.reverse();
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
        self.0.dedup_by(|a, b| a.0 == b.0);
        let mut members = Vec::new();
        let mut faults = Vec::new();
        for (key, remainder) in self.0.into_iter().filter(|(_, remainder)| !remainder.is_empty()) {
            if let Some(below) = remainder.into_difference(&Step::Member(key.clone()), &mut faults) {
                members.push((key, below));
            }
        }
        let remainder = Remainder { difference: Difference::of_members(members), faults };
        if remainder.is_empty() { None } else { Some(Box::new(Flaw::Inside(remainder))) }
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
        let is_it = |known: &&str| crdc_core::support::same_bytes(known.as_bytes(), key.as_bytes());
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
    members: A,
) -> Result<Flawed, A::Error> {
    let mut reader = MemberReader { members, identity, outcome: Ok(None) };
    fields.offer(&mut reader);
    reader.outcome
}

struct MemberReader<'i, 'de, A: MapAccess<'de>> {
    members: A,
    identity: &'i Identity,
    outcome: Result<Flawed, A::Error>,
}

impl<'de, A: MapAccess<'de>> Reader for MemberReader<'_, 'de, A> {
    fn fill(&mut self, keys: Keys, slots: &mut [Slot<'_>]) {
        let (keys, slots, rest) = match slots {
            [Slot::Rest(rest), slots @ ..] => (&keys[1..], slots, Some(&mut **rest)),
            _ => (keys, slots, None),
        };
        self.outcome = read_members(keys, slots, rest, self.identity, &mut self.members);
    }
}

#[inline]
fn read_members<'de, A: MapAccess<'de>>(
    keys: Keys,
    slots: &mut [Slot<'_>],
    mut rest: Option<&mut JsonObject>,
    identity: &Identity,
    members: &mut A,
) -> Result<Flawed, A::Error> {
    let mut leftovers = Leftovers::default();
    let mut seen = Seen::default();
    let mut start = 0;
    while let Some(key) = members.next_key_seed(KeyFinder { keys, start, identity })? {
        match key {
            Key::Field(position) => {
                let slot = &mut slots[position];
                if seen.has(position) {
                    leftovers.forget(keys[position]);
                    if let Slot::Required(field) | Slot::Metadata(field) = slot {
                        field.reset();
                    }
                }
                seen.add(position);
                start = position + 1;
                let flaw = match place_of(slot) {
                    Some(place) => members.next_value_seed(Filler::of(place))?,
                    None => Some(Box::new(Flaw::Refused { stored: members.next_value()?, expected: "" })),
                };
                if let Some(flaw) = flaw {
                    leftovers.set(keys[position], settle(slot, *flaw));
                }
            }
            Key::Identity(name, expected) => {
                let flaw = members.next_value_seed(Filler::of(Receiver::Literal(expected)))?;
                if let Some(Flaw::Refused { stored, .. }) = flaw.as_deref() {
                    return Err(Error::custom(format_args!("expected {name} {expected:?}, found {stored}")));
                }
            }
            Key::Unknown(key) => match &mut rest {
                Some(rest) => drop(rest.insert(key, members.next_value()?)),
                None => leftovers.keep_unknown(&key, members.next_value()?),
            },
        }
    }
    for (position, slot) in slots.iter().enumerate() {
        if matches!(slot, Slot::Required(_) | Slot::CustomRequired(_)) && !seen.has(position) {
            leftovers.set(keys[position], missing(slot));
        }
    }
    Ok(leftovers.into_outcome())
}

/// `None` for a type that has only serde's traits, whose value goes by way of JSON.
#[inline]
fn place_of<'a>(slot: &'a mut Slot<'_>) -> Option<Receiver<'a>> {
    match slot {
        Slot::Optional(field) => Some(field.insert_blank()),
        Slot::Required(field) | Slot::Metadata(field) => Some(field.place()),
        Slot::Time(field) => Some(Receiver::Time(field)),
        _ => None,
    }
}

/// Deals with a value that no place took whole.
#[cold]
fn settle(slot: &mut Slot<'_>, flaw: Flaw) -> Remainder {
    let is_null = flaw.is_null();
    let Flaw::Refused { stored, expected } = flaw else { return flaw.settle(None) };
    match slot {
        Slot::Metadata(field) if is_null => null_for(Some(field.view().to_json())),
        Slot::Required(field) | Slot::Metadata(field) => Flaw::Refused { stored, expected }.settle(Some(field.view())),
        Slot::Optional(field) => {
            field.clear();
            if is_null { null_for(None) } else { Flaw::Refused { stored, expected }.settle(None) }
        }
        Slot::CustomRequired(field) => custom::read(*field, stored, Holder::Struct),
        Slot::CustomOptional(field) | Slot::Sparse(field) if is_null => {
            if field.set_null() {
                Remainder::default()
            } else {
                null_for(None)
            }
        }
        Slot::CustomOptional(field) => custom::read(*field, stored, Holder::Struct),
        Slot::Sparse(field) => custom::read(*field, stored, Holder::Twin),
        Slot::Time(field) if is_null => {
            **field = None;
            null_for(None)
        }
        Slot::Time(field) => custom::read(*field, stored, Holder::Struct),
        Slot::Rest(_) => Remainder::default(),
    }
}

/// A null stands for an absent field.
fn null_for(typed: Option<Json>) -> Remainder {
    Remainder { difference: Difference::between(Some(&Json::Null), typed.as_ref()), faults: Vec::new() }
}

#[cold]
fn missing(slot: &Slot<'_>) -> Remainder {
    match slot {
        Slot::Required(field) => Remainder::of_fault(Problem::Missing, None, Some(field.view().to_json())),
        Slot::CustomRequired(field) => Remainder::of_fault(Problem::Missing, None, Some(field.to_json())),
        _ => Remainder::default(),
    }
}
