//! Quoting, floats and base64, as in Go's `strconv`, `fmt` and `encoding/base64`.

use std::fmt::Write;

use super::unicode::{Category, category};

/// `strconv.Quote`, which is also `%q`.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(&mut out, text);
    out
}

pub fn push_quoted(out: &mut String, text: &str) {
    // With no early end, so that it takes many bytes at a time.
    let is_plain =
        text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~') & !matches!(byte, b'"' | b'\\'));
    if is_plain {
        out.push('"');
        out.push_str(text);
        out.push('"');
    } else {
        out.push_str(&quote_bytes(text.as_bytes()));
    }
}

/// Bytes as text, as Go's JSON package reads them. Rust's lossy conversion replaces a cut-off character as a whole.
pub fn replace_each_broken_byte(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    text
}

/// `strconv.Quote` of a Go string that need not be UTF-8.
pub fn quote_bytes(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len() + 2);
    out.push('"');
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let code = u32::from(c);
            let _ = match c {
                // The scripts from Latin to Greek have no gaps.
                '\u{ae}'..='\u{377}' => out.write_char(c),
                '"' | '\\' => write!(out, "\\{c}"),
                '\x07'..='\r' => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
                ..' ' | '\x7f' => write!(out, "\\x{code:02x}"),
                _ if c.is_ascii() || category(c) != Category::Unprintable => out.write_char(c),
                ..='\u{ffff}' => write!(out, "\\u{code:04x}"),
                _ => write!(out, "\\U{code:08x}"),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(out, "\\x{byte:02x}");
        }
    }
    out.push('"');
    out
}

/// `%v`, which for a float is `%g`: a million is `1e+06`.
pub fn float(value: f64) -> String {
    float_g(value)
}

/// `%g`, which is what CEL's `string(double)` gives.
pub fn float_g(value: f64) -> String {
    spell_float(value, -4..6, 2)
}

/// What `encoding/json` writes for a finite float: an exponent only from 1e21 and below 1e-6.
pub fn float_json(value: f64) -> String {
    spell_float(value, -6..21, 1)
}

fn spell_float(value: f64, plain_exponents: std::ops::Range<i32>, exponent_digits: usize) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "+Inf" } else { "-Inf" }.to_owned();
    }
    let mut scientific = format!("{value:e}");
    let Some(mantissa_length) = scientific.find('e') else { return scientific };
    // When two shortest spellings are equally close, Rust takes the greater and Go the even one.
    let precision = scientific[..mantissa_length].split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let rounded = format!("{value:.precision$e}");
    if rounded.parse() == Ok(value) {
        scientific = rounded;
    }
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or(0);
    if !plain_exponents.contains(&exponent) {
        return format!("{mantissa}e{exponent:+0width$}", width = exponent_digits + 1);
    }
    match usize::try_from(precision as i32 - exponent) {
        Ok(decimals @ 1..) if format!("{value:.decimals$}").parse() == Ok(value) => format!("{value:.decimals$}"),
        _ => value.to_string(),
    }
}

/// `strconv.ParseFloat`; `None` on a syntax or range error.
pub fn parse_float(text: &str) -> Option<f64> {
    let (negative, body) = split_sign(text);
    if !body.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return text.parse().ok().filter(|value: &f64| !value.is_nan() || body.len() == text.len());
    }
    let hex = body.strip_prefix("0x").or_else(|| body.strip_prefix("0X"));
    let has_underscores = body.contains('_');
    if has_underscores && !underscores_separate_digits(body.as_bytes(), hex.is_some()) {
        return None;
    }
    let magnitude = match hex {
        Some(digits) => parse_hex_float(digits)?,
        None if has_underscores => body.replace('_', "").parse().ok()?,
        None => body.parse().ok()?,
    };
    if magnitude.is_finite() { Some(if negative { -magnitude } else { magnitude }) } else { None }
}

fn underscores_separate_digits(body: &[u8], hex: bool) -> bool {
    let is_digit = |at: usize| body.get(at).is_some_and(|b| b.is_ascii_digit() || hex && b.is_ascii_hexdigit());
    (1..body.len()).all(|at| body[at] != b'_' || (is_digit(at - 1) || hex && at == 2) && is_digit(at + 1))
}

