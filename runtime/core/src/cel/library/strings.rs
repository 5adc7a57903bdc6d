//! The strings library. Positions count characters.

use bumpalo::collections::String as ArenaString;
use crdc_document::character_count;

use super::functions;
use crate::cel::Val::{Int, List, String};
use crate::cel::value::List as ListValue;
use crate::cel::{Cx, Res, Val, tenth};
use crate::release::Change;

#[inline]
pub fn starts_with(cx: &Cx<'_>, text: &str, prefix: &str) -> bool {
    cx.paid(affix_cost(cx, text, prefix), text.starts_with(prefix))
}

#[inline]
pub fn ends_with(cx: &Cx<'_>, text: &str, suffix: &str) -> bool {
    cx.paid(affix_cost(cx, text, suffix), text.ends_with(suffix))
}

#[inline]
fn affix_cost(cx: &Cx<'_>, text: &str, affix: &str) -> u64 {
    tenth(character_count(if cx.release.has(Change::AffixPrice) { affix } else { text }))
}

pub fn contains(cx: &Cx<'_>, text: &str, part: &str) -> bool {
    cx.paid(tenth(character_count(text)) * tenth(character_count(part)), text.contains(part))
}

functions! {
    char_at as "charAt"(cx) {
        [String(text), Int(index)] => {
            let rest = &text[offset(cx, text, index)?..];
            String(&rest[..rest.chars().next().map_or(0, char::len_utf8)])
        },
    }
    lower_ascii as "lowerAscii"(cx) {
        [String(text)] => recased(cx, text, str::make_ascii_lowercase)?,
    }
    upper_ascii as "upperAscii"(cx) {
        [String(text)] => recased(cx, text, str::make_ascii_uppercase)?,
    }
    trim as "trim"(cx) {
        [String(text)] => cx.spend_on(text).map(|()| String(text.trim()))?,
    }
    substring as "substring"(cx) {
        [String(text), Int(start)] => {
            cx.spend_on(text)?;
            String(&text[offset(cx, text, start)?..])
        },
        [String(text), Int(start), Int(end)] => {
            cx.spend_on(text)?;
            if start > end {
                return cx.fail(format_args!("invalid substring range. start: {start}, end: {end}"));
            }
            String(&text[offset(cx, text, start)?..offset(cx, text, end)?])
        },
    }
    replace as "replace"(cx) {
        [String(text), String(old), String(new)] => replaced(cx, text, old, new, -1)?,
        [String(text), String(old), String(new), Int(limit)] => replaced(cx, text, old, new, limit)?,
    }
    split as "split"(cx) {
        [String(text), String(separator)] => pieces(cx, text, separator, -1)?,
        [String(text), String(separator), Int(limit)] => pieces(cx, text, separator, limit)?,
    }
    join as "join"(cx) {
        [List(list)] => joined(cx, list, "")?,
        [List(list), String(separator)] => joined(cx, list, separator)?,
    }
    quote as "strings.quote"(cx) {
        [String(text)] => {
            cx.spend_on(text)?;
            cx.reserve(text.len())?;
            let mut quoted = ArenaString::from_str_in("\"", cx.arena);
            for character in text.chars() {
                match "\x07\x08\x0c\n\r\t\x0b\\\"".find(character) {
                    Some(escape) => quoted.extend(["\\", &"abfnrtv\\\""[escape..=escape]]),
                    None => quoted.push(character),
                }
            }
            quoted.push('"');
            String(quoted.into_bump_str())
        },
    }
}

/// The byte offset of a character, or of the end.
fn position(text: &str, index: i64) -> Option<usize> {
    let index = usize::try_from(index).ok()?;
    text.char_indices().map(|(at, _)| at).chain([text.len()]).nth(index)
}

fn offset<'a>(cx: &Cx<'a>, text: &str, index: i64) -> Res<'a, usize> {
    position(text, index).map_or_else(|| out_of_range(cx, index), Ok)
}

