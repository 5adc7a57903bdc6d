//! IP addresses and prefixes, as Go's `net/netip` and Kubernetes' CEL library read them.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crdc_document::go::text::{all_digits, quote, quote_bytes};

/// An address with a prefix length. The bits past the prefix are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cidr {
    pub address: IpAddr,
    pub bits: u8,
}

impl Cidr {
    pub fn masked(self) -> Cidr {
        let mask = !u128::MAX.checked_shr(self.bits.into()).unwrap_or(0);
        let address = match self.address {
            IpAddr::V4(v4) => Ipv4Addr::from_bits(v4.to_bits() & (mask >> 96) as u32).into(),
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() & mask).into(),
        };
        Cidr { address, ..self }
    }

    pub fn contains(self, address: IpAddr) -> bool {
        self.masked() == Cidr { address, ..self }.masked()
    }

    pub fn contains_cidr(self, other: Cidr) -> bool {
        self.bits <= other.bits && self.contains(other.address)
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.bits)
    }
}

/// Whether [`parse_ip`] would succeed, without the cost of its error.
pub fn is_ip(text: &str) -> bool {
    parse_unzoned(text, Zeros::Refused).is_some_and(|address| !is_mapped(address))
}

/// Whether [`parse_cidr`] would succeed, likewise.
pub fn is_cidr(text: &str) -> bool {
    parse_prefix(text).is_ok_and(|cidr| !is_mapped(cidr.address))
}

/// What the older fields of built-in kinds accept, leading zeros included.
pub fn parse_legacy_ip(text: &str) -> Option<IpAddr> {
    parse_unzoned(text, Zeros::Allowed)
}

/// The same, with a prefix length.
pub fn parse_legacy_cidr(text: &str) -> Option<Cidr> {
    let (host, digits) = text.split_once('/')?;
    let address = parse_legacy_ip(host)?;
    let bits = digits.parse().ok().filter(|&bits| bits <= width(address) && !digits.starts_with('+'))?;
    Some(Cidr { address, bits })
}

/// What CEL's `ip()` accepts: no zone and no IPv4-mapped address.
pub fn parse_ip(text: &str) -> Result<IpAddr, String> {
    match parse_address(text.as_bytes(), Zeros::Refused) {
        Ok((_, Zone::Present)) => Err(format!("IP address {} with zone value is not allowed", quote(text))),
        Ok((address, Zone::Absent)) => refuse_mapped(address, text),
        Err(fault) => Err(format!(
            "IP Address {} parse error during conversion from string: {}",
            quote(text),
            fault.message(text.as_bytes())
        )),
    }
}

/// What CEL's `cidr()` accepts. That function puts "network address parse error during conversion from string: "
/// before this error, even when the error already starts so.
pub fn parse_cidr(text: &str) -> Result<Cidr, String> {
    let cidr = parse_prefix(text).map_err(|why| {
        format!("network address parse error during conversion from string: netip.ParsePrefix({}): {why}", quote(text))
    })?;
    refuse_mapped(cidr.address, text).map(|_| cidr)
}

fn refuse_mapped(address: IpAddr, text: &str) -> Result<IpAddr, String> {
    if is_mapped(address) {
        return Err(format!("IPv4-mapped IPv6 address {} is not allowed", quote(text)));
    }
    Ok(address)
}

fn is_mapped(address: IpAddr) -> bool {
    address.to_canonical() != address
}

enum BadPrefix<'a> {
    Plain(&'static str),
    Host(&'a str, BadAddress<'a>),
    Length(&'a str),
}

impl fmt::Display for BadPrefix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plain(why) => f.write_str(why),
            Self::Host(host, fault) => f.write_str(&fault.message(host.as_bytes())),
            Self::Length(length) => write!(f, "bad bits after slash: {}", quote(length)),
        }
    }
}

fn parse_prefix(text: &str) -> Result<Cidr, BadPrefix<'_>> {
    let (host, length) = text.rsplit_once('/').ok_or(BadPrefix::Plain("no '/'"))?;
    let address = match parse_address(host.as_bytes(), Zeros::Refused) {
        Ok((address, Zone::Absent)) => address,
        Ok((_, Zone::Present)) => return Err(BadPrefix::Plain("IPv6 zones cannot be present in a prefix")),
        Err(fault) => return Err(BadPrefix::Host(host, fault)),
    };
    let is_plain = all_digits(length) && (length == "0" || !length.starts_with('0'));
    match length.parse::<i64>() {
        Ok(bits) if is_plain && bits <= width(address).into() => Ok(Cidr { address, bits: bits as u8 }),
        Ok(_) if is_plain => Err(BadPrefix::Plain("prefix length out of range")),
        _ => Err(BadPrefix::Length(length)),
    }
}

