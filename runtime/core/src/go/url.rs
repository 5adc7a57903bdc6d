//! URLs, as `net/url` of Go 1.25.5 reads them. Later patch releases refuse text before a bracketed host.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use crdc_document::go::text::{all_digits, quote, quote_bytes, replace_each_broken_byte};

use super::net::{self, Zeros};

/// The parts of a URL, still escaped. Accessors replace decoded bytes that are not UTF-8 with U+FFFD.
#[derive(Clone, Copy, Debug, Default)]
pub struct Url<'a> {
    scheme: &'a str,
    opaque: &'a str,
    has_authority: bool,
    user: Option<&'a str>,
    host: &'a str,
    path: &'a str,
    query: Option<&'a str>,
    fragment: &'a str,
}

/// `url.ParseRequestURI`.
pub fn check_request_uri(text: &str) -> Result<(), String> {
    split(text, UrlForm::Request).map(drop).map_err(|why| parse_error(text, why))
}

/// The same, without the cost of its error.
pub fn is_request_uri(text: &str) -> bool {
    split(text, UrlForm::Request).is_ok()
}

enum BadUrl<'a> {
    Plain(&'static str),
    Port(&'a str),
    Escape(&'a [u8]),
    HostCharacter(u8),
    /// What stands between a host's brackets.
    Literal(&'a str),
}

impl fmt::Display for BadUrl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plain(why) => f.write_str(why),
            Self::Port(port) => write!(f, "invalid port {} after host", quote(port)),
            Self::Escape(escape) => write!(f, "invalid URL escape {}", quote_bytes(escape)),
            Self::HostCharacter(byte) => write!(f, "invalid character {} in host name", quote_bytes(&[byte])),
            Self::Literal(literal) => {
                let literal: Vec<u8> = decoded(literal).collect();
                match net::parse_address(&literal, Zeros::Refused) {
                    Ok(_) => f.write_str("invalid IP-literal"),
                    Err(fault) => write!(f, "invalid host: {}", fault.message(&literal)),
                }
            }
        }
    }
}

#[cold]
fn parse_error(text: &str, why: BadUrl<'_>) -> String {
    format!("parse {}: {why}", quote(text))
}

impl<'a> Url<'a> {
    /// `url.ParseRequestURI`, then `url.Parse`. CEL's `url()` puts "URL parse error during conversion from string: "
    /// before this error.
    pub fn parse(text: &'a str) -> Result<Url<'a>, String> {
        check_request_uri(text)?;
        let (body, fragment) = text.split_once('#').unwrap_or((text, ""));
        let url = split(body, UrlForm::Reference).map_err(|why| parse_error(body, why))?;
        check_escapes(fragment, UrlPart::Fragment).map_err(|why| parse_error(text, why))?;
        Ok(Url { fragment, ..url })
    }

    pub fn scheme(&self) -> Cow<'a, str> {
        let has_capitals = self.scheme.bytes().any(|byte| byte.is_ascii_uppercase());
        if has_capitals { self.scheme.to_ascii_lowercase().into() } else { self.scheme.into() }
    }

    pub fn host(&self) -> Cow<'a, str> {
        decode_text(self.host)
    }

    pub fn hostname(&self) -> Cow<'a, str> {
        let name = self.split_port().0;
        decode_text(name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name))
    }

    pub fn port(&self) -> Cow<'a, str> {
        self.split_port().1.into()
    }

    fn split_port(&self) -> (&'a str, &'a str) {
        self.host.rsplit_once(':').filter(|(_, port)| all_digits(port)).unwrap_or((self.host, ""))
    }

    pub fn escaped_path(&self) -> Cow<'a, str> {
        if is_well_escaped(self.path, UrlPart::Path) {
            return self.path.into();
        }
        escaped(self.path, UrlPart::Path).map(char::from).collect()
    }

    /// Keys in order of first appearance. Pairs with a semicolon or a bad escape are dropped.
    pub fn query(&self) -> Vec<(String, Vec<String>)> {
        let mut entries: Vec<(String, Vec<String>)> = Vec::new();
        let mut positions = HashMap::new();
        for pair in self.query.unwrap_or("").split('&') {
            if pair.is_empty() || pair.contains(';') || check_escapes(pair, UrlPart::Query).is_err() {
                continue;
            }
            let pair = pair.replace('+', " ");
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            let position = *positions.entry(decode_text(key).into_owned()).or_insert_with_key(|key| {
                entries.push((key.clone(), Vec::new()));
                entries.len() - 1
            });
            entries[position].1.push(decode_text(value).into_owned());
        }
        entries
    }

    /// At most; some may be empty or malformed.
    pub fn query_pair_count(&self) -> usize {
        self.query.map_or(0, |query| query.split('&').count())
    }

    /// The bytes of Go's `URL.String`.
    fn canonical(&self) -> impl Iterator<Item = u8> {
        let mark = |present: bool, mark: &'static str| if present { mark } else { "" }.bytes();
        let user = self.user.unwrap_or("");
        let (name, password) = user.split_once(':').unwrap_or((user, ""));
        let has_path = !self.scheme.is_empty() && !self.path.is_empty();
        (self.scheme.bytes().map(|byte| byte.to_ascii_lowercase()))
            .chain(mark(!self.scheme.is_empty(), ":"))
            .chain(self.opaque.bytes())
            .chain(mark(self.has_authority && (self.user.is_some() || !self.host.is_empty() || has_path), "//"))
            .chain(escaped(name, UrlPart::User))
            .chain(mark(user.contains(':'), ":"))
            .chain(escaped(password, UrlPart::User))
            .chain(mark(self.user.is_some(), "@"))
            .chain(escaped(self.host, UrlPart::Host))
            .chain(escaped(self.path, UrlPart::Path))
            .chain(mark(self.query.is_some(), "?"))
            .chain(self.query.unwrap_or("").bytes())
            .chain(mark(!self.fragment.is_empty(), "#"))
            .chain(escaped(self.fragment, UrlPart::Fragment))
    }
}

