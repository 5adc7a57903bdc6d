//! What a pod and its containers may do on their node.

use crdc_core::support::Change;

use super::containers;
use crate::faults::Faults;
use crate::gates::Gate;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::spot::Spot;

const NOT_ON_WINDOWS: [&str; 16] = [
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
    "seLinuxChangePolicy",
    "seLinuxOptions",
    "seccompProfile",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "sysctls",
];

/// The sysctls of the IPC namespace, besides those of `fs.mqueue`.
#[rustfmt::skip]
const IPC_SYSCTLS: [&str; 10] = [
    "kernel.msg", "kernel.msgmax", "kernel.msgmnb", "kernel.msgmni", "kernel.sem", "kernel.shm",
    "kernel.shm_rmid_forced", "kernel.shmall", "kernel.shmmax", "kernel.shmmni",
];

pub(super) fn pod(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if spec.get("shareProcessNamespace").is_true() && spec.get("hostPID").is_true() {
        faults.invalid(spec.get("shareProcessNamespace"), "cannot be true together with hostPID");
    }
    users(spec, faults);
    sysctls(spec, faults);
    host_processes(spec, faults);
    operating_system(spec, faults);
    let relabeling = spec.at("securityContext.seLinuxChangePolicy");
    if relabeling.text() == "MountOption" && !faults.is_on(Gate::Off) {
        faults.legacy(Legacy::SeLinuxMountOption, |faults| {
            faults.invalid(relabeling, "needs the feature gate SELinuxMount");
        });
    }
}

fn users(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let host_users = spec.get("hostUsers");
    if !host_users.exists() || host_users.is_true() {
        for mount in containers(spec).map(|container| container.at("securityContext.procMount")) {
            if mount.text() == "Unmasked" {
                faults.invalid(mount, "needs hostUsers to be false");
            }
        }
    }
    if host_users.flag() != Some(false) {
        return;
    }
    for shared in ["hostIPC", "hostNetwork", "hostPID"].map(|name| spec.get(name)) {
        if shared.is_true() {
            faults.forbidden(shared, "cannot be true when hostUsers is false");
        }
    }
    for devices in containers(spec).map(|container| container.get("volumeDevices")) {
        if !devices.is_empty() && faults.has(Change::UserNamespacesWithoutDevices) {
            faults.legacy(Legacy::DevicesInUserNamespace, |faults| {
                faults.forbidden(devices, "cannot be set when hostUsers is false");
            });
        }
    }
}

/// A pod may not tune a namespace that it shares with its node.
fn sysctls(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    for name in spec.each("securityContext.sysctls.*.name") {
        let dotted = dotted(name.text());
        let shared = if dotted.starts_with("net.") {
            spec.get("hostNetwork")
        } else if dotted.starts_with("fs.mqueue.") || IPC_SYSCTLS.contains(&dotted.as_str()) {
            spec.get("hostIPC")
        } else {
            continue;
        };
        if shared.is_true() {
            faults.legacy(Legacy::HostSysctls, |faults| {
                faults.invalid(name, &format!("cannot be set when {} is true", shared.key()));
            });
        }
    }
}

/// If the first separator in a sysctl's name is a slash, slashes and dots have changed places.
fn dotted(name: &str) -> String {
    if name.chars().find(|letter| "./".contains(*letter)) != Some('/') {
        return name.to_owned();
    }
    let steps: Vec<_> = name.split('/').map(|step| step.replace('.', "/")).collect();
    steps.join(".")
}

fn host_processes(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const SETTING: &str = "securityContext.windowsOptions.hostProcess";
    let shared = spec.at(SETTING);
    let mut is_any = false;
    let mut ordinary = None;
    for container in containers(spec) {
        let own = container.at(SETTING);
        if own.flag().zip(shared.flag()).is_some_and(|(own, shared)| own != shared) {
            faults.invalid(own, "must be the same as the pod's");
        }
        let effective = if own.exists() { own } else { shared };
        is_any |= effective.is_true();
        if !effective.may_be_true() {
            ordinary = Some(own);
        }
    }
    if !is_any {
        return;
    }
    if let Some(setting) = ordinary {
        faults.invalid(setting, "if one container is a host process, all must be");
    }
    if !spec.get("hostNetwork").may_be_true() {
        faults.invalid(spec.get("hostNetwork"), "must be true in a pod of host processes");
    }
}

fn operating_system(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let system = spec.at("os.name").text();
    let foreign: &[&str] = match system {
        "linux" => &["windowsOptions"],
        "windows" => &NOT_ON_WINDOWS,
        _ => return,
    };
    let detail = format!("cannot be set in a {system} pod");
    for owner in containers(spec).chain([spec]) {
        for setting in owner.get("securityContext").items().filter(|setting| foreign.contains(&setting.key())) {
            if setting.key() != "sysctls" || !setting.is_empty() {
                faults.forbidden(setting, &detail);
            }
        }
    }
    if system == "windows" {
        for name in ["hostIPC", "hostPID", "hostUsers", "shareProcessNamespace"] {
            faults.forbid(spec.get(name), &detail);
        }
    }
}

pub(crate) fn container(Judged { new: context, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let escalation = context.get("allowPrivilegeEscalation");
    let is_powerful = context.get("privileged").is_true() || context.at("capabilities.add").contains("CAP_SYS_ADMIN");
    if escalation.flag() == Some(false) && is_powerful {
        faults.invalid(escalation, "cannot be false in a container that is privileged or has CAP_SYS_ADMIN");
    }
}

/// Of seccomp, or of AppArmor.
pub(crate) fn profile(Judged { new: profile, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    match profile.get("type").text() {
        "Localhost" => faults.require(profile.get("localhostProfile"), "the type Localhost needs it"),
        "RuntimeDefault" | "Unconfined" => {
            faults.forbid(profile.get("localhostProfile"), "is only for the type Localhost");
        }
        _ => {}
    }
}
