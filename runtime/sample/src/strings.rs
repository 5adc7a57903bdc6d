//! Candidates for a string, and for a map's key.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::PoisonError;

use crate::clues::Clues;
use crate::demands::Demands;
use crate::maker::{Maker, Style};
use crate::text::{Pattern, Texts, patterns_of};
use crate::value::{Name, Value};

const WORDS: [&str; 16] = [
    "amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "iris", "jade", "kite", "lotus", "maple",
    "north", "olive", "pearl",
];
/// What breaks code that takes a string for a name.
const ODD: [&str; 8] = ["", " ", "two words", "UPPER", "true", "007", "naïve 世界", "a\"b'c\\d\n<e>&"];
/// Alike often enough for a rule that compares them.
const TINY: [&str; 8] = ["", "", "a", "a", "b", "ab", "0", "1"];
/// How the name of a field ends, in lower case, and what a reader expects there.
const BY_NAME: [(&[&str], &str); 10] = [
    (&["url", "uri", "endpoint"], "https://example.com"),
    (&["host", "hostname", "domain", "hosts[*]", "hostnames[*]", "dnsnames[*]"], "example.com"),
    (&["email"], "team@example.com"),
    (&["image"], "example.com/app:1.0"),
    (&["namespace"], "default"),
    (&["interval", "timeout", "duration", "period", "retention", "ttl"], "5m"),
    (&["path"], "/"),
    (&["schedule"], "0 * * * *"),
    (&[".kind"], "Example"),
    (&["apiversion"], "example.com/v1"),
];
const READABLE: [&str; 9] = [
    "example",
    "example.com",
    "Example",
    "EXAMPLE",
    "https://example.com",
    "example.com/example",
    "1",
    "5m",
    "/example",
];
/// The longest string that is made to reach a bound.
const MOST_CHARACTERS: usize = 65_536;

/// What a reader expects in the string at this path.
pub(crate) fn suggested_by(path: &str) -> Option<Value> {
    let path = path.to_ascii_lowercase();
    let (_, text) = BY_NAME.iter().find(|(endings, _)| endings.iter().any(|ending| path.ends_with(ending)))?;
    Some(Value::text(text))
}

impl<'r> Maker<'r> {
    pub fn readable_strings(&mut self, demands: &Demands<'r>) -> Vec<Value> {
        let mut values = READABLE.map(Value::text).to_vec();
        if demands.first(|keywords| keywords.pattern.as_ref().map(drop).or(keywords.format.map(drop))).is_some() {
            values.extend(self.search_string(demands, *demands.length().start().max(&1)..=*demands.length().end()));
        }
        values
    }

    pub fn word(&mut self) -> String {
        let word = self.random.one_of(WORDS);
        if self.random.percent(50) { word.to_owned() } else { format!("{word}{}", self.random.below(1000)) }
    }

    /// For the entry of a map at `position`.
    pub fn key(&mut self, position: usize, clues: Option<&Clues>) -> Name {
        match clues {
            Some(clues) if self.random.percent(30) && !clues.names.is_empty() => {
                clues.names[self.random.below(clues.names.len())].clone()
            }
            Some(clues) if self.random.percent(70) => self.suspected_string(clues).into(),
            None if self.style == Style::Readable && position == 0 => "key".into(),
            _ if position > WORDS.len() => format!("{}-{position}", self.word()).into(),
            _ => self.word().into(),
        }
    }

    pub fn string(&mut self, demands: &Demands<'r>, clues: Option<&Clues>) -> Option<Value> {
        let (least, most) = demands.length().into_inner();
        if let Some(clues) = clues.filter(|_| self.random.percent(80)) {
            return Some(Value::text(&self.suspected_string(clues)));
        }
        if self.style == Style::Extreme {
            match self.random.below(6) {
                0 if most <= MOST_CHARACTERS.min(self.room / 2) => return self.search_string(demands, most..=most),
                1 => return self.search_string(demands, least..=most),
                2 => return Some(Value::text(self.random.one_of(ODD))),
                _ => {}
            }
        }
        if self.random.percent(10) {
            return Some(Value::text(self.random.one_of(READABLE)));
        }
        let patterns: Vec<_> = demands.wanted.iter().filter_map(|keywords| keywords.pattern.as_ref()).collect();
        let of_format = demands.first(|keywords| keywords.format).map(patterns_of).unwrap_or_default();
        let text = match self.random.pick(&patterns) {
            Some(pattern) if self.random.percent(if of_format.is_empty() { 70 } else { 40 }) => {
                pattern.draw(&mut self.random)
            }
            _ => match self.random.pick(of_format) {
                Some(source) => Pattern::new(source).draw(&mut self.random),
                None => self.word_within(least, most)?,
            },
        };
        Some(Value::text(&text))
    }

    fn word_within(&mut self, least: usize, most: usize) -> Option<String> {
        let mut text = self.word();
        while text.len() < Some(least).filter(|&least| least <= MOST_CHARACTERS)? {
            text += &self.word();
        }
        Some(text.split_off(text.len().saturating_sub(most)))
    }

    fn suspected_string(&mut self, clues: &Clues) -> String {
        if let Some(pattern) = self.random.pick(&clues.patterns).filter(|_| self.random.percent(50)) {
            return pattern.draw(&mut self.random);
        }
        if let Some(text) = self.random.pick(&clues.texts).filter(|_| self.random.percent(70)) {
            let other = self.random.pick(&clues.texts).unwrap_or(text);
            let word = self.word();
            return match self.random.below(10) {
                0 | 1 => format!("{text}{word}"),
                2 => format!("{word}{text}"),
                3 => format!("{text}{word}{other}"),
                4 => format!("{text}{other}{word}"),
                _ => text.to_string(),
            };
        }
        if let Some(&number) = self.random.pick(&clues.numbers).filter(|_| self.random.percent(40)) {
            let near = number + self.random.one_of([0.0, 1.0, -1.0]);
            let is_length = near <= MOST_CHARACTERS as f64 && self.random.percent(60);
            return if is_length { "a".repeat(near as usize) } else { near.to_string() };
        }
        self.random.one_of(TINY).to_owned()
    }

    /// The shortest string of such a length that matches every pattern. It is slow, and so remembered.
    pub fn search_string(&self, demands: &Demands<'r>, length: RangeInclusive<usize>) -> Option<Value> {
        let patterns = demands.wanted.iter().filter_map(|keywords| keywords.pattern.as_ref());
        let patterns: Vec<_> = patterns.map(|pattern| pattern.source.clone()).collect();
        let of_format = demands.first(|keywords| keywords.format).map(patterns_of).unwrap_or_default();
        let found = match of_format {
            _ if length.is_empty() || *length.start() > MOST_CHARACTERS => None,
            [] if patterns.is_empty() => Some("a".repeat(*length.start())),
            [] => self.search(patterns, &length),
            _ => of_format.iter().find_map(|&style| self.search([&patterns[..], &[style.into()]].concat(), &length)),
        };
        found.map(|text| Value::text(&text))
    }

    fn search(&self, patterns: Vec<Box<str>>, length: &RangeInclusive<usize>) -> Option<String> {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let found = searches.entry((patterns, length.clone())).or_insert_with_key(|(patterns, length)| {
            let patterns: Vec<_> = patterns.iter().map(|pattern| (Rc::from(&**pattern), true)).collect();
            Texts::default().find(&patterns, length.clone()).ok().flatten()
        });
        found.clone()
    }
}
