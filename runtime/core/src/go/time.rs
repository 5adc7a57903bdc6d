//! Timestamps, as Go's `time` and kube-openapi's `strfmt` read and print them.

use std::fmt::{self, Write};

use crdc_document::go::text::{all_digits, split_digits};

#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// Since the Unix epoch.
    pub seconds: i64,
    pub nanos: u32,
    /// Seconds east of UTC.
    pub offset: i32,
}

/// A calendar date and wall clock. `month`, `day` and `year_day` count from 1; `weekday` 0 is Sunday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Civil {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    pub weekday: i64,
    pub year_day: i64,
}

const DAY: i64 = 86_400;

impl Time {
    /// The date and clock in this time's own offset.
    pub fn civil(self) -> Civil {
        let local = self.seconds.saturating_add(self.offset.into());
        let days = local.div_euclid(DAY);
        let clock = local.rem_euclid(DAY);
        // The mean year length lands within one year of the answer.
        let mut year = 1971 + (days * 400).div_euclid(146_097);
        while days_before_year(year) > days {
            year -= 1;
        }
        let elapsed = days - days_before_year(year);
        let month = (1..=12).rfind(|&month| days_before_month(year, month) <= elapsed).unwrap_or(1);
        Civil {
            year,
            month,
            day: elapsed - days_before_month(year, month) + 1,
            hour: clock / 3600,
            minute: clock / 60 % 60,
            second: clock % 60,
            weekday: (days + 4).rem_euclid(7),
            year_day: elapsed + 1,
        }
    }
}

fn days_before_year(year: i64) -> i64 {
    let past = year - 1;
    past * 365 + past.div_euclid(4) - past.div_euclid(100) + past.div_euclid(400) - 719_162
}

/// Month 13 stands for the end of the year.
fn days_before_month(year: i64, month: i64) -> i64 {
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365][month as usize - 1] + i64::from(leap && month > 2)
}

/// `time.RFC3339Nano`.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Civil { year, month, day, hour, minute, second, .. } = self.civil();
        let sign = if year < 0 { "-" } else { "" };
        write!(f, "{sign}{:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}", year.abs())?;
        if self.nanos != 0 {
            let mut fraction = self.nanos;
            let mut width = 9;
            while fraction.is_multiple_of(10) {
                fraction /= 10;
                width -= 1;
            }
            write!(f, ".{fraction:0width$}")?;
        }
        if self.offset == 0 {
            return f.write_char('Z');
        }
        let minutes = self.offset / 60;
        write!(f, "{}{:02}:{:02}", if minutes < 0 { '-' } else { '+' }, minutes.abs() / 60, minutes.abs() % 60)
    }
}

/// `time.Parse(time.RFC3339, text)`, which also takes a one-digit hour and a decimal comma.
pub fn parse_rfc3339(text: &str) -> Option<Time> {
    read_rfc3339(text).ok()
}

/// The error of [`parse_rfc3339`], in Go's words.
pub fn check_rfc3339(text: &str) -> Result<(), String> {
    read_rfc3339(text).map(drop).map_err(|fault| fault.message(text, "2006-01-02T15:04:05Z07:00"))
}

fn read_rfc3339(text: &str) -> Result<Time, BadTime<'_>> {
    let (time, zone) = TimeReader(text).date_and_clock()?.finish_with_fraction();
    let offset = read_zone(zone)?;
    Ok(in_zone(time.ok_or(BadTime::Range("day"))?, offset))
}

/// `time.Parse("2006-01-02", text)`.
pub fn parse_date(text: &str) -> Result<Time, String> {
    read_date(text).map_err(|fault| fault.message(text, "2006-01-02"))
}

pub(super) fn is_date(text: &str) -> bool {
    read_date(text).is_ok()
}

/// `strfmt.ParseDateTime`. It tries the layout without a zone last, so errors describe that one.
pub fn parse_date_time(text: &str) -> Result<Time, String> {
    if text.is_empty() {
        return Ok(Time { seconds: 0, nanos: 0, offset: 0 });
    }
    let read = || {
        let clock = TimeReader(text).date_and_clock()?;
        let (time, rest) = clock.finish_with_fraction();
        match time.and_then(|time| with_zone(time, rest).or_else(|| with_signed_fraction(time, clock.rest))) {
            Some(zoned) => Ok(zoned),
            None if rest.is_empty() => time.ok_or(BadTime::Range("day")),
            None => Err(BadTime::Extra(rest)),
        }
    };
    read().map_err(|fault| fault.message(text, "2006-01-02T15:04:05"))
}

