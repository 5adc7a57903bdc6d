//! Durations in nanoseconds, as Go's `time` and kube-openapi's `strfmt` read them.

use crdc_document::go::text::{is_pattern_space, split_digits, split_sign};

const SECOND: u64 = 1_000_000_000;
const LIMIT: u64 = 1 << 63;

/// `time.ParseDuration`.
pub fn parse(text: &str) -> Option<i64> {
    let (negative, mut rest) = split_sign(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0u64;
    loop {
        let (whole, after) = split_digits(rest);
        let (fraction, after) = after.strip_prefix('.').map_or(("", after), split_digits);
        let (unit, after) = after.split_at(after.find(|c: char| c == '.' || c.is_ascii_digit()).unwrap_or(after.len()));
        let unit = match unit {
            "ns" => 1,
            "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
            "ms" => 1_000_000,
            "s" => SECOND,
            "m" => 60 * SECOND,
            "h" => 3600 * SECOND,
            _ => return None,
        };
        let whole: u64 = if whole.is_empty() && !fraction.is_empty() { 0 } else { whole.parse().ok()? };
        let term = whole.checked_mul(unit)?.checked_add(fraction_of(unit, fraction)).filter(|&term| term <= LIMIT)?;
        // Go's sum also wraps when both sides are at the limit.
        total = Some(total.wrapping_add(term)).filter(|&total| total <= LIMIT)?;
        rest = after;
        if rest.is_empty() {
            return if negative { 0i64.checked_sub_unsigned(total) } else { total.try_into().ok() };
        }
    }
}

/// Goes through floats because Go does, and the rounding shows.
fn fraction_of(unit: u64, digits: &str) -> u64 {
    let mut numerator = 0u64;
    let mut denominator = 1.0;
    for digit in digits.bytes() {
        let next = numerator.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
        if next > LIMIT {
            break;
        }
        numerator = next;
        denominator *= 10.0;
    }
    (numerator as f64 * (unit as f64 / denominator)) as u64
}

/// `strfmt.ParseDuration`: failing Go's syntax, the wrapping sum of every number that a known unit follows.
pub fn parse_lenient(text: &str) -> Result<i64, String> {
    if let Some(nanos) = parse(text) {
        return Ok(nanos);
    }
    let mut total = None;
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (digits, after) = split_digits(&rest[start..]);
        let after = after.trim_start_matches(is_pattern_space);
        rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '\u{b5}');
        let word = &after[..after.len() - rest.len()];
        if word.is_empty() {
            continue;
        }
        let count: i64 =
            digits.parse().map_err(|_| format!("strconv.Atoi: parsing \"{digits}\": value out of range"))?;
        if let Some(unit) = lenient_unit(word) {
            total = Some(count.wrapping_mul(unit as i64).wrapping_add(total.unwrap_or(0)));
        }
    }
    total.ok_or_else(|| format!("unable to parse {text} as duration"))
}

fn lenient_unit(word: &str) -> Option<u64> {
    const UNITS: [(&[&str], &str, u64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "\u{b5}s"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    UNITS.into_iter().find_map(|(symbols, stem, nanos)| {
        let has_stem = word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
        if has_stem || symbols.iter().any(|symbol| symbol.eq_ignore_ascii_case(word)) { Some(nanos) } else { None }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_go_syntax() {
        let cases = [
            ("-0", "0"),
            ("1h.5m", "3630000000000"),
            ("1.µs", "1000"),
            ("-9223372036854775808ns", "-9223372036854775808"),
            ("9223372036854775808ns", "none"),
            ("1", "none"),
            (".s", "none"),
            ("1d", "none"),
        ];
        for (text, expected) in cases {
            let answer = parse(text).map_or("none".into(), |nanos| nanos.to_string());
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn finds_units_in_prose() {
        let cases = [
            ("1.5s", "1500000000"),
            ("1.5d", "432000000000000"),
            ("-2 Weeks, 3 cats and 1hr", "1213200000000000"),
            ("3 hrs", "unable to parse 3 hrs as duration"),
            ("99999w", "5139162978871345152"),
        ];
        for (text, expected) in cases {
            let answer = parse_lenient(text).map_or_else(|error| error, |nanos| nanos.to_string());
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
