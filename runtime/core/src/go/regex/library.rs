//! A pattern on regex-automata. A search can leave megabytes in its cache, for each pattern and each thread, so under an
//! allowance all caches share one bound.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crdc_document::allowance;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::util::pool::Pool;
use regex_automata::{Input, meta};
use regex_syntax::hir::Hir;

const MOST_KEPT_BYTES: usize = 8 << 20;

static KEPT_BYTES: AtomicUsize = AtomicUsize::new(0);

#[derive(Debug)]
pub struct Library {
    regex: meta::Regex,
    caches: Pool<Kept>,
}

/// A cache, which counts in [`KEPT_BYTES`] for as long as it exists.
#[derive(Debug, Default)]
struct Kept {
    cache: Option<Box<meta::Cache>>,
    counted: usize,
}

impl Drop for Kept {
    fn drop(&mut self) {
        KEPT_BYTES.fetch_sub(self.counted, Relaxed);
    }
}

impl Library {
    pub fn new(hir: &Hir) -> Option<Self> {
        let config = meta::Config::new().which_captures(WhichCaptures::Implicit);
        let regex = meta::Builder::new().configure(config).build_from_hir(hir).ok()?;
        Some(Self { regex, caches: Pool::new(Kept::default as fn() -> Kept) })
    }

    pub fn is_match(&self, text: &str) -> bool {
        // The library's `is_match` can stop at a `\B` inside a character, and then miss a real match around it.
        self.with_cache(|cache| self.regex.search_half_with(cache, &text.into()).is_some())
    }

    pub fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        self.with_cache(|cache| self.regex.search_with(cache, &Input::new(text).range(from..)))
            .map(|found| found.range())
    }

    #[inline]
    fn with_cache<T>(&self, search: impl FnOnce(&mut meta::Cache) -> T) -> T {
        let mut kept = self.caches.get();
        let cache = kept.cache.get_or_insert_with(|| Box::new(self.regex.create_cache()));
        let found = search(cache);
        let grown = if allowance::is_set() { cache.memory_usage().saturating_sub(kept.counted) } else { 0 };
        if grown > 0 {
            kept.counted += grown;
            if KEPT_BYTES.fetch_add(grown, Relaxed) + grown > MOST_KEPT_BYTES {
                *kept = Kept::default();
            }
        }
        found
    }
}
