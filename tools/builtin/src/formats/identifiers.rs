//! The names of APIs, signers, devices and variables.

use crdc_core::Release;
use crdc_core::go::names;

use super::{Format, LONGEST_SUBDOMAIN, is_made_of, problem, unless};

const LONGEST_ATTRIBUTE: usize = 32;

/// A domain, a slash, a namespace, a dot and a name.
const LONGEST_SIGNER: usize = 253 + 1 + 63 + 1 + 253;

#[rustfmt::skip]
const CEL_RESERVED: [&str; 21] = [
    "as", "break", "const", "continue", "else", "false", "for", "function", "if", "import", "in", "let", "loop",
    "namespace", "null", "package", "return", "true", "var", "void", "while",
];

fn is_c_identifier(text: &str) -> bool {
    is_made_of(text, "_") && !text.starts_with(|first: char| first.is_ascii_digit())
}

pub(super) fn cel_identifier(text: &str) -> Vec<String> {
    unless(is_c_identifier(text) && !CEL_RESERVED.contains(&text), "must be an identifier of CEL, and no reserved word")
}

pub(super) fn attribute_name(text: &str) -> Vec<String> {
    let (mut problems, name) = match text.split_once('/') {
        // The server checks nothing in a name of more than two parts.
        Some((_, rest)) if rest.contains('/') => return Vec::new(),
        Some((domain, name)) => (Format::CsiDriver.text_problems(domain, Release::DEFAULT), name),
        None => (Vec::new(), text),
    };
    if !is_c_identifier(name) || name.len() > LONGEST_ATTRIBUTE {
        problems.push(format!("must end in a C identifier of at most {LONGEST_ATTRIBUTE} characters"));
    }
    problems
}

pub(super) fn condition_reason(text: &str) -> Vec<String> {
    let is_fine = text.starts_with(|first: char| first.is_ascii_alphabetic()) && !text.ends_with([',', ':']);
    unless(is_fine && is_made_of(text, "_,:"), "must be a word such as PodsReady")
}

pub(super) fn group_version(text: &str) -> Vec<String> {
    let (group, version) = text.split_once('/').unwrap_or(("", text));
    let has_valid_group = group.is_empty() || names::dns1123_subdomain(group).is_empty();
    unless(has_valid_group && names::dns1035_label(version).is_empty(), "must be a version such as v1 or apps/v1")
}

pub(super) fn line(text: &str) -> Vec<String> {
    unless(!text.trim().is_empty() && !text.trim().contains(['\n', '\r']), "must be one line, and not blank")
}

pub(super) fn pool_name(text: &str) -> Vec<String> {
    if text.len() > LONGEST_SUBDOMAIN {
        return problem("must be no more than 253 characters");
    }
    let is_fine = text.split('/').all(|part| names::dns1123_subdomain(part).is_empty());
    unless(is_fine, "must be DNS subdomains with '/' between them")
}

pub(super) fn signer_name(text: &str) -> Vec<String> {
    let (domain, path) = text.split_once('/').unwrap_or_default();
    let is_fine = text.len() <= LONGEST_SIGNER
        && domain.len() <= LONGEST_SUBDOMAIN
        && domain.contains('.')
        && domain.split('.').all(|label| names::dns1123_label(label).is_empty())
        && path.split('.').all(|label| names::dns1123_subdomain(label).is_empty());
    unless(is_fine, "must be a domain and a name, such as example.com/signer")
}
