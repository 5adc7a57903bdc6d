//! Logic, arithmetic and ordering.

use std::cmp::Ordering;

use crdc_document::{character_count, is_ascii, same_bytes};

use super::equality::concatenate;
use super::ordering::order;
use super::{Cx, Error, NO_OVERLOAD, OVERFLOW, Res, UNSIGNED_OVERFLOW, Val, print, tenth};
use crate::go::time::Time;
use crate::shape::Complaint;

const DIVISION_BY_ZERO: Error<'static> = Error(&Complaint::Other("division by zero"));
const MODULUS_BY_ZERO: Error<'static> = Error(&Complaint::Other("modulus by zero"));
const NANOS: i128 = 1_000_000_000;

/// `left || right`: true if either is, even if the other fails.
#[inline]
pub fn or<'a>(left: impl FnOnce() -> Res<'a, bool>, right: impl FnOnce() -> Res<'a, bool>) -> Res<'a, bool> {
    let left = left();
    if let Ok(true) = left { left } else { settle(true, left, right()) }
}

/// `left && right`: false if either is, even if the other fails.
#[inline]
pub fn and<'a>(left: impl FnOnce() -> Res<'a, bool>, right: impl FnOnce() -> Res<'a, bool>) -> Res<'a, bool> {
    let left = left();
    if let Ok(false) = left { left } else { settle(false, left, right()) }
}

#[inline]
fn settle<'a>(decisive: bool, left: Res<'a, bool>, right: Res<'a, bool>) -> Res<'a, bool> {
    if right.is_ok_and(|right| right == decisive) { right } else { left.and(right) }
}

/// `a == b` on strings.
#[inline]
pub fn same_text(cx: &Cx<'_>, a: &str, b: &str) -> bool {
    let shorter = a.len().min(b.len());
    cx.charge(if shorter <= 10 { u64::from(shorter > 0) } else { shared_length_cost(a, b) });
    same_bytes(a.as_bytes(), b.as_bytes())
}

fn shared_length_cost(a: &str, b: &str) -> u64 {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let plain = is_ascii(short.as_bytes()) && is_ascii(&long.as_bytes()[..short.len()]);
    tenth(if plain { short.len() } else { short.chars().zip(long.chars()).count() })
}

pub fn compare<'a>(cx: &Cx<'a>, a: Val<'a>, b: Val<'a>) -> Res<'a, Ordering> {
    cx.charge(match (a, b) {
        (Val::String(a), Val::String(b)) => shared_length_cost(a, b),
        (Val::Bytes(a), Val::Bytes(b)) => tenth(a.len().min(b.len())),
        _ => 1,
    });
    order(a, b)
}

#[inline]
pub fn add_ints<'a>(a: i64, b: i64) -> Res<'a, i64> {
    a.checked_add(b).ok_or(OVERFLOW)
}

#[inline]
pub fn subtract_ints<'a>(a: i64, b: i64) -> Res<'a, i64> {
    a.checked_sub(b).ok_or(OVERFLOW)
}

#[inline]
pub fn multiply_ints<'a>(a: i64, b: i64) -> Res<'a, i64> {
    a.checked_mul(b).ok_or(OVERFLOW)
}

#[inline]
pub fn divide_ints<'a>(a: i64, b: i64) -> Res<'a, i64> {
    a.checked_div(b).ok_or(if b == 0 { DIVISION_BY_ZERO } else { OVERFLOW })
}

#[inline]
pub fn modulo_ints<'a>(a: i64, b: i64) -> Res<'a, i64> {
    a.checked_rem(b).ok_or(if b == 0 { MODULUS_BY_ZERO } else { OVERFLOW })
}

