//! Which of two values comes first.

use std::cmp::Ordering;

use super::{Error, NO_OVERLOAD, Res, Val};
use crate::shape::Complaint;

/// For `<` and its like. Numbers of different types compare by value.
pub(super) fn order<'a>(a: Val<'a>, b: Val<'a>) -> Res<'a, Ordering> {
    use Val::*;
    let floats = |a: f64, b: f64| a.partial_cmp(&b).ok_or(Error(&Complaint::Other("NaN values cannot be ordered")));
    Ok(match (a, b) {
        (Bool(a), Bool(b)) => a.cmp(&b),
        (Int(a), Int(b)) | (Duration(a), Duration(b)) => a.cmp(&b),
        (Uint(a), Uint(b)) => a.cmp(&b),
        (Int(a), Uint(b)) => i128::from(a).cmp(&b.into()),
        (Uint(a), Int(b)) => i128::from(a).cmp(&b.into()),
        (Double(a), Double(b)) => floats(a, b)?,
        (Double(a), Int(b)) => floats(a, b as f64)?,
        (Double(a), Uint(b)) => floats(a, b as f64)?,
        (Int(a), Double(b)) => floats(a as f64, b)?,
        (Uint(a), Double(b)) => floats(a as f64, b)?,
        (String(a), String(b)) => a.cmp(b),
        (Bytes(a), Bytes(b)) => a.cmp(b),
        (Timestamp(a), Timestamp(b)) => (a.seconds, a.nanos).cmp(&(b.seconds, b.nanos)),
        _ => return Err(NO_OVERLOAD),
    })
}

/// A total order, for sorting and for map keys.
pub(super) fn key_order(a: Val<'_>, b: Val<'_>) -> Ordering {
    let rank = |value: Val<'_>| match value {
        Val::Double(double) if double.is_nan() => "NaN",
        Val::Int(_) | Val::Uint(_) | Val::Double(_) => "number",
        other => other.type_name(),
    };
    order(a, b).unwrap_or_else(|_| rank(a).cmp(rank(b)))
}
