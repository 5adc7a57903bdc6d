//! The grammars that overlays name with `format` and `keys`.

use crdc_core::Release;
use crdc_core::go::{names, net};
use crdc_core::support::Change;
use crdc_document::Node;

use super::cron;

const LONGEST_SUBDOMAIN: usize = 253;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    AbsolutePath,
    AnnotationKey,
    Cidr,
    ConfigKey,
    Cron,
    CsiDriver,
    DnsLabel,
    DnsSubdomain,
    /// A subdomain that may end in a dash.
    DnsSubdomainPrefix,
    /// Such as `example.com/controller`.
    DomainPath,
    EnvName,
    /// A path inside a volume, where Kubernetes keeps the names that start with `..` for itself.
    FilePath,
    Finalizer,
    HeaderName,
    /// A subdomain, whose first label may be `*`.
    Host,
    Ip,
    LabelValue,
    PathSegment,
    PathWithoutParent,
    /// A count, or a percentage.
    Percent,
    PercentToHundred,
    /// A number, or the name of a port.
    Port,
    QualifiedName,
    RelativePath,
    SearchDomain,
    ServiceName,
    Sysctl,
    TimeZone,
}

impl Format {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "absolute-path" => Self::AbsolutePath,
            "annotation-key" => Self::AnnotationKey,
            "cidr" => Self::Cidr,
            "config-key" => Self::ConfigKey,
            "cron" => Self::Cron,
            "csi-driver" => Self::CsiDriver,
            "dns-label" => Self::DnsLabel,
            "dns-subdomain" => Self::DnsSubdomain,
            "dns-subdomain-prefix" => Self::DnsSubdomainPrefix,
            "domain-path" => Self::DomainPath,
            "env-name" => Self::EnvName,
            "file-path" => Self::FilePath,
            "finalizer" => Self::Finalizer,
            "header-name" => Self::HeaderName,
            "host" => Self::Host,
            "ip" => Self::Ip,
            "label-value" => Self::LabelValue,
            "path-segment" => Self::PathSegment,
            "path-without-parent" => Self::PathWithoutParent,
            "percent" => Self::Percent,
            "percent-to-hundred" => Self::PercentToHundred,
            "port" => Self::Port,
            "qualified-name" => Self::QualifiedName,
            "relative-path" => Self::RelativePath,
            "search-domain" => Self::SearchDomain,
            "service-name" => Self::ServiceName,
            "sysctl" => Self::Sysctl,
            "time-zone" => Self::TimeZone,
            _ => return None,
        })
    }

    /// What is wrong with a string, or with the number in an int-or-string.
    pub fn problems(self, value: Node<'_>, release: Release) -> Vec<String> {
        match (self, value.as_i64(), value.as_str()) {
            (Self::Port, Some(port), _) => {
                unless((1..=65535).contains(&port), "must be between 1 and 65535, inclusive")
            }
            (Self::Percent | Self::PercentToHundred, Some(count), _) => {
                unless(count >= 0, "must be greater than or equal to 0")
            }
            (_, _, Some(text)) => self.text_problems(text, release),
            _ => Vec::new(),
        }
    }

    pub fn text_problems(self, text: &str, release: Release) -> Vec<String> {
        match self {
            Self::AbsolutePath => unless(text.starts_with('/'), "must be an absolute path"),
            Self::AnnotationKey => names::annotation_key(text),
            Self::Cidr => unless(net::parse_legacy_cidr(text).is_some(), "must be a CIDR, such as 10.9.8.0/24"),
            Self::ConfigKey => config_key(text),
            Self::Cron => cron::check(text).err().into_iter().collect(),
            Self::CsiDriver if text.len() > 63 => problem("must be no more than 63 characters"),
            Self::CsiDriver => names::dns1123_subdomain(&text.to_lowercase()),
            Self::DnsLabel => names::dns1123_label(text),
            Self::DnsSubdomain => names::dns1123_subdomain(text),
            Self::DnsSubdomainPrefix => names::dns1123_subdomain(&names::mask_trailing_dash(text)),
            Self::DomainPath => domain_path(text),
            Self::EnvName => env_name(text, release),
            Self::FilePath if text.starts_with("..") => problem("must not start with '..'"),
            Self::FilePath | Self::RelativePath if text.starts_with('/') => problem("must be a relative path"),
            Self::FilePath | Self::RelativePath | Self::PathWithoutParent => {
                unless(text.split('/').all(|step| step != ".."), "must not contain '..'")
            }
            Self::Finalizer => unless(
                text.contains('/') || ["kubernetes", "orphan", "foregroundDeletion"].contains(&text),
                "must have a domain, as example.com/cleanup does, unless it is one of Kubernetes' own",
            ),
            Self::HeaderName => unless(is_made_of(text, "-"), "must consist of letters, digits and '-'"),
            Self::Host if text.len() > LONGEST_SUBDOMAIN => problem("must be no more than 253 characters"),
            Self::Host => names::dns1123_subdomain(text.strip_prefix("*.").unwrap_or(text)),
            Self::Ip => unless(net::parse_legacy_ip(text).is_some(), "must be an IP address, such as 10.9.8.7"),
            Self::LabelValue => names::label_value(text),
            Self::PathSegment => names::path_segment(text),
            Self::Percent | Self::PercentToHundred => match percentage(text) {
                Some(percent) => unless(self == Self::Percent || percent <= 100, "must not be greater than 100%"),
                None => problem("must be a number without quotes, or a percentage such as 25%"),
            },
            Self::Port => port_name(text),
            Self::QualifiedName => names::qualified_name(text),
            Self::SearchDomain => search_domain(text, release),
            Self::ServiceName if release.has(Change::ServiceNamesWithLeadingDigit) => names::dns1123_label(text),
            Self::ServiceName => names::dns1035_label(text),
            Self::Sysctl => sysctl(text),
            Self::TimeZone => {
                let is_known = jiff::tz::TimeZone::get(text).is_ok_and(|zone| zone.iana_name() == Some(text));
                unless(is_known, "must be a time zone of the IANA database, such as Europe/Paris")
            }
        }
    }
}

