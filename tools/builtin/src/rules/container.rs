//! One container, and its security settings.

use super::Judged;
use crate::faults::Faults;

pub(super) fn container(Judged { new: container, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let grace = container.at("readinessProbe.terminationGracePeriodSeconds");
    faults.forbid(grace, "a readiness probe never ends a container");
    // What is not a boolean may be a placeholder for `true`.
    let privileged = container.at("securityContext.privileged");
    let may_be_privileged = privileged.exists() && privileged.flag() != Some(false);
    for mount in container.get("volumeMounts").items() {
        let propagation = mount.get("mountPropagation");
        if propagation.text() == "Bidirectional" && !may_be_privileged {
            faults.forbidden(propagation, "Bidirectional needs a privileged container");
        }
        let recursive = mount.get("recursiveReadOnly");
        let is_shared = propagation.exists() && propagation.text() != "None";
        if matches!(recursive.text(), "Enabled" | "IfPossible") && (is_shared || !mount.get("readOnly").is_true()) {
            faults.forbidden(recursive, "needs readOnly, and no mountPropagation");
        }
    }
}

pub(super) fn security(Judged { new: context, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let escalation = context.get("allowPrivilegeEscalation");
    let is_powerful = context.get("privileged").is_true() || context.at("capabilities.add").contains("CAP_SYS_ADMIN");
    if escalation.flag() == Some(false) && is_powerful {
        faults.invalid(escalation, "cannot be false in a container that is privileged or has CAP_SYS_ADMIN");
    }
}

/// Of seccomp, or of AppArmor.
pub(super) fn profile(Judged { new: profile, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    match profile.get("type").text() {
        "Localhost" => faults.require(profile.get("localhostProfile"), "the type Localhost needs it"),
        "RuntimeDefault" | "Unconfined" => {
            faults.forbid(profile.get("localhostProfile"), "is only for the type Localhost");
        }
        _ => {}
    }
}
