//! The string formats that kube-apiserver checks, quirks included.

use crdc_document::go::text::{all_digits, is_pattern_space};
use crdc_document::go::unicode::{Category, category};

use super::net::{self, Zeros};
use super::{duration, mail, names, time, url};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    BsonObjectId,
    Uri,
    Email,
    Hostname,
    Ipv4,
    Ipv6,
    Cidr,
    Mac,
    Uuid,
    Uuid3,
    Uuid4,
    Uuid5,
    Isbn,
    Isbn10,
    Isbn13,
    CreditCard,
    Ssn,
    HexColor,
    RgbColor,
    Byte,
    Password,
    Date,
    Duration,
    DateTime,
    ShortName,
    LongName,
    /// `int32` and the like, which only rename the type in a message.
    Numeric,
}

const NAMES: [(&str, Format); 26] = [
    ("bsonobjectid", Format::BsonObjectId),
    ("uri", Format::Uri),
    ("email", Format::Email),
    ("hostname", Format::Hostname),
    ("ipv4", Format::Ipv4),
    ("ipv6", Format::Ipv6),
    ("cidr", Format::Cidr),
    ("mac", Format::Mac),
    ("uuid", Format::Uuid),
    ("uuid3", Format::Uuid3),
    ("uuid4", Format::Uuid4),
    ("uuid5", Format::Uuid5),
    ("isbn", Format::Isbn),
    ("isbn10", Format::Isbn10),
    ("isbn13", Format::Isbn13),
    ("creditcard", Format::CreditCard),
    ("ssn", Format::Ssn),
    ("hexcolor", Format::HexColor),
    ("rgbcolor", Format::RgbColor),
    ("byte", Format::Byte),
    ("password", Format::Password),
    ("date", Format::Date),
    ("duration", Format::Duration),
    ("datetime", Format::DateTime),
    ("k8sshortname", Format::ShortName),
    ("k8slongname", Format::LongName),
];

impl Format {
    /// Dashes in the name are ignored. `None` is a format that checks nothing.
    pub fn from_name(name: &str) -> Option<Format> {
        let undashed = || name.bytes().filter(|&byte| byte != b'-');
        NAMES.into_iter().find(|(known, _)| known.bytes().eq(undashed())).map(|(_, format)| format)
    }

    pub fn accepts(self, text: &str) -> bool {
        match self {
            Format::BsonObjectId => text.len() == 24 && all_hex(text),
            Format::Uri => url::is_request_uri(text),
            Format::Email => mail::is_address(text),
            Format::Hostname => is_hostname(text),
            // Any address with a dot will do, so `::1.2.3.4` is both kinds.
            Format::Ipv4 => net::parse_unzoned(text, Zeros::Allowed).is_some() && text.contains('.'),
            Format::Ipv6 => net::parse_unzoned(text, Zeros::Refused).is_some_and(|address| address.is_ipv6()),
            Format::Cidr => is_cidr(text),
            Format::Mac => is_mac(text),
            Format::Uuid => uuid_version_and_variant(text).is_some(),
            Format::Uuid3 => matches!(uuid_version_and_variant(text), Some((3, _))),
            Format::Uuid4 => matches!(uuid_version_and_variant(text), Some((4, 8..=11))),
            Format::Uuid5 => matches!(uuid_version_and_variant(text), Some((5, 8..=11))),
            Format::Isbn => is_isbn10(text) || is_isbn13(text),
            Format::Isbn10 => is_isbn10(text),
            Format::Isbn13 => is_isbn13(text),
            Format::CreditCard => is_credit_card(text),
            Format::Ssn => has_shape(text.as_bytes(), b"000_00_0000"),
            Format::HexColor => {
                let digits = text.strip_prefix('#').unwrap_or(text);
                matches!(digits.len(), 3 | 6) && all_hex(digits)
            }
            Format::RgbColor => is_rgb_color(text),
            Format::Byte => is_base64(text),
            Format::Password | Format::Numeric => true,
            Format::Date => time::is_date(text),
            Format::Duration => duration::parse_lenient(text).is_ok(),
            Format::DateTime => is_date_time(text),
            Format::ShortName => names::is_short_name(text),
            Format::LongName => names::is_long_name(text),
        }
    }
}

