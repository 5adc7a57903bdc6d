//! From typed fields to any of serde's formats. An object's keys are sorted.

use crdc_core::support::{Node, Tag};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::Json;
use super::custom_document::with_node;
use super::members::{Member, show_members};
use super::sparse::without_unset;
use super::wire::{List, Map, Struct, View};

impl View<'_> {
    pub fn to_json(self) -> Json {
        serde_json::to_value(self).unwrap_or_default()
    }

    pub(super) fn to_text(self) -> String {
        serde_json::to_string(&self).unwrap_or_default()
    }
}

impl Serialize for View<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Text(text) => to.serialize_str(text),
            Self::Struct(fields) => write_struct(fields, &[], to),
            Self::List(list) => write_list(list, to),
            other => write_other(other, to),
        }
    }
}

fn write_other<S: Serializer>(view: View<'_>, to: S) -> Result<S::Ok, S::Error> {
    match view {
        View::Bool(truth) => to.serialize_bool(truth),
        View::Int(int) => to.serialize_i64(int),
        View::Float(float) if float.is_finite() => to.serialize_f64(float),
        View::Map(map) => write_map(map, to),
        View::Json(json) => json.serialize(to),
        View::Object(object) | View::Rest(object) => object.serialize(to),
        View::Custom(value) => with_node(value, |node| match node {
            Some(node) => Written(node).serialize(to),
            None => value.to_json().serialize(to),
        }),
        View::Sparse(value) => without_unset(value).serialize(to),
        _ => to.serialize_unit(),
    }
}

/// It recurses no deeper than the value that it was made from.
struct Written<'a>(Node<'a>);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let node = self.0;
        match node.tag() {
            Tag::Null => to.serialize_unit(),
            Tag::Bool => to.serialize_bool(node.as_bool().unwrap_or_default()),
            Tag::Int => to.serialize_i64(node.as_i64().unwrap_or_default()),
            Tag::Float => to.serialize_f64(node.as_f64().unwrap_or_default()),
            Tag::String => to.serialize_str(node.as_str().unwrap_or_default()),
            Tag::List => to.collect_seq(node.children().map(Self)),
            Tag::Object => to.collect_map(node.children().map(|member| (member.key(), Self(member)))),
        }
    }
}

fn write_list<S: Serializer>(list: &dyn List, to: S) -> Result<S::Ok, S::Error> {
    let count = list.count();
    let mut items = to.serialize_seq(Some(count))?;
    for position in 0..count {
        items.serialize_element(&list.item(position))?;
    }
    items.end()
}

fn write_map<S: Serializer>(map: &dyn Map, to: S) -> Result<S::Ok, S::Error> {
    let mut entries = to.serialize_map(Some(map.count()))?;
    let mut outcome = Ok(());
    map.each(&mut |key, value| {
        if outcome.is_ok() {
            outcome = entries.serialize_entry(key, &value);
        }
    });
    outcome.and_then(|()| entries.end())
}

/// `identity` holds the members that a kind has besides its fields.
pub(super) fn write_struct<'a, S: Serializer>(
    fields: &'a dyn Struct,
    identity: &[Member<'a>],
    to: S,
) -> Result<S::Ok, S::Error> {
    // Only a binary format starts with the length.
    let count = if to.is_human_readable() { None } else { Some(count_members(fields, identity)) };
    let mut members = to.serialize_map(count)?;
    let mut failure = None;
    show_members(fields, identity, |key: &str, view: View<'_>| {
        let outcome = match view {
            _ if failure.is_some() => return,
            View::Text(text) => members.serialize_entry(key, text),
            _ => members.serialize_entry(key, &view),
        };
        if let Err(error) = outcome {
            failure = Some(error);
        }
    });
    failure.map_or_else(|| members.end(), Err)
}

fn count_members<'a>(fields: &'a dyn Struct, identity: &[Member<'a>]) -> usize {
    let mut count = 0;
    show_members(fields, identity, |_, _| count += 1);
    count
}
