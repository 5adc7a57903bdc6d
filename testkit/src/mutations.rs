//! Damaged variants of good texts, for the tests of parsers.

use crate::Random;

/// Calls `check` with seeded mutations of `seeds`; `CRDC_FUZZ_ROUNDS` sets how many.
pub fn for_mutations(seeds: &[&str], pieces: &[&str], mut check: impl FnMut(&str)) {
    let mut random = Random(1);
    for _ in 0..Random::rounds(20_000) {
        let mut text = seeds[random.below(seeds.len())].to_owned();
        for _ in 0..=random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.ceil_char_boundary(start + [0, 0, 0, 1, 1, 2, 5, 1000][random.below(8)]);
            let piece = if random.below(4) == 0 { "" } else { pieces[random.below(pieces.len())] };
            text.replace_range(start..end, piece);
        }
        check(&text);
    }
}
