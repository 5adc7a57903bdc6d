//! Semantic versions, as blang/semver v4 and Kubernetes' CEL library read them.

use std::cmp::Ordering;
use std::fmt;

use crdc_document::go::text::{all_digits, quote};

#[derive(Clone, Copy, Debug)]
pub struct Semver<'a> {
    pub major: u64,
    pub minor: u64,
    pub patch: u64,
    prerelease: Option<&'a str>,
}

/// Why a text is no version. It is worded only if it is shown.
#[derive(Debug)]
pub enum BadVersion<'a> {
    Plain(&'static str),
    NotDigits { name: &'static str, zero: &'static str, text: &'a str },
    LeadingZero { title: &'static str, noun: &'static str, digits: &'a str },
    NoNumber { digits: &'a str },
    Empty { title: &'static str },
    Identifier { name: &'static str, identifier: &'a str },
}

impl fmt::Display for BadVersion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const INVALID: &str = "Invalid character(s) found in";
        match *self {
            Self::Plain(why) => f.write_str(why),
            Self::NotDigits { name, zero, text } => {
                write!(f, "{INVALID} {name} number {}", quote(&format!("{zero}{text}")))
            }
            Self::LeadingZero { title, noun, digits } => {
                write!(f, "{title} {noun} must not contain leading zeroes \"{digits}\"")
            }
            Self::NoNumber { digits } => {
                let why = if digits.is_empty() { "invalid syntax" } else { "value out of range" };
                write!(f, "strconv.ParseUint: parsing \"{digits}\": {why}")
            }
            Self::Empty { title } => write!(f, "{title} is empty"),
            Self::Identifier { name, identifier } => write!(f, "{INVALID} {name} {}", quote(identifier)),
        }
    }
}

impl<'a> Semver<'a> {
    /// `normalize` allows a leading `v`, leading zeros, and a missing minor or patch number.
    pub fn parse(text: &'a str, normalize: bool) -> Result<Semver<'a>, BadVersion<'a>> {
        let text = if normalize { text.strip_prefix('v').unwrap_or(text) } else { text };
        let mut parts = text.splitn(3, '.');
        let major = parts.next().unwrap_or("");
        let minor = parts.next();
        let tail = parts.next();
        match tail {
            None if normalize && minor.unwrap_or(major).contains(['+', '-']) => {
                return Err(BadVersion::Plain("short version cannot contain PreRelease/Build meta data"));
            }
            None if !normalize && text.is_empty() => return Err(BadVersion::Plain("Version string empty")),
            None if !normalize => return Err(BadVersion::Plain("No Major.Minor.Patch elements found")),
            _ => {}
        }
        let minor = minor.unwrap_or("0");
        let tail = tail.unwrap_or("0");
        let (release, build) = split_off(tail, '+');
        let (patch, prerelease) = split_off(release, '-');
        let version = Semver {
            major: component(major, normalize && major.len() > 1, ["major", "Major"])?,
            minor: component(minor, normalize && minor.len() > 1, ["minor", "Minor"])?,
            patch: component(patch, normalize && tail.len() > 1, ["patch", "Patch"])?,
            prerelease,
        };
        for identifier in identifiers(prerelease) {
            check_identifier(identifier, ["prerelease", "Prerelease"])?;
            if all_digits(identifier) {
                number(identifier, "Numeric PreRelease", "version")?;
            }
        }
        for identifier in identifiers(build) {
            check_identifier(identifier, ["build meta data", "Build meta data"])?;
        }
        Ok(version)
    }

    /// Precedence, which ignores build metadata.
    pub fn compare(self, other: Semver<'_>) -> Ordering {
        // Numbers have no leading zeros, so the longer is the greater. Words follow all numbers.
        let rank = |identifier| (if all_digits(identifier) { str::len(identifier) } else { usize::MAX }, identifier);
        let release = |version: Semver| (version.major, version.minor, version.patch, version.prerelease.is_none());
        let by_prerelease = || identifiers(self.prerelease).map(rank).cmp(identifiers(other.prerelease).map(rank));
        release(self).cmp(&release(other)).then_with(by_prerelease)
    }
}

fn split_off(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(head, tail)| (head, Some(tail)))
}

fn identifiers(list: Option<&str>) -> impl Iterator<Item = &str> {
    list.into_iter().flat_map(|list| list.split('.'))
}

fn component<'a>(text: &'a str, normalize: bool, [name, title]: [&'static str; 2]) -> Result<u64, BadVersion<'a>> {
    let text = if normalize { text.trim_start_matches('0') } else { text };
    // Normalizing puts a zero before anything that is left without a leading digit, and messages show it.
    let zero = if normalize && !text.starts_with(|c: char| c.is_ascii_digit()) { "0" } else { "" };
    if !all_digits(text) {
        return Err(BadVersion::NotDigits { name, zero, text });
    }
    number(if text.is_empty() { zero } else { text }, title, "number")
}

fn number<'a>(digits: &'a str, title: &'static str, noun: &'static str) -> Result<u64, BadVersion<'a>> {
    if digits.len() > 1 && digits.starts_with('0') {
        return Err(BadVersion::LeadingZero { title, noun, digits });
    }
    digits.parse().map_err(|_| BadVersion::NoNumber { digits })
}

fn check_identifier<'a>(identifier: &'a str, [name, title]: [&'static str; 2]) -> Result<(), BadVersion<'a>> {
    if identifier.is_empty() {
        Err(BadVersion::Empty { title })
    } else if identifier.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        Ok(())
    } else {
        Err(BadVersion::Identifier { name, identifier })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_orders() {
        let cases = [
            ("1.2.3+a", "1.2.3", "1 2 3 0"),
            ("1.0.0-a.9", "1.0.0-a.10", "1 0 0 -1"),
            ("1.0.0-a", "1.0.0-9", "1 0 0 1"),
            ("1.0.0-a", "1.0.0", "1 0 0 -1"),
            ("1.2", "1.0.0", "No Major.Minor.Patch elements found"),
            ("1.02.3", "1.0.0", r#"Minor number must not contain leading zeroes "02""#),
            ("1..3", "1.0.0", r#"strconv.ParseUint: parsing "": invalid syntax"#),
            ("1.2.3-01", "1.0.0", r#"Numeric PreRelease version must not contain leading zeroes "01""#),
            ("1.2.3+", "1.0.0", "Build meta data is empty"),
        ];
        for (text, other, expected) in cases {
            let other = Semver::parse(other, false).unwrap();
            let describe = |v: Semver| format!("{} {} {} {}", v.major, v.minor, v.patch, v.compare(other) as i8);
            let answer = Semver::parse(text, false).map_or_else(|error| error.to_string(), describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn normalizes() {
        let cases = [
            ("v01", "1.0.0", "1 0 0 0"),
            ("1.2.-a", "1.0.0", "1 2 0 1"),
            ("1.2-a", "1.0.0", "short version cannot contain PreRelease/Build meta data"),
            ("1.xy", "1.0.0", r#"Invalid character(s) found in minor number "0xy""#),
        ];
        for (text, other, expected) in cases {
            let other = Semver::parse(other, false).unwrap();
            let describe = |v: Semver| format!("{} {} {} {}", v.major, v.minor, v.patch, v.compare(other) as i8);
            let answer = Semver::parse(text, true).map_or_else(|error| error.to_string(), describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
