//! A regular expression that the compiler has checked and, if it is small enough, made a table of.

#[cfg(feature = "regex")]
use crate::go::regex::Regex;

/// A table that is made on first use; `None` if it turns out too large.
#[cfg(feature = "regex")]
type Deferred = std::sync::LazyLock<Option<Pattern>, Box<dyn FnOnce() -> Option<Pattern> + Send>>;

pub struct Pattern {
    source: &'static str,
    /// For each byte, its column in `moves`.
    classes: &'static [u8; 256],
    /// A state is the offset of its row, which holds the next state for each column.
    /// States 0 (no match) and 1 (match) are final and have no row. Empty for a lazy pattern.
    moves: &'static [u16],
    start: u16,
    /// The column for the end of the text.
    end_class: u16,
    #[cfg(feature = "regex")]
    regex: std::sync::OnceLock<Option<Regex>>,
    #[cfg(feature = "regex")]
    deferred: Option<&'static Deferred>,
}

impl Pattern {
    pub const fn automaton(
        source: &'static str,
        classes: &'static [u8; 256],
        end_class: u16,
        start: u16,
        moves: &'static [u16],
    ) -> Self {
        Self {
            source,
            classes,
            moves,
            start,
            end_class,
            #[cfg(feature = "regex")]
            regex: std::sync::OnceLock::new(),
            #[cfg(feature = "regex")]
            deferred: None,
        }
    }

    /// A pattern that is compiled on first use.
    #[cfg(feature = "regex")]
    pub const fn lazy(source: &'static str) -> Self {
        Self::automaton(source, &[0; 256], 0, 0, &[])
    }

    /// For linking: a lazy pattern that prefers the table which `make` gives on first use.
    #[cfg(feature = "regex")]
    pub fn deferred(source: &'static str, make: Box<dyn FnOnce() -> Option<Self> + Send>) -> Self {
        Self { deferred: Some(Box::leak(Box::new(Deferred::new(make)))), ..Self::lazy(source) }
    }

    pub fn source(&self) -> &'static str {
        self.source
    }

    pub fn is_match(&self, text: &str) -> bool {
        #[cfg(feature = "regex")]
        if self.moves.is_empty() {
            if let Some(table) = self.deferred.and_then(|table| table.as_ref()) {
                return table.is_match(text);
            }
            return self.regex().is_some_and(|regex| regex.is_match(text));
        }
        let mut state = self.start;
        for &byte in text.as_bytes() {
            if state <= 1 {
                return state == 1;
            }
            state = self.moves[usize::from(state) + usize::from(self.classes[usize::from(byte)])];
        }
        state == 1 || state > 1 && self.moves[usize::from(state + self.end_class)] == 1
    }

    #[cfg(feature = "regex")]
    pub(crate) fn regex(&self) -> Option<&Regex> {
        self.regex.get_or_init(|| Regex::new(self.source).ok()).as_ref()
    }
}
