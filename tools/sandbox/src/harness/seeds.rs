//! The seeds with which one test is run.

use std::ops::Range;

use super::backend::is_switched_to_real;

const ONE_SEED: &str = "CRDC_SEED";

/// What [`seeds`] returns.
pub struct Seeds {
    rest: Range<u64>,
    /// The one that is being tried.
    current: Option<u64>,
}

/// The first `count` seeds, for [`Sandbox::with_faults`](super::Sandbox::with_faults). If the loop over them ends early,
/// by a panic or an error, the seed that it was at is printed.
///
/// `CRDC_SEED` in the environment picks one seed instead. On a real control plane, which is slow to start, there is only
/// the first.
///
/// # Panics
///
/// If `CRDC_SEED` is no number.
pub fn seeds(count: u64) -> Seeds {
    let rest = match std::env::var(ONE_SEED) {
        Ok(text) => {
            text.parse().map(|seed: u64| seed..seed + 1).unwrap_or_else(|_| panic!("{ONE_SEED} must be a number"))
        }
        Err(_) if is_switched_to_real() => 0..count.min(1),
        Err(_) => 0..count,
    };
    Seeds { rest, current: None }
}

impl Iterator for Seeds {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.current = self.rest.next();
        self.current
    }
}

impl Drop for Seeds {
    fn drop(&mut self) {
        if let Some(seed) = self.current {
            eprintln!("the test stopped at the seed {seed}; {ONE_SEED}={seed} runs that one alone");
        }
    }
}
