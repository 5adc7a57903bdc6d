//! What the text of a rule gives away: the fields that it names, and values that may matter to it.
//!
//! Generated code has no syntax tree of a rule, and a wrong clue costs only a try. So this reads mere tokens.

use crdc_core::support::cel::escape;

use crate::keywords::Keywords;
use crate::text::Pattern;
use crate::value::{Name, Value};

/// Parts of the names of CEL's functions, in lower case, with strings that those functions take.
const ARGUMENTS: [(&[&str], &[&str]); 11] = [
    (&["url", "uri"], &["https://example.com", "http://example.com:8080/a?b=c", "/a"]),
    (&["isip", "ip(", "canonical"], &["192.0.2.1", "2001:db8::1", "127.0.0.1", "0.0.0.0", "169.254.0.1", "224.0.0.1"]),
    (&["cidr"], &["192.0.2.0/24", "192.0.2.0/28", "192.0.2.1", "2001:db8::/32"]),
    (&["duration"], &["0s", "1s", "90s", "5m", "1h", "720h"]),
    (&["timestamp", "datetime"], &["1990-01-01T00:00:00Z", "2090-01-01T00:00:00Z"]),
    (&["date("], &["2030-01-01"]),
    (&["getday", "getdate", "gethours", "getminutes", "getmonth", "getfullyear"], &["UTC", "+01:00"]),
    (&["quantity"], &["0", "1", "2", "500m", "1Gi"]),
    (&["semver"], &["0.0.0", "1.0.0", "1.2.3"]),
    (&["uuid"], &["123e4567-e89b-42d3-a456-426614174000"]),
    (&["int(", "double(", "bool("], &["0", "1", "7", "true"]),
];
const TAKING_PATTERNS: [&str; 3] = ["matches", "find", "findAll"];

#[derive(Default)]
pub(crate) struct Clues {
    /// As a rule spells them, or as they are.
    pub names: Vec<Name>,
    pub texts: Vec<Name>,
    pub numbers: Vec<f64>,
    pub patterns: Vec<Pattern>,
}

impl Clues {
    pub fn naming(names: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn of_rule(source: &str) -> Self {
        let mut clues = Self::default();
        let mut rest = source;
        let mut last_word = "";
        while let Some(first) = rest.chars().next() {
            let unprefixed = rest.strip_prefix(['r', 'R', 'b', 'B']).unwrap_or(rest);
            if unprefixed.starts_with(['"', '\'']) {
                let text;
                (text, rest) = string(unprefixed, matches!(first, 'r' | 'R'));
                clues.add_string(&text, last_word);
                last_word = "";
            } else if first.is_ascii_digit() {
                let number;
                (number, rest) = split_while(rest, |it| it.is_ascii_digit() || it == '.');
                clues.numbers.extend(number.parse::<f64>());
            } else if first.is_ascii_alphabetic() || first == '_' {
                (last_word, rest) = split_while(rest, |it| it.is_ascii_alphanumeric() || it == '_');
                clues.add_word(last_word, rest.starts_with('('));
            } else {
                rest = &rest[first.len_utf8()..];
            }
        }
        clues
    }

    /// Of the junctors among them.
    pub fn of_keywords(keywords: &Keywords) -> Self {
        let mut clues = Self::default();
        let mut waiting: Vec<_> = keywords.branches().collect();
        while let Some(branch) = waiting.pop() {
            clues.names.extend(branch.required.iter().chain(branch.fields.iter().map(|field| &field.0)).cloned());
            clues.texts.extend(branch.members.iter().filter_map(Value::as_str).map(Name::from));
            clues.numbers.extend(branch.members.iter().filter_map(Value::as_f64));
            waiting.extend(branch.branches().chain(branch.fields.iter().map(|field| &field.1)));
        }
        clues
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.texts.is_empty() && self.numbers.is_empty()
    }

    pub fn names(&self, field: &str) -> bool {
        let is_named = |name: &str| self.names.iter().any(|own| **own == *name);
        let has_escapes = || self.names.iter().any(|name| name.contains("__"));
        is_named(field) || has_escapes() && escape(field).is_some_and(|spelling| is_named(&spelling))
    }

    fn add_string(&mut self, text: &str, last_word: &str) {
        if TAKING_PATTERNS.contains(&last_word) {
            self.patterns.push(Pattern::new(text));
        } else {
            add_once(&mut self.texts, text);
        }
    }

    fn add_word(&mut self, word: &str, is_called: bool) {
        if !is_called {
            return add_once(&mut self.names, word);
        }
        let call = format!("{}(", word.to_ascii_lowercase());
        for (_, arguments) in ARGUMENTS.iter().filter(|(parts, _)| parts.iter().any(|part| call.contains(part))) {
            for argument in *arguments {
                add_once(&mut self.texts, argument);
            }
        }
    }
}

fn add_once(all: &mut Vec<Name>, text: &str) {
    if !all.iter().any(|known| **known == *text) {
        all.push(text.into());
    }
}

fn split_while(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|it| !belongs(it)).unwrap_or(text.len()))
}

/// The string that `source` starts with, and what follows it. Only the escapes of one character are read.
fn string(source: &str, is_raw: bool) -> (String, &str) {
    let is_triple = source.starts_with("\"\"\"") || source.starts_with("'''");
    let (quotes, body) = source.split_at(if is_triple { 3 } else { 1 });
    let mut text = String::new();
    let mut rest = body.chars();
    while !rest.as_str().starts_with(quotes)
        && let Some(character) = rest.next()
    {
        match character {
            '\\' if !is_raw => text.extend(rest.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped })),
            plain => text.push(plain),
        }
    }
    (text, rest.as_str().strip_prefix(quotes).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::Clues;

    #[test]
    fn a_rule_gives_its_names_strings_numbers_and_patterns() {
        let clues =
            Clues::of_rule(r#"self.a__dash__b.matches(r"""^\d"$""") || self.r == 'it\'s' && size(self.x) < 2.5"#);
        assert!(clues.names("a-b") && clues.names("r") && !clues.names("size"));
        assert_eq!((&*clues.texts[0], clues.numbers[0]), ("it's", 2.5));
        assert!(clues.patterns[0].is_match("7\""));
    }
}
