//! Addresses, domains, ports and URLs.

use crdc_core::Release;
use crdc_core::go::url::Url;
use crdc_core::go::{names, net};
use crdc_core::support::Change;

use super::{is_made_of, problem, unless};

pub(super) fn canonical_ip(text: &str) -> Vec<String> {
    match net::parse_ip(text) {
        Ok(address) => unless(address.to_string() == text, &format!("must be written {address}")),
        Err(_) => problem("must be an IP address without leading zeros, such as 10.9.8.7"),
    }
}

pub(super) fn canonical_cidr(text: &str) -> Vec<String> {
    let Ok(range) = net::parse_cidr(text) else {
        return problem("must be a CIDR without leading zeros, such as 10.9.8.0/24");
    };
    let canonical = format!("{}/{}", range.masked().address, range.bits);
    unless(canonical == text, &format!("must be written {canonical}"))
}

pub(super) fn dns_name(text: &str) -> Vec<String> {
    match net::parse_legacy_ip(text) {
        Some(_) => problem("must be a DNS name, not an IP address"),
        None => names::dns1123_subdomain(text),
    }
}

pub(super) fn domain(text: &str) -> Vec<String> {
    let name = text.strip_suffix('.').unwrap_or(text);
    let is_fine = name.contains('.')
        && names::dns1123_subdomain(name).is_empty()
        && name.split('.').all(|label| names::dns1123_label(label).is_empty());
    unless(is_fine, "must be a domain of two or more labels, such as example.com")
}

pub(super) fn search_domain(text: &str, release: Release) -> Vec<String> {
    let domain = text.strip_suffix('.').unwrap_or(text);
    if !release.has(Change::RelaxedSearchDomains) {
        return names::dns1123_subdomain(domain);
    }
    if text == "." {
        return Vec::new();
    }
    let has_edges = |label: &str| {
        let word = label.strip_prefix('_').unwrap_or(label);
        !word.starts_with(['_', '-']) && !word.ends_with('_') && label != "_"
    };
    if !domain.split('.').all(has_edges) {
        return problem("each label must start and end with a letter or a digit, though one '_' may stand before it");
    }
    names::dns1123_subdomain(&domain.replace('_', "a"))
}

pub(super) fn port_name(text: &str) -> Vec<String> {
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

pub(super) fn host_ports(text: &str) -> Vec<String> {
    unless(text.split(',').all(is_host_port), "must be host:port, or several with ',' between them")
}

fn is_host_port(text: &str) -> bool {
    let Some((host, port)) = text.rsplit_once(':') else { return false };
    let is_host = match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(inside) => !inside.contains(['[', ']']),
        None => !host.contains([':', '[', ']']),
    };
    is_host && !port.contains(['[', ']'])
}

pub(super) fn url_pattern(text: &str) -> Vec<String> {
    let fixed = text.strip_suffix("/*").unwrap_or(text);
    let is_path = text.starts_with('/') && !text.contains("//") && !fixed.contains(['*', ' ']);
    unless(text == "*" || is_path, "must be '*', or a path without spaces or '//' that may end in '/*'")
}

pub(super) fn webhook_path(text: &str) -> Vec<String> {
    if matches!(text, "" | "/") {
        return Vec::new();
    }
    let Some(steps) = text.strip_prefix('/') else { return problem("must start with '/'") };
    let steps = steps.strip_suffix('/').unwrap_or(steps);
    let is_fine = steps.split('/').all(|step| names::dns1123_subdomain(step).is_empty());
    unless(is_fine, "each of its steps must be a DNS subdomain")
}

pub(super) fn webhook_url(text: &str) -> Vec<String> {
    let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    if !Url::parse(rest).is_ok_and(|url| url.scheme() == "https" && !url.host().is_empty()) {
        return problem("must be a URL such as https://example.com/path");
    }
    let has_user = rest.split('/').nth(2).is_some_and(|authority| authority.contains('@'));
    unless(!has_user && query.is_empty() && fragment.is_empty(), "must have no user, query or fragment")
}
