//! The comprehension macros. Every turn checks the budget.

use std::cell::Cell;

use bumpalo::collections::Vec as ArenaVec;

use super::ordering::key_order;
use super::value::Map;
use super::{Cx, Res, Val};
use crate::release::Change;

/// For asking, before each turn, whether the answer is still open.
const ALL_CONDITION_COST: u64 = 2;
const EXISTS_CONDITION_COST: u64 = 3;
/// For adding one to the count of `exists_one`.
const COUNT_COST: u64 = 2;

impl<'a> Val<'a> {
    /// A list's items or a map's keys.
    pub fn elements(self, cx: &Cx<'a>) -> Res<'a, impl Iterator<Item = Res<'a>> + use<'a>> {
        let is_map = matches!(self, Self::Map(_));
        Ok(self.pairs(cx)?.map(move |(key, value)| if is_map { Ok(key) } else { value }))
    }

    /// A list's indexes and items, or a map's keys and values.
    pub fn pairs(self, cx: &Cx<'a>) -> Res<'a, impl Iterator<Item = (Val<'a>, Res<'a>)> + use<'a>> {
        let (mut items, mut entries) = match self {
            Self::List(list) => (Some((0..).map(Val::Int).zip(list.iter())), None),
            Self::Map(map) => (None, Some(map.iter())),
            other => {
                let go_type = match other {
                    Self::Null => "Null",
                    Self::Int(_) => "Int",
                    Self::String(_) => "String",
                    _ => other.type_name(),
                };
                return cx.fail(format_args!("got 'types.{go_type}', expected iterable type"));
            }
        };
        Ok(std::iter::from_fn(move || items.as_mut().map_or_else(|| entries.as_mut()?.next(), Iterator::next)))
    }
}

#[inline]
pub fn all<'a, T>(cx: &Cx<'a>, items: impl Iterator<Item = T>, test: impl FnMut(T) -> Res<'a, bool>) -> Res<'a, bool> {
    search(cx, ALL_CONDITION_COST, items, false, test)
}

#[inline]
pub fn exists<'a, T>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    test: impl FnMut(T) -> Res<'a, bool>,
) -> Res<'a, bool> {
    search(cx, EXISTS_CONDITION_COST, items, true, test)
}

/// An item that gives `decisive` ends the search, and absorbs the errors of the others.
#[inline]
fn search<'a, T>(
    cx: &Cx<'a>,
    condition_cost: u64,
    mut items: impl Iterator<Item = T>,
    decisive: bool,
    mut test: impl FnMut(T) -> Res<'a, bool>,
) -> Res<'a, bool> {
    let mut outcome = Ok(!decisive);
    while let Some(item) = items.next() {
        cx.spend(condition_cost + 1)?;
        match test(item) {
            Ok(answer) if answer == decisive => {
                // The server only finds at the next turn that it may stop.
                return Ok(cx.paid(items.next().map_or(0, |_| condition_cost), decisive));
            }
            Ok(_) => {}
            error => outcome = outcome.and(error),
        }
    }
    outcome
}

#[inline]
pub fn exists_one<'a, T>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    mut test: impl FnMut(T) -> Res<'a, bool>,
) -> Res<'a, bool> {
    let mut count = Ok(0u64);
    for item in items {
        cx.spend(0)?;
        count = match test(item) {
            Ok(true) => cx.paid(COUNT_COST, count.map(|count| count + 1)),
            Ok(false) => count,
            Err(error) => Err(error),
        };
    }
    count.map(|count| count == 1)
}

/// What `make` gives for the items that `keep` accepts. The last error of `keep` wins, else the first of `make`.
#[inline]
fn gather<'a, T: Copy, U>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    mut keep: impl FnMut(T) -> Res<'a, bool>,
    mut make: impl FnMut(T) -> Res<'a, U>,
) -> Res<'a, &'a mut [U]> {
    let mut made = ArenaVec::new_in(cx.arena);
    let mut outcome = Ok(());
    for item in items {
        cx.spend(0)?;
        match keep(item) {
            Ok(true) => outcome = outcome.and(make(item).map(|value| made.push(value))),
            Ok(false) => {}
            Err(error) => outcome = Err(error),
        }
    }
    outcome.map(|()| made.into_bump_slice_mut())
}

