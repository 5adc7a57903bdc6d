//! The side table of what a decoded object's fields could not hold.

use std::fmt::Write;

use super::Json;

/// The parts of a stored object that fit no field: values of another type, unknown fields, and the absence of
/// required ones. A cluster holds such objects when they were stored under an older schema.
///
/// Each part is written back, and validated, unless its field has been changed since. Empty by default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unfit(Option<Box<Difference>>);

/// Between the JSON that was stored and the JSON that the typed fields gave right after decoding it.
#[derive(Clone, Debug, PartialEq)]
enum Difference {
    Value {
        stored: Option<Json>,
        typed: Option<Json>,
    },
    Members(Vec<(String, Difference)>),
    /// All the typed items are kept, so that an item is found again after it has moved.
    Items {
        typed: Vec<Json>,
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
        let mut entries = Vec::new();
        if let Some(difference) = &self.0 {
            difference.list(String::new(), &mut entries);
        }
        entries
    }

    pub(super) fn between(stored: &Json, typed: &Json) -> Self {
        Self(Difference::between(Some(stored), Some(typed)).map(Box::new))
    }

    pub(super) fn restore(&self, object: Json) -> Json {
        match &self.0 {
            Some(difference) => difference.restore(Some(object)).unwrap_or_default(),
            None => object,
        }
    }
}

impl Difference {
    fn between(stored: Option<&Json>, typed: Option<&Json>) -> Option<Self> {
        match (stored, typed) {
            (Some(Json::Object(stored)), Some(Json::Object(typed))) => {
                let keys = stored.keys().chain(typed.keys().filter(|key| !stored.contains_key(*key)));
                let members: Vec<_> = keys
                    .filter_map(|key| Some((key.clone(), Self::between(stored.get(key), typed.get(key))?)))
                    .collect();
                if members.is_empty() { None } else { Some(Self::Members(members)) }
            }
            (Some(Json::Array(stored)), Some(Json::Array(typed))) if stored.len() == typed.len() => {
                let items = stored.iter().zip(typed).enumerate();
                let differing: Vec<_> = items
                    .filter_map(|(at, (stored, typed))| Some((at, Self::between(Some(stored), Some(typed))?)))
                    .collect();
                if differing.is_empty() { None } else { Some(Self::Items { typed: typed.clone(), differing }) }
            }
            _ if stored == typed => None,
            _ => Some(Self::Value { stored: stored.cloned(), typed: typed.cloned() }),
        }
    }

    fn restore(&self, current: Option<Json>) -> Option<Json> {
        match (self, current) {
            (Self::Value { stored, typed }, current) if current == *typed => stored.clone(),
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

    fn list<'a>(&'a self, mut path: String, entries: &mut Vec<(String, Option<&'a Json>)>) {
        match self {
            Self::Value { stored, .. } => entries.push((path, stored.as_ref())),
            Self::Members(members) => {
                for (key, below) in members {
                    below.list(crate::path::join(&path, key), entries);
                }
            }
            Self::Items { differing, .. } => {
                let length = path.len();
                for (at, below) in differing {
                    path.truncate(length);
                    let _ = write!(path, "[{at}]");
                    below.list(path.clone(), entries);
                }
            }
        }
    }
}

/// Where each of the `earlier` items is now: at an equal item or else, if it was edited, where it was.
fn whereabouts(earlier: &[Json], now: &[Json]) -> Vec<Option<usize>> {
    let mut unclaimed = std::collections::HashMap::<&Json, std::collections::VecDeque<usize>>::new();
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
