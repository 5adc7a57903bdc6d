//! `'%s and %d'.format([a, b])`, with the server's American number formats.

use std::fmt::Write;

use crdc_document::go::text::{quote, quote_bytes};

use super::{functions, to_string};
use crate::cel::Val::{self, Bool, Bytes, Double, Int, List, Map, Uint};
use crate::cel::value::List as Items;
use crate::cel::{Cx, Res};
use crate::release::{Change, Release};

const DEFAULT_PRECISION: usize = 6;
const MAX_PRECISION: usize = 255;

functions! {
    format as "format"(cx) {
        [Val::String(template), List(values)] => fill(cx, template, values)?,
    }
}

fn fill<'a>(cx: &Cx<'a>, mut template: &str, values: Items<'a>) -> Res<'a> {
    cx.spend_on(template)?;
    let mut out = bumpalo::collections::String::new_in(cx.arena);
    let mut used = 0;
    while let Some((plain, clause)) = template.split_once('%') {
        out.push_str(plain);
        if let Some(rest) = clause.strip_prefix('%') {
            out.push('%');
            template = rest;
            continue;
        }
        let Some(value) = values.get(used) else { return cx.fail(format_args!("index {used} out of range")) };
        if clause.is_empty() {
            return cx.fail("unexpected end of string");
        }
        let unparsable = |why| cx.fail(format_args!("could not parse formatting clause: {why}"));
        let (precision, verb, rest) = parse_clause(clause).or_else(unparsable)?;
        let value = value?;
        reserve_for(cx, value, &mut out.len())?;
        let text =
            show(cx, value, precision, verb).or_else(|why| cx.fail(format_args!("error during formatting: {why}")))?;
        cx.reserve(text.len())?;
        out.push_str(&text);
        template = rest;
        used += 1;
    }
    out.push_str(template);
    Ok(Val::String(out.into_bump_str()))
}

