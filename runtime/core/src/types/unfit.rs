//! The side table of what a decoded object's fields could not hold.

use std::fmt;

use super::Json;
use crate::path;

/// The parts of a stored object that fit no field: values of another type, unknown fields, and the absence of
/// required ones. A cluster holds such objects when they were stored under an older schema.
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
    /// `None` if it is [`Misfit::Missing`].
    pub stored: Option<&'a Json>,
}

/// Why a part of a stored object fits no field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Misfit {
    /// The field cannot hold the value, such as `"3"` for an integer. It shows `None` or a zero instead.
    Wrong,
    /// A required field is absent. It shows a zero.
    Missing,
    /// No field has this name.
    Unknown,
    /// The field holds the same meaning in other words: `None` for a null, or a time in another zone.
    Respelled,
}

/// The stored values that an object's fields hide, because they cannot hold them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WrongValues {
    /// Each path, and what is stored there.
    pub values: Vec<(String, Json)>,
}

impl fmt::Display for WrongValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_SHOWN: usize = 64;
        let mut separator = "";
        for (path, stored) in &self.values {
            let stored = stored.to_string();
            let shown = &stored[..stored.floor_char_boundary(LONGEST_SHOWN)];
            let cut = if shown.len() < stored.len() { "…" } else { "" };
            write!(f, "{separator}{}: the stored value {shown}{cut} does not fit the field", path.escape_debug())?;
            separator = "; ";
        }
        Ok(())
    }
}

impl std::error::Error for WrongValues {}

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

    /// Each part's path, and what was stored there: `None` for a required field that was missing.
    pub fn entries(&self) -> Vec<(String, Option<&Json>)> {
        self.iter().map(|entry| (entry.path, entry.stored)).collect()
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

    pub(super) fn between(stored: &Json, typed: &Json) -> Self {
        Self(Difference::between(Some(stored), Some(typed)).map(Box::new))
    }

    /// The wrong values that would still be written, given what the fields now hold.
    pub(super) fn wrong_values_hidden_by(&self, fields: impl FnOnce() -> Json) -> Vec<(String, Json)> {
        let mut values = Vec::new();
        if let Some(difference) = &self.0 {
            difference.list_hidden(Some(&fields()), String::new(), &mut values);
        }
        values
    }

    pub(super) fn restore(&self, object: Json) -> Json {
        match &self.0 {
            Some(difference) => difference.restore(Some(object)).unwrap_or_default(),
            None => object,
        }
    }
}

impl Difference {
    /// For a value that its field took.
    pub fn between(stored: Option<&Json>, typed: Option<&Json>) -> Option<Self> {
        Self::compare(stored, typed, false)
    }

    /// For a value that its field refused whole, so that the typed side is only a default.
    pub fn of_refused(stored: &Json, typed: Option<&Json>) -> Option<Self> {
        Self::compare(Some(stored), typed, true)
    }

    pub fn of_unknown(stored: Json) -> Self {
        let misfit = if stored.is_null() { Misfit::Respelled } else { Misfit::Unknown };
        Self::Value { misfit, stored: Some(stored), typed: None }
    }

    /// What is missing is listed after what was stored.
    pub fn of_members(mut members: Vec<(String, Self)>) -> Option<Self> {
        members.sort_by_key(|(_, below)| matches!(below, Self::Value { stored: None, .. }));
        if members.is_empty() { None } else { Some(Self::Members(members)) }
    }

    fn compare(stored: Option<&Json>, typed: Option<&Json>, is_refused: bool) -> Option<Self> {
        match (stored, typed) {
            (Some(Json::Object(stored)), Some(Json::Object(typed))) => {
                let mut members = Vec::new();
                for key in stored.keys().chain(typed.keys().filter(|key| !stored.contains_key(*key))) {
                    if let Some(below) = Self::compare(stored.get(key), typed.get(key), is_refused) {
                        members.push((key.clone(), below));
                    }
                }
                Self::of_members(members)
            }
            (Some(Json::Array(stored)), Some(Json::Array(typed))) if stored.len() == typed.len() => {
                let mut differing = Vec::new();
                for (at, (stored, typed)) in stored.iter().zip(typed).enumerate() {
                    if let Some(below) = Self::compare(Some(stored), Some(typed), is_refused) {
                        differing.push((at, below));
                    }
                }
                if differing.is_empty() { None } else { Some(Self::Items { typed: texts(typed), differing }) }
            }
            _ if stored == typed => None,
            _ => {
                let misfit = match stored {
                    None => Misfit::Missing,
                    Some(_) if is_refused => Misfit::Wrong,
                    Some(stored) if typed.is_none() && !stored.is_null() => Misfit::Unknown,
                    Some(_) => Misfit::Respelled,
                };
                Some(Self::Value { misfit, stored: stored.cloned(), typed: typed.cloned() })
            }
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

    fn restore(&self, current: Option<Json>) -> Option<Json> {
        match (self, current) {
            (Self::Value { stored, typed, .. }, current) if current == *typed => stored.clone(),
            (Self::Members(members), Some(Json::Object(mut object))) => {
                for (key, difference) in members {
                    let restored = difference.restore(object.remove(key));
                    object.extend(restored.map(|value| (key.clone(), value)));
                }
                Some(object.into())
            }
            (Self::Items { typed, differing }, Some(Json::Array(mut items))) => {
                let places = whereabouts(typed, &items);
                for (place, difference) in
                    differing.iter().filter_map(|(at, difference)| Some((places[*at]?, difference)))
                {
                    items[place] = difference.restore(Some(items[place].take())).unwrap_or_default();
                }
                Some(items.into())
            }
            (_, current) => current,
        }
    }

    /// Goes where `restore` does.
    fn list_hidden(&self, current: Option<&Json>, path: String, values: &mut Vec<(String, Json)>) {
        match (self, current) {
            (Self::Value { misfit: Misfit::Wrong, stored: Some(stored), typed }, _) if current == typed.as_ref() => {
                values.push((path, stored.clone()));
            }
            (Self::Members(members), Some(Json::Object(object))) => {
                for (key, below) in members {
                    below.list_hidden(object.get(key), path::join(&path, key), values);
                }
            }
            (Self::Items { typed, differing }, Some(Json::Array(items))) => {
                let places = whereabouts(typed, items);
                for (at, below) in differing {
                    if let Some(place) = places[*at] {
                        below.list_hidden(items.get(place), format!("{path}[{at}]"), values);
                    }
                }
            }
            _ => {}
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

fn texts(items: &[Json]) -> Vec<String> {
    items.iter().map(Json::to_string).collect()
}

/// Where each of the `earlier` items is now: at an equal item or else, if it was edited, where it was.
fn whereabouts(earlier: &[String], now: &[Json]) -> Vec<Option<usize>> {
    let now = texts(now);
    let mut unclaimed = std::collections::HashMap::<&String, std::collections::VecDeque<usize>>::new();
    let stayed = |at: usize| earlier.get(at) == now.get(at);
    for (at, item) in now.iter().enumerate() {
        if !stayed(at) {
            unclaimed.entry(item).or_default().push_back(at);
        }
    }
    let place = |(at, item)| if stayed(at) { Some(at) } else { unclaimed.get_mut(item)?.pop_front() };
    let mut places: Vec<_> = earlier.iter().enumerate().map(place).collect();
    for at in unclaimed.into_values().flatten().filter(|&at| at < earlier.len()) {
        places[at].get_or_insert(at);
    }
    places
}
