//! The server's ways between floats and integers.

/// Go's conversion on amd64, where a float out of range becomes the least integer.
#[inline]
pub(super) fn truncate(float: f64) -> i64 {
    if float >= i64::MAX as f64 { i64::MIN } else { float as i64 }
}

/// Whole, or positive and above a whole number by a relative error under 1e-9.
pub(super) fn is_json_integer(float: f64) -> bool {
    const LARGEST_EXACT: f64 = ((1u64 << 53) - 1) as f64;
    float.abs() <= LARGEST_EXACT
        && (float.fract() == 0.0 || float > 1.0 && float.fract() / (float + float.trunc()) < 1e-9)
}
