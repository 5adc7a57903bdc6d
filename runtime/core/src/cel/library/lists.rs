//! The lists and sets libraries.

use std::cmp::Ordering;

use bumpalo::collections::Vec as ArenaVec;

use super::functions;
use super::strings::search;
use crate::cel::Val::{Bool, Bytes, Int, List, Map, String};
use crate::cel::equality::values_equal;
use crate::cel::ordering::{key_order, order};
use crate::cel::value::List as Items;
use crate::cel::{Cx, Error, Res, Val, add};
use crate::release::Change;
use crate::shape::Complaint;

/// What the lists library charges for the list that it returns.
const NEW_LIST_COST: u64 = 10;

functions! {
    is_sorted as "isSorted"(cx) {
        [List(list)] => {
            let mut previous = None;
            let mut sorted = true;
            for item in traverse(cx, list)? {
                let item = item?;
                sorted = previous.replace(item).is_none_or(|previous| !order(previous, item).is_ok_and(Ordering::is_gt));
                if !sorted {
                    break;
                }
            }
            Bool(sorted)
        },
    }
    /// The compiler passes the zero of the items' type.
    sum as "sum"(cx) {
        [List(list), zero] => {
            let mut items = traverse(cx, list)?;
            let first = items.next().unwrap_or(Ok(zero))?;
            items.try_fold(first, |total, item| add(&cx.unmetered(), &[total, item?]))?
        },
    }
    min as "min"(cx) {
        [List(list)] => extreme(cx, list, Ordering::Less)?.ok_or(Error(&Complaint::Other("min called on empty list")))?,
    }
    max as "max"(cx) {
        [List(list)] => extreme(cx, list, Ordering::Greater)?.ok_or(Error(&Complaint::Other("max called on empty list")))?,
    }
    index_of as "indexOf"(cx) {
        [List(list), wanted] => Int(positions(cx, list, wanted)?.next().unwrap_or(-1)),
        [String(text), String(part)] => search(cx, text, part, None, false)?,
        [String(text), String(part), Int(from)] => search(cx, text, part, Some(from), false)?,
    }
    last_index_of as "lastIndexOf"(cx) {
        [List(list), wanted] => Int(positions(cx, list, wanted)?.last().unwrap_or(-1)),
        [String(text), String(part)] => search(cx, text, part, None, true)?,
        [String(text), String(part), Int(from)] => search(cx, text, part, Some(from), true)?,
    }
    sets_contain as "sets.contains"(cx) {
        [List(a), List(b)] => {
            cx.spend(pair_count(a, b))?;
            Bool(includes(cx, a, b)?)
        },
    }
    sets_equivalent as "sets.equivalent"(cx) {
        [List(a), List(b)] => {
            cx.spend(2 * pair_count(a, b))?;
            Bool(includes(cx, a, b)? && includes(cx, b, a)?)
        },
    }
    sets_intersect as "sets.intersects"(cx) {
        [List(a), List(b)] => {
            cx.spend(pair_count(a, b))?;
            Bool(a.iter().any(|item| item.and_then(|item| b.contains(cx, item)).unwrap_or(false)))
        },
    }
    range as "lists.range"(cx) {
        [Int(count)] => {
            check_range(cx, count)?;
            cx.spend(NEW_LIST_COST + count.try_into().unwrap_or(0))?;
            cx.list((0..count).map(|number| Ok(Int(number))))?
        },
    }
    slice as "slice"(cx) {
        [List(list), Int(start), Int(end)] => {
            let problem = match list.len() as i64 {
                _ if start < 0 || end < 0 => "negative indexes not supported".to_owned(),
                _ if start > end => "start index must be less than or equal to end index".to_owned(),
                length if length < end => format!("list is length {length}"),
                _ => {
                    cx.spend(NEW_LIST_COST + (end - start) as u64)?;
                    return cx.list((start..end).filter_map(|at| list.get(at as usize)));
                }
            };
            cx.fail(format_args!("cannot slice({start}, {end}), {problem}"))?
        },
    }
    reverse as "reverse"(cx) {
        [List(list)] => {
            cx.spend(NEW_LIST_COST + list.len() as u64)?;
            cx.list((0..list.len()).rev().filter_map(|at| list.get(at)))?
        },
    }
    flatten as "flatten"(cx) {
        [List(list)] => flattened(cx, list, 1)?,
        [List(_), Int(..0)] => cx.fail("level must be non-negative")?,
        [List(list), Int(depth)] => flattened(cx, list, depth)?,
    }
    distinct as "distinct"(cx) {
        [List(list)] => {
            cx.spend(self_comparison_cost(list.len(), list.get(0).and_then(Result::ok)))?;
            let mut kept = ArenaVec::new_in(cx.arena);
            for item in list.iter() {
                let item = item?;
                if !kept.iter().any(|&earlier| values_equal(cx, item, earlier).unwrap_or(false)) {
                    kept.push(item);
                }
            }
            Val::list(kept.into_bump_slice())
        },
    }
    sort as "sort"(cx) {
        [List(list)] => {
            let mut keyed = ArenaVec::new_in(cx.arena);
            for item in list.iter() {
                cx.push(&mut keyed, (item?, item?))?;
            }
            sorted_by_key(cx, &mut keyed)?
        },
    }
}

