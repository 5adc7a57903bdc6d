//! Lists and maps as values: building, indexing and membership.

use crdc_document::character_count;

use super::equality::{receiver_equals, values_equal};
use super::ordering::key_order;
use super::value::{List, Map};
use super::{Cx, Error, NO_OVERLOAD, Res, Val};
use crate::shape::Complaint;

/// A list literal; an absent optional item (`[?x]`) is `None`.
pub fn new_list<'a>(cx: &Cx<'a>, items: &[Option<Val<'a>>]) -> Res<'a> {
    cx.list(items.iter().flatten().copied().map(Ok))
}

/// A map literal. Of equal keys the last wins.
pub fn new_map<'a>(cx: &Cx<'a>, entries: &[(Val<'a>, Option<Val<'a>>)]) -> Res<'a> {
    let mut sorted = bumpalo::collections::Vec::<(Val<'a>, Val<'a>)>::new_in(cx.arena);
    for (key, value) in entries.iter().filter_map(|&(key, value)| Some((key, value?))) {
        if let Val::Bytes(_) | Val::Format(_) | Val::Semver(_) = key {
            return cx.fail(format_args!("internal error: runtime error: hash of unhashable type {}", key.type_name()));
        }
        match sorted.binary_search_by(|entry| key_order(entry.0, key)) {
            Ok(found) => sorted[found].1 = value,
            Err(place) => sorted.insert(place, (key, value)),
        }
    }
    Ok(Val::Map(Map::Built(sorted.into_bump_slice())))
}

/// A list's item may be [`Val::Unreadable`].
fn lookup<'a>(cx: &Cx<'a>, container: Val<'a>, key: Val<'a>) -> Res<'a, Option<Val<'a>>> {
    if !matches!(key, Val::Bool(_) | Val::Int(_) | Val::Uint(_) | Val::Double(_) | Val::String(_)) {
        return cx.fail(format_args!("invalid qualifier type: {}", key.type_name()));
    }
    match container.usable()? {
        Val::Map(map) => map.get(key),
        Val::List(list) => item(cx, list, key),
        _ => Ok(None),
    }
}

fn item<'a>(cx: &Cx<'a>, list: List<'a>, key: Val<'a>) -> Res<'a, Option<Val<'a>>> {
    let position = match key {
        Val::Int(index) => index,
        Val::Uint(index) if let Ok(index) = index.try_into() => index,
        Val::Double(index) if index.fract() == 0.0 && index.abs() < i64::MAX as f64 => index as i64,
        Val::Uint(_) | Val::Double(_) => return cx.fail(format_args!("unsupported index value {key} in list")),
        _ => return cx.fail(format_args!("unsupported index type '{}' in list", key.type_name())),
    };
    let Some(mut item) = usize::try_from(position).ok().and_then(|position| list.get(position)) else {
        return Ok(None);
    };
    if list.is_from_object() && !matches!(key, Val::Int(_)) {
        item = cx.fail(format_args!("unsupported index: {key}"));
    }
    Ok(Some(item.unwrap_or_else(Val::Unreadable)))
}

/// `container[key]` and `container.key`. An optional container gives an optional.
pub fn index<'a>(cx: &Cx<'a>, container: Val<'a>, key: impl FnOnce() -> Res<'a>) -> Res<'a> {
    if let Val::Optional(_) = container { optional_index(cx, container, key) } else { required(cx, container, key()?) }
}

fn required<'a>(cx: &Cx<'a>, container: Val<'a>, key: Val<'a>) -> Res<'a> {
    cx.charge(1);
    match (lookup(cx, container, key)?, container) {
        (Some(value), _) => value.usable(),
        (None, Val::List(_)) => cx.fail(format_args!("index out of bounds: {key}")),
        (None, _) => cx.fail(format_args!("no such key: {key}")),
    }
}

/// `container[?key]` and `container.?key`. After an empty optional the key is not evaluated.
pub fn optional_index<'a>(cx: &Cx<'a>, container: Val<'a>, key: impl FnOnce() -> Res<'a>) -> Res<'a> {
    match container {
        Val::Optional(None) => Ok(container),
        Val::Optional(Some(&inner)) | inner => Ok(cx.optional(if_there(cx, inner, key()?)?)),
    }
}

/// A look-up that costs nothing if it finds nothing.
fn if_there<'a>(cx: &Cx<'a>, container: Val<'a>, key: Val<'a>) -> Res<'a, Option<Val<'a>>> {
    let found = lookup(cx, container, key)?;
    Ok(cx.paid(found.is_some().into(), found))
}

/// `has(container.name)`.
pub fn has<'a>(cx: &Cx<'a>, container: Val<'a>, name: &'a str) -> Res<'a, bool> {
    let found = match container {
        Val::Optional(None) => None,
        Val::Optional(Some(&inner)) => if_there(cx, inner, Val::String(name))?,
        _ => cx.paid(1, lookup(cx, container, Val::String(name))?),
    };
    Ok(found.is_some())
}

impl<'a> List<'a> {
    pub(super) fn contains(self, cx: &Cx<'a>, wanted: Val<'a>) -> Res<'a, bool> {
        let mut otherwise = Ok(false);
        for item in self.iter() {
            match item.and_then(|item| receiver_equals(cx, item, wanted)) {
                Ok(true) => return Ok(true),
                Err(error) if otherwise.is_ok() && self.is_from_object() => otherwise = Err(error),
                _ => {}
            }
        }
        otherwise
    }
}

/// `wanted in container`.
pub fn is_in<'a>(cx: &Cx<'a>, wanted: Val<'a>, container: Val<'a>) -> Res<'a, bool> {
    match container {
        Val::List(list) => cx.spend(list.len() as u64).and_then(|()| list.contains(cx, wanted)),
        Val::Map(map) => Ok(cx.paid(1, map.get(wanted)?.is_some())),
        _ => Err(NO_OVERLOAD),
    }
}

/// `wanted in [constants]`, whose cost is fixed.
pub fn is_among<'a>(cx: &Cx<'a>, wanted: Val<'a>, constants: &[Val<'a>]) -> bool {
    constants.iter().any(|&constant| values_equal(cx, constant, wanted).unwrap_or(false))
}

pub fn size<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    args.first()
        .and_then(|value| value.size())
        .map(|size| Val::Int(size as i64))
        .ok_or(Error(&Complaint::NoOverload("no such overload: size")))
}

#[inline]
pub fn length(text: &str) -> i64 {
    character_count(text) as i64
}

impl<'a> Val<'a> {
    /// What an optional holds.
    pub fn present(self) -> Res<'a, Option<Val<'a>>> {
        if let Self::Optional(value) = self { Ok(value.copied()) } else { Err(NO_OVERLOAD) }
    }
}