/// Reserves what showing `value` may take, on top of `bytes`. A list can hold the same large value many times over.
fn reserve_for<'a>(cx: &Cx<'a>, value: Val<'a>, bytes: &mut usize) -> Res<'a, ()> {
    /// A string of its own, in a list of them.
    const BYTES_PER_VALUE: usize = 32;
    *bytes += match value {
        Val::String(text) => BYTES_PER_VALUE + 2 * text.len(),
        Bytes(raw) => BYTES_PER_VALUE + 2 * raw.len(),
        Double(double) if double.abs() > 1e9 => BYTES_PER_VALUE + f64::MAX_10_EXP as usize,
        _ => BYTES_PER_VALUE,
    };
    cx.reserve(*bytes)?;
    match value {
        List(list) => {
            for item in list.iter().flatten() {
                reserve_for(cx, item, bytes)?;
            }
        }
        Map(map) => {
            for (key, value) in map.iter() {
                reserve_for(cx, key, bytes)?;
                reserve_for(cx, value.unwrap_or(Val::Null), bytes)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// The precision, the verb and what follows them.
fn parse_clause(clause: &str) -> Result<(usize, char, &str), String> {
    let mut precision = DEFAULT_PRECISION;
    let mut rest = clause;
    if let Some(after) = clause.strip_prefix('.') {
        const PRECISION: &str = "error while parsing precision";
        let end = after.find(|digit: char| !digit.is_ascii_digit());
        let digits;
        (digits, rest) = after.split_at(end.ok_or(format!("{PRECISION}: could not find end of precision specifier"))?);
        let not_a_number = |_| {
            format!(
                "{PRECISION}: error while converting precision to integer: strconv.Atoi: parsing {}: invalid syntax",
                quote(digits)
            )
        };
        precision = digits.parse::<usize>().map_err(not_a_number)?.min(MAX_PRECISION);
    }
    match rest.chars().next() {
        Some(verb @ ('s' | 'd' | 'f' | 'e' | 'b' | 'x' | 'X' | 'o')) => Ok((precision, verb, &rest[1..])),
        _ => Err(format!("unrecognized formatting clause \"{}\"", rest.bytes().next().map_or(' ', char::from))),
    }
}

fn show<'a>(cx: &Cx<'a>, value: Val<'a>, precision: usize, verb: char) -> Result<String, String> {
    let (sign, magnitude) = match value {
        Int(int) => (if int < 0 { "-" } else { "" }, Some(int.unsigned_abs())),
        Uint(uint) => ("", Some(uint)),
        _ => ("", None),
    };
    let hex = |bytes: &[u8]| {
        bytes.iter().fold(String::new(), |mut out, byte| write!(out, "{byte:02x}").map(|()| out).unwrap_or_default())
    };
    let only = match (verb, value, magnitude) {
        ('s', List(_) | Map(_), _) => return literal(cx, value),
        ('s', ..) => match plain(cx, value) {
            Some(text) => return Ok(text),
            None => {
                "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps"
            }
        },
        ('X', ..) => return show(cx, value, precision, 'x').map(|text| text.to_ascii_uppercase()),
        ('d', _, Some(number)) => return Ok(format!("{sign}{number}")),
        ('b', _, Some(number)) => return Ok(format!("{sign}{number:b}")),
        ('o', _, Some(number)) => return Ok(format!("{sign}{number:o}")),
        ('x', _, Some(number)) => return Ok(format!("{sign}{number:x}")),
        ('b', Bool(truth), _) => return Ok(u8::from(truth).to_string()),
        ('x', Val::String(text), _) => return Ok(hex(text.as_bytes())),
        ('x', Bytes(bytes), _) => return Ok(hex(bytes)),
        ('f' | 'e', Val::String(text @ ("NaN" | "Infinity" | "-Infinity")), _) => {
            return show(cx, Double(text.parse().unwrap_or(f64::NAN)), precision, verb);
        }
        ('f', Double(double), _) => return Ok(fixed(double, precision)),
        // The server takes the precision for a width.
        ('e', Double(double), _) => return Ok(format!("{:>precision$}", scientific(double, cx.release))),
        ('d', ..) => "decimal clause can only be used on integers",
        ('f', ..) => "fixed-point clause can only be used on doubles",
        ('e', ..) => "scientific clause can only be used on doubles",
        ('b', ..) => "only integers and bools can be formatted as binary",
        ('o', ..) => "octal clause can only be used on integers",
        _ => "only integers, byte buffers, and strings can be formatted as hex",
    };
    Err(format!("{only}, was given {}", value.type_name()))
}

fn plain<'a>(cx: &Cx<'a>, value: Val<'a>) -> Option<String> {
    match value {
        Val::Null => Some("null".to_owned()),
        Val::Type(name) => Some(name.to_owned()),
        Val::Ip(_) | Val::Cidr(_) => None,
        _ => to_string(&cx.unmetered(), &[value]).and_then(Val::string).ok().map(str::to_owned),
    }
}

/// A list, a map or one of their elements, nearly as CEL would write it.
fn literal<'a>(cx: &Cx<'a>, value: Val<'a>) -> Result<String, String> {
    let element = |element: Res<'a>| literal(cx, element.map_err(|_| "no formatting function for error".to_owned())?);
    let text = || plain(cx, value).ok_or_else(|| format!("no formatting function for {}", value.type_name()));
    Ok(match value {
        List(list) => format!("[{}]", list.iter().map(element).collect::<Result<Vec<_>, _>>()?.join(", ")),
        Map(map) => {
            let entries = map.iter().map(|(key, value)| Ok((literal(cx, key)?, element(value)?)));
            let mut entries = entries.collect::<Result<Vec<_>, String>>()?;
            entries.sort();
            format!(
                "{{{}}}",
                entries.iter().map(|(key, value)| format!("{key}:{value}")).collect::<Vec<_>>().join(", ")
            )
        }
        Val::String(text) => quote(text),
        Bytes(bytes) => format!("b{}", quote_bytes(bytes)),
        Double(double) if double.is_finite() => format!("{double:.DEFAULT_PRECISION$}"),
        Double(_) => quote(&text()?),
        Val::Timestamp(_) => format!("timestamp({})", quote(&text()?)),
        Val::Duration(_) => format!("duration({})", quote(&text()?)),
        _ => text()?,
    })
}

fn not_finite(double: f64) -> String {
    double.to_string().replace("inf", "∞")
}

/// `1,234.50`.
fn fixed(double: f64, precision: usize) -> String {
    if !double.is_finite() {
        return not_finite(double);
    }
    let mut text = format!("{:.precision$}", double.abs());
    for place in (1..text.find('.').unwrap_or(text.len())).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    if double < 0.0 { format!("-{text}") } else { text }
}

/// `1.234500×10⁰³`.
fn scientific(double: f64, release: Release) -> String {
    if !double.is_finite() {
        return not_finite(double);
    }
    let text = format!("{double:.DEFAULT_PRECISION$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (sign, digits) = exponent.strip_prefix('-').map_or(("", exponent), |digits| ("⁻", digits));
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let times = if release.has(Change::CompactExponent) { "×" } else { "\u{202f}×\u{202f}" };
    format!("{mantissa}{times}10{sign}{}", format!("{digits:0>2}").chars().filter_map(raised).collect::<String>())
}