fn out_of_range<'a, T>(cx: &Cx<'a>, index: i64) -> Res<'a, T> {
    cx.fail(format_args!("index out of range: {index}"))
}

/// `indexOf` and `lastIndexOf`, from a character position.
pub(super) fn search<'a>(cx: &Cx<'a>, text: &str, part: &str, from: Option<i64>, backwards: bool) -> Res<'a> {
    cx.spend(text.len() as u64 / 10)?;
    let length = character_count(text) as i64;
    if part.is_empty() {
        let from = from.unwrap_or(if backwards { length } else { 0 });
        return match from {
            _ if !cx.release.has(Change::CheckedRanges) => Ok(Int(from)),
            ..0 => out_of_range(cx, from),
            _ => Ok(Int(from.min(length))),
        };
    }
    let start = from.unwrap_or(if backwards { length - 1 } else { 0 });
    let leniency = if start < 0 { Change::SearchInEmptyText } else { Change::SearchPastTheEnd };
    if !(0..length).contains(&start) && !cx.release.has(leniency) {
        return out_of_range(cx, start);
    }
    let found = match from {
        Some(from) if from >= length => None,
        Some(from) if backwards => text[..text.floor_char_boundary(offset(cx, text, from)? + part.len())].rfind(part),
        Some(from) => offset(cx, text, from).map(|start| text[start..].find(part).map(|at| start + at))?,
        None if backwards => text.rfind(part),
        None => text.find(part),
    };
    Ok(Int(found.map_or(-1, |at| text[..at].chars().count() as i64)))
}

fn recased<'a>(cx: &Cx<'a>, text: &str, recase: fn(&mut str)) -> Res<'a> {
    cx.spend_on(text)?;
    cx.reserve(text.len())?;
    let copy = cx.arena.alloc_str(text);
    recase(copy);
    Ok(String(copy))
}

/// A negative limit is none.
pub(super) fn at_most(limit: i64) -> usize {
    usize::try_from(limit).unwrap_or(usize::MAX)
}

fn replaced<'a>(cx: &Cx<'a>, text: &str, old: &str, new: &str, limit: i64) -> Res<'a> {
    cx.spend(tenth(2 * character_count(text)))?;
    let places = || text.match_indices(old).take(at_most(limit));
    cx.reserve(places().count().saturating_mul(new.len()).saturating_add(text.len()))?;
    let mut out = ArenaString::new_in(cx.arena);
    let mut copied = 0;
    for (at, _) in places() {
        out.extend([&text[copied..at], new]);
        copied = at + old.len();
    }
    out.push_str(&text[copied..]);
    Ok(String(out.into_bump_str()))
}

fn pieces<'a>(cx: &Cx<'a>, text: &'a str, separator: &str, limit: i64) -> Res<'a> {
    cx.spend(tenth(2 * character_count(text)))?;
    let limit = at_most(limit);
    if !separator.is_empty() {
        return cx.list(text.splitn(limit, separator).map(|piece| Ok(String(piece))));
    }
    let piece = |(count, (at, character)): (usize, (usize, char))| {
        Ok(String(if count + 1 == limit { &text[at..] } else { &text[at..at + character.len_utf8()] }))
    };
    cx.list(text.char_indices().take(limit).enumerate().map(piece))
}

fn joined<'a>(cx: &Cx<'a>, list: ListValue<'a>, separator: &str) -> Res<'a> {
    let mut out = ArenaString::new_in(cx.arena);
    for (position, item) in list.iter().enumerate() {
        let text = match item {
            Ok(String(text)) => text,
            Ok(other) => return cx.fail(format_args!("join: invalid input: {other}")),
            Err(error) => return cx.fail(format_args!("join: invalid input: {}", error.message())),
        };
        cx.reserve(out.len() + text.len() + separator.len())?;
        out.extend([if position > 0 { separator } else { "" }, text]);
    }
    cx.spend(tenth(2 * out.chars().count()))?;
    Ok(Val::String(out.into_bump_str()))
}
