//! What a scalar's text means: YAML 1.1 as go-yaml v2 has it.

use std::borrow::Cow;

use super::properties::TypeTag;
use super::{Leaf, Result, ScalarStyle, fail};
use crate::go::text;
use crate::{Document, Span};

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Int(i64),
    /// Too large for `Int`. It ends up as a float, but cannot be a key.
    Unsigned(u64),
    Float(f64),
    String(Span),
}

#[inline(always)]
pub(super) fn untagged(doc: &Document, leaf: Leaf) -> Scalar {
    let typed = if leaf.form == ScalarStyle::Plain { by_text(doc.text_of(leaf.text)) } else { None };
    typed.unwrap_or(Scalar::String(leaf.text))
}

pub(super) fn tagged(doc: &mut Document, leaf: Leaf, tag: TypeTag) -> Result<Scalar> {
    let text = doc.text_of(leaf.text);
    let (scalar, expected) = match (tag, by_text(text)) {
        (TypeTag::String | TypeTag::Merge, _) => return Ok(Scalar::String(leaf.text)),
        (TypeTag::Null, found) => (found.filter(|found| matches!(found, Scalar::Null)), "null"),
        (TypeTag::Bool, found) => (found.filter(|found| matches!(found, Scalar::Bool(_))), "a boolean"),
        (TypeTag::Int, found) => {
            (found.filter(|found| matches!(found, Scalar::Int(_) | Scalar::Unsigned(_))), "an integer")
        }
        (TypeTag::Float, Some(Scalar::Int(int))) => return Ok(Scalar::Float(int as f64)),
        (TypeTag::Float, found) => (found.filter(|found| matches!(found, Scalar::Float(_))), "a float"),
        (TypeTag::Timestamp, _) => (timestamp(text).map(|()| Scalar::String(leaf.text)), "a timestamp"),
        (TypeTag::Binary, _) => {
            (base64(text).map(|bytes| Scalar::String(doc.store(&text::replace_each_broken_byte(&bytes)))), "base64")
        }
    };
    scalar.map_or_else(|| fail(leaf.at, format!("expected {expected}, as the tag says")), Ok)
}

/// `None` for a string.
#[inline(always)]
fn by_text(text: &str) -> Option<Scalar> {
    match text.as_bytes().first() {
        None => Some(Scalar::Null),
        Some(b'0'..=b'9' | b'+' | b'-' | b'.') => number(text),
        Some(b'y' | b'Y' | b'n' | b'N' | b't' | b'T' | b'f' | b'F' | b'o' | b'O' | b'~') if text.len() <= 5 => {
            word(text)
        }
        _ => None,
    }
}

fn word(text: &str) -> Option<Scalar> {
    match text {
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "y" | "Y" | "on" | "On" | "ON" => Some(Scalar::Bool(true)),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "n" | "N" | "off" | "Off" | "OFF" => {
            Some(Scalar::Bool(false))
        }
        "null" | "Null" | "NULL" | "~" => Some(Scalar::Null),
        _ => None,
    }
}

fn number(text: &str) -> Option<Scalar> {
    match text {
        ".nan" | ".NaN" | ".NAN" => return Some(Scalar::Float(f64::NAN)),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => return Some(Scalar::Float(f64::INFINITY)),
        "-.inf" | "-.Inf" | "-.INF" => return Some(Scalar::Float(f64::NEG_INFINITY)),
        _ => {}
    }
    let mut digits = Cow::Borrowed(text);
    if text.bytes().any(|byte| byte == b'_') {
        // After a leading dot an underscore must be between digits; otherwise it can be anywhere.
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        if text.starts_with('.') && !text.match_indices('_').all(|(at, _)| is_digit(at - 1) && is_digit(at + 1)) {
            return None;
        }
        digits = Cow::Owned(text.replace('_', ""));
    }
    integer(&digits).or_else(|| digits.parse().ok().filter(|float: &f64| float.is_finite()).map(Scalar::Float))
}

fn integer(text: &str) -> Option<Scalar> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let has_sign = unsigned.len() < text.len();
    let (radix, digits) = match unsigned.as_bytes() {
        // go-yaml also takes the sign after this prefix.
        [b'0', b'b', b'+' | b'-', ..] if !has_sign => return i64::from_str_radix(&text[2..], 2).ok().map(Scalar::Int),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    let value = if text.starts_with('-') { -i128::from(magnitude) } else { i128::from(magnitude) };
    match i64::try_from(value) {
        Ok(int) => Some(Scalar::Int(int)),
        Err(_) if has_sign => None,
        Err(_) => Some(Scalar::Unsigned(magnitude)),
    }
}

/// A float as a member's name: Go's shortest `%g` at single precision.
pub(super) fn float_key(float: f64) -> String {
    let single = float as f32;
    let scientific = format!("{single:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => single.to_string(),
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None if single.is_nan() => ".nan".to_owned(),
        None => if single < 0.0 { "-.inf" } else { ".inf" }.to_owned(),
    }
}

/// Accepts a date, alone, with `T`, a time and a zone, or with a space and a time.
fn timestamp(text: &str) -> Option<()> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let field = |text: &str, widths: std::ops::RangeInclusive<usize>, max: u32| {
        text.parse::<u32>().ok().filter(|&value| is_digits(text) && widths.contains(&text.len()) && value <= max)
    };
    let (date, rest) = text.split_at(text.find(['T', 't', ' ']).unwrap_or(text.len()));
    let (year, month_and_day) = date.split_once('-')?;
    let (month, day) = month_and_day.split_once('-')?;
    let year = field(year, 4..=4, 9999)?;
    let days = match field(month, 1..=2, 12).filter(|&month| month > 0)? {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    field(day, 1..=2, days).filter(|&day| day > 0)?;
    let time = match rest.strip_prefix(['T', 't']) {
        None if rest.is_empty() => return Some(()),
        None => rest.trim_start_matches(' '),
        Some(zoned) => zoned.strip_suffix('Z').or_else(|| {
            let (time, zone) = zoned.split_once(['+', '-'])?;
            let (hours, minutes) = zone.split_once(':')?;
            field(hours, 2..=2, 24).and(field(minutes, 2..=2, 60)).and(Some(time))
        })?,
    };
    let (clock, fraction) = time.split_once(['.', ',']).unwrap_or((time, "0"));
    let mut fields = clock.splitn(3, ':');
    let is_clock = [23, 59, 59].iter().all(|&max| fields.next().and_then(|text| field(text, 1..=2, max)).is_some());
    if is_clock && is_digits(fraction) { Some(()) } else { None }
}

/// Padded, in the standard alphabet, with line breaks anywhere.
fn base64(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    text::decode_base64(text, *b"+/", |decoded| bytes.extend(decoded)).ok()?;
    Some(bytes)
}
