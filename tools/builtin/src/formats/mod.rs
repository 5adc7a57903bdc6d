//! The grammars that overlays name with `format` and `keys`.

mod cron;
mod identifiers;
mod network;
mod system;

use crdc_core::Release;
use crdc_core::go::semver::Semver;
use crdc_core::go::{names, net};
use crdc_core::support::Change;
use crdc_document::Node;

pub(crate) use self::system::is_apparmor_name;

const LONGEST_SUBDOMAIN: usize = 253;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    AbsolutePath,
    AnnotationKey,
    AppArmorName,
    /// A device's attribute or capacity: a C identifier, with or without a domain.
    AttributeName,
    CanonicalCidr,
    CanonicalIp,
    CelIdentifier,
    Cidr,
    ConditionReason,
    ConfigKey,
    Cron,
    CsiDriver,
    DnsLabel,
    /// A subdomain that is no IP address.
    DnsName,
    DnsSubdomain,
    /// A subdomain that may end in a dash.
    DnsSubdomainPrefix,
    /// Of two or more labels, with or without a last dot.
    Domain,
    /// Such as `example.com/controller`.
    DomainPath,
    EnvName,
    /// A path inside a volume, where Kubernetes keeps the names that start with `..` for itself.
    FilePath,
    Finalizer,
    FlexOption,
    GroupVersion,
    HeaderName,
    /// A subdomain, whose first label may be `*`.
    Host,
    /// `host:port`, or several with commas between them.
    HostPorts,
    Ip,
    IscsiName,
    Kind,
    LabelValue,
    /// A DNS label that starts with a letter.
    LetterLabel,
    /// One line that is not blank.
    Line,
    NotBlank,
    NotEmpty,
    PathSegment,
    PathWithoutParent,
    /// A count, or a percentage.
    Percent,
    PercentToHundred,
    PoolName,
    /// A number, or the name of a port.
    Port,
    QualifiedName,
    RelativePath,
    SearchDomain,
    Semver,
    ServiceName,
    SignerName,
    Sysctl,
    TimeZone,
    /// A path that may end in `/*`, or `*`.
    UrlPattern,
    WebhookPath,
    WebhookUrl,
    WindowsUser,
}

impl Format {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "absolute-path" => Self::AbsolutePath,
            "annotation-key" => Self::AnnotationKey,
            "apparmor-name" => Self::AppArmorName,
            "attribute-name" => Self::AttributeName,
            "canonical-cidr" => Self::CanonicalCidr,
            "canonical-ip" => Self::CanonicalIp,
            "cel-identifier" => Self::CelIdentifier,
            "cidr" => Self::Cidr,
            "condition-reason" => Self::ConditionReason,
            "config-key" => Self::ConfigKey,
            "cron" => Self::Cron,
            "csi-driver" => Self::CsiDriver,
            "dns-label" => Self::DnsLabel,
            "dns-name" => Self::DnsName,
            "dns-subdomain" => Self::DnsSubdomain,
            "dns-subdomain-prefix" => Self::DnsSubdomainPrefix,
            "domain" => Self::Domain,
            "domain-path" => Self::DomainPath,
            "env-name" => Self::EnvName,
            "file-path" => Self::FilePath,
            "finalizer" => Self::Finalizer,
            "flex-option" => Self::FlexOption,
            "group-version" => Self::GroupVersion,
            "header-name" => Self::HeaderName,
            "host" => Self::Host,
            "host-ports" => Self::HostPorts,
            "ip" => Self::Ip,
            "iscsi-name" => Self::IscsiName,
            "kind" => Self::Kind,
            "label-value" => Self::LabelValue,
            "letter-label" => Self::LetterLabel,
            "line" => Self::Line,
            "not-blank" => Self::NotBlank,
            "not-empty" => Self::NotEmpty,
            "path-segment" => Self::PathSegment,
            "path-without-parent" => Self::PathWithoutParent,
            "percent" => Self::Percent,
            "percent-to-hundred" => Self::PercentToHundred,
            "pool-name" => Self::PoolName,
            "port" => Self::Port,
            "qualified-name" => Self::QualifiedName,
            "relative-path" => Self::RelativePath,
            "search-domain" => Self::SearchDomain,
            "semver" => Self::Semver,
            "service-name" => Self::ServiceName,
            "signer-name" => Self::SignerName,
            "sysctl" => Self::Sysctl,
            "time-zone" => Self::TimeZone,
            "url-pattern" => Self::UrlPattern,
            "webhook-path" => Self::WebhookPath,
            "webhook-url" => Self::WebhookUrl,
            "windows-user" => Self::WindowsUser,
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
            Self::Port => network::port_name(text),
            Self::QualifiedName => names::qualified_name(text),
            Self::SearchDomain => network::search_domain(text, release),
            Self::ServiceName if release.has(Change::ServiceNamesWithLeadingDigit) => names::dns1123_label(text),
            Self::ServiceName => names::dns1035_label(text),
            Self::Sysctl => system::sysctl(text),
            Self::AppArmorName => {
                unless(is_apparmor_name(text), "must have 1 to 4095 bytes, and no white space at either end")
            }
            Self::AttributeName => identifiers::attribute_name(text),
            Self::CanonicalCidr => network::canonical_cidr(text),
            Self::CanonicalIp => network::canonical_ip(text),
            Self::CelIdentifier => identifiers::cel_identifier(text),
            Self::ConditionReason => identifiers::condition_reason(text),
            Self::Domain => network::domain(text),
            Self::DnsName => network::dns_name(text),
            Self::FlexOption => system::flex_option(text),
            Self::GroupVersion => identifiers::group_version(text),
            Self::HostPorts => network::host_ports(text),
            Self::IscsiName => system::iscsi_name(text),
            Self::Kind => names::dns1035_label(&text.to_lowercase()),
            Self::LetterLabel => names::dns1035_label(text),
            Self::Line => identifiers::line(text),
            Self::NotBlank => unless(!text.trim().is_empty(), "must not be blank"),
            Self::NotEmpty => unless(!text.is_empty(), "must not be empty"),
            Self::PoolName => identifiers::pool_name(text),
            Self::Semver => unless(Semver::parse(text, false).is_ok(), "must be a semantic version, such as 1.2.3"),
            Self::SignerName => identifiers::signer_name(text),
            Self::UrlPattern => network::url_pattern(text),
            Self::WebhookPath => network::webhook_path(text),
            Self::WebhookUrl => network::webhook_url(text),
            Self::WindowsUser => system::windows_user(text),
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