fn read_date(text: &str) -> Result<Time, BadTime<'_>> {
    let mut reader = TimeReader(text);
    let midnight = reader.date()?;
    if !reader.0.is_empty() {
        return Err(BadTime::Extra(reader.0));
    }
    Ok(Time { seconds: midnight.ok_or(BadTime::Range("day"))?, nanos: 0, offset: 0 })
}

fn with_zone(time: Time, zone: &str) -> Option<Time> {
    Some(in_zone(time, read_zone(zone).ok()?))
}

/// Takes a wall clock that was read as UTC to be `offset` seconds east of it.
fn in_zone(time: Time, offset: i64) -> Time {
    Time { seconds: time.seconds - offset, offset: offset as i32, ..time }
}

/// Seconds east of UTC. Nothing may follow the zone.
fn read_zone(zone: &str) -> Result<i64, BadTime<'_>> {
    let mismatch = BadTime::Mismatch { rest: zone, element: "Z07:00" };
    let number = |digits: &[u8]| {
        let digits = str::from_utf8(digits).ok().filter(|digits| all_digits(digits))?;
        digits.parse::<i64>().ok()
    };
    let (offset, rest) = match zone.as_bytes() {
        [b'Z', ..] => (0, &zone[1..]),
        bytes @ [sign, _, _, b':', _, _, ..] => match (sign, number(&bytes[1..3]), number(&bytes[4..6])) {
            (_, Some(_), Some(61..)) => return Err(BadTime::Range("time zone offset minute")),
            (_, Some(25..), _) => return Err(BadTime::Range("time zone offset hour")),
            (b'+', Some(hours), Some(minutes)) => (hours * 3600 + minutes * 60, &zone[6..]),
            (b'-', Some(hours), Some(minutes)) => (-hours * 3600 - minutes * 60, &zone[6..]),
            _ => return Err(mismatch),
        },
        _ => return Err(mismatch),
    };
    if rest.is_empty() { Ok(offset) } else { Err(BadTime::Extra(rest)) }
}

/// The layouts with exactly three or six decimals read them as an integer, sign included.
fn with_signed_fraction(time: Time, rest: &str) -> Option<Time> {
    let signed = rest.strip_prefix(['.', ','])?;
    let (digits, zone) = split_digits(signed.strip_prefix(['+', '-'])?);
    let nanos = nanos_of(digits) / 10;
    let fits = matches!(digits.len(), 2 | 5) && (nanos == 0 || signed.starts_with('+'));
    if fits { with_zone(Time { nanos, ..time }, zone) } else { None }
}

fn nanos_of(fraction: &str) -> u32 {
    fraction.bytes().chain([b'0'; 9]).take(9).fold(0, |nanos, digit| nanos * 10 + u32::from(digit - b'0'))
}

enum BadTime<'a> {
    Mismatch { rest: &'a str, element: &'static str },
    Range(&'static str),
    Extra(&'a str),
}

impl BadTime<'_> {
    #[cold]
    fn message(self, text: &str, layout: &str) -> String {
        let text = quote_ascii(text);
        match self {
            BadTime::Mismatch { rest, element } => {
                format!("parsing time {text} as \"{layout}\": cannot parse {} as \"{element}\"", quote_ascii(rest))
            }
            BadTime::Range(field) => format!("parsing time {text}: {field} out of range"),
            BadTime::Extra(rest) => format!("parsing time {text}: extra text: {}", quote_ascii(rest)),
        }
    }
}

/// Package `time` has its own quoting, which works on bytes.
fn quote_ascii(text: &str) -> String {
    let mut out = String::from('"');
    for byte in text.bytes() {
        let _ = match byte {
            b'"' | b'\\' => write!(out, "\\{}", char::from(byte)),
            b' '..=0x7f => out.write_char(byte.into()),
            _ => write!(out, "\\x{byte:02x}"),
        };
    }
    out + "\""
}

/// A timestamp read up to its whole seconds, which are `None` if the month has no such day.
#[derive(Clone, Copy)]
struct Clock<'a> {
    seconds: Option<i64>,
    rest: &'a str,
}

