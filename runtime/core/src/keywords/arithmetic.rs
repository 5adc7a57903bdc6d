//! The server's ways between floats and integers.

use crate::release::{Change, Release};

/// Go's conversion on amd64, where a float out of range becomes the least integer.
#[inline]
pub(super) fn truncate(float: f64) -> i64 {
    if float >= i64::MAX as f64 { i64::MIN } else { float as i64 }
}

/// Whole, or so near to it that the server takes it for whole.
pub fn is_json_integer(float: f64, release: Release) -> bool {
    const LARGEST_EXACT: f64 = ((1u64 << 53) - 1) as f64;
    const RELATIVE_ERROR: f64 = 1e-9;
    if float.abs() > LARGEST_EXACT {
        false
    } else if float.fract() == 0.0 {
        true
    } else if release.has(Change::SymmetricWholeness) {
        (float - float.round()).abs() < RELATIVE_ERROR * float.round().abs()
    } else {
        float > 1.0 && float.fract() / (float + float.trunc()) < RELATIVE_ERROR
    }
}

/// Whether a float passes a `multipleOf` that is positive.
pub fn is_multiple(float: f64, factor: f64, release: Release) -> bool {
    is_json_integer(if factor < 1.0 { 1.0 / factor * float } else { float / factor }, release)
}
