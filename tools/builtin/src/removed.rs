//! The API versions that Kubernetes served by default and then removed, and what took their place.

pub(super) struct Removal {
    api_versions: &'static [&'static str],
    /// Empty for all of them.
    kinds: &'static [&'static str],
    /// The first release without it, which may be older than any that crdc knows.
    pub release: &'static str,
    /// An `apiVersion`, or `None` if the kind is gone.
    pub successor: Option<&'static str>,
}

const fn moved(
    api_versions: &'static [&'static str],
    kinds: &'static [&'static str],
    release: &'static str,
    successor: &'static str,
) -> Removal {
    Removal { api_versions, kinds, release, successor: Some(successor) }
}

const POD_SECURITY_POLICY: &[&str] = &["PodSecurityPolicy"];
const FLOW_CONTROL: &str = "flowcontrol.apiserver.k8s.io/v1";

const REMOVALS: &[Removal] = &[
    moved(&["extensions/v1beta1"], &["DaemonSet", "Deployment", "ReplicaSet"], "1.16", "apps/v1"),
    moved(&["extensions/v1beta1"], &["NetworkPolicy"], "1.16", "networking.k8s.io/v1"),
    moved(&["apps/v1beta1", "apps/v1beta2"], &[], "1.16", "apps/v1"),
    Removal { api_versions: &["extensions/v1beta1"], kinds: POD_SECURITY_POLICY, release: "1.16", successor: None },
    moved(&["extensions/v1beta1"], &["Ingress"], "1.22", "networking.k8s.io/v1"),
    moved(&["networking.k8s.io/v1beta1"], &["Ingress", "IngressClass"], "1.22", "networking.k8s.io/v1"),
    moved(
        &["admissionregistration.k8s.io/v1beta1"],
        &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"],
        "1.22",
        "admissionregistration.k8s.io/v1",
    ),
    moved(&["apiextensions.k8s.io/v1beta1"], &[], "1.22", "apiextensions.k8s.io/v1"),
    moved(&["apiregistration.k8s.io/v1beta1"], &[], "1.22", "apiregistration.k8s.io/v1"),
    moved(&["certificates.k8s.io/v1beta1"], &["CertificateSigningRequest"], "1.22", "certificates.k8s.io/v1"),
    moved(&["coordination.k8s.io/v1beta1"], &["Lease"], "1.22", "coordination.k8s.io/v1"),
    moved(&["rbac.authorization.k8s.io/v1beta1"], &[], "1.22", "rbac.authorization.k8s.io/v1"),
    moved(&["scheduling.k8s.io/v1beta1"], &["PriorityClass"], "1.22", "scheduling.k8s.io/v1"),
    moved(
        &["storage.k8s.io/v1beta1"],
        &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"],
        "1.22",
        "storage.k8s.io/v1",
    ),
    moved(&["autoscaling/v2beta1"], &[], "1.25", "autoscaling/v2"),
    moved(&["batch/v1beta1"], &[], "1.25", "batch/v1"),
    moved(&["discovery.k8s.io/v1beta1"], &[], "1.25", "discovery.k8s.io/v1"),
    moved(&["events.k8s.io/v1beta1"], &[], "1.25", "events.k8s.io/v1"),
    moved(&["node.k8s.io/v1beta1"], &[], "1.25", "node.k8s.io/v1"),
    moved(&["policy/v1beta1"], &["PodDisruptionBudget"], "1.25", "policy/v1"),
    Removal { api_versions: &["policy/v1beta1"], kinds: POD_SECURITY_POLICY, release: "1.25", successor: None },
    moved(&["autoscaling/v2beta2"], &[], "1.26", "autoscaling/v2"),
    moved(&["flowcontrol.apiserver.k8s.io/v1beta1"], &[], "1.26", FLOW_CONTROL),
    moved(&["storage.k8s.io/v1beta1"], &["CSIStorageCapacity"], "1.27", "storage.k8s.io/v1"),
    moved(&["flowcontrol.apiserver.k8s.io/v1beta2"], &[], "1.29", FLOW_CONTROL),
    moved(&["flowcontrol.apiserver.k8s.io/v1beta3"], &[], "1.32", FLOW_CONTROL),
];

pub(super) fn find(api_version: &str, kind: &str) -> Option<&'static Removal> {
    let covers = |removal: &&Removal| removal.kinds.is_empty() || removal.kinds.contains(&kind);
    REMOVALS.iter().filter(|removal| removal.api_versions.contains(&api_version)).find(covers)
}