/// `map`, `filter` and `transformList`.
#[inline]
pub fn transform_list<'a, T: Copy>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    keep: impl FnMut(T) -> Res<'a, bool>,
    make: impl FnMut(T) -> Res<'a>,
) -> Res<'a> {
    Ok(Val::list(gather(cx, items, keep, make)?))
}

pub fn transform_map<'a, T: Copy>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    keep: impl FnMut(T) -> Res<'a, bool>,
    make: impl FnMut(T) -> Res<'a, (Val<'a>, Val<'a>)>,
) -> Res<'a> {
    distinct_map(cx, gather(cx, items, keep, make)?)
}

pub fn transform_map_entry<'a, T: Copy>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    keep: impl FnMut(T) -> Res<'a, bool>,
    make: impl FnMut(T) -> Res<'a>,
) -> Res<'a> {
    let mut entries = ArenaVec::new_in(cx.arena);
    for map in gather(cx, items, keep, make)? {
        cx.reserve(0)?;
        for (key, value) in map.pairs(cx)? {
            cx.push(&mut entries, (key, value?))?;
        }
    }
    distinct_map(cx, entries.into_bump_slice_mut())
}

fn distinct_map<'a>(cx: &Cx<'a>, entries: &'a mut [(Val<'a>, Val<'a>)]) -> Res<'a> {
    entries.sort_unstable_by(|a, b| key_order(a.0, b.0));
    match entries.windows(2).find(|pair| key_order(pair[0].0, pair[1].0).is_eq()) {
        Some(pair) => cx.fail(format_args!("insert failed: key {} already exists", pair[0].0)),
        None => Ok(Val::Map(Map::Built(entries))),
    }
}

/// `make` gives the sort key and the item.
pub fn sort_by<'a, T: Copy>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    keep: impl FnMut(T) -> Res<'a, bool>,
    make: impl FnMut(T) -> Res<'a, (Val<'a>, Val<'a>)>,
) -> Res<'a> {
    super::library::sorted_by_key(cx, gather(cx, items, keep, make)?)
}

/// The same with `dyn` keys, for which sorting costs one unit.
pub fn sort_by_dyn<'a, T: Copy>(
    cx: &Cx<'a>,
    items: impl Iterator<Item = T>,
    keep: impl FnMut(T) -> Res<'a, bool>,
    make: impl FnMut(T) -> Res<'a, (Val<'a>, Val<'a>)>,
) -> Res<'a> {
    super::library::sorted_by_key(&cx.unmetered(), gather(cx, items, keep, make)?)
}

/// The variable of `optMap` or `optFlatMap`. To get its value, the server evaluates the optional a second time.
pub struct Held<'a> {
    value: Val<'a>,
    unpaid: Cell<u64>,
}

impl<'a> Held<'a> {
    pub fn read(&self, cx: &Cx<'a>) -> Res<'a> {
        cx.paid(self.unpaid.take(), self.value.usable())
    }
}

/// `optMap` and `optFlatMap`; `make` gives an optional.
pub fn if_present<'a>(
    cx: &Cx<'a>,
    optional: impl FnOnce() -> Res<'a>,
    make: impl FnOnce(&'a Held<'a>) -> Res<'a>,
) -> Res<'a> {
    let before = cx.spent.get();
    // One unit is for `hasValue()` the first time, and for `value()` the second.
    let optional = cx.paid(1, optional()?);
    let Some(value) = optional.present()? else { return Ok(cx.paid(1, optional)) };
    let held = cx.arena.alloc(Held { value, unpaid: Cell::new(cx.spent.get() - before) });
    if !cx.release.has(Change::LazyBindings) {
        cx.charge(held.unpaid.take());
    }
    make(held)
}