pub(super) fn width(address: IpAddr) -> u8 {
    if address.is_ipv4() { 32 } else { 128 }
}

pub fn is_link_local_multicast(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => matches!(v4.octets(), [224, 0, 0, _]),
        IpAddr::V6(v6) => v6.segments()[0] & 0xff0f == 0xff02,
    }
}

pub fn is_link_local_unicast(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_unicast_link_local(),
    }
}

/// True for private ranges too.
pub fn is_global_unicast(address: IpAddr) -> bool {
    let address = address.to_canonical();
    !(address.is_unspecified()
        || address == Ipv4Addr::BROADCAST
        || address.is_loopback()
        || address.is_multicast()
        || is_link_local_unicast(address))
}

/// Whether fields may have surplus leading zeros, as they could before Go 1.17 and still can in two formats.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Zeros {
    Refused,
    Allowed,
}

pub(super) enum Zone {
    Absent,
    Present,
}

/// A reason, and the unread text if Go shows it.
#[derive(Clone, Copy)]
pub(super) struct BadAddress<'a>(&'static str, &'a [u8]);

impl BadAddress<'_> {
    #[cold]
    pub(super) fn message(self, text: &[u8]) -> String {
        let place = if self.1.is_empty() { String::new() } else { format!(" (at {})", quote_bytes(self.1)) };
        format!("ParseAddr({}): {}{place}", quote_bytes(text), self.0)
    }
}

/// `net.ParseIP`.
pub(super) fn parse_unzoned(text: &str, zeros: Zeros) -> Option<IpAddr> {
    match parse_address(text.as_bytes(), zeros) {
        Ok((address, Zone::Absent)) => Some(address),
        _ => None,
    }
}

/// `netip.ParseAddr`.
pub(super) fn parse_address(text: &[u8], zeros: Zeros) -> Result<(IpAddr, Zone), BadAddress<'_>> {
    match text.iter().find(|byte| b".:%".contains(byte)) {
        Some(b'.') => Ok((parse_v4(text, zeros)?.into(), Zone::Absent)),
        Some(b':') => match text.iter().position(|&byte| byte == b'%') {
            None => Ok((parse_v6(text, zeros)?.into(), Zone::Absent)),
            Some(at) if at + 1 == text.len() => Err(BadAddress("zone must be a non-empty string", b"")),
            Some(at) => Ok((parse_v6(&text[..at], zeros)?.into(), Zone::Present)),
        },
        Some(_) => Err(BadAddress("missing IPv6 address", b"")),
        None => Err(BadAddress("unable to parse IP", b"")),
    }
}

fn parse_v4(text: &[u8], zeros: Zeros) -> Result<[u8; 4], BadAddress<'_>> {
    let mut octets = [0u8; 4];
    let mut field = 0;
    let mut field_start = 0;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' if zeros == Zeros::Refused && at > field_start && octets[field] == 0 => {
                return Err(BadAddress("IPv4 field has octet with leading zero", b""));
            }
            b'0'..=b'9' => {
                let value = u32::from(octets[field]) * 10 + u32::from(byte - b'0');
                octets[field] = value.try_into().map_err(|_| BadAddress("IPv4 field has value >255", b""))?;
            }
            b'.' if at == field_start || at + 1 == text.len() => {
                return Err(BadAddress("IPv4 field must have at least one digit", &text[at..]));
            }
            b'.' if field == 3 => return Err(BadAddress("IPv4 address too long", b"")),
            b'.' => (field, field_start) = (field + 1, at + 1),
            _ => return Err(BadAddress("unexpected character", &text[at..])),
        }
    }
    if field == 3 { Ok(octets) } else { Err(BadAddress("IPv4 address too short", b"")) }
}

