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
pub fn same_bytes(a: &[u8], b: &[u8]) -> bool {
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
pub fn is_ascii(bytes: &[u8]) -> bool {
    const HIGH: u128 = u128::MAX / 255 * 0x80;
    if let (Some(&first), Some(&last), ..=32) = (bytes.first_chunk(), bytes.last_chunk(), bytes.len()) {
        return (u128::from_ne_bytes(first) | u128::from_ne_bytes(last)) & HIGH == 0;
    }
    if let (Some(&first), Some(&last), ..=16) = (bytes.first_chunk(), bytes.last_chunk(), bytes.len()) {
        return (u64::from_ne_bytes(first) | u64::from_ne_bytes(last)) & HIGH as u64 == 0;
    }
    bytes.is_ascii()
}

#[inline]
pub fn character_count(text: &str) -> usize {
    if is_ascii(text.as_bytes()) { text.len() } else { text.chars().count() }
}