fn all_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// In `shape`, `0` is a digit, `_` a dash or space, and `+` either sign.
fn has_shape(text: &[u8], shape: &[u8]) -> bool {
    text.len() == shape.len()
        && text.iter().zip(shape).all(|(byte, wanted)| match wanted {
            b'0' => byte.is_ascii_digit(),
            b'_' => b"- ".contains(byte),
            b'+' => b"+-".contains(byte),
            _ => byte == wanted,
        })
}

fn is_hostname(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(category(c), Category::Letter | Category::Symbol);
    if text.len() > 255 || text.split('.').any(|label| label.len() > 63) {
        return false;
    }
    let Some((labels, top_level)) = text.rsplit_once('.') else {
        // A lone label may have a dash only as its second character.
        return !text.is_empty() && text.chars().enumerate().all(|(at, c)| is_plain(c) || at == 1 && c == '-');
    };
    let is_label = |label: &str| {
        label.starts_with(is_plain) && label.ends_with(is_plain) && label.chars().all(|c| c == '-' || is_plain(c))
    };
    labels.split('.').all(is_label)
        && top_level.chars().count() >= 2
        && top_level.chars().all(|c| category(c) == Category::Letter)
}

fn is_cidr(text: &str) -> bool {
    let Some((address, length)) = text.split_once('/') else { return false };
    let Some(address) = net::parse_unzoned(address, Zeros::Allowed) else { return false };
    all_digits(length) && length.parse().is_ok_and(|bits: u8| bits <= net::width(address))
}

fn is_mac(text: &str) -> bool {
    let (separator, width) = match text.as_bytes() {
        [_, _, separator @ (b':' | b'-'), ..] => (char::from(*separator), 2),
        _ => ('.', 4),
    };
    text.split(separator).all(|group| group.len() == width && all_hex(group))
        && matches!((text.len() + 1) / (width + 1) * width / 2, 6 | 8 | 20)
}

/// Each of the four dashes is optional.
fn uuid_version_and_variant(text: &str) -> Option<(u32, u32)> {
    let mut groups = [""; 5];
    let mut rest = text;
    for (at, width) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        let undashed = if at == 0 { rest } else { rest.strip_prefix('-').unwrap_or(rest) };
        (groups[at], rest) = undashed.split_at_checked(width).filter(|(group, _)| all_hex(group))?;
    }
    let first_digit = |group: &str| group.chars().next()?.to_digit(16);
    if !rest.is_empty() {
        return None;
    }
    first_digit(groups[2]).zip(first_digit(groups[3]))
}

/// The weighted sum of exactly `length` digits; only a ten-digit number may end in `X`.
fn isbn_sum(text: &str, length: u32, weight: impl Fn(u32) -> u32) -> Option<u32> {
    let mut symbols = text.chars().filter(|&c| c != '-' && !is_pattern_space(c));
    let mut sum = 0;
    for at in 0..length {
        let symbol = symbols.next()?;
        sum += weight(at) * if (symbol, at, length) == ('X', 9, 10) { 10 } else { symbol.to_digit(10)? };
    }
    if symbols.next().is_none() { Some(sum) } else { None }
}

fn is_isbn10(text: &str) -> bool {
    isbn_sum(text, 10, |at| at + 1).is_some_and(|sum| sum % 11 == 0)
}

fn is_isbn13(text: &str) -> bool {
    isbn_sum(text, 13, |at| 1 + at % 2 * 2).is_some_and(|sum| sum % 10 == 0)
}