fn parse_hex_float(text: &str) -> Option<f64> {
    let (digits, power) = text.split_once(['p', 'P'])?;
    let (negative, power) = split_sign(power);
    let mut exponent = None;
    for c in power.chars().filter(|&c| c != '_') {
        exponent = Some((exponent.unwrap_or(0) * 10 + i64::from(c.to_digit(10)?)).min(1 << 40));
    }
    let mut exponent = if negative { -exponent? } else { exponent? };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut mantissa = 0u128;
    for (part, step) in [(whole, 0), (fraction, -4)] {
        for c in part.chars().filter(|&c| c != '_') {
            let digit = u128::from(c.to_digit(16)?);
            exponent += step;
            if mantissa >> 100 == 0 {
                mantissa = mantissa << 4 | digit;
            } else {
                // Digits this far down only break rounding ties.
                mantissa |= u128::from(digit != 0);
                exponent += 4;
            }
        }
    }
    let Some(top_bit) = mantissa.checked_ilog2() else { return Some(0.0) };
    let last_place = (exponent + i64::from(top_bit) - 52).max(-1074);
    let significand = match last_place - exponent {
        shift @ ..=0 => mantissa << -shift,
        shift @ 1..120 => (mantissa + (1 << (shift - 1)) - 1 + (mantissa >> shift & 1)) >> shift,
        _ => 0,
    };
    // The significand's leading bit carries into the exponent field, which also covers subnormals.
    if last_place <= 971 {
        Some(f64::from_bits((((last_place + 1074) as u64) << 52) + significand as u64))
    } else {
        None
    }
}

/// `base64.URLEncoding.DecodeString`. After an error, `out` holds a part of the result.
pub fn decode_base64_url(text: &str, out: &mut impl Extend<u8>) -> Result<(), String> {
    decode_base64(text, *b"-_", |bytes| out.extend(bytes.iter().copied()))
        .map_err(|at| format!("illegal base64 data at input byte {at}"))
}

/// Decodes padded base64 whose alphabet ends in `last_two`. The error is the offset that Go blames.
pub fn decode_base64(text: &str, last_two: [u8; 2], mut emit: impl FnMut(&[u8])) -> Result<(), usize> {
    let mut symbols = text.bytes().enumerate().filter(|(_, byte)| !matches!(byte, b'\r' | b'\n'));
    let mut group = 0u32;
    let mut filled = 0;
    while let Some((at, byte)) = symbols.next() {
        let sextet = match byte {
            b'A'..=b'Z' => byte - b'A',
            b'a'..=b'z' => byte - b'a' + 26,
            b'0'..=b'9' => byte - b'0' + 52,
            _ if byte == last_two[0] => 62,
            _ if byte == last_two[1] => 63,
            b'=' if filled >= 2 => {
                if filled == 2 {
                    let (at, second) = symbols.next().ok_or(text.len())?;
                    if second != b'=' {
                        return Err(at - 1);
                    }
                }
                emit(&group.to_be_bytes()[1..filled]);
                return symbols.next().map_or(Ok(()), |(at, _)| Err(at));
            }
            _ => return Err(at),
        };
        group |= u32::from(sextet) << (18 - 6 * filled);
        filled += 1;
        if filled == 4 {
            emit(&group.to_be_bytes()[1..]);
            group = 0;
            filled = 0;
        }
    }
    if filled == 0 { Ok(()) } else { Err(text.len() - filled) }
}

/// Removes one leading sign, and tells whether it was a minus.
pub fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// Splits after the leading ASCII digits.
pub fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// True also for the empty string.
pub fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `\s` in a Go pattern, which leaves out the vertical tab.
pub fn is_pattern_space(c: char) -> bool {
    c.is_ascii_whitespace()
}

/// Go's `unicode.IsPrint`.
pub fn is_printable(character: char) -> bool {
    if character.is_ascii() { !character.is_ascii_control() } else { category(character) != Category::Unprintable }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes() {
        let cases = [
            ("a\"\\\n\u{7}\u{7f}", r#""a\"\\\n\a\x7f""#),
            ("é€\u{a0}", r#""é€\u00a0""#),
            ("😀\u{1fae9}", r#""😀\U0001fae9""#),
        ];
        for (text, expected) in cases {
            let answer = quote(text);
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn floats_round_trip() {
        let cases = [
            ("1000000", "1e+06 1000000"),
            ("123456", "123456 123456"),
            ("1e21", "1e+21 1e+21"),
            ("0.00001", "1e-05 0.00001"),
            ("1e-7", "1e-07 1e-7"),
            ("-0", "-0 -0"),
            ("1_0.5", "10.5 10.5"),
            ("1__0", "none"),
            ("0x1.8p1", "3 3"),
            ("0x1.8", "none"),
            ("0x1p-1074", "5e-324 5e-324"),
            ("1e309", "none"),
            ("+nan", "none"),
        ];
        for (text, expected) in cases {
            let answer = parse_float(text).map_or("none".into(), |x| format!("{} {}", float(x), float_json(x)));
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn decodes_base64() {
        let cases = [
            ("QUI=", "4142"),
            ("-_\n-_", "fbffbf"),
            ("+/+/", "illegal base64 data at input byte 0"),
            ("QQ", "illegal base64 data at input byte 0"),
            ("QQ=", "illegal base64 data at input byte 3"),
            ("QQ==Q", "illegal base64 data at input byte 4"),
        ];
        for (text, expected) in cases {
            let mut bytes = Vec::new();
            let result = decode_base64_url(text, &mut bytes);
            let answer = result.err().unwrap_or_else(|| bytes.iter().map(|byte| format!("{byte:02x}")).collect());
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
