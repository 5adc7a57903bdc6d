//! The patterns that this thread has lately taken from objects, so that a loop compiles each of them once.

use std::cell::RefCell;
use std::collections::HashMap;

use super::Regex;
use crate::deadline;

/// All are forgotten when they pass this together.
const MOST_BYTES: usize = 4 << 20;
/// What an entry takes besides its text and its program.
const ENTRY_BYTES: usize = 1 << 10;
/// At worst: three bytes can name a Unicode class of hundreds of ranges.
const STEPS_PER_BYTE: usize = 16 << 10;

#[derive(Default)]
struct Recent {
    compiled: HashMap<String, Result<Regex, String>>,
    bytes: usize,
}

thread_local!(static RECENT: RefCell<Recent> = RefCell::default());

/// Calls `work` with the compiled pattern, or with Go's error.
pub fn with_compiled<T>(pattern: &str, work: impl FnOnce(Result<&Regex, &str>) -> T) -> T {
    RECENT.with_borrow_mut(|recent| {
        if let Some(known) = recent.compiled.get(pattern) {
            return work(known.as_ref().map_err(String::as_str));
        }
        if !deadline::allows(pattern.len().saturating_mul(STEPS_PER_BYTE)) {
            return work(Err("out of time"));
        }
        recent.forget_if_large();
        let compiled = Regex::for_brief_use(pattern);
        recent.bytes += ENTRY_BYTES + pattern.len() + compiled.as_ref().map_or_else(String::len, Regex::program_bytes);
        work(recent.compiled.entry(pattern.to_owned()).or_insert(compiled).as_ref().map_err(String::as_str))
    })
}

/// For the end of a review, so that one huge pattern does not stay with the thread.
pub(crate) fn forget_if_large() {
    RECENT.with_borrow_mut(Recent::forget_if_large);
}

impl Recent {
    fn forget_if_large(&mut self) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
    }
}
