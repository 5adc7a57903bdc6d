//! What must agree between the parts of a pod.

use std::collections::{HashMap, HashSet};

use crdc_core::Reason;
use crdc_core::support::Change;
use crdc_document::closest;

use super::Judged;
use crate::constraints::unique;
use crate::faults::Faults;
use crate::spot::Spot;

/// With more volumes than this, a mount that names none gets no suggestion, which would take quadratic time.
const MOST_SUGGESTED_FROM: usize = 100;

const NOT_ON_WINDOWS: [&str; 14] = [
    "allowPrivilegeEscalation",
    "appArmorProfile",
    "capabilities",
    "fsGroup",
    "fsGroupChangePolicy",
    "privileged",
    "procMount",
    "readOnlyRootFilesystem",
    "runAsGroup",
    "runAsUser",
    "seLinuxOptions",
    "seccompProfile",
    "supplementalGroups",
    "sysctls",
];

pub(super) fn containers(spec: Spot<'_>) -> impl Iterator<Item = Spot<'_>> + Clone {
    spec.get("containers").items().chain(spec.get("initContainers").items())
}

pub(super) fn pod(Judged { new: pod, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for image in containers(pod.get("spec")).map(|container| container.get("image")) {
        if image.text().trim() != image.text() {
            faults.invalid(image, "must not start or end with white space");
        }
    }
    if old.is_none() {
        no_ephemeral_containers(pod, faults);
    }
    apparmor_annotations(pod, faults);
}

pub(super) fn template(Judged { new: template, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    no_ephemeral_containers(template, faults);
    apparmor_annotations(template, faults);
}

fn no_ephemeral_containers(pod: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if !pod.at("spec.ephemeralContainers").is_empty() {
        faults.forbidden(pod.at("spec.ephemeralContainers"), "these can only be added to a running pod");
    }
}

fn apparmor_annotations(pod: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let all = containers(pod.get("spec")).chain(pod.at("spec.ephemeralContainers").items());
    let names: HashSet<_> = all.map(|container| container.get("name").text()).collect();
    for annotation in pod.at("metadata.annotations").items() {
        let name = annotation.key().strip_prefix("container.apparmor.security.beta.kubernetes.io/");
        if name.is_some_and(|name| !names.contains(name)) {
            faults.invalid_key(annotation, "no container has this name");
        }
    }
}

pub(super) fn spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    unique(containers(spec).map(|container| container.get("name")), faults);
    mounts(spec, faults);
    host_ports(spec, faults);
    restarts(spec, faults);
    if faults.has(Change::ResourceClaims) {
        claims(spec, faults);
    }
    sleeps(spec, faults);
    host_namespaces(spec, faults);
    operating_system(spec, faults);
    if spec.get("dnsPolicy").text() == "None" && spec.at("dnsConfig.nameservers").is_empty() {
        faults.required(spec.at("dnsConfig.nameservers"), "the dnsPolicy None needs at least one");
    }
    let mut spreads = HashSet::new();
    for spread in spec.get("topologySpreadConstraints").items() {
        if !spreads.insert((spread.get("topologyKey").text(), spread.get("whenUnsatisfiable").text())) {
            faults.refuse(spread.get("topologyKey"), Reason::Duplicate, "with the same whenUnsatisfiable");
        }
    }
}

fn mounts(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    // For each name, whether a claim stands behind it.
    let mut volumes = HashMap::new();
    for volume in spec.get("volumes").items() {
        volumes.insert(volume.get("name").text(), volume.has("persistentVolumeClaim") || volume.has("ephemeral"));
    }
    // A StatefulSet gives its pods a volume for each of its claims.
    let template = spec.anchor.parent();
    let workload = template.and_then(|template| template.parent()).map(Spot::from);
    for claim in workload.into_iter().flat_map(|workload| workload.get("volumeClaimTemplates").items()) {
        volumes.insert(claim.at("metadata.name").text(), true);
    }
    for container in containers(spec) {
        let devices = container.get("volumeDevices").items();
        for name in container.get("volumeMounts").items().chain(devices.clone()).map(|mount| mount.get("name")) {
            if name.exists() && !volumes.contains_key(name.text()) {
                faults.refuse(name, Reason::NotFound, &no_volume(name.text(), &volumes));
            }
        }
        for name in devices.map(|device| device.get("name")).filter(|name| volumes.get(name.text()) == Some(&false)) {
            faults.invalid(name, "only a claim or an ephemeral volume can be a block device");
        }
    }
}

fn no_volume(name: &str, volumes: &HashMap<&str, bool>) -> String {
    let meant = if volumes.len() <= MOST_SUGGESTED_FROM { closest(name, volumes.keys().copied()) } else { None };
    match meant {
        Some(meant) => format!("no volume has this name; did you mean {meant:?}?"),
        None => "no volume has this name".to_owned(),
    }
}

fn host_ports(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let is_on_host = spec.get("hostNetwork").is_true();
    // Only in a Pod itself does the host's network make each container's port a host port.
    let is_implied = is_on_host && spec.anchor.ancestors().nth(2).is_none();
    let mut taken = HashSet::new();
    for port in spec.get("containers").items().flat_map(|container| container.get("ports").items()) {
        let inner = port.get("containerPort").int();
        let Some(outer) = port.get("hostPort").int().or(inner.filter(|_| is_implied)) else { continue };
        if is_on_host && inner.is_some_and(|inner| inner != outer) {
            faults.invalid(port.get("hostPort"), "must equal containerPort when hostNetwork is true");
        }
        if !taken.insert((port.get("protocol").text(), port.get("hostIP").text(), outer)) {
            faults.refuse(port.get("hostPort"), Reason::Duplicate, "");
        }
    }
}

fn restarts(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let has_rules = faults.has(Change::ContainerRestartRules);
    for policy in spec.get("containers").items().map(|container| container.get("restartPolicy")) {
        if !has_rules {
            faults.forbid(policy, "is only for an init container");
        }
    }
    for init in spec.get("initContainers").items() {
        let policy = init.get("restartPolicy");
        faults.one_of(policy, if has_rules { &["Always", "Never", "OnFailure"] } else { &["Always"] });
        if !policy.exists() {
            for name in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"] {
                faults.forbid(init.get(name), "an init container can have this only with the restartPolicy Always");
            }
        }
    }
}

fn claims(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let declared: HashSet<_> = spec.get("resourceClaims").items().map(|claim| claim.get("name").text()).collect();
    for claim in containers(spec).flat_map(|container| container.at("resources.claims").items()) {
        if !declared.contains(claim.get("name").text()) {
            faults.refuse(claim.get("name"), Reason::NotFound, "the pod's resourceClaims have no such name");
        }
    }
}

fn sleeps(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let Some(grace) = spec.get("terminationGracePeriodSeconds").int().filter(|&grace| grace >= 0) else { return };
    for hook in containers(spec).flat_map(|container| container.get("lifecycle").items()) {
        let seconds = hook.at("sleep.seconds");
        if seconds.int() > Some(grace) {
            faults.invalid(seconds, &format!("must be no more than terminationGracePeriodSeconds, which is {grace}"));
        }
    }
}

fn host_namespaces(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if spec.get("shareProcessNamespace").is_true() && spec.get("hostPID").is_true() {
        faults.invalid(spec.get("shareProcessNamespace"), "cannot be true together with hostPID");
    }
    if spec.get("hostUsers").flag() == Some(false) && faults.has(Change::UserNamespaces) {
        for shared in ["hostIPC", "hostNetwork", "hostPID"].map(|name| spec.get(name)) {
            if shared.is_true() {
                faults.forbidden(shared, "cannot be true when hostUsers is false");
            }
        }
    }
}

fn operating_system(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let system = spec.at("os.name").text();
    let foreign: &[&str] = match system {
        "linux" => &["windowsOptions"],
        "windows" => &NOT_ON_WINDOWS,
        _ => return,
    };
    for owner in containers(spec).chain([spec]) {
        for setting in owner.get("securityContext").items().filter(|setting| foreign.contains(&setting.key())) {
            if setting.key() != "sysctls" || !setting.is_empty() {
                faults.forbidden(setting, &format!("cannot be set in a {system} pod"));
            }
        }
    }
}
