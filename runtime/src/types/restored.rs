//! An object with what its fields could not hold put back. Only the parts that differ go by way of a `Value`.

use crdc_core::support::Shape;
use serde::{Serialize, Serializer};

use super::members::{Member, show_members};
use super::unfit::Difference;
use super::wire::{List, Struct};
use super::{Json, View};

pub(super) enum Restored<'a> {
    Typed(View<'a>),
    Json(Json),
    /// Sorted by key.
    Members(Vec<(&'a str, Self)>),
    Items(Vec<Self>),
}

impl<'a> Restored<'a> {
    /// `identity` holds the members that a kind has besides its fields.
    pub fn of_kind(
        fields: &'a dyn Struct,
        identity: &[Member<'a>],
        difference: Option<&'a Difference>,
        shape: &Shape,
    ) -> Self {
        let differences = if let Some(Difference::Members(all)) = difference { all.as_slice() } else { &[] };
        Self::of_struct(fields, identity, differences, Some(shape))
    }

    /// `None` if the value is absent.
    fn of(typed: Option<View<'a>>, difference: &'a Difference, shape: Option<&Shape>) -> Option<Self> {
        match (typed, difference) {
            (Some(View::Struct(fields)), Difference::Members(all)) => Some(Self::of_struct(fields, &[], all, shape)),
            (None, Difference::Value { stored, typed: None, .. }) => stored.as_ref().map(View::Json).map(Self::Typed),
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

    fn of_struct(
        fields: &'a dyn Struct,
        identity: &[Member<'a>],
        differences: &'a [(String, Difference)],
        shape: Option<&Shape>,
    ) -> Self {
        const USUAL_MEMBERS: usize = 8;
        let mut members = Vec::with_capacity(USUAL_MEMBERS);
        show_members(fields, identity, |key, view| members.push((key, Self::Typed(view))));
        let mut added = Vec::new();
        for (key, difference) in differences {
            let below = shape.and_then(|shape| shape.declared(key).or(shape.values));
            match members.binary_search_by_key(&key.as_str(), |member| member.0) {
                Ok(position) => {
                    if let (_, Self::Typed(view)) = members[position] {
                        match Self::of(Some(view), difference, below) {
                            Some(member) => members[position].1 = member,
                            None => drop(members.remove(position)),
                        }
                    }
                }
                Err(_) => added.extend(Self::of(None, difference, below).map(|member| (key.as_str(), member))),
            }
        }
        if !added.is_empty() {
            members.append(&mut added);
            members.sort_by_key(|member| member.0);
        }
        Self::Members(members)
    }
}

/// If so, no item need be looked for.
fn is_unchanged(list: &dyn List, earlier: &[String]) -> bool {
    let mut now = Vec::with_capacity(earlier.iter().map(String::len).max().unwrap_or(0));
    let is_same = |(position, text): (usize, &String)| {
        now.clear();
        serde_json::to_writer(&mut now, &list.item(position)).is_ok() && now == text.as_bytes()
    };
    list.count() == earlier.len() && earlier.iter().enumerate().all(is_same)
}

impl Serialize for Restored<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Typed(view) => view.serialize(to),
            Self::Json(json) => json.serialize(to),
            Self::Members(members) => to.collect_map(members.iter().map(|(key, member)| (key, member))),
            Self::Items(items) => to.collect_seq(items),
        }
    }
}