impl PartialEq for Url<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.canonical().eq(other.canonical())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum UrlForm {
    Request,
    /// Only ever applied to the start of a valid request URI.
    Reference,
}

fn split(text: &str, form: UrlForm) -> Result<Url<'_>, BadUrl<'_>> {
    if text.bytes().any(|byte| byte.is_ascii_control()) {
        return Err(BadUrl::Plain("net/url: invalid control character in URL"));
    }
    let scheme_length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
    let (scheme, rest) = match text.as_bytes() {
        [] => return Err(BadUrl::Plain("empty url")),
        b"*" => return Ok(Url { path: text, ..Url::default() }),
        [b':', ..] => return Err(BadUrl::Plain("missing protocol scheme")),
        [first, ..] if first.is_ascii_alphabetic() && text[scheme_length..].starts_with(':') => {
            (&text[..scheme_length], &text[scheme_length + 1..])
        }
        [b'/', ..] => ("", text),
        _ => return Err(BadUrl::Plain("invalid URI for request")),
    };
    let (path, query) = rest.split_once('?').map_or((rest, None), |(path, query)| (path, Some(query)));
    let mut url = Url { scheme, query, ..Url::default() };
    if !path.starts_with('/') {
        return Ok(Url { opaque: path, ..url });
    }
    url.path = path;
    if let Some(rest) = path.strip_prefix("//")
        && (!scheme.is_empty() || form == UrlForm::Reference && !rest.starts_with('/'))
    {
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        url = Url { has_authority: true, user, host: check_host(host)?, path, ..url };
        user.map_or(Ok(()), check_user)?;
    }
    check_escapes(url.path, UrlPart::Path)?;
    Ok(url)
}

fn check_user(user: &str) -> Result<(), BadUrl<'_>> {
    if !user.bytes().all(|byte| UrlPart::User.keeps(byte) || b":!'()*%@".contains(&byte)) {
        return Err(BadUrl::Plain("net/url: invalid userinfo"));
    }
    user.splitn(2, ':').try_for_each(|half| check_escapes(half, UrlPart::User))
}

/// Returns the host without whatever precedes its last opening bracket, which Go drops unchecked.
fn check_host(host: &str) -> Result<&str, BadUrl<'_>> {
    let Some(open) = host.rfind('[') else {
        check_port(host.rfind(':').map_or("", |colon| &host[colon..]))?;
        return check_escapes(host, UrlPart::Host).map(|()| host);
    };
    let close = host.rfind(']').ok_or(BadUrl::Plain("missing ']' in host"))?;
    // This also refuses a closing bracket that comes before the opening one.
    check_port(&host[close + 1..])?;
    let literal = &host[open + 1..close];
    let (address, zone) = literal.split_at(literal.find("%25").unwrap_or(literal.len()));
    check_escapes(address, UrlPart::Host)?;
    check_escapes(zone, UrlPart::Zone)?;
    if zone == "%25" || !net::parse_unzoned(address, Zeros::Refused).is_some_and(|address| address.is_ipv6()) {
        return Err(BadUrl::Literal(literal));
    }
    Ok(&host[open..])
}

fn check_port(port: &str) -> Result<(), BadUrl<'_>> {
    if port.is_empty() || port.strip_prefix(':').is_some_and(all_digits) { Ok(()) } else { Err(BadUrl::Port(port)) }
}

#[derive(Clone, Copy, PartialEq)]
enum UrlPart {
    User,
    Host,
    Zone,
    Path,
    Query,
    Fragment,
}

