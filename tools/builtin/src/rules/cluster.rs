//! Namespaces, priority classes and leases.

use crate::faults::Faults;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::Spot;

const HIGHEST_USER_PRIORITY: i64 = 1_000_000_000;

pub(super) fn namespace(Judged { new: namespace, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for label in namespace.at("metadata.labels").items() {
        faults.legacy(Legacy::PodSecurityLabels, |faults| pod_security(label, faults));
    }
}

/// Pod Security Admission, which is on by default, reads these labels.
fn pod_security(label: Spot<'_>, faults: &mut Faults<'_, '_>) {
    match label.key().strip_prefix("pod-security.kubernetes.io/") {
        Some("enforce" | "audit" | "warn") => faults.one_of(label, &["baseline", "privileged", "restricted"]),
        Some("enforce-version" | "audit-version" | "warn-version") => {
            let minor = label.text().strip_prefix("v1.").unwrap_or_default();
            if label.text() != "latest" && !minor.parse::<u64>().is_ok_and(|number| number.to_string() == minor) {
                faults.invalid(label, "must be latest, or a release such as v1.30");
            }
        }
        _ => {}
    }
}

pub(super) fn namespace_status(Judged { new: status, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let is_deleted = status.owner().at("metadata.deletionTimestamp").exists();
    let phase = status.get("phase");
    if phase.text() == if is_deleted { "Active" } else { "Terminating" } {
        faults.invalid(phase, "must be Terminating once the namespace is deleted, and Active until then");
    }
}

pub(super) fn priority_class(Judged { new: class, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let name = class.at("metadata.name");
    let value = class.get("value");
    let own = match name.text() {
        "system-cluster-critical" => 2 * HIGHEST_USER_PRIORITY,
        "system-node-critical" => 2 * HIGHEST_USER_PRIORITY + 1000,
        reserved if reserved.starts_with("system-") => {
            return faults.forbidden(name, "Kubernetes keeps system- for itself");
        }
        _ if value.int() > Some(HIGHEST_USER_PRIORITY) => {
            return faults.forbidden(value, &format!("must be at most {HIGHEST_USER_PRIORITY}"));
        }
        _ => return,
    };
    if value.count().is_some_and(|value| value != own) || class.get("globalDefault").is_true() {
        faults.forbidden(name, &format!("Kubernetes' own class has the value {own}, and is no globalDefault"));
    }
}

pub(super) fn lease(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let strategy = spec.get("strategy");
    if !strategy.text().contains('/') {
        faults.one_of(strategy, &["OldestEmulationVersion"]);
    }
    if !spec.get("preferredHolder").text().is_empty() {
        faults.require(strategy, "preferredHolder needs it");
    }
}
