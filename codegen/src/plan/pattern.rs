//! A constant regular expression, and how it is used.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::automaton::Automaton;

#[derive(Clone)]
pub struct Pattern {
    pub source: String,
    pub purpose: Purpose,
    automaton: OnceLock<Option<Automaton>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Only whether it matches.
    Test,
    /// Where it matches, which takes the regex engine.
    Search,
}

impl Pattern {
    pub(super) fn new(source: &str, purpose: Purpose) -> Self {
        Self { source: source.to_owned(), purpose, automaton: OnceLock::new() }
    }

    /// The table to match with, if one will do. It is built on demand, since a linked validator may never need it.
    pub fn automaton(&self) -> Option<&Automaton> {
        let build = || match self.purpose {
            Purpose::Test => Automaton::new(&self.source),
            Purpose::Search => None,
        };
        self.automaton.get_or_init(build).as_ref()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source && self.purpose == other.purpose
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.hash(state);
    }
}
