//! The side table of what a decoded object held beyond its fields.

use crdc_core::support::Shape;
use crdc_document::path;

use super::Json;
use super::whereabouts::whereabouts;

/// What a stored object holds beyond its fields: unknown fields, and other spellings of the values that they show.
///
/// Each part is written back, and validated, until its field holds another value or it is [removed](Self::remove).
/// Empty by default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unfit(pub(super) Option<Box<Difference>>);

/// One part of a stored object that fits no field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnfitEntry<'a> {
    /// Such as `spec.ports[0].name`, with the positions that items had when they were decoded.
    pub path: String,
    /// Why it does not fit.
    pub misfit: Misfit,
    /// `None` for an absent field that a type of k8s-openapi shows as empty.
    pub stored: Option<&'a Json>,
}

/// Why a part of a stored object fits no field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Misfit {
    /// No field has this name.
    Unknown,
    /// The field holds the same meaning in other words: `None` for a null, or a time in another zone.
    Respelled,
    /// A list where the schema wants text of some `format`. The server admits that, and the field is empty.
    Tolerated,
}

/// Between the JSON that was stored and the JSON that the typed fields gave right after decoding it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Difference {
    Value {
        misfit: Misfit,
        stored: Option<Json>,
        typed: Option<Json>,
    },
    Members(Vec<(String, Difference)>),
    /// All the typed items are kept, as text, so that an item is found again after it has moved.
    Items {
        typed: Vec<String>,
        differing: Vec<(usize, Difference)>,
    },
}

impl Unfit {
    /// Whether the fields hold the whole object.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Each part, with the reason why it does not fit.
    pub fn iter(&self) -> impl Iterator<Item = UnfitEntry<'_>> {
        let mut entries = Vec::new();
        if let Some(difference) = &self.0 {
            difference.list(String::new(), &mut entries);
        }
        entries.into_iter()
    }

    /// Drops the parts at and below `path`, so that the fields are written as they are. Returns whether there were any.
    pub fn remove(&mut self, path: &str) -> bool {
        let Some(difference) = &mut self.0 else { return false };
        let mut has_removed = false;
        if !difference.keep_outside(path, "", &mut has_removed) {
            self.0 = None;
        }
        has_removed
    }

    pub(super) fn of(difference: Option<Difference>) -> Self {
        Self(difference.map(Box::new))
    }
}

impl Difference {
    pub fn of_unknown(stored: Json) -> Self {
        let misfit = if stored.is_null() { Misfit::Respelled } else { Misfit::Unknown };
        Self::Value { misfit, stored: Some(stored), typed: None }
    }

    pub fn of_members(members: Vec<(String, Self)>) -> Option<Self> {
        if members.is_empty() { None } else { Some(Self::Members(members)) }
    }

    pub fn between(stored: Option<&Json>, typed: Option<&Json>) -> Option<Self> {
        match (stored, typed) {
            (Some(Json::Object(stored)), Some(Json::Object(typed))) => {
                let mut members = Vec::new();
                for key in stored.keys().chain(typed.keys().filter(|key| !stored.contains_key(*key))) {
                    if let Some(below) = Self::between(stored.get(key), typed.get(key)) {
                        members.push((key.clone(), below));
                    }
                }
                Self::of_members(members)
            }
            (Some(Json::Array(stored)), Some(Json::Array(typed))) if stored.len() == typed.len() => {
                let mut differing = Vec::new();
                for (at, (stored, typed)) in stored.iter().zip(typed).enumerate() {
                    if let Some(below) = Self::between(Some(stored), Some(typed)) {
                        differing.push((at, below));
                    }
                }
                if differing.is_empty() {
                    return None;
                }
                Some(Self::Items { typed: typed.iter().map(Json::to_string).collect(), differing })
            }
            _ if stored == typed => None,
            (Some(stored), None) => Some(Self::of_unknown(stored.clone())),
            _ => Some(Self::Value { misfit: Misfit::Respelled, stored: stored.cloned(), typed: typed.cloned() }),
        }
    }

    /// Drops what is at or below `unwanted`, given that this is at `path`. Returns whether anything is left.
    fn keep_outside(&mut self, unwanted: &str, path: &str, has_removed: &mut bool) -> bool {
        if path == unwanted {
            *has_removed = true;
            return false;
        }
        if !unwanted.starts_with(path) {
            return true;
        }
        match self {
            Self::Value { .. } => true,
            Self::Members(members) => {
                members.retain_mut(|(key, below)| below.keep_outside(unwanted, &path::join(path, key), has_removed));
                !members.is_empty()
            }
            Self::Items { differing, .. } => {
                differing.retain_mut(|(at, below)| below.keep_outside(unwanted, &format!("{path}[{at}]"), has_removed));
                !differing.is_empty()
            }
        }
    }

    /// Puts the parts back into what the fields give. `shape` has the keys of its lists.
    pub fn restore(&self, current: Option<Json>, shape: Option<&Shape>) -> Option<Json> {
        match (self, current) {
            (Self::Value { stored, typed, .. }, current) if current == *typed => stored.clone(),
            (Self::Members(members), Some(Json::Object(mut object))) => {
                for (key, difference) in members {
                    let below = shape.and_then(|shape| shape.declared(key).or(shape.values));
                    if let Some(restored) = difference.restore(object.remove(key), below) {
                        object.insert(key.clone(), restored);
                    }
                }
                Some(object.into())
            }
            (Self::Items { typed, differing }, Some(Json::Array(mut items))) => {
                let places = whereabouts(typed, &items, shape);
                let below = shape.and_then(|shape| shape.items);
                for (at, difference) in differing {
                    if let Some(place) = places[*at] {
                        items[place] = difference.restore(Some(items[place].take()), below).unwrap_or_default();
                    }
                }
                Some(items.into())
            }
            (_, current) => current,
        }
    }

    fn list<'a>(&'a self, path: String, entries: &mut Vec<UnfitEntry<'a>>) {
        match self {
            Self::Value { misfit, stored, .. } => {
                entries.push(UnfitEntry { path, misfit: *misfit, stored: stored.as_ref() });
            }
            Self::Members(members) => {
                for (key, below) in members {
                    below.list(path::join(&path, key), entries);
                }
            }
            Self::Items { differing, .. } => {
                for (at, below) in differing {
                    below.list(format!("{path}[{at}]"), entries);
                }
            }
        }
    }
}
