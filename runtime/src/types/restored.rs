//! An object with what its fields could not hold put back. Only the parts that differ go by way of a `Value`.

use std::collections::BTreeMap;

use crdc_core::support::Shape;
use serde::{Serialize, Serializer};

use super::unfit::Difference;
use super::wire::{List, Struct};
use super::{Json, View};

pub(super) enum Restored<'a> {
    Typed(View<'a>),
    Json(Json),
    Members(BTreeMap<&'a str, Self>),
    Items(Vec<Self>),
}

impl<'a> Restored<'a> {
    /// `identity` holds the members that a kind has besides its fields.
    pub fn of_kind(
        fields: &'a dyn Struct,
        identity: &[(&'a str, View<'a>)],
        difference: Option<&'a Difference>,
        shape: &Shape,
    ) -> Self {
        let differences = if let Some(Difference::Members(all)) = difference { all.as_slice() } else { &[] };
        let mut members = members(fields, differences, Some(shape));
        members.extend(identity.iter().map(|&(key, view)| (key, Self::Typed(view))));
        Self::Members(members)
    }

    /// `None` if the value is absent.
    fn of(typed: Option<View<'a>>, difference: &'a Difference, shape: Option<&Shape>) -> Option<Self> {
        match (typed, difference) {
            (Some(View::Struct(fields)), Difference::Members(all)) => Some(Self::Members(members(fields, all, shape))),
            (Some(View::List(list)), Difference::Items { typed, differing }) if is_unchanged(list, typed) => {
                let mut items: Vec<_> = (0..list.count()).map(|position| Self::Typed(list.item(position))).collect();
                for (position, below) in differing {
                    let item = Self::of(Some(list.item(*position)), below, shape.and_then(|shape| shape.items));
                    items[*position] = item.unwrap_or(Self::Typed(View::Null));
                }
                Some(Self::Items(items))
            }
            _ => difference.restore(typed.map(View::to_json), shape).map(Self::Json),
        }
    }
}

fn members<'a>(
    fields: &'a dyn Struct,
    differences: &'a [(String, Difference)],
    shape: Option<&Shape>,
) -> BTreeMap<&'a str, Restored<'a>> {
    let mut members = BTreeMap::new();
    fields.views(&mut |keys, views| {
        // Backwards, so that a field wins over its namesake among the rest.
        for (&key, &view) in keys.iter().zip(views).rev() {
            match view {
                View::Absent => {}
                View::Rest(rest) => {
                    members.extend(rest.iter().map(|(key, json)| (key.as_str(), Restored::Typed(View::Json(json)))));
                }
                _ => drop(members.insert(key, Restored::Typed(view))),
            }
        }
    });
    for (key, difference) in differences {
        let typed = if let Some(Restored::Typed(view)) = members.remove(key.as_str()) { Some(view) } else { None };
        let below = shape.and_then(|shape| shape.declared(key).or(shape.values));
        members.extend(Restored::of(typed, difference, below).map(|member| (key.as_str(), member)));
    }
    members
}

/// If so, no item need be looked for.
fn is_unchanged(list: &dyn List, earlier: &[String]) -> bool {
    list.count() == earlier.len() && earlier.iter().enumerate().all(|(at, text)| list.item(at).to_text() == *text)
}

impl Serialize for Restored<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Typed(view) => view.serialize(to),
            Self::Json(json) => json.serialize(to),
            Self::Members(members) => to.collect_map(members),
            Self::Items(items) => to.collect_seq(items),
        }
    }
}