pub fn add<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    use Val::*;
    match *args {
        [Int(a), Int(b)] => add_ints(a, b).map(Int),
        [Uint(a), Uint(b)] => a.checked_add(b).map(Uint).ok_or(UNSIGNED_OVERFLOW),
        [Double(a), Double(b)] => Ok(Double(a + b)),
        [String(a), String(b)] => {
            cx.spend(tenth(character_count(a) + character_count(b)))?;
            cx.reserve(a.len() + b.len())?;
            Ok(String(print(cx.arena, format_args!("{a}{b}"))))
        }
        [Bytes(a), Bytes(b)] => {
            cx.spend(tenth(a.len() + b.len()))?;
            cx.reserve(a.len() + b.len())?;
            Ok(Bytes(
                cx.arena.alloc_slice_fill_with(a.len() + b.len(), |at| {
                    a.get(at).copied().unwrap_or_else(|| b[at - a.len()])
                }),
            ))
        }
        [List(a), List(b)] => concatenate(cx, a, b),
        [Duration(a), Duration(b)] => add_ints(a, b).map(Duration),
        [Timestamp(time), Duration(span)] | [Duration(span), Timestamp(time)] => shifted(time, span.into()),
        _ => Err(NO_OVERLOAD),
    }
}

pub fn subtract<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    use Val::*;
    match *args {
        [Int(a), Int(b)] => subtract_ints(a, b).map(Int),
        [Uint(a), Uint(b)] => a.checked_sub(b).map(Uint).ok_or(UNSIGNED_OVERFLOW),
        [Double(a), Double(b)] => Ok(Double(a - b)),
        [Duration(a), Duration(b)] => subtract_ints(a, b).map(Duration),
        [Timestamp(time), Duration(span)] => shifted(time, -i128::from(span)),
        [Timestamp(a), Timestamp(b)] => i64::try_from(nanos(a) - nanos(b)).map(Duration).map_err(|_| OVERFLOW),
        _ => Err(NO_OVERLOAD),
    }
}

pub fn multiply<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    match *args {
        [Val::Int(a), Val::Int(b)] => multiply_ints(a, b).map(Val::Int),
        [Val::Uint(a), Val::Uint(b)] => a.checked_mul(b).map(Val::Uint).ok_or(UNSIGNED_OVERFLOW),
        [Val::Double(a), Val::Double(b)] => Ok(Val::Double(a * b)),
        _ => Err(NO_OVERLOAD),
    }
}

pub fn divide<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    match *args {
        [Val::Int(a), Val::Int(b)] => divide_ints(a, b).map(Val::Int),
        [Val::Uint(a), Val::Uint(b)] => a.checked_div(b).map(Val::Uint).ok_or(DIVISION_BY_ZERO),
        [Val::Double(a), Val::Double(b)] => Ok(Val::Double(a / b)),
        _ => Err(NO_OVERLOAD),
    }
}

pub fn modulo<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    match *args {
        [Val::Int(a), Val::Int(b)] => modulo_ints(a, b).map(Val::Int),
        [Val::Uint(a), Val::Uint(b)] => a.checked_rem(b).map(Val::Uint).ok_or(MODULUS_BY_ZERO),
        _ => Err(NO_OVERLOAD),
    }
}

pub fn negate<'a>(_: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    match *args {
        [Val::Int(int)] => subtract_ints(0, int).map(Val::Int),
        [Val::Double(double)] => Ok(Val::Double(-double)),
        [Val::Duration(span)] => subtract_ints(0, span).map(Val::Duration),
        _ => Err(NO_OVERLOAD),
    }
}

fn nanos(time: Time) -> i128 {
    i128::from(time.seconds) * NANOS + i128::from(time.nanos)
}

fn shifted<'a>(time: Time, by: i128) -> Res<'a> {
    let total = nanos(time) + by;
    in_range(Time { seconds: total.div_euclid(NANOS) as i64, nanos: total.rem_euclid(NANOS) as u32, ..time })
}

/// Timestamps run from the year 1 to the year 9999.
pub(super) fn in_range<'a>(time: Time) -> Res<'a> {
    let fits = (-62_135_596_800..=253_402_300_799).contains(&time.seconds);
    if fits { Ok(Val::Timestamp(time)) } else { Err(Error(&Complaint::Other("timestamp overflow"))) }
}