/// Everything but digits is ignored.
fn is_credit_card(text: &str) -> bool {
    let digits = || text.bytes().filter(u8::is_ascii_digit).map(|digit| u32::from(digit - b'0'));
    let issuer = digits().take(4).fold(0, |issuer, digit| issuer * 10 + digit);
    let is_issued = matches!(
        (digits().count(), issuer),
        (13, 4000..=4999)
            | (14, 3000..=3059 | 3600..=3699 | 3800..=3899)
            | (15, 1800 | 2131 | 3400..=3499 | 3700..=3799)
            | (16, 3500..=3599 | 4000..=4999 | 5100..=5599 | 6011 | 6500..=6599)
    );
    let luhn = |(at, digit): (usize, u32)| if at % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit };
    is_issued && digits().rev().enumerate().map(luhn).sum::<u32>() % 10 == 0
}

fn is_rgb_color(text: &str) -> bool {
    let Some(list) = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')) else { return false };
    let is_level = |level: &str| level == "0" || !level.starts_with(['0', '+']) && level.parse::<u8>().is_ok();
    list.split(',').count() == 3 && list.split(',').all(|level| is_level(level.trim_matches(is_pattern_space)))
}

fn is_base64(text: &str) -> bool {
    let symbols = text.strip_suffix("==").or_else(|| text.strip_suffix('=')).unwrap_or(text);
    // No early exit, so that the loop vectorizes: these values are often whole certificates.
    let in_alphabet = |valid: bool, byte: u8| valid & (byte.is_ascii_alphanumeric() | (byte == b'+') | (byte == b'/'));
    !text.is_empty() && text.len().is_multiple_of(4) && symbols.bytes().fold(true, in_alphabet)
}

/// Looser than parsing: case is ignored, as is everything from a second `t`; any character may open the fraction.
fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['t', 'T']);
    let (Some(date), Some(time)) = (parts.next(), parts.next()) else { return false };
    let Some((clock, rest)) = time.split_at_checked(8) else { return false };
    let fraction = rest.strip_suffix(['z', 'Z']).or_else(|| {
        let (fraction, zone) = rest.split_at_checked(rest.len().checked_sub(6)?)?;
        if has_shape(zone.as_bytes(), b"+00:00") { Some(fraction) } else { None }
    });
    let is_fraction = |fraction: &str| {
        let digits = fraction.strip_prefix(|c| c != '\n');
        fraction.is_empty() || digits.is_some_and(|digits| !digits.is_empty() && all_digits(digits))
    };
    time::is_date(date)
        && has_shape(clock.as_bytes(), b"00:00:00")
        && (&clock[..2] <= "23" && &clock[3..5] <= "59" && &clock[6..] <= "59")
        && fraction.is_some_and(is_fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_quirks() {
        let cases = [
            ("bsonobjectid", "0a0a0a0a0a0a0a0a0a0a0a0a", "0a0a0a0a0a0a0a0a0a0a0a"),
            ("uri", "a:b", "a/b"),
            ("hostname", "a-bc", "abc-d"),
            ("hostname", "€.éé", "ab.c1"),
            ("ipv4", "::001.2.3.4", "1.2.3.256"),
            ("ipv6", "::1.2.3.4", "::00001"),
            ("cidr", "01.2.3.4/008", "1.2.3.4/33"),
            ("mac", "0011.2233.4455", "00:11-22:33:44:55"),
            ("uuid4", "0123456789ab4def-B123-456789abcdef", "01234567-89ab-4def-c123-456789abcdef"),
            ("isbn", "0 8044-2957X", "9780306406158"),
            ("credit-card", "no. 4000 0000 0000 0002", "4000000000000003"),
            ("ssn", "123 45-6789", "123456789"),
            ("hexcolor", "aBc", "#abcd"),
            ("rgbcolor", "rgb( 0,9 ,255)", "rgb(0,09,255)"),
            ("byte", "+/8=", ""),
            ("date-time", "2001-02-03t04:05:06x7+99:99tail", "2001-02-03T04:05:60Z"),
        ];
        for (name, accepted, refused) in cases {
            let format = Format::from_name(name).unwrap();
            assert!(format.accepts(accepted) && !format.accepts(refused), "{name}");
        }
        assert_eq!(Format::from_name("int32"), None);
    }
}
