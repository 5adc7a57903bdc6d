//! Names that mean something to a node: to its kernel, its accounts, or its drivers.

use crdc_core::go::names;

use super::{LONGEST_SUBDOMAIN, is_made_of, problem, unless};

pub(crate) fn is_apparmor_name(text: &str) -> bool {
    (1..=4095).contains(&text.len()) && text.trim() == text
}

pub(super) fn sysctl(text: &str) -> Vec<String> {
    let is_edge = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_word = |word: &str| {
        word.starts_with(is_edge)
            && word.ends_with(is_edge)
            && word.chars().all(|each| is_edge(each) || "-_".contains(each))
    };
    let is_fine = text.len() <= LONGEST_SUBDOMAIN && text.split(['.', '/']).all(is_word);
    unless(is_fine, "must be lower case words with '.' or '/' between them, such as net.core.somaxconn")
}

pub(super) fn flex_option(key: &str) -> Vec<String> {
    let domain = format!(".{}", key.split('/').next().unwrap_or_default().to_lowercase());
    unless(
        !domain.ends_with(".kubernetes.io") && !domain.ends_with(".k8s.io"),
        "Kubernetes keeps this domain for itself",
    )
}

pub(super) fn iscsi_name(text: &str) -> Vec<String> {
    let is_fine = match text.split_at_checked(3) {
        Some(("iqn", _)) => is_qualified_iscsi_name(text),
        Some(("eui", rest)) => is_iscsi_number(rest, 16),
        Some(("naa", rest)) => is_iscsi_number(rest, 32),
        _ => false,
    };
    unless(is_fine, "must be an iSCSI name, such as iqn.2001-04.com.example:disk")
}

/// Any one character may stand for the dot before it.
fn is_iscsi_number(text: &str, length: usize) -> bool {
    let mut letters = text.chars();
    letters.next();
    letters.as_str().len() == length && is_made_of(letters.as_str(), "")
}

/// The server lets it start at any `iqn.`, so only what follows the last forbidden character counts.
fn is_qualified_iscsi_name(text: &str) -> bool {
    let tail = text.rsplit([',', ';', '*', '&', '$', '|', ' ', '\t', '\n', '\x0c', '\r']).next().unwrap_or_default();
    let mut parts = tail.strip_suffix(|_| true).unwrap_or_default().rsplit(':').skip(1);
    parts.any(ends_in_dated_domain)
}

/// Such as `iqn.2001-04.com.example`.
fn ends_in_dated_domain(text: &str) -> bool {
    let name = text.rsplit(|letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter)).next();
    let shape = name.unwrap_or_default().replace(|digit: char| digit.is_ascii_digit(), "0");
    shape.split_once("iqn.0000-00.").is_some_and(|(_, domain)| !domain.is_empty())
}

pub(super) fn windows_user(text: &str) -> Vec<String> {
    const NOT_IN_USER: &str = "\"/\\:;|=,+*?<>@[]";
    let (domain, user) = text.split_once('\\').map_or((None, text), |(domain, user)| (Some(domain), user));
    if text.contains(|letter: char| letter.is_ascii_control()) {
        problem("must not contain control characters")
    } else if domain.is_some_and(|domain| !is_windows_domain(domain)) {
        problem("the domain before '\\' must be a NetBIOS or a DNS name")
    } else if user.len() > 104 || user.chars().all(|letter| ". ".contains(letter)) {
        problem("the user must have 1 to 104 characters, and not only dots and spaces")
    } else {
        unless(
            !user.contains(|letter| NOT_IN_USER.contains(letter)),
            &format!("the user must have none of {NOT_IN_USER}"),
        )
    }
}

fn is_windows_domain(text: &str) -> bool {
    let is_net_bios = (1..=15).contains(&text.chars().count())
        && !text.starts_with('.')
        && !text.contains(['/', ':', '*', '?', '"', '<', '>', '|']);
    let is_dns =
        text.len() < 256 && text.split('.').all(|label| names::dns1123_label(&label.to_ascii_lowercase()).is_empty());
    is_net_bios || is_dns
}
