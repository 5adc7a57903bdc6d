//! `==`, and `+` on lists, both of which follow the left operand's list type.

use std::cmp::Ordering;

use bumpalo::collections::Vec as ArenaVec;
use crdc_document::{Node, Numbers, Tag};

use super::containers::member_shape;
use super::names::escape;
use super::ordering::{key_order, order};
use super::value::{List, Map};
use super::{Access, Cx, Error, NO_OVERLOAD, Res, Val, tenth};
use crate::release::Change;
use crate::shape::{Complaint, ListType};

pub fn equal<'a>(cx: &Cx<'a>, a: Val<'a>, b: Val<'a>) -> Res<'a, bool> {
    let has_own_price = matches!(a, Val::Ip(_) | Val::Cidr(_)) && cx.release.has(Change::LibraryEqualityEstimates);
    cx.charge(if has_own_price { 1 } else { comparison_cost(cx, a, b) });
    values_equal(cx, a, b)
}

/// A comparison that fails counts as a difference.
pub fn not_equal<'a>(cx: &Cx<'a>, a: Val<'a>, b: Val<'a>) -> bool {
    cx.charge(comparison_cost(cx, a, b));
    !values_equal(cx, a, b).unwrap_or(false)
}

fn comparison_cost(cx: &Cx<'_>, a: Val<'_>, b: Val<'_>) -> u64 {
    tenth(cx.charged_size(a).min(cx.charged_size(b)))
}

pub(super) fn values_equal<'a>(cx: &Cx<'a>, a: Val<'a>, b: Val<'a>) -> Res<'a, bool> {
    if let Val::Null = b { Ok(matches!(a, Val::Null)) } else { receiver_equals(cx, a, b) }
}

/// The server's own lists and maps ask each of their values directly, and not all of those take a null.
pub(super) fn receiver_equals<'a>(cx: &Cx<'a>, a: Val<'a>, b: Val<'a>) -> Res<'a, bool> {
    use Val::*;
    Ok(match (a, b) {
        (Null, _) => matches!(b, Null),
        (Unreadable(error), _) => return Err(error),
        (String(a), String(b)) | (Type(a), Type(b)) => a == b,
        (List(a), List(b)) => a.len() == b.len() && lists_equal(cx, a, b)?,
        (Map(a), Map(b)) => a.len() == b.len() && maps_equal(cx, a, b)?,
        (Optional(Some(&a)), Optional(Some(&b))) => values_equal(cx, a, b)?,
        (Optional(a), Optional(b)) => a.is_none() && b.is_none(),
        (Url(a), Url(b)) => a == b,
        (Ip(a), Ip(b)) => a == b,
        (Cidr(a), Cidr(b)) => a == b,
        (Quantity(a), Quantity(b)) => a.compare(*b).is_eq(),
        (Semver(a), Semver(b)) => a.compare(*b).is_eq(),
        (Format(a), Format(b)) => std::ptr::eq(a, b),
        (Untyped(a), Untyped(b)) => a.equals(b, Numbers::ByType),
        (List(self::List::Stored(..) | self::List::Extended(..)) | Map(self::Map::Stored(..)), _) => {
            return b.usable().and(Err(NO_OVERLOAD));
        }
        (Url(_) | Ip(_) | Cidr(_) | Quantity(_) | Semver(_) | Format(_), _) => return Err(NO_OVERLOAD),
        _ => order(a, b).is_ok_and(Ordering::is_eq),
    })
}

fn lists_equal<'a>(cx: &Cx<'a>, a: List<'a>, b: List<'a>) -> Res<'a, bool> {
    if let ListType::Atomic = a.list_type() {
        let compare = if a.is_from_object() { receiver_equals } else { values_equal };
        for (left, right) in a.iter().zip(b.iter()) {
            match left.and_then(|left| compare(cx, left, right.unwrap_or_else(Val::Unreadable))) {
                Err(_) if !a.is_from_object() => {}
                Ok(true) => {}
                other => return other,
            }
        }
        return Ok(true);
    }
    let identities = Identities::of(cx, a)?;
    let is_matched = cx.arena.alloc_slice_fill_copy(a.len(), false);
    for item in b.iter() {
        let Ok(item) = item else { return Ok(false) };
        let Some(position) = identities.position(cx, item)? else { return Ok(false) };
        is_matched[position] = true;
        if let (ListType::Map(_), Some(twin)) = (a.list_type(), a.get(position))
            && !values_equal(cx, twin?, item)?
        {
            return Ok(false);
        }
    }
    Ok(!cx.release.has(Change::DecodedListItems) || identities.distinct().all(|position| is_matched[position]))
}

