//! The strings, numbers and keywords of JSON, for both of its readers.

use super::{Limit, Tag};

/// An offset and what is wrong there; kept small so that the hot path stays in registers.
pub(super) type Failure = (usize, Flaw);

#[derive(Clone, Copy)]
pub(super) enum Flaw {
    Malformed(&'static str),
    Exceeds(Limit),
}

/// In the set of an object's key hashes: two keys hashed alike, so they may be duplicates.
pub(super) const CLASH: u64 = 1 << 63;

/// Adds a key's hash to the set of those of its object.
#[inline(always)]
pub(super) fn noting(hashes: u64, hash: u8) -> u64 {
    let bit = 1 << (hash % 64);
    hashes | bit | if hashes & bit != 0 { CLASH } else { 0 }
}

/// The set, as a node keeps it.
#[inline(always)]
pub(super) fn folded(hashes: u64) -> u16 {
    let half = hashes | hashes >> 32;
    (half | half >> 16) as u16
}

/// The offset of the first quote, backslash or control character, sixteen bytes at a time.
#[inline(always)]
pub(super) fn plain_run(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let found = stops(chunk);
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += 16;
    }
    if let Some(&chunk) = bytes.last_chunk() {
        let unread = bytes.len().saturating_sub(at);
        return at + ((stops(chunk) | 1 << 16) >> (16 - unread)).trailing_zeros() as usize;
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')) {
        at += 1;
    }
    at
}

/// A bit for each byte that ends a plain run.
///
/// `wide` gives these same instructions, but takes longer to compile than all of this crate.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn stops(chunk: [u8; 16]) -> u32 {
    use safe_arch::{cmp_eq_mask_i8_m128i as equal, m128i, min_u8_m128i, move_mask_i8_m128i};
    let bytes = m128i::from(chunk);
    let each = |byte: u8| m128i::from([byte; 16]);
    let controls = equal(min_u8_m128i(bytes, each(0x1f)), bytes);
    move_mask_i8_m128i(equal(bytes, each(b'"')) | equal(bytes, each(b'\\')) | controls) as u32
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
fn stops(chunk: [u8; 16]) -> u32 {
    let bytes = wide::u8x16::from_array(chunk);
    let each = wide::u8x16::splat;
    (bytes.simd_eq(each(b'"')) | bytes.simd_eq(each(b'\\')) | bytes.min(each(0x1f)).simd_eq(bytes)).to_bitmask()
}

/// The character that the escape at the start of `bytes` stands for, and the escape's length.
pub(super) fn escape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)?))
    };
    let character = match bytes.get(1)? {
        b'u' => {
            return Some(match (unit(0)?, unit(6)) {
                (high @ 0xD800..0xDC00, Some(low @ 0xDC00..0xE000)) => {
                    (char::from_u32(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00))?, 12)
                }
                (code, _) => (char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), 6),
            });
        }
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &plain @ (b'"' | b'\\' | b'/') => char::from(plain),
        _ => return None,
    };
    Some((character, 2))
}

/// The offset and value of the next byte that is not white space; zero at the end.
#[inline(always)]
pub(super) fn skip_space(bytes: &[u8], mut at: usize) -> (usize, u8) {
    loop {
        let byte = bytes.get(at).copied().unwrap_or(0);
        if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\t' | b'\r') {
            return (at, byte);
        }
        at += 1;
    }
}

#[inline]
pub(super) fn number(text: &str, start: usize) -> Result<(Tag, u64, usize), Failure> {
    let bytes = text.as_bytes();
    if let Some((int, end)) = small_integer(bytes, start) {
        return Ok((Tag::Int, int, end));
    }
    let digits = |from: usize| match bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count() {
        0 => Err(expected(bytes, from, "expected a digit")),
        count => Ok(from + count),
    };
    let first = start + usize::from(bytes[start] == b'-');
    let whole_end = if bytes.get(first) == Some(&b'0') { first + 1 } else { digits(first)? };
    let mut end = whole_end;
    if bytes.get(end) == Some(&b'.') {
        end = digits(end + 1)?;
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        end = digits(end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-'))))?;
    }
    let literal = &text[start..end];
    if end == whole_end
        && let Ok(int) = literal.parse::<i64>()
    {
        return Ok((Tag::Int, int as u64, end));
    }
    match literal.parse::<f64>() {
        Ok(float) if float.is_finite() => Ok((Tag::Float, float.to_bits(), end)),
        _ => Err((start, Flaw::Exceeds(Limit::Number))),
    }
}

/// Most numbers are ports and counts.
#[inline]
fn small_integer(bytes: &[u8], start: usize) -> Option<(u64, usize)> {
    let mut int = 0;
    for (length, &byte) in bytes.get(start..)?.iter().enumerate().take(10) {
        match byte {
            b'0'..=b'9' if int > 0 || length == 0 => int = int * 10 + u64::from(byte - b'0'),
            b',' | b'}' | b']' if length > 0 => return Some((int, start + length)),
            _ => break,
        }
    }
    None
}

#[inline]
pub(super) fn keyword(bytes: &[u8], at: usize) -> Result<(Tag, u64, usize), Failure> {
    match bytes.get(at..).unwrap_or_default() {
        [b't', b'r', b'u', b'e', ..] => Ok((Tag::Bool, 1, at + 4)),
        [b'f', b'a', b'l', b's', b'e', ..] => Ok((Tag::Bool, 0, at + 5)),
        [b'n', b'u', b'l', b'l', ..] => Ok((Tag::Null, 0, at + 4)),
        _ => Err(expected(bytes, at, "expected a JSON value")),
    }
}

#[cold]
pub(super) fn expected(bytes: &[u8], at: usize, message: &'static str) -> Failure {
    if at < bytes.len() {
        (at, Flaw::Malformed(message))
    } else {
        (bytes.len(), Flaw::Malformed("unexpected end of JSON"))
    }
}
