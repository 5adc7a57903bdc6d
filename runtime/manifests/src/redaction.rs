//! Taking known texts out of a message, however it spells them.

use std::collections::HashSet;
use std::ops::Range;

use crdc_document::go::text::quote;
use crdc_document::secret::HIDDEN;
use crdc_document::{Content, Document};

/// In bytes. A shorter text counts only as a whole word, or a secret `e` would leave no message legible.
const SHORTEST_FRAGMENT: usize = 6;
/// A message may have cut the middle out of a long text, so that is known by this much of either end.
const END: usize = 32;

pub struct Redaction {
    spellings: HashSet<String>,
}

impl Redaction {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a String>) -> Self {
        let mut spellings = HashSet::new();
        let mut doc = Document::new();
        for text in texts.into_iter().filter(|text| !text.trim().is_empty()) {
            doc.clear();
            let span = doc.store(text);
            let string = doc.add(Content::String(span), 0);
            for quoted in [quote(text), doc.node(string).to_go_json(), format!("{text:?}")] {
                spellings.insert(quoted[1..quoted.len() - 1].to_owned());
            }
            spellings.insert(text.clone());
        }
        Self { spellings }
    }

    pub fn apply(&self, message: &mut String) {
        let mut found = Vec::new();
        for spelling in &self.spellings {
            find(spelling, message, &mut found);
        }
        if found.is_empty() {
            return;
        }
        found.sort_by_key(|range| range.start);
        let mut redacted = String::new();
        let mut done = 0;
        for range in found {
            if range.start >= done {
                redacted.extend([&message[done..range.start], HIDDEN]);
            }
            done = done.max(range.end);
        }
        *message = redacted + &message[done..];
    }
}

fn find(spelling: &str, message: &str, found: &mut Vec<Range<usize>>) {
    let before = found.len();
    if spelling.len() <= message.len() {
        let places = message.match_indices(spelling).map(|(at, _)| at..at + spelling.len());
        found.extend(places.filter(|place| spelling.len() >= SHORTEST_FRAGMENT || is_word(message, place)));
    }
    if found.len() == before && spelling.len() > 2 * END {
        let head = &spelling[..spelling.floor_char_boundary(END)];
        let tail = &spelling[spelling.ceil_char_boundary(spelling.len() - END)..];
        if let Some(start) = message.find(head) {
            let end = message[start..].rfind(tail).map_or(message.len(), |at| start + at + tail.len());
            found.push(start..end);
        }
    }
}

fn is_word(message: &str, place: &Range<usize>) -> bool {
    !message[..place.start].ends_with(char::is_alphanumeric) && !message[place.end..].starts_with(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redacted(secret: &str, message: &str) -> String {
        let mut message = message.to_owned();
        Redaction::of([&secret.to_owned()]).apply(&mut message);
        message
    }

    #[test]
    fn a_text_is_found_in_each_spelling() {
        assert_eq!(redacted("a\"<b", r#"a"<b, "a\"<b", ["a\"\u003cb"]"#), r#"<secret>, "<secret>", ["<secret>"]"#);
        assert_eq!(redacted("secret", "xsecret secret"), "x<secret> <secret>");
        assert_eq!(redacted("e", r#"value "e" is set"#), r#"value "<secret>" is set"#);
    }

    #[test]
    fn a_long_text_is_found_without_its_middle() {
        let long: String = (0..500).map(|number| number.to_string()).collect();
        let cut = format!("{}…{}", &long[..100], &long[1000..]);
        assert_eq!(redacted(&long, &format!("value: {cut}: too long")), "value: <secret>: too long");
        assert_eq!(redacted(&long, &format!("value: {}…", &long[..100])), "value: <secret>");
    }
}
