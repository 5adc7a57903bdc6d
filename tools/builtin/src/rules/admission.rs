//! What extends the server: webhooks, admission policies and aggregated APIs. Their CEL is not compiled here.

use std::collections::HashSet;

use crdc_core::Reason;

use crate::constraints::unique;
use crate::faults::Faults;
use crate::formats::Format;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::Spot;

const LONGEST_AUDIT_EXPRESSION: usize = 5 * 1024;

pub(super) fn webhooks(Judged { new: configuration, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    faults.legacy(Legacy::WebhookNames, |faults| unique(configuration.each("webhooks.*.name"), faults));
}

pub(super) fn webhook(Judged { new: webhook, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = webhook.get("name");
    if name.exists() && name.text().split('.').count() < 3 {
        faults.invalid(name, "must be a domain of at least three parts, such as pods.example.com");
    }
    let versions = webhook.get("admissionReviewVersions");
    if !versions.is_empty() && !versions.contains("v1") && !versions.contains("v1beta1") {
        faults.legacy(Legacy::ReviewVersions, |faults| faults.invalid(versions, "must include v1 or v1beta1"));
    }
}

pub(super) fn wildcard_alone(list: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if list.len() > 1 && list.contains("*") {
        faults.invalid(list, "'*' must stand alone");
    }
}

pub(super) fn rule(Judged { new: rule, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for name in ["apiGroups", "apiVersions", "operations"] {
        wildcard_alone(rule.get(name), faults);
    }
    let resources = rule.get("resources");
    if resources.len() > 1 && resources.contains("*/*") {
        return faults.invalid(resources, "'*/*' must stand alone");
    }
    // The server finds only some overlaps: it asks this of the last whole resource, and the rest of earlier wildcards.
    let last_whole = resources.items().map(Spot::text).filter(|name| !name.is_empty() && !name.contains('/')).last();
    if resources.contains("*") && last_whole != Some("*") {
        faults.invalid(resources, "beside '*' there can only be subresources");
    }
    let mut earlier = HashSet::new();
    for entry in resources.items() {
        let Some((resource, part)) = entry.text().split_once('/') else { continue };
        if earlier.contains(&(resource, "*")) || earlier.contains(&("*", part)) {
            faults.invalid(entry, "an earlier wildcard covers this");
        }
        earlier.insert((resource, part));
    }
}

pub(super) fn policy(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if spec.get("validations").is_empty() && spec.get("auditAnnotations").is_empty() {
        faults.required(spec.get("validations"), "a policy needs validations or auditAnnotations");
    }
    let name = spec.owner().at("metadata.name").text();
    for annotation in spec.get("auditAnnotations").items() {
        let key = annotation.get("key");
        faults.text_format(key, &format!("{name}/{}", key.text()), Format::QualifiedName);
        let expression = annotation.get("valueExpression");
        if expression.text().trim().len() > LONGEST_AUDIT_EXPRESSION {
            faults.refuse(
                expression,
                Reason::TooLong,
                &format!("may not be more than {LONGEST_AUDIT_EXPRESSION} bytes"),
            );
        }
    }
}

pub(super) fn binding(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let actions = spec.get("validationActions");
    if actions.contains("Deny") && actions.contains("Warn") {
        faults.invalid(actions, "cannot have both Deny and Warn");
    }
}

pub(super) fn api_service(Judged { new: api, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let spec = api.get("spec");
    let name = api.at("metadata.name");
    let version = spec.get("version").text();
    let expected = format!("{version}.{}", spec.get("group").text());
    if name.exists() && name.text() != expected {
        faults.invalid(name, &format!("must be {expected}, after the version and the group"));
    }
    if version != "v1" {
        faults.require(spec.get("group"), "only v1 can do without");
    }
    let has_authority = !spec.get("caBundle").text().is_empty();
    let skips = spec.get("insecureSkipTLSVerify");
    if has_authority && !spec.has("service") {
        faults.forbidden(spec.get("caBundle"), "needs a service");
    }
    if skips.is_true() && (has_authority || !spec.has("service")) {
        faults.invalid(skips, "needs a service, and no caBundle");
    }
}
