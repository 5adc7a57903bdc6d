//! The annotations that mean something on a pod.

use std::collections::HashSet;

use serde_json::Value;

use super::containers;
use crate::faults::Faults;
use crate::formats::Format;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::Spot;
use crate::strategy::pod::APPARMOR_PREFIX;

const MIRROR: &str = "kubernetes.io/config.mirror";
const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
const TOLERATIONS: &str = "scheduler.alpha.kubernetes.io/tolerations";
const SECCOMP: &str = "seccomp.security.alpha.kubernetes.io/pod";
const SECCOMP_PREFIX: &str = "container.seccomp.security.alpha.kubernetes.io/";

pub(super) fn is_mirror(pod: Spot<'_>) -> bool {
    pod.at("metadata.annotations").has(MIRROR)
}

pub(crate) fn of_pod_or_template(Judged { new: pod, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let all = containers(pod.get("spec")).chain(pod.at("spec.ephemeralContainers").items());
    let names: HashSet<_> = all.map(|container| container.get("name").text()).collect();
    for annotation in pod.at("metadata.annotations").items() {
        let value = annotation.text();
        match annotation.key() {
            MIRROR if !pod.at("spec.nodeName").exists() => {
                faults.invalid(annotation, "a mirror pod needs spec.nodeName");
            }
            DELETION_COST if !is_deletion_cost(value) => faults.legacy(Legacy::DeletionCost, |faults| {
                faults.invalid(annotation, "must be an integer of 32 bits, with no '+' or '0' before it");
            }),
            TOLERATIONS if !value.is_empty() && !is_json_list(value) => {
                faults.invalid(annotation, "must be a list of tolerations in JSON");
            }
            key if key == SECCOMP || key.starts_with(SECCOMP_PREFIX) => seccomp(annotation, faults),
            key if let Some(name) = key.strip_prefix(APPARMOR_PREFIX) => {
                if !names.contains(name) {
                    faults.invalid_key(annotation, "no container has this name");
                }
                if !matches!(value, "" | "runtime/default" | "unconfined") && !value.starts_with("localhost/") {
                    faults.invalid(annotation, "must be runtime/default, unconfined or localhost/PROFILE");
                }
            }
            _ => {}
        }
    }
}

fn is_deletion_cost(text: &str) -> bool {
    text == "0" || !text.starts_with(['0', '+']) && text.parse::<i32>().is_ok()
}

pub(crate) fn is_json_list(text: &str) -> bool {
    matches!(serde_json::from_str(text), Ok(Value::Array(_) | Value::Null))
}

fn seccomp(annotation: Spot<'_>, faults: &mut Faults<'_, '_>) {
    match annotation.text() {
        "runtime/default" | "docker/default" | "unconfined" => {}
        text if let Some(path) = text.strip_prefix("localhost/") => {
            faults.text_format(annotation, path, Format::RelativePath);
        }
        _ => faults.invalid(annotation, "must be runtime/default, unconfined or localhost/PROFILE"),
    }
}

/// Where a profile is named both by a field and by an annotation, they must agree.
pub(super) fn match_profiles(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let annotations = spec.owner().at("metadata.annotations").by_key();
    if annotations.is_empty() {
        return;
    }
    let shared = spec.get("securityContext");
    must_match(shared.get("seccompProfile"), annotations.get(SECCOMP), faults);
    for container in containers(spec) {
        let own = container.get("securityContext");
        let annotation = |prefix| annotations.get(format!("{prefix}{}", container.get("name").text()).as_str());
        must_match(own.get("seccompProfile"), annotation(SECCOMP_PREFIX), faults);
        if spec.at("os.name").text() != "windows" {
            let context = if own.has("appArmorProfile") { own } else { shared };
            must_match(context.get("appArmorProfile"), annotation(APPARMOR_PREFIX), faults);
        }
    }
}

fn must_match(profile: Spot<'_>, annotation: Option<&Spot<'_>>, faults: &mut Faults<'_, '_>) {
    let Some(annotation) = annotation else { return };
    let named = annotation.text();
    let agrees = match profile.get("type").text() {
        "Unconfined" => named == "unconfined",
        "RuntimeDefault" => matches!(named, "runtime/default" | "docker/default"),
        "Localhost" => named.strip_prefix("localhost/") == Some(profile.get("localhostProfile").text()),
        _ => true,
    };
    if !agrees {
        faults.forbidden(profile, &format!("must match the annotation {}", annotation.key()));
    }
}

/// Those that say how a running pod was started.
pub(super) fn keep_fixed(pod: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const DETAIL: &str = "may not be added to a pod, changed or removed";
    let is_fixed = |annotation: &Spot<'_>| annotation.key() == MIRROR || annotation.key().starts_with(APPARMOR_PREFIX);
    let annotations = pod.at("metadata.annotations");
    let mut before = old.at("metadata.annotations").by_key();
    for annotation in annotations.items().filter(is_fixed) {
        if before.remove(annotation.key()).is_none_or(|old| old.text() != annotation.text()) {
            faults.forbidden(annotation, DETAIL);
        }
    }
    for removed in old.at("metadata.annotations").items().filter(is_fixed) {
        if before.contains_key(removed.key()) {
            faults.forbidden(annotations, &format!("{} {DETAIL}", removed.key()));
        }
    }
}
