//! What must agree between the parts of a pod.

use crdc_core::Reason;
use crdc_core::support::Change;

use super::{annotations, containers, is_of_pod, mounts, own_resources, security};
use crate::constraints::{distinct, unique};
use crate::faults::Faults;
use crate::gates::Gate;
use crate::legacy::Legacy;
use crate::rules::Judged;
use crate::rules::{resources, selectors};
use crate::spot::Spot;

const LONGEST_SEARCH_LIST: usize = 2048;

pub(crate) fn spec(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    unique(containers(spec).map(|container| container.get("name")), faults);
    if old.is_none() || !is_of_pod(spec) {
        annotations::match_profiles(spec, faults);
        if !spec.get("ephemeralContainers").is_empty() {
            faults.forbidden(spec.get("ephemeralContainers"), "these can only be added to a running pod");
        }
    }
    mounts::check(spec, faults);
    host_ports(spec, faults);
    restarts(spec, faults);
    claims(spec, faults);
    hooks(spec, faults);
    names(spec, faults);
    security::pod(spec, faults);
    own_resources::check(spec, faults);
    selectors::label_keys(Judged { new: spec, old }, faults);
    resources::overhead(spec.get("overhead"), faults);
    let spreads = spec.get("topologySpreadConstraints").items();
    let purpose = |spread| (Spot::get(spread, "topologyKey").text(), spread.get("whenUnsatisfiable").text());
    distinct(spreads, purpose, "an earlier one has the same topologyKey and whenUnsatisfiable", faults);
}

fn host_ports(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let ports = spec.each("containers.*.ports.*");
    for port in ports.iter().filter(|_| spec.get("hostNetwork").is_true()) {
        if let (Some(inner), Some(outer)) = (port.get("containerPort").int(), port.get("hostPort").int())
            && inner != outer
        {
            faults.invalid(port.get("hostPort"), "must equal containerPort when hostNetwork is true");
        }
    }
    not_taken_twice(&ports, faults);
    for init in spec.get("initContainers").items() {
        not_taken_twice(&init.each("ports.*"), faults);
    }
}

fn not_taken_twice(ports: &[Spot<'_>], faults: &mut Faults<'_, '_>) {
    let numbers = ports.iter().map(|port| port.get("hostPort")).filter(|number| number.int().is_some());
    let socket =
        |number| (Spot::int(number), number.owner().get("protocol").text(), number.owner().get("hostIP").text());
    distinct(numbers, socket, "", faults);
}

fn restarts(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const POLICIES: &[&str] = &["Always", "Never", "OnFailure"];
    let has_rules = faults.has(Change::ContainerRestartRules);
    for policy in spec.each("containers.*.restartPolicy") {
        if has_rules {
            faults.one_of(policy, POLICIES);
        } else {
            faults.forbidden(policy, "is only for an init container");
        }
    }
    for container in spec.get("containers").items().filter(|container| !container.get("restartPolicyRules").is_empty())
    {
        faults.require(container.get("restartPolicy"), "restartPolicyRules needs it");
    }
    for init in spec.get("initContainers").items() {
        let policy = init.get("restartPolicy");
        faults.one_of(policy, if has_rules { POLICIES } else { &["Always"] });
        if !policy.exists() {
            faults.pass_over(init.get("restartPolicyRules"));
        }
        if matches!(policy.text(), "" | "Never" | "OnFailure") {
            for name in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"] {
                faults.forbid(init.get(name), "an init container can have this only with the restartPolicy Always");
            }
        }
    }
    if spec.get("restartPolicy").text() == "Never" {
        for policy in containers(spec).flat_map(|container| container.each("resizePolicy.*.restartPolicy")) {
            if policy.text() == "RestartContainer" {
                faults.invalid(policy, "must be NotRequired in a pod whose restartPolicy is Never");
            }
        }
    }
}

fn claims(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let declared = spec.get("resourceClaims").by_name();
    for name in containers(spec).flat_map(|container| container.each("resources.claims.*.name")) {
        if !declared.contains_key(name.text()) {
            faults.refuse(name, Reason::NotFound, "the pod's resourceClaims have no such name");
        }
    }
    for claim in spec.get("resourceClaims").items() {
        // An older release has the two in a struct of their own.
        let source = if claim.has("source") { claim.get("source") } else { claim };
        if source.has("resourceClaimName") == source.has("resourceClaimTemplateName") {
            faults.invalid(claim, "must have either resourceClaimName or resourceClaimTemplateName");
        }
    }
}

fn hooks(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let grace = spec.get("terminationGracePeriodSeconds").int();
    for sleep in containers(spec).flat_map(|container| container.each("lifecycle.*.sleep")) {
        let seconds = sleep.get("seconds");
        if let Some(grace) = grace.filter(|&grace| seconds.count() > Some(grace)) {
            faults.invalid(seconds, &format!("must be no more than terminationGracePeriodSeconds, which is {grace}"));
        }
        if !faults.is_on(Gate::Since(Change::ZeroSleep)) {
            faults.legacy(Legacy::ZeroSleep, |faults| faults.require(seconds, "must be greater than zero"));
        }
    }
    for signal in containers(spec).flat_map(|container| container.each("lifecycle.stopSignal")) {
        match spec.at("os.name").text() {
            "" => faults.forbidden(signal, "needs the pod's os"),
            "windows" => faults.one_of(signal, &["SIGKILL", "SIGTERM"]),
            _ => {}
        }
    }
}

fn names(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if spec.get("dnsPolicy").text() == "None" && spec.at("dnsConfig.nameservers").is_empty() {
        faults.required(spec.at("dnsConfig.nameservers"), "the dnsPolicy None needs at least one");
    }
    let searches = spec.at("dnsConfig.searches");
    if searches.items().map(|domain| domain.text().len() + 1).sum::<usize>() > LONGEST_SEARCH_LIST + 1 {
        faults.invalid(searches, &format!("with spaces between them, must fit in {LONGEST_SEARCH_LIST} characters"));
    }
    if spec.get("setHostnameAsFQDN").is_true() || spec.get("hostNetwork").is_true() {
        faults.forbid(spec.get("hostnameOverride"), "cannot be set with setHostnameAsFQDN or hostNetwork");
    }
}
