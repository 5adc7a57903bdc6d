//! The patterns that this thread has lately taken from objects, so that a loop compiles each of them once.

use std::cell::RefCell;
use std::collections::HashMap;

use crdc_document::allowance;

use super::Regex;
use crate::deadline;

/// All are forgotten when they pass this together.
const MOST_BYTES: usize = 4 << 20;
/// Under an allowance, no more stays with the thread after a review.
const MOST_KEPT_BYTES: usize = 256 << 10;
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

/// Calls `work` with the compiled pattern, or with Go's error. The review has `held` temporary bytes already.
pub fn with_compiled<T>(pattern: &str, held: usize, work: impl FnOnce(Result<&Regex, &str>) -> T) -> T {
    RECENT.with_borrow_mut(|recent| {
        if let Some(known) = recent.compiled.get(pattern) {
            return work(known.as_ref().map_err(String::as_str));
        }
        if !deadline::allows(pattern.len().saturating_mul(STEPS_PER_BYTE)) {
            return work(Err("out of time"));
        }
        recent.forget_if_past(MOST_BYTES);
        let held = held + recent.bytes + Regex::parsing_bytes(pattern);
        if !allowance::admits(held) {
            return work(Err("out of memory"));
        }
        let Some(compiled) = Regex::for_brief_use(pattern, held).transpose() else {
            return work(Err("out of memory"));
        };
        recent.bytes += ENTRY_BYTES + pattern.len() + compiled.as_ref().map_or_else(String::len, Regex::program_bytes);
        work(recent.compiled.entry(pattern.to_owned()).or_insert(compiled).as_ref().map_err(String::as_str))
    })
}

/// For the end of a review, so that one huge pattern does not stay with the thread.
pub(crate) fn forget_if_large() {
    let most = if allowance::is_set() { MOST_KEPT_BYTES } else { MOST_BYTES };
    RECENT.with_borrow_mut(|recent| recent.forget_if_past(most));
}

impl Recent {
    fn forget_if_past(&mut self, most: usize) {
        if self.bytes > most {
            *self = Self::default();
        }
    }
}
