//! `${NAME}` and the operators that Flux allows in it.

use std::collections::BTreeSet;

use super::glob::Glob;
use super::values::{Secrecy, Values};

/// Of expressions inside each other.
const DEEPEST: usize = 32;
/// What variables may add to one string.
const MOST_GROWTH: usize = 1 << 20;
/// Of a pattern after `#` or `%`, in bytes.
const LONGEST_PATTERN: usize = 256;

#[derive(Clone, Copy)]
enum Operator {
    Default,
    Substring,
    Case { is_upper: bool, is_whole: bool },
    Replace(Reach),
    Trim { is_suffix: bool, is_longest: bool },
}

#[derive(Clone, Copy)]
enum Reach {
    First,
    All,
    Prefix,
    Suffix,
}

/// A longer spelling comes before one that it starts with. Flux takes `:?` and `:+` for defaults too.
const OPERATORS: [(&str, Operator); 18] = [
    (":=", Operator::Default),
    (":-", Operator::Default),
    (":?", Operator::Default),
    (":+", Operator::Default),
    ("=", Operator::Default),
    (":", Operator::Substring),
    ("^^", Operator::Case { is_upper: true, is_whole: true }),
    ("^", Operator::Case { is_upper: true, is_whole: false }),
    (",,", Operator::Case { is_upper: false, is_whole: true }),
    (",", Operator::Case { is_upper: false, is_whole: false }),
    ("//", Operator::Replace(Reach::All)),
    ("/#", Operator::Replace(Reach::Prefix)),
    ("/%", Operator::Replace(Reach::Suffix)),
    ("/", Operator::Replace(Reach::First)),
    ("##", Operator::Trim { is_suffix: false, is_longest: true }),
    ("#", Operator::Trim { is_suffix: false, is_longest: false }),
    ("%%", Operator::Trim { is_suffix: true, is_longest: true }),
    ("%", Operator::Trim { is_suffix: true, is_longest: false }),
];

pub(super) struct Expanded<'a> {
    pub text: String,
    /// The variables that were taken to be empty.
    pub unset: BTreeSet<&'a str>,
    /// The parts of `text` that were made from a secret.
    pub secrets: Vec<String>,
}

/// An expression that reads a withheld value stays as it is written. With `keeps_unset`, so does one that needs a
/// variable with no value.
pub(super) fn expand<'a>(text: &'a str, values: &'a Values, keeps_unset: bool) -> Result<Expanded<'a>, String> {
    let longest = text.len() + MOST_GROWTH;
    let mut expander = Expander {
        rest: text,
        values,
        unset: Vec::new(),
        has_read_secret: false,
        has_read_withheld: false,
        depth: 0,
        longest,
    };
    let mut secrets = Vec::new();
    let mut filled = String::new();
    while let Some(at) = expander.rest.find('$') {
        filled.push_str(&expander.rest[..at]);
        expander.rest = &expander.rest[at..];
        let written = expander.rest;
        if !expander.take("${") {
            let _ = expander.take("$$") || expander.take("$");
            filled.push('$');
            continue;
        }
        expander.has_read_secret = false;
        expander.has_read_withheld = false;
        let unset_before = expander.unset.len();
        let value = expander.expression()?;
        if expander.has_read_withheld || (keeps_unset && !expander.unset.is_empty()) {
            expander.unset.truncate(unset_before);
            filled.push_str(&written[..written.len() - expander.rest.len()]);
        } else {
            filled.push_str(&value);
            if expander.has_read_secret {
                secrets.push(value);
            }
        }
        expander.check_length(filled.len())?;
    }
    filled.push_str(expander.rest);
    Ok(Expanded { text: filled, unset: expander.unset.into_iter().collect(), secrets })
}

struct Expander<'a> {
    rest: &'a str,
    values: &'a Values,
    unset: Vec<&'a str>,
    /// In the outermost expression at hand.
    has_read_secret: bool,
    has_read_withheld: bool,
    depth: usize,
    /// In bytes, for any result.
    longest: usize,
}

