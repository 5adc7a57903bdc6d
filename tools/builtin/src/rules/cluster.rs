//! Namespaces, priority classes and admission webhooks.

use super::Judged;
use crate::faults::Faults;

const HIGHEST_USER_PRIORITY: i64 = 1_000_000_000;

/// Pod Security Admission, which is on by default, reads these labels.
pub(super) fn namespace(Judged { new: namespace, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for label in namespace.at("metadata.labels").items() {
        match label.key().strip_prefix("pod-security.kubernetes.io/") {
            Some("enforce" | "audit" | "warn") => faults.one_of(label, &["baseline", "privileged", "restricted"]),
            Some("enforce-version" | "audit-version" | "warn-version") => {
                let minor = label.text().strip_prefix("v1.").and_then(|minor| minor.parse::<u32>().ok());
                if minor.is_none() && label.text() != "latest" {
                    faults.invalid(label, "must be latest, or a release such as v1.30");
                }
            }
            _ => {}
        }
    }
}

pub(super) fn priority_class(Judged { new: class, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = class.at("metadata.name");
    match name.text() {
        "system-cluster-critical" | "system-node-critical" => {}
        reserved if reserved.starts_with("system-") => faults.forbidden(name, "Kubernetes keeps system- for itself"),
        _ if class.get("value").int() > Some(HIGHEST_USER_PRIORITY) => {
            faults.forbidden(class.get("value"), &format!("must be at most {HIGHEST_USER_PRIORITY}"));
        }
        _ => {}
    }
}

pub(super) fn webhook(Judged { new: webhook, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = webhook.get("name");
    if name.exists() && name.text().split('.').count() < 3 {
        faults.invalid(name, "must be a domain of at least three parts, such as pods.example.com");
    }
    let versions = webhook.get("admissionReviewVersions");
    if !versions.is_empty() && !versions.contains("v1") && !versions.contains("v1beta1") {
        faults.invalid(versions, "must include v1 or v1beta1");
    }
    let url = webhook.at("clientConfig.url");
    if url.exists() && !url.text().to_ascii_lowercase().starts_with("https://") {
        faults.invalid(url, "must start with https://");
    }
    for rule in webhook.get("rules").items() {
        for list in ["apiGroups", "apiVersions", "operations"].map(|name| rule.get(name)) {
            if list.len() > 1 && list.contains("*") {
                faults.invalid(list, "'*' must stand alone");
            }
        }
    }
}