fn maps_equal<'a>(cx: &Cx<'a>, a: Map<'a>, b: Map<'a>) -> Res<'a, bool> {
    let (Map::Stored(left, shape), Map::Stored(right, right_shape)) = (a, b) else {
        let compare = if matches!(a, Map::Stored(..)) { receiver_equals } else { values_equal };
        for (key, value) in a.iter() {
            if !b.get(key)?.map_or(Ok(false), |other| compare(cx, value?, other))? {
                return Ok(false);
            }
        }
        return Ok(true);
    };
    let visible = |member: &Node<'a>| shape.values.is_some() || !member.is_null();
    for member in left.children() {
        let other = right.find(member.key());
        let same = match (member_shape(shape, member.key()), Some(member).filter(visible), other.filter(visible)) {
            (None, ..) => other.is_none_or(|other| member.equals(other, Numbers::ByType)),
            (Some(own), Some(member), Some(other)) => {
                let other = other.value(member_shape(right_shape, member.key()).unwrap_or(own));
                receiver_equals(cx, member.value(own)?, other.unwrap_or_else(Val::Unreadable))?
            }
            (_, member, other) => member.is_none() && other.is_none(),
        };
        if !same {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn concatenate<'a>(cx: &Cx<'a>, a: List<'a>, b: List<'a>) -> Res<'a> {
    cx.reserve((a.len() + b.len()) * size_of::<Val<'_>>())?;
    let mut items = ArenaVec::with_capacity_in(a.len() + b.len(), cx.arena);
    for item in a.iter() {
        items.push(item.unwrap_or_else(Val::Unreadable));
    }
    let decodes_again = a.is_from_object() && !cx.release.has(Change::DecodedListItems);
    let list_type = a.list_type();
    let known = if let ListType::Atomic = list_type {
        None
    } else {
        Some((Identities::of(cx, a)?, Identities::of_items(cx, b, list_type)?))
    };
    for (position, item) in b.iter().enumerate() {
        let item = item?;
        match (&known, list_type) {
            (Some((left, _)), _) if let Some(twin) = left.position(cx, item)? => items[twin] = item,
            (Some((_, right)), ListType::Set) if right.first_position(cx, item)? != Some(position) => {}
            _ if decodes_again => items.push(decoded_again(item)),
            _ => items.push(item),
        }
    }
    let items = items.into_bump_slice();
    let is_plain = known.is_none() && cx.release.has(Change::DecodedListItems);
    Ok(Val::List(if a.is_from_object() && !is_plain { List::Extended(items, list_type) } else { List::Built(items) }))
}

/// An item that is added to a stored list is read by that list's schema, which wants a string for these.
fn decoded_again(item: Val<'_>) -> Val<'_> {
    Val::Unreadable(Error(match item {
        Val::Duration(_) => &Complaint::Other("invalid data, expected string, got time.Duration"),
        Val::Timestamp(_) => &Complaint::Other("invalid data, expected string, got time.Time"),
        Val::Bytes(_) => &Complaint::Other("invalid data, expected string, got []uint8"),
        _ => return item,
    }))
}

/// The items of a set or map list, sorted by what identifies them: Go's value, so `1` is not `1.0`.
struct Identities<'a> {
    sorted: &'a [(&'a [Val<'a>], usize)],
    list_type: &'static ListType,
}

impl<'a> Identities<'a> {
    /// Older servers index a stored set by its undecoded values.
    fn of(cx: &Cx<'a>, list: List<'a>) -> Res<'a, Self> {
        match (list, list.list_type()) {
            (List::Stored(node, _), list_type @ ListType::Set) if !cx.release.has(Change::DecodedListItems) => {
                Self::new(cx, node.children().map(|item| Ok(undecoded(item))), list_type)
            }
            (_, list_type) => Self::of_items(cx, list, list_type),
        }
    }

    fn of_items(cx: &Cx<'a>, list: List<'a>, list_type: &'static ListType) -> Res<'a, Self> {
        Self::new(cx, list.iter(), list_type)
    }

    fn new(cx: &Cx<'a>, items: impl Iterator<Item = Res<'a>>, list_type: &'static ListType) -> Res<'a, Self> {
        let mut sorted = ArenaVec::new_in(cx.arena);
        for (position, item) in items.enumerate() {
            cx.push(&mut sorted, (identity(cx, item?, list_type)?, position))?;
        }
        cx.reserve(0)?;
        sorted.sort_unstable_by(|a, b| identity_order(a.0, b.0).then(a.1.cmp(&b.1)));
        Ok(Self { sorted: sorted.into_bump_slice(), list_type })
    }

    fn twins(&self, cx: &Cx<'a>, item: Val<'a>) -> Res<'a, &'a [(&'a [Val<'a>], usize)]> {
        let wanted = identity(cx, item, self.list_type)?;
        let start = self.sorted.partition_point(|entry| identity_order(entry.0, wanted).is_lt());
        let end = self.sorted.partition_point(|entry| identity_order(entry.0, wanted).is_le());
        Ok(&self.sorted[start..end])
    }

    fn position(&self, cx: &Cx<'a>, item: Val<'a>) -> Res<'a, Option<usize>> {
        Ok(self.twins(cx, item)?.last().map(|entry| entry.1))
    }

    /// What [`Identities::position`] gives for each identity.
    fn distinct(&self) -> impl Iterator<Item = usize> {
        let alike = self.sorted.chunk_by(|a, b| identity_order(a.0, b.0).is_eq());
        alike.filter_map(|twins| twins.last().map(|entry| entry.1))
    }

    fn first_position(&self, cx: &Cx<'a>, item: Val<'a>) -> Res<'a, Option<usize>> {
        Ok(self.twins(cx, item)?.first().map(|entry| entry.1))
    }
}

