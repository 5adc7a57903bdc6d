//! The patterns in `${NAME#pattern}` and `${NAME%pattern}`.

use std::ops::RangeInclusive;

pub(super) struct Glob(Vec<Token>);

enum Token {
    Star,
    One { ranges: Vec<RangeInclusive<char>>, is_negated: bool },
}

impl Glob {
    /// `None` if it is malformed.
    pub fn new(pattern: &str) -> Option<Self> {
        let mut letters = pattern.chars().peekable();
        let mut tokens = Vec::new();
        let only = |letter: char| Token::One { ranges: vec![letter..=letter], is_negated: false };
        while let Some(letter) = letters.next() {
            tokens.push(match letter {
                '*' => Token::Star,
                '?' => Token::One { ranges: Vec::new(), is_negated: true },
                '\\' => only(letters.next()?),
                '[' => {
                    let is_negated = letters.next_if_eq(&'^').is_some();
                    let mut ranges = Vec::new();
                    while letters.next_if_eq(&']').is_none() {
                        let low = letters.next()?;
                        let high = if letters.next_if_eq(&'-').is_some() { letters.next()? } else { low };
                        ranges.push(low..=high);
                    }
                    Token::One { ranges, is_negated }
                }
                _ => only(letter),
            });
        }
        Some(Self(tokens))
    }

    /// For matching from the end of a text.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The length in bytes of each beginning of `text` that matches and is not empty, the shortest first.
    pub fn matching_lengths(&self, text: impl Iterator<Item = char>) -> Vec<usize> {
        // For each number of tokens, whether that many match the text so far.
        let mut matched = vec![true];
        for token in &self.0 {
            matched.push(matched[matched.len() - 1] && matches!(token, Token::Star));
        }
        let mut lengths = Vec::new();
        let mut length = 0;
        for letter in text {
            let mut next = vec![false];
            for (count, token) in self.0.iter().enumerate() {
                next.push(match token {
                    Token::Star => next[count] || matched[count + 1],
                    Token::One { ranges, is_negated } => {
                        matched[count] && ranges.iter().any(|range| range.contains(&letter)) != *is_negated
                    }
                });
            }
            matched = next;
            length += letter.len_utf8();
            if matched[self.0.len()] {
                lengths.push(length);
            }
        }
        lengths
    }
}
