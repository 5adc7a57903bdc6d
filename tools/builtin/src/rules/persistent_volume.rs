//! Persistent volumes, also as a VolumeAttachment holds one.

use crdc_core::support::Change;

use super::claim::access_modes;
use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

/// All other fields of the spec are sources.
const SETTINGS: [&str; 9] = [
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];

/// The labels of nodes that have left beta, which a volume's affinity may follow.
const RENAMED_LABELS: [(&str, &str); 5] = [
    ("beta.kubernetes.io/arch", "kubernetes.io/arch"),
    ("beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"),
    ("beta.kubernetes.io/os", "kubernetes.io/os"),
    ("failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"),
    ("failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone"),
];

pub(super) fn spec(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    access_modes(spec, faults);
    one_source(spec, faults);
    if !spec.owner().is_root() {
        return inline(spec, faults);
    }
    if !spec.get("capacity").is_empty() {
        faults.require(spec.at("capacity.storage"), "");
    }
    if spec.has("local") {
        faults.require(spec.get("nodeAffinity"), "a local volume needs it");
    }
    if spec.has("volumeAttributesClassName") && faults.has(Change::VolumeAttributesClasses) {
        faults.require(spec.get("csi"), "volumeAttributesClassName needs it");
    }
    let path = spec.at("hostPath.path").text();
    let policy = spec.get("persistentVolumeReclaimPolicy");
    if policy.text() == "Recycle" && path.starts_with('/') && path.split('/').all(|step| matches!(step, "" | ".")) {
        faults.forbidden(policy, "the root of a node cannot be recycled");
    }
    if let Some(old) = old {
        update(spec, old, faults);
    }
}

fn one_source(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    /// The server looks at these before `flexVolume`, which it then takes beside any one of them.
    const BEFORE_FLEX: [&str; 12] = [
        "awsElasticBlockStore",
        "cephfs",
        "cinder",
        "fc",
        "flocker",
        "gcePersistentDisk",
        "glusterfs",
        "hostPath",
        "iscsi",
        "nfs",
        "quobyte",
        "rbd",
    ];
    let mut sources: Vec<_> = spec.items().filter(|field| !SETTINGS.contains(&field.key())).collect();
    if sources.iter().any(|source| BEFORE_FLEX.contains(&source.key())) {
        sources.retain(|source| source.key() != "flexVolume");
    }
    let Some((first, others)) = sources.split_first() else {
        return faults.required(spec, "must have a source, such as csi, nfs, local or hostPath");
    };
    for &other in others {
        faults.forbidden(other, &format!("may not be set beside {}", first.key()));
    }
}

fn inline(spec: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const DETAIL: &str = "is not for an inline volume";
    for name in ["claimRef", "nodeAffinity", "storageClassName"] {
        faults.forbid(spec.get(name), DETAIL);
    }
    if !spec.get("capacity").is_empty() {
        faults.forbidden(spec.get("capacity"), DETAIL);
    }
}

fn update(spec: Spot<'_>, old: Spot<'_>, faults: &mut Faults<'_, '_>) {
    const FIXED: &str = "a volume's source may not change";
    let mut mutable = SETTINGS.to_vec();
    // The secret for expansion can be added later.
    if spec.has("csi") && old.has("csi") && !old.get("csi").has("controllerExpandSecretRef") {
        mutable.push("csi");
        faults.frozen(spec.get("csi"), old.get("csi"), &["controllerExpandSecretRef"], FIXED);
    }
    faults.frozen(spec, old, &mutable, FIXED);
    faults.immutable(spec.get("volumeMode"), old.get("volumeMode"));
    if old.has("volumeAttributesClassName") {
        faults.require(spec.get("volumeAttributesClassName"), "cannot be taken off");
    }
    if old.has("nodeAffinity") && !is_same_affinity(spec.get("nodeAffinity"), old.get("nodeAffinity"), faults) {
        faults.invalid(spec.get("nodeAffinity"), "field is immutable");
    }
}

fn is_same_affinity(affinity: Spot<'_>, old: Spot<'_>, faults: &Faults<'_, '_>) -> bool {
    let terms = affinity.at("required.nodeSelectorTerms");
    let before = old.at("required.nodeSelectorTerms");
    if terms.len() != before.len() {
        return false;
    }
    for (term, before) in terms.items().zip(before.items()) {
        for list in ["matchExpressions", "matchFields"] {
            let mut pairs = term.get(list).items().zip(before.get(list).items());
            if term.get(list).len() != before.get(list).len()
                || !pairs.all(|(new, old)| is_same_requirement(new, old, faults))
            {
                return false;
            }
        }
    }
    true
}

fn is_same_requirement(new: Spot<'_>, old: Spot<'_>, faults: &Faults<'_, '_>) -> bool {
    let keys = (old.get("key").text(), new.get("key").text());
    (keys.0 == keys.1 || RENAMED_LABELS.contains(&keys))
        && new.get("operator").text() == old.get("operator").text()
        && !faults.differs(new.get("values"), old.get("values"))
}