fn identity<'a>(cx: &Cx<'a>, item: Val<'a>, list_type: &ListType) -> Res<'a, &'a [Val<'a>]> {
    let tag = match item {
        Val::Untyped(node) | Val::Map(Map::Stored(node, _)) | Val::List(List::Stored(node, _)) => node.tag(),
        _ => Tag::Null,
    };
    match (list_type, item, tag) {
        (ListType::Map(keys), Val::Map(Map::Stored(object, _)), _) => {
            // The server looks keys up by their escaped names, and so misses any that needs escaping.
            let key = |name: &&str| object.get(escape(name).as_deref().unwrap_or(name)).map_or(Val::Null, undecoded);
            Ok(cx.arena.alloc_slice_fill_iter(keys.iter().map(key)))
        }
        (ListType::Set, Val::List(_) | Val::Map(_), _) if cx.release.has(Change::DecodedListItems) => {
            Err(Error(&Complaint::Other("listSet operations are only supported on lists of scalar values")))
        }
        (_, _, Tag::Object) => Err(Error(&Complaint::Other(
            "internal error: runtime error: hash of unhashable type map[string]interface {}",
        ))),
        (_, _, Tag::List) => {
            Err(Error(&Complaint::Other("internal error: runtime error: hash of unhashable type []interface {}")))
        }
        _ => Ok(std::slice::from_ref(cx.arena.alloc(item))),
    }
}

fn identity_order(a: &[Val<'_>], b: &[Val<'_>]) -> Ordering {
    let mut orders = a.iter().zip(b).map(|(&a, &b)| a.type_name().cmp(b.type_name()).then_with(|| key_order(a, b)));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn undecoded(node: Node<'_>) -> Val<'_> {
    let scalar = node.as_str().map(Val::String).or(node.as_i64().map(Val::Int)).or(node.as_f64().map(Val::Double));
    scalar.or(node.as_bool().map(Val::Bool)).unwrap_or(if node.is_null() { Val::Null } else { Val::Untyped(node) })
}