/// Sorts (key, item) pairs and gives the items.
pub(in crate::cel) fn sorted_by_key<'a>(cx: &Cx<'a>, keyed: &mut [(Val<'a>, Val<'a>)]) -> Res<'a> {
    cx.spend(self_comparison_cost(keyed.len(), keyed.first().map(|&(key, _)| key)))?;
    if keyed.first().is_some_and(|&(key, _)| !matches!(key, Val::Double(_)) && order(key, key).is_err()) {
        return cx.fail("list elements must be comparable");
    }
    if keyed.windows(2).any(|pair| pair[0].0.type_name() != pair[1].0.type_name()) {
        return cx.fail("list elements must have the same type");
    }
    let positions = cx.arena.alloc_slice_fill_iter(0..keyed.len());
    positions.sort_unstable_by(|&a, &b| key_order(keyed[a].0, keyed[b].0).then(a.cmp(&b)));
    cx.list(positions.iter().map(|&at| Ok(keyed[at].1)))
}

/// For comparing each item of a list with each, and returning a list. The server works it out in floats too.
fn self_comparison_cost(length: usize, first: Option<Val<'_>>) -> u64 {
    let per_pair = if matches!(first, Some(String(_) | Bytes(_))) { 2.1 } else { 2.0 };
    NEW_LIST_COST + ((length * length) as f64 * per_pair) as u64
}

/// The items, once the cost of reading them all is paid.
fn traverse<'a>(cx: &Cx<'a>, list: Items<'a>) -> Res<'a, impl Iterator<Item = Res<'a>> + use<'a>> {
    cx.spend(traversal_cost(List(list))).map(|()| list.iter())
}

fn traversal_cost(value: Val<'_>) -> u64 {
    match value {
        String(text) => text.len() as u64 / 10,
        Bytes(bytes) => bytes.len() as u64 / 10,
        List(list) => list.iter().map(|item| item.map_or(1, traversal_cost)).sum(),
        Map(map) => map.iter().map(|(key, value)| traversal_cost(key) + value.map_or(1, traversal_cost)).sum(),
        _ => 1,
    }
}

fn extreme<'a>(cx: &Cx<'a>, list: Items<'a>, wanted: Ordering) -> Res<'a, Option<Val<'a>>> {
    traverse(cx, list)?.try_fold(None, |best, item| {
        let item = item?;
        Ok(Some(best.filter(|&best| order(item, best).ok() != Some(wanted)).unwrap_or(item)))
    })
}

fn positions<'a>(cx: &Cx<'a>, list: Items<'a>, wanted: Val<'a>) -> Res<'a, impl Iterator<Item = i64>> {
    let is_wanted = move |item: Res<'a>| item.and_then(|item| values_equal(cx, item, wanted)).unwrap_or(false);
    Ok((0..).zip(traverse(cx, list)?).filter(move |&(_, item)| is_wanted(item)).map(|(position, _)| position))
}

fn pair_count(a: Items<'_>, b: Items<'_>) -> u64 {
    (a.len() * b.len()) as u64
}

fn includes<'a>(cx: &Cx<'a>, list: Items<'a>, part: Items<'a>) -> Res<'a, bool> {
    for item in part.iter() {
        if !list.contains(cx, item?)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn flattened<'a>(cx: &Cx<'a>, list: Items<'a>, depth: i64) -> Res<'a> {
    fn extend<'a>(cx: &Cx<'a>, out: &mut ArenaVec<'a, Val<'a>>, list: Items<'a>, depth: i64) -> Res<'a, ()> {
        cx.reserve(0)?;
        list.iter().try_for_each(|item| match item? {
            List(inner) if depth > 0 => extend(cx, out, inner, depth - 1),
            other => cx.push(out, other),
        })
    }
    cx.spend((list.len() as u64).saturating_mul(depth as u64).saturating_add(NEW_LIST_COST))?;
    let mut out = ArenaVec::new_in(cx.arena);
    extend(cx, &mut out, list, depth).map(|()| Val::list(out.into_bump_slice()))
}

fn check_range<'a>(cx: &Cx<'a>, count: i64) -> Res<'a, ()> {
    const LONGEST: i64 = 1_000_000;
    match count {
        _ if !cx.release.has(Change::CheckedRanges) => Ok(()),
        ..0 => cx.fail(format_args!("lists.range: size must be non-negative, got {count}")),
        0..=LONGEST => Ok(()),
        _ => cx.fail(format_args!("lists.range: size {count} exceeds maximum allowed ({LONGEST})")),
    }
}