fn problem(text: &str) -> Vec<String> {
    vec![text.to_owned()]
}

fn unless(is_fine: bool, text: &str) -> Vec<String> {
    if is_fine { Vec::new() } else { problem(text) }
}

/// Not empty, and only of letters, digits and `others`.
fn is_made_of(text: &str, others: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
}

/// The 25 of `25%`.
pub(super) fn percentage(text: &str) -> Option<u64> {
    let digits = text.strip_suffix('%').filter(|digits| !digits.is_empty())?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().unwrap_or(u64::MAX))
}

fn config_key(text: &str) -> Vec<String> {
    if text.len() > LONGEST_SUBDOMAIN {
        problem("must be no more than 253 characters")
    } else if text == "." || text.starts_with("..") {
        problem("must not be '.' or start with '..'")
    } else {
        unless(is_made_of(text, "-_."), "must consist of letters, digits, '-', '_' and '.'")
    }
}

fn domain_path(text: &str) -> Vec<String> {
    match text.split_once('/') {
        Some((domain, path)) if is_made_of(path, "/-._~%!$&'()*+,;=:") => names::dns1123_subdomain(domain),
        _ => problem("must be a domain and a path, such as example.com/controller"),
    }
}

fn env_name(text: &str, release: Release) -> Vec<String> {
    if release.has(Change::PrintableEnvNames) {
        let is_allowed = |letter: char| (' '..='~').contains(&letter) && letter != '=';
        return unless(text.chars().all(is_allowed), "must consist of printable ASCII characters other than '='");
    }
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        problem("must not start with a digit")
    } else {
        config_key(text)
    }
}

fn port_name(text: &str) -> Vec<String> {
    if text.len() > 15 {
        problem("must be no more than 15 characters")
    } else if !is_made_of(text, "-") || text.contains(|letter: char| letter.is_ascii_uppercase()) {
        problem("must consist of lower case letters, digits and '-'")
    } else if !text.contains(|letter: char| letter.is_ascii_lowercase()) {
        problem("a port's name must contain a letter, and its number must stand without quotes")
    } else {
        unless(text.split('-').all(|word| !word.is_empty()), "must not start or end with '-', or contain '--'")
    }
}

fn search_domain(text: &str, release: Release) -> Vec<String> {
    let domain = text.strip_suffix('.').unwrap_or(text);
    if !release.has(Change::RelaxedSearchDomains) {
        return names::dns1123_subdomain(domain);
    }
    if text == "." { Vec::new() } else { names::dns1123_subdomain(&domain.replace('_', "a")) }
}

fn sysctl(text: &str) -> Vec<String> {
    let is_edge = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_word = |word: &str| {
        word.starts_with(is_edge)
            && word.ends_with(is_edge)
            && word.chars().all(|each| is_edge(each) || "-_".contains(each))
    };
    let is_fine = text.len() <= LONGEST_SUBDOMAIN && text.split(['.', '/']).all(is_word);
    unless(is_fine, "must be lower case words with '.' or '/' between them, such as net.core.somaxconn")
}