impl<'a> Expander<'a> {
    fn take(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn check_length(&self, length: usize) -> Result<(), String> {
        if length > self.longest {
            Err("variables add more than the limit of 1 MiB to this".to_owned())
        } else {
            Ok(())
        }
    }

    /// What follows `${`, with its closing brace.
    fn expression(&mut self) -> Result<String, String> {
        let wants_length = self.take("#");
        let end = self.rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(self.rest.len());
        let name;
        (name, self.rest) = self.rest.split_at(end);
        if name.is_empty() {
            return Err("`${` must be followed by a variable's name".to_owned());
        }
        let known = self.values.get(name);
        let value = known.map_or("", |known| &known.text);
        self.has_read_secret |= !value.is_empty() && known.is_some_and(|known| known.secrecy == Secrecy::Secret);
        self.has_read_withheld |= known.is_some_and(|known| known.secrecy == Secrecy::Withheld);
        let operator = OPERATORS.iter().find(|(spelling, _)| !wants_length && self.take(spelling)).map(|found| found.1);
        if known.is_none() && !matches!(operator, Some(Operator::Default)) {
            self.unset.push(name);
        }
        let result = match operator {
            Some(operator) => self.apply(operator, value)?,
            None if wants_length => value.len().to_string(),
            None => value.to_owned(),
        };
        // The name is not quoted, since it may be the rest of a password.
        if self.take("}") { Ok(result) } else { Err("a `${` lacks its `}`, or has an unknown operator".to_owned()) }
    }

    /// Reads the operator's arguments.
    fn apply(&mut self, operator: Operator, value: &str) -> Result<String, String> {
        match operator {
            Operator::Default => {
                let before = self.unset.len();
                let default = self.argument("}", false)?;
                if value.is_empty() {
                    return Ok(default);
                }
                self.unset.truncate(before);
                Ok(value.to_owned())
            }
            Operator::Substring => {
                let start = self.argument(":}", false)?;
                let length = if self.take(":") { Some(self.argument("}", false)?) } else { None };
                Ok(substring(value, &start, length.as_deref()).unwrap_or_else(|| value.to_owned()))
            }
            Operator::Case { is_upper, is_whole } => {
                let (head, tail) = value.split_at(if is_whole { value.len() } else { value.ceil_char_boundary(1) });
                Ok(if is_upper { head.to_uppercase() } else { head.to_lowercase() } + tail)
            }
            Operator::Replace(reach) => {
                let from = self.argument("/", true)?;
                if !self.take("/") {
                    return Err("a replacement is written `${NAME/from/to}`".to_owned());
                }
                while self.take("/") {}
                let to = self.argument("}", true)?;
                let count = if matches!(reach, Reach::All) { value.matches(&from).count() } else { 1 };
                self.check_length(count.saturating_mul(to.len()))?;
                Ok(match reach {
                    Reach::First | Reach::All => value.replacen(&from, &to, count),
                    Reach::Prefix => value.strip_prefix(&from).map_or_else(|| value.to_owned(), |rest| to + rest),
                    Reach::Suffix => {
                        value.strip_suffix(&from).map_or_else(|| value.to_owned(), |rest| rest.to_owned() + &to)
                    }
                })
            }
            Operator::Trim { is_suffix, is_longest } => {
                let pattern = self.argument("}", false)?;
                if pattern.len() > LONGEST_PATTERN {
                    return Err(format!("a pattern is longer than the limit of {LONGEST_PATTERN} bytes"));
                }
                Ok(trim(value, &pattern, is_suffix, is_longest).unwrap_or(value).to_owned())
            }
        }
    }

    /// Text and expressions, up to one of the characters in `ends`.
    fn argument(&mut self, ends: &str, has_escapes: bool) -> Result<String, String> {
        if self.depth == DEEPEST {
            return Err(format!("variables are nested deeper than the limit of {DEEPEST} levels"));
        }
        self.depth += 1;
        let mut text = String::new();
        while let Some(letter) = self.rest.chars().next().filter(|&letter| !ends.contains(letter)) {
            if self.take("${") {
                text.push_str(&self.expression()?);
                self.check_length(text.len())?;
            } else if let Some(escape) = ["$$", r"\/", r"\\"].iter().find(|escape| has_escapes && self.take(escape)) {
                text.push_str(&escape[1..]);
            } else {
                text.push(letter);
                self.rest = &self.rest[letter.len_utf8()..];
            }
        }
        self.depth -= 1;
        Ok(text)
    }
}

/// In bytes, and from the end if negative. `None` if an argument is no number.
fn substring(value: &str, start: &str, length: Option<&str>) -> Option<String> {
    let size = value.len() as i64;
    let start: i64 = start.parse().ok()?;
    let start = if start < 0 { size + start } else { start }.clamp(0, size);
    let end = match length.map(str::parse::<i64>).transpose().ok()? {
        None => size,
        Some(length) if length < 0 => size + length,
        Some(length) => start.saturating_add(length),
    };
    Some(String::from_utf8_lossy(&value.as_bytes()[start as usize..end.clamp(start, size) as usize]).into_owned())
}

/// `None` if the pattern is malformed or does not match.
fn trim<'v>(value: &'v str, pattern: &str, is_suffix: bool, is_longest: bool) -> Option<&'v str> {
    let glob = Glob::new(pattern)?;
    let lengths = if is_suffix {
        glob.reversed().matching_lengths(value.chars().rev())
    } else {
        glob.matching_lengths(value.chars())
    };
    let length = *if is_longest { lengths.last() } else { lengths.first() }?;
    Some(if is_suffix { &value[..value.len() - length] } else { &value[length..] })
}