fn parse_v6(text: &[u8], zeros: Zeros) -> Result<[u16; 8], BadAddress<'_>> {
    let mut groups = [0u16; 8];
    let mut count = 0;
    let (mut gap, mut rest) = text.strip_prefix(b"::").map_or((None, text), |rest| (Some(0), rest));
    while count < 8 && !rest.is_empty() {
        let (digits, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
        let padding = if zeros == Zeros::Allowed { digits.iter().take_while(|&&b| b == b'0').count() } else { 0 };
        if digits.is_empty() {
            return Err(BadAddress("each colon-separated field must have at least one digit", rest));
        } else if digits.len() - padding > 4 {
            return Err(BadAddress("each group must have 4 or less digits", rest));
        }
        groups[count] = digits.iter().fold(0, |sum, &b| sum << 4 | char::from(b).to_digit(16).unwrap_or(0) as u16);
        rest = match after {
            [] => after,
            [b'.', ..] if gap.is_none() && count != 6 => {
                return Err(BadAddress("embedded IPv4 address must replace the final 2 fields of the address", rest));
            }
            [b'.', ..] if count > 6 => {
                return Err(BadAddress("too many hex fields to fit an embedded IPv4 at the end of the address", rest));
            }
            [b'.', ..] => {
                let [a, b, c, d] = parse_v4(rest, zeros)?;
                groups[count] = u16::from_be_bytes([a, b]);
                count += 1;
                groups[count] = u16::from_be_bytes([c, d]);
                b""
            }
            [b':'] => return Err(BadAddress("colon must be followed by more characters", after)),
            [b':', b':', ..] if gap.is_some() => return Err(BadAddress("multiple :: in address", &after[1..])),
            [b':', b':', next @ ..] => {
                gap = Some(count + 1);
                next
            }
            [b':', next @ ..] => next,
            _ => return Err(BadAddress("unexpected character, want colon", after)),
        };
        count += 1;
    }
    match gap {
        _ if !rest.is_empty() => return Err(BadAddress("trailing garbage after address", rest)),
        None if count < 8 => return Err(BadAddress("address string too short", b"")),
        Some(_) if count == 8 => return Err(BadAddress("the :: must expand to at least one field of zeros", b"")),
        Some(gap) => groups[gap..].rotate_right(8 - count),
        None => {}
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classifies_addresses() {
        let cases = [
            ("10.0.0.1", "10.0.0.1 false false true"),
            ("224.0.0.9", "224.0.0.9 true false false"),
            ("FE80:0::1", "fe80::1 false true false"),
            ("1:0:0:4::1.2.3.4", "1::4:0:0:102:304 false false true"),
            ("::ffff:1.2.3.4", r#"IPv4-mapped IPv6 address "::ffff:1.2.3.4" is not allowed"#),
            ("fe80::1%a", r#"IP address "fe80::1%a" with zone value is not allowed"#),
        ];
        for (text, expected) in cases {
            let describe = |ip| {
                format!("{ip} {} {} {}", is_link_local_multicast(ip), is_link_local_unicast(ip), is_global_unicast(ip))
            };
            let answer = parse_ip(text).map_or_else(|error| error, describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn masks_and_contains() {
        let cases = [
            ("10.1.2.3/8", "10.9.0.0/16", "10.1.2.3/8 10.0.0.0/8 true true"),
            ("10.1.0.0/16", "10.1.0.0/8", "10.1.0.0/16 10.1.0.0/16 true false"),
            ("::1/0", "1.2.3.4/32", "::1/0 ::/0 false false"),
        ];
        for (text, other, expected) in cases {
            let cidr = parse_cidr(text).unwrap();
            let other = parse_cidr(other).unwrap();
            let answer =
                format!("{cidr} {} {} {}", cidr.masked(), cidr.contains(other.address), cidr.contains_cidr(other));
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn explains_bad_prefixes() {
        let cases = [
            ("::", r#"("::"): no '/'"#),
            ("::/129", r#"("::/129"): prefix length out of range"#),
            ("::/08", r#"("::/08"): bad bits after slash: "08""#),
            ("1.02.3.4/8", r#"("1.02.3.4/8"): ParseAddr("1.02.3.4"): IPv4 field has octet with leading zero"#),
            ("1::2::/8", r#"("1::2::/8"): ParseAddr("1::2::"): multiple :: in address (at ":")"#),
        ];
        for (text, expected) in cases {
            let answer = parse_prefix(text).unwrap_err();
            let answer = format!("({}): {answer}", quote(text));
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