impl UrlPart {
    /// Whether Go writes this byte unescaped here.
    fn keeps(self, byte: u8) -> bool {
        let punctuation: &[u8] = match self {
            UrlPart::User => b"-_.~$&+,;=",
            UrlPart::Host | UrlPart::Zone => b"-_.~$&+,;=:!'()*[]<>\"",
            UrlPart::Path => b"-_.~$&+,;=:/@",
            UrlPart::Query => b"-_.~",
            UrlPart::Fragment => b"-_.~$&+,;=:/@?!()*",
        };
        byte.is_ascii_alphanumeric() || punctuation.contains(&byte)
    }
}

fn check_escapes(text: &str, part: UrlPart) -> Result<(), BadUrl<'_>> {
    let bytes = text.as_bytes();
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'%' {
            let allowed = hex_pair(&bytes[at + 1..]).is_some_and(|value| match part {
                UrlPart::Host => value == b'%' || !value.is_ascii(),
                UrlPart::Zone => value == b'%' || value == b' ' || part.keeps(value),
                _ => true,
            });
            if !allowed {
                return Err(BadUrl::Escape(&bytes[at..bytes.len().min(at + 3)]));
            }
        } else if matches!(part, UrlPart::Host | UrlPart::Zone) && byte.is_ascii() && !part.keeps(byte) {
            return Err(BadUrl::HostCharacter(byte));
        }
    }
    Ok(())
}

fn hex_pair(bytes: &[u8]) -> Option<u8> {
    let digit = |at: usize| char::from(*bytes.get(at)?).to_digit(16);
    Some((digit(0)? << 4 | digit(1)?) as u8)
}

fn decoded(text: &str) -> impl Iterator<Item = u8> {
    let mut rest = text.as_bytes();
    std::iter::from_fn(move || {
        let (&byte, after) = rest.split_first()?;
        let escape = if byte == b'%' { hex_pair(after) } else { None };
        rest = if escape.is_some() { &after[2..] } else { after };
        escape.or(Some(byte))
    })
}

fn decode_text(text: &str) -> Cow<'_, str> {
    if !text.contains('%') {
        return text.into();
    }
    replace_each_broken_byte(&decoded(text).collect::<Vec<_>>()).into()
}

/// Go keeps the author's spelling of a path or fragment unless something in it must be escaped.
fn is_well_escaped(text: &str, part: UrlPart) -> bool {
    matches!(part, UrlPart::Path | UrlPart::Fragment) && text.bytes().all(|b| part.keeps(b) || b"!'()*[]%".contains(&b))
}

fn escaped(text: &str, part: UrlPart) -> impl Iterator<Item = u8> {
    let (verbatim, respelled) = if is_well_escaped(text, part) { (text, "") } else { ("", text) };
    let hex = |nibble: u8| b"0123456789ABCDEF"[usize::from(nibble)];
    verbatim.bytes().chain(decoded(respelled).flat_map(move |byte| match part.keeps(byte) {
        true => [byte; 3].into_iter().take(1),
        false => [b'%', hex(byte >> 4), hex(byte & 15)].into_iter().take(3),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_and_compares() {
        let cases = [
            (
                "HTTP://%41@h:8/a b?k=1&k=%32+&x;y",
                "http://A@h:8/a%20b?k=1&k=%32+&x;y#",
                "http h:8 h 8 /a%20b k=1,2  true",
            ),
            ("a://x[::1%25e]/%2f", "a://[::1%25e]/%2F", "a [::1%e] ::1%e  /%2f  false"),
            ("//h/p#f", "//h/p", " h h  /p  false"),
            ("a:b?c", "a:b?c", "a     c= true"),
        ];
        for (text, other, expected) in cases {
            let url = Url::parse(text).unwrap();
            let query: Vec<_> = url.query().into_iter().map(|(key, values)| key + "=" + &values.join(",")).collect();
            let parts = [url.scheme(), url.host(), url.hostname(), url.port(), url.escaped_path()].join(" ");
            let answer = format!("{parts} {} {}", query.join("&"), Url::parse(other) == Ok(url));
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn explains_refusals() {
        let cases = [
            ("", r#"parse "": empty url"#),
            ("h/p", r#"parse "h/p": invalid URI for request"#),
            ("a://h:x", r#"parse "a://h:x": invalid port ":x" after host"#),
            ("a://h h", r#"parse "a://h h": invalid character " " in host name"#),
            ("a://[1.2.3.4]", r#"parse "a://[1.2.3.4]": invalid IP-literal"#),
            ("a://[x]", r#"parse "a://[x]": invalid host: ParseAddr("x"): unable to parse IP"#),
            ("/%é", r#"parse "/%é": invalid URL escape "%é""#),
            ("/?#%", r#"parse "/?#%": invalid URL escape "%""#),
        ];
        for (text, expected) in cases {
            let answer = Url::parse(text).unwrap_err();
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
