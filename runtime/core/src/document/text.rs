//! Comparing and measuring the short strings that objects are made of, without a call into libc.

/// A byte that tells most of an object's keys apart.
#[inline(always)]
pub const fn key_hash(key: &[u8]) -> u8 {
    let (Some(&first), Some(&last)) = (key.first(), key.last()) else { return 0 };
    let word = u32::from_le_bytes([key.len() as u8, first, key[key.len() / 2], last]);
    (word.wrapping_mul(0x9e37_79b1) >> 24) as u8
}

/// `a == b`, from two overlapping reads of each.
#[inline(always)]
pub(crate) fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        (a.first_chunk::<N>() == b.first_chunk::<N>()) & (a.last_chunk::<N>() == b.last_chunk::<N>())
    }
    a.len() == b.len()
        && match a.len() {
            4..8 => ends::<4>(a, b),
            8..=16 => ends::<8>(a, b),
            17..=32 => ends::<16>(a, b),
            _ => a == b,
        }
}

#[inline]
pub(crate) fn character_count(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_ascii = match (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        (Some(&first), Some(&last)) if bytes.len() <= 16 => {
            (u64::from_ne_bytes(first) | u64::from_ne_bytes(last)) & 0x8080_8080_8080_8080 == 0
        }
        _ => bytes.is_ascii(),
    };
    if is_ascii { bytes.len() } else { text.chars().count() }
}
