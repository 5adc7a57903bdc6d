//! The quantity and semver libraries.

use super::functions;
use crate::cel::Val::{Bool, Double, Int, Quantity, Semver, String};
use crate::cel::{Cx, Error, Res};
use crate::go::{quantity, semver};
use crate::shape::Complaint;

functions! {
    is_quantity as "isQuantity"(cx) {
        [String(text)] => cx.spend_on(text).map(|()| Bool(quantity::Quantity::parse(text).is_ok()))?,
    }
    quantity as "quantity"(cx) {
        [String(text)] => {
            cx.spend_on(text)?;
            Quantity(cx.arena.alloc(quantity::Quantity::parse(text).or_else(|why| cx.fail(why))?))
        },
    }
    sign as "sign"(cx) {
        [Quantity(amount)] => Int(amount.sign()),
    }
    is_integer as "isInteger"(cx) {
        [Quantity(amount)] => Bool(amount.as_integer().is_some()),
    }
    as_integer as "asInteger"(cx) {
        [Quantity(amount)] => Int(amount.as_integer().ok_or(Error(&Complaint::Other("cannot convert value to integer")))?),
    }
    as_approximate_float as "asApproximateFloat"(cx) {
        [Quantity(amount)] => Double(amount.as_approximate_float()),
    }
    add_quantity as "add"(cx) {
        [Quantity(a), Quantity(b)] => Quantity(cx.arena.alloc(a.plus(*b))),
        [Quantity(a), Int(b)] => Quantity(cx.arena.alloc(a.plus(quantity::Quantity::from_int(b)))),
    }
    subtract_quantity as "sub"(cx) {
        [Quantity(a), Quantity(b)] => Quantity(cx.arena.alloc(a.minus(*b))),
        [Quantity(a), Int(b)] => Quantity(cx.arena.alloc(a.minus(quantity::Quantity::from_int(b)))),
    }

    is_greater_than as "isGreaterThan"(cx) {
        [Quantity(a), Quantity(b)] => Bool(a.compare(*b).is_gt()),
        [Semver(a), Semver(b)] => Bool(a.compare(*b).is_gt()),
    }
    is_less_than as "isLessThan"(cx) {
        [Quantity(a), Quantity(b)] => Bool(a.compare(*b).is_lt()),
        [Semver(a), Semver(b)] => Bool(a.compare(*b).is_lt()),
    }
    compare_to as "compareTo"(cx) {
        [Quantity(a), Quantity(b)] => Int(a.compare(*b) as i64),
        [Semver(a), Semver(b)] => Int(a.compare(*b) as i64),
    }

    is_semver as "isSemver"(cx) {
        [String(text)] => is_version(cx, text, false)?,
        [String(text), Bool(normalize)] => is_version(cx, text, normalize)?,
    }
    semver as "semver"(cx) {
        [String(text)] => version(cx, text, false)?,
        [String(text), Bool(normalize)] => version(cx, text, normalize)?,
    }
    major as "major"(cx) {
        [Semver(version)] => Int(version.major as i64),
    }
    minor as "minor"(cx) {
        [Semver(version)] => Int(version.minor as i64),
    }
    patch as "patch"(cx) {
        [Semver(version)] => Int(version.patch as i64),
    }
}

fn is_version<'a>(cx: &Cx<'a>, text: &str, normalize: bool) -> Res<'a> {
    cx.spend_on(text)?;
    Ok(Bool(semver::Semver::parse(text, normalize).is_ok()))
}

fn version<'a>(cx: &Cx<'a>, text: &'a str, normalize: bool) -> Res<'a> {
    cx.spend_on(text)?;
    Ok(Semver(cx.arena.alloc(semver::Semver::parse(text, normalize).or_else(|why| cx.fail(why))?)))
}
