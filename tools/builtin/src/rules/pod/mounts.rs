//! A pod's volumes, and what its containers make of them.

use std::collections::{HashMap, HashSet};

use crdc_core::Reason;
use crdc_document::closest;

use super::{containers, is_of_pod};
use crate::constraints::unique;
use crate::faults::Faults;
use crate::spot::Spot;

/// With more volumes than this, a mount that names none gets no suggestion, which would take quadratic time.
const MOST_SUGGESTED_FROM: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Backing {
    Claim,
    EmptyDir,
    Other,
}

type Volumes<'a> = HashMap<&'a str, Backing>;

pub(super) fn check(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let volumes = volumes(spec, faults);
    for container in containers(spec) {
        for name in [container.each("volumeMounts.*.name"), container.each("volumeDevices.*.name")].concat() {
            if !volumes.contains_key(name.text()) {
                faults.refuse(name, Reason::NotFound, &no_volume(name.text(), &volumes));
            }
        }
        devices(container, &volumes, faults);
        for name in container.each("env.*.valueFrom.fileKeyRef.volumeName") {
            if volumes.get(name.text()) != Some(&Backing::EmptyDir) {
                faults.invalid(name, "must name a volume that is an emptyDir");
            }
        }
    }
    if is_of_pod(spec) {
        generated_claims(spec, faults);
        for image in spec.each("volumes.*.image") {
            faults.require(image.get("reference"), "only a template can do without");
        }
    }
}

fn volumes<'a>(spec: Spot<'a>, faults: &mut Faults<'_, '_>) -> Volumes<'a> {
    // A StatefulSet gives its pods a volume for each of its claims, in the place of any of that name.
    let claims = spec.owner().owner().each("volumeClaimTemplates.*.metadata.name");
    let mut volumes: Volumes<'_> = claims.into_iter().map(|name| (name.text(), Backing::Claim)).collect();
    let (replaced, own): (Vec<_>, Vec<_>) =
        spec.get("volumes").items().partition(|volume| volumes.contains_key(volume.get("name").text()));
    replaced.into_iter().for_each(|volume| faults.pass_over(volume));
    unique(own.iter().map(|volume| volume.get("name")), faults);
    for volume in own {
        let backing = if volume.has("persistentVolumeClaim") || volume.has("ephemeral") {
            Backing::Claim
        } else if volume.has("emptyDir") {
            Backing::EmptyDir
        } else {
            Backing::Other
        };
        volumes.entry(volume.get("name").text()).or_insert(backing);
    }
    volumes
}

fn no_volume(name: &str, volumes: &Volumes<'_>) -> String {
    let mut names: Vec<_> = volumes.keys().copied().take(MOST_SUGGESTED_FROM + 1).collect();
    names.sort_unstable();
    match closest(name, names.iter().copied()).filter(|_| names.len() <= MOST_SUGGESTED_FROM) {
        Some(meant) => format!("no volume has this name; did you mean {meant:?}?"),
        None => "no volume has this name".to_owned(),
    }
}

fn devices(container: Spot<'_>, volumes: &Volumes<'_>, faults: &mut Faults<'_, '_>) {
    let devices = container.get("volumeDevices");
    if devices.is_empty() {
        return;
    }
    unique(container.each("volumeDevices.*.name"), faults);
    let mounted = container.get("volumeMounts").by_name();
    let paths: HashSet<_> = container.each("volumeMounts.*.mountPath").into_iter().map(Spot::text).collect();
    for device in devices.items() {
        let name = device.get("name");
        if volumes.get(name.text()).is_some_and(|&backing| backing != Backing::Claim) {
            faults.invalid(name, "only a claim or an ephemeral volume can be a block device");
        }
        if mounted.contains_key(name.text()) {
            faults.invalid(name, "is also in volumeMounts");
        }
        if paths.contains(device.get("devicePath").text()) {
            faults.invalid(device.get("devicePath"), "is also a path in volumeMounts");
        }
    }
}

/// An ephemeral volume gets a claim that is named after the pod and itself.
fn generated_claims(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let pod = spec.owner().at("metadata.name").text();
    let mut generated = HashSet::new();
    for name in spec.get("volumes").items().filter(|volume| volume.has("ephemeral")).map(|volume| volume.get("name")) {
        let claim = format!("{pod}-{}", name.text());
        if claim.len() > 253 {
            faults.invalid(name, "after the pod's name, this makes a claim's name of more than 253 characters");
        }
        generated.insert(claim);
    }
    for name in spec.each("volumes.*.persistentVolumeClaim.claimName") {
        if generated.contains(name.text()) {
            faults.invalid(name, "is the claim of one of the pod's ephemeral volumes");
        }
    }
}
