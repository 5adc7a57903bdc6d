//! `spec.conversion`.

use crdc_core::go::names::{dns1035_label, dns1123_subdomain};
use crdc_core::go::url::Url;
use crdc_core::support::Format;

use crate::diagnostics::Report;
use crate::fields::Fields;
use crate::tree::Tree;

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    None,
    Webhook,
}

const REVIEW_VERSIONS: &str = "conversionReviewVersions";

pub(super) fn check(conversion: &Tree, report: &mut Report) {
    let mut fields = Fields::new(conversion, "`conversion`", report);
    fields.require("strategy");
    let strategy = fields.choice("strategy", &[("None", Strategy::None), ("Webhook", Strategy::Webhook)]);
    if strategy == Some(Strategy::Webhook) {
        fields.require("webhook");
    }
    let Some(webhook) = fields.map("webhook") else { return };
    let mut fields = Fields::new(webhook, "`webhook`", report);
    let versions = fields.strings(REVIEW_VERSIONS);
    let client = fields.map("clientConfig");
    if strategy == Some(Strategy::None) && (client.is_some() || !versions.is_empty()) {
        fields.report.error(webhook.at, "`webhook` needs `strategy: Webhook`");
    }
    if strategy != Some(Strategy::Webhook) {
        return;
    }
    check_review_versions(&mut fields, &versions);
    fields.require("clientConfig");
    if let Some(client) = client {
        check_client(client, report);
    }
}

fn check_review_versions(webhook: &mut Fields<'_, '_>, versions: &[String]) {
    if !versions.iter().any(|version| version == "v1" || version == "v1beta1") {
        webhook.reject(REVIEW_VERSIONS, format!("`{REVIEW_VERSIONS}` must include v1 or v1beta1"));
    }
    for (position, version) in versions.iter().enumerate() {
        if versions[..position].contains(version) {
            webhook.reject(REVIEW_VERSIONS, format!("the review version `{version}` is listed twice"));
        } else if !dns1035_label(version).is_empty() {
            webhook.reject(REVIEW_VERSIONS, format!("`{version}` is not the name of a version"));
        }
    }
}

fn check_client(client: &Tree, report: &mut Report) {
    let mut fields = Fields::new(client, "`clientConfig`", report);
    // Go's decoder passes over line breaks.
    let bundle = fields.str("caBundle").unwrap_or_default().replace(['\r', '\n'], "");
    if !bundle.is_empty() && !Format::Byte.accepts(&bundle) {
        fields.reject("caBundle", "`caBundle` must be base64");
    }
    match (fields.str("url"), fields.map("service")) {
        (Some(url), None) => {
            if let Err(why) = check_url(url) {
                fields.reject("url", format!("`url` must be like https://host/path, but {why}"));
            }
        }
        (None, Some(service)) => check_service(service, report),
        _ => report.error(client.at, "`clientConfig` needs either `url` or `service`, and not both"),
    }
}

fn check_url(text: &str) -> Result<(), String> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    let (address, query) = text.split_once('?').unwrap_or((text, ""));
    let url = Url::parse(text).map_err(|why| format!("it cannot be read: {why}"))?;
    let authority = address.split('/').nth(2).unwrap_or_default();
    let problem = if url.scheme() != "https" {
        "its scheme is not https"
    } else if url.host().is_empty() {
        "it has no host"
    } else if authority.contains('@') {
        "it names a user"
    } else if !query.is_empty() {
        "it has a query"
    } else if !fragment.is_empty() {
        "it has a fragment"
    } else {
        return Ok(());
    };
    Err(problem.to_owned())
}

fn check_service(service: &Tree, report: &mut Report) {
    let mut fields = Fields::new(service, "`service`", report);
    fields.required_text("name");
    fields.required_text("namespace");
    if fields.int32("port").is_some_and(|port| !(1..=65_535).contains(&port)) {
        fields.reject("port", "`port` must be from 1 to 65535");
    }
    let path = fields.str("path").unwrap_or_default();
    if matches!(path, "" | "/") {
        return;
    }
    let segments = path.strip_prefix('/').map(|rest| rest.strip_suffix('/').unwrap_or(rest).split('/'));
    if !segments.is_some_and(|mut segments| segments.all(|segment| dns1123_subdomain(segment).is_empty())) {
        fields.reject("path", "`path` must start with `/`, and its segments must be lower-case domain names");
    }
}
