//! Go's `regexp`: its syntax and messages, run on regex-automata.

mod class;
mod node;
mod parser;

use regex_automata::meta;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_syntax::hir::Hir;

const SIZE_LIMIT: usize = 256 << 20;

/// Accepts what `regexp.Compile` does. Any capture in the result is a placeholder, not a group of the pattern.
pub fn parse(pattern: &str) -> Result<Hir, String> {
    parser::parse(pattern).map_err(|(reason, culprit)| message(reason, culprit))
}

fn message(reason: &str, culprit: &str) -> String {
    format!("error parsing regexp: {reason}: `{culprit}`")
}

#[derive(Clone, Debug)]
pub struct Regex(meta::Regex);

impl Regex {
    pub fn new(pattern: &str) -> Result<Regex, String> {
        let config = meta::Config::new().nfa_size_limit(Some(SIZE_LIMIT)).which_captures(WhichCaptures::Implicit);
        let built = meta::Builder::new().configure(config).build_from_hir(&parse(pattern)?);
        built.map(Regex).map_err(|_| message(parser::TOO_LARGE, pattern))
    }

    pub fn is_match(&self, text: &str) -> bool {
        // The library's `is_match` can stop at a `\B` inside a character, and then miss a real match around it.
        self.0.search_half(&text.into()).is_some()
    }

    /// `FindAllString`: an empty match counts unless it touches the match before it.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.0.find_iter(text).filter_map(move |found| text.get(found.range()))
    }
}