impl<'a> Clock<'a> {
    fn finish_with_fraction(self) -> (Option<Time>, &'a str) {
        let fraction = self.rest.strip_prefix(['.', ',']).map(split_digits).filter(|(digits, _)| !digits.is_empty());
        let (digits, rest) = fraction.unwrap_or(("", self.rest));
        (self.seconds.map(|seconds| Time { seconds, nanos: nanos_of(digits), offset: 0 }), rest)
    }
}

struct TimeReader<'a>(&'a str);

impl<'a> TimeReader<'a> {
    /// Go reports an impossible day after every other fault, so it is `None` here rather than an error.
    fn date(&mut self) -> Result<Option<i64>, BadTime<'a>> {
        let year = self.number("2006", "year", 0, 9999)?;
        let month = self.after("-")?.number("01", "month", 1, 12)?;
        let day = self.after("-")?.number("02", "day", 0, 99)?;
        let elapsed = days_before_month(year, month) + day - 1;
        let exists = day >= 1 && elapsed < days_before_month(year, month + 1);
        Ok(if exists { Some((days_before_year(year) + elapsed) * DAY) } else { None })
    }

    fn date_and_clock(mut self) -> Result<Clock<'a>, BadTime<'a>> {
        let midnight = self.date()?;
        let hour = self.after("T")?.number("15", "hour", 0, 23)?;
        let minute = self.after(":")?.number("04", "minute", 0, 59)?;
        let second = self.after(":")?.number("05", "second", 0, 59)?;
        Ok(Clock { seconds: midnight.map(|midnight| midnight + hour * 3600 + minute * 60 + second), rest: self.0 })
    }

    fn after(&mut self, element: &'static str) -> Result<&mut Self, BadTime<'a>> {
        self.0 = self.0.strip_prefix(element).ok_or(BadTime::Mismatch { rest: self.0, element })?;
        Ok(self)
    }

    /// Reads as many digits as the layout's `element` has; only the hour may be shorter.
    fn number(&mut self, element: &'static str, field: &'static str, min: i64, max: i64) -> Result<i64, BadTime<'a>> {
        let take = |width| self.0.split_at_checked(width).filter(|(digits, _)| all_digits(digits));
        let (digits, rest) = take(element.len())
            .or_else(|| if element == "15" { take(1) } else { None })
            .ok_or(BadTime::Mismatch { rest: self.0, element })?;
        self.0 = rest;
        let value = digits.bytes().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
        if (min..=max).contains(&value) { Ok(value) } else { Err(BadTime::Range(field)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(time: Time) -> String {
        format!("{} {time} {} {}", time.seconds, time.civil().weekday, time.civil().year_day)
    }

    #[test]
    fn reads_rfc3339() {
        let cases = [
            ("2024-12-31T1:02:03,50-07:30", "1735633923 2024-12-31T01:02:03.5-07:30 2 366"),
            ("0000-01-01T00:00:00+24:00", "-62167305600 0000-01-01T00:00:00+24:00 6 1"),
            ("2023-02-29T00:00:00Z", "none"),
            ("2024-01-01T00:00:00", "none"),
        ];
        for (text, expected) in cases {
            let answer = parse_rfc3339(text).map_or("none".into(), describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn reads_dates() {
        let cases = [
            ("2000-02-29", "951782400 2000-02-29T00:00:00Z 2 60"),
            ("1900-02-29", r#"parsing time "1900-02-29": day out of range"#),
            ("2000-1-01", r#"parsing time "2000-1-01" as "2006-01-02": cannot parse "1-01" as "01""#),
            ("2000-01-01é", r#"parsing time "2000-01-01\xc3\xa9": extra text: "\xc3\xa9""#),
        ];
        for (text, expected) in cases {
            let answer = parse_date(text).map_or_else(|error| error, describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn reads_date_times() {
        let cases = [
            ("", "0 1970-01-01T00:00:00Z 4 1"),
            ("1969-12-31T23:59:59.25", "-1 1969-12-31T23:59:59.25Z 3 365"),
            ("2001-02-03T04:05:06.+12Z", "981173106 2001-02-03T04:05:06.012Z 6 34"),
            ("2001-02-03T24:00:00Z", r#"parsing time "2001-02-03T24:00:00Z": hour out of range"#),
            ("2001-02-03T04:05:06z", r#"parsing time "2001-02-03T04:05:06z": extra text: "z""#),
        ];
        for (text, expected) in cases {
            let answer = parse_date_time(text).map_or_else(|error| error, describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
