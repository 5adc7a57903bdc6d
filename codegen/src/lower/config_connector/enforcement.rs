//! How much of a kind Config Connector's webhook checks.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::names::{ANNOTATION_PREFIX, GROUP_SUFFIX};
use crate::lower::view::CrdView;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Enforcement {
    /// A kind built on Terraform or DCL: whatever its schema there says, and its annotations.
    Schema,
    /// A direct kind: these fields, usually none, and `state-into-spec`.
    Direct(&'static [&'static str]),
    /// One of the four IAM kinds: these fields, and no annotation.
    Iam(&'static [&'static str]),
}

impl Enforcement {
    pub fn of(crd: CrdView<'_>) -> Self {
        match (crd.group.strip_suffix(GROUP_SUFFIX).unwrap_or_default(), crd.kind) {
            ("iam", "IAMPolicy" | "IAMPartialPolicy") => Self::Iam(&["spec.resourceRef"]),
            ("iam", "IAMAuditConfig") => Self::Iam(&["spec.resourceRef", "spec.service"]),
            ("iam", "IAMPolicyMember") => Self::Iam(&["spec"]),
            ("logging", "LoggingLogMetric") => Self::Direct(&[
                "spec.resourceID",
                "spec.projectRef",
                "spec.metricDescriptor.metricKind",
                "spec.metricDescriptor.valueType",
            ]),
            ("gkehub", "GKEHubFeatureMembership") => Self::Direct(&[
                "spec.featureRef",
                "spec.location",
                "spec.projectRef",
                "spec.membershipLocation",
                "spec.membershipRef",
            ]),
            _ if is_direct(crd) => Self::Direct(&[]),
            _ => Self::Schema,
        }
    }

    /// The fields that the webhook names one by one.
    pub fn listed_fields(self) -> &'static [&'static str] {
        match self {
            Self::Schema => &[],
            Self::Direct(fields) | Self::Iam(fields) => fields,
        }
    }
}

/// Whether this is a stock CRD whose controller is built on neither Terraform nor DCL.
pub(super) fn is_direct(crd: CrdView<'_>) -> bool {
    let Some(labels) = crd.tree.path("metadata.labels") else { return false };
    let has = |name: &str| {
        let label = labels.get(&format!("{ANNOTATION_PREFIX}{name}"));
        label.is_some_and(|value| value.as_str() == Some("true") || value.is_true())
    };
    has("managed-by-kcc") && !has("tf2crd") && !has("dcl2crd")
}

/// Whether Terraform would replace the resource on a change at `path`, though the description does not say so.
pub(super) fn forces_replacement(kind: &str, path: &str) -> bool {
    static BY_KIND: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
        let mut by_kind: HashMap<_, HashSet<_>> = HashMap::new();
        for line in include_str!("force_new.txt").lines().filter(|line| !line.starts_with('#')) {
            if let Some((kind, paths)) = line.split_once(' ') {
                by_kind.entry(kind).or_default().extend(paths.split(' '));
            }
        }
        by_kind
    });
    let Some(path) = path.strip_prefix("spec.") else { return false };
    BY_KIND.get(kind).is_some_and(|paths| paths.contains(path))
}
