//! A limit on the memory of one review, so that a server can hold its own whatever the request and the schema.
//!
//! The document is weighed, with all that judging takes for each of its values. Whatever can outgrow the document asks
//! first: defaults, filled-in metadata, indexes, and the temporary values and computed patterns of rules. Once one is refused, they give any
//! answer at once, and [`within_bytes`] discards the result.

use std::cell::Cell;

#[derive(Clone, Copy)]
enum Allowance {
    Unlimited,
    Limited { bytes: usize, document: usize },
    Exceeded,
}

thread_local!(static ALLOWANCE: Cell<Allowance> = const { Cell::new(Allowance::Unlimited) });

/// Lifts the limit, even after a panic.
struct Lift;

impl Drop for Lift {
    fn drop(&mut self) {
        ALLOWANCE.set(Allowance::Unlimited);
    }
}

/// The result of `review`, unless it was given up for needing more than `bytes`.
pub fn within_bytes<T>(bytes: usize, review: impl FnOnce() -> T) -> Option<T> {
    ALLOWANCE.set(Allowance::Limited { bytes, document: 0 });
    let _lift = Lift;
    let result = review();
    if matches!(ALLOWANCE.get(), Allowance::Exceeded) { None } else { Some(result) }
}

pub fn is_set() -> bool {
    !matches!(ALLOWANCE.get(), Allowance::Unlimited)
}

/// Whether the document may have this weight, which then counts against all else.
#[inline]
pub fn admits_document(weight: usize) -> bool {
    if let Allowance::Limited { bytes, document } = ALLOWANCE.get() {
        ALLOWANCE.set(Allowance::Limited { bytes, document: document.max(weight) });
    }
    admits(0)
}

/// Whether so many bytes in all may be held beside the document.
#[inline]
pub fn admits(temporary: usize) -> bool {
    match ALLOWANCE.get() {
        Allowance::Unlimited => true,
        Allowance::Limited { bytes, document } if document.saturating_add(temporary) <= bytes => true,
        Allowance::Limited { .. } | Allowance::Exceeded => {
            ALLOWANCE.set(Allowance::Exceeded);
            false
        }
    }
}

/// Whether `scratch` may take `bytes` more. A value that grows is copied, and may be quoted in a message.
#[inline]
pub fn admits_in(scratch: &bumpalo::Bump, bytes: usize) -> bool {
    const COPIES: usize = 4;
    admits(scratch.allocated_bytes().saturating_add(bytes.saturating_mul(COPIES)))
}
