//! A time limit on a review, so that a server can find out that a request is costly and move it elsewhere.
//!
//! Only work that can outgrow the request looks at the clock: rules and patterns. Once the limit has passed they give
//! any answer at once, and [`within`] discards the result.

use std::cell::Cell;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
enum Deadline {
    None,
    At(Instant),
    Missed,
}

thread_local!(static DEADLINE: Cell<Deadline> = const { Cell::new(Deadline::None) });

/// Lifts the limit, even after a panic.
struct Lift;

impl Drop for Lift {
    fn drop(&mut self) {
        DEADLINE.set(Deadline::None);
    }
}

/// The result of `review`, unless it was given up for taking longer than `time`.
pub fn within<T>(time: Duration, review: impl FnOnce() -> T) -> Option<T> {
    DEADLINE.set(Deadline::At(Instant::now() + time));
    let _lift = Lift;
    let result = review();
    if matches!(DEADLINE.get(), Deadline::Missed) { None } else { Some(result) }
}

pub(crate) fn is_set() -> bool {
    !matches!(DEADLINE.get(), Deadline::None)
}

pub(crate) fn has_passed() -> bool {
    match DEADLINE.get() {
        Deadline::None => false,
        Deadline::At(end) if Instant::now() < end => false,
        Deadline::At(_) | Deadline::Missed => {
            DEADLINE.set(Deadline::Missed);
            true
        }
    }
}

/// Whether to start on work that cannot be interrupted, and that takes up to so many steps of a few nanoseconds.
#[cfg(feature = "regex")]
#[inline]
pub(crate) fn allows(steps: usize) -> bool {
    /// Less is not worth a look at the clock.
    const FEW_STEPS: usize = 1 << 12;
    const MOST_STEPS: usize = 1 << 22;
    if steps < FEW_STEPS || !is_set() {
        return true;
    }
    if steps > MOST_STEPS {
        DEADLINE.set(Deadline::Missed);
    }
    !has_passed()
}
