//! The releases of Kubernetes that crdc knows, and what changed between them.
//!
//! This is the only place that knows a version number. Everything else asks [`Release::has`].

use std::fmt;
use std::str::FromStr;

/// A minor release of Kubernetes, from 1.30 to 1.37. The default is 1.34.
///
/// It is read from `1.33`, `v1.33` or `1.33.4`, whose patch number is ignored, or from `master` for the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

/// A way in which a release behaves differently from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// New rules may call the IP and CIDR functions.
    NetworkLibrary,
    /// `selectableFields` are kept and checked.
    SelectableFields,
    /// The field of a schema's fault in a status update begins with `status`.
    StatusInFields,
    /// Compiling a rule crashes if the text before `.format` is not a literal.
    ComputedFormatCrashes,
    /// It no longer does.
    ComputedFormatMended,
    /// "Too long" says "may not be more than".
    MoreThanWording,
    /// Searching a string from past its end finds nothing, and is no error.
    SearchPastTheEnd,
    /// New rules may call the format library.
    FormatLibrary,
    /// New rules may write `self.namespace` for `self.__namespace__`.
    UnescapedReservedWords,
    /// Comparing URLs, quantities and the like has an estimate of its own.
    LibraryEqualityEstimates,
    /// `optMap` and `optFlatMap` pay for their value only if they use it.
    LazyBindings,
    /// New rules may use macros with two variables.
    TwoVariableMacros,
    /// New rules may call `first`, `last` and `unwrapOpt`.
    OptionalListFunctions,
    /// The cost estimate follows sizes through literals and variables.
    SizeTracking,
    /// Comparing an optional costs by the size of what it holds.
    OptionalSizes,
    /// An update through the status subresource is forgiven what it leaves unchanged.
    StatusRatcheting,
    /// `containsCIDR` holds for a network that starts further on. It came in 1.32.4.
    CidrContainment,
    /// `%e` has no spaces around its `×`.
    CompactExponent,
    /// `lastIndexOf` finds nothing in an empty string, and is no error.
    SearchInEmptyText,
    /// Messages show values as JSON, not as Go.
    JsonValues,
    /// Messages say "1 byte" and "1 item", and do not repeat the name of an empty field.
    TidierWording,
    /// New rules may call the semver library.
    SemverLibrary,
    /// The cost estimate heeds the `maxLength` of an int-or-string.
    IntOrStringLengthEstimate,
    /// New rules may call `sort`, `slice` and the rest of the lists library.
    ListsLibrary,
    /// The formats `k8s-short-name` and `k8s-long-name` are enforced.
    NameFormats,
    /// Messages about labels say "label key" and "bytes".
    LabelWording,
    /// A false rule's message shows the value, not its type.
    RulesShowValues,
    /// A number must be in the range of its type and format, and a string's format means nothing on another type.
    NumberRanges,
    /// The cost estimate knows how long a name can be.
    NameLengthEstimate,
    /// The fault of an owner reference is at its index, and an empty field is a missing one.
    IndexedOwners,
    /// A float counts as whole if it is just below a whole number too, or negative.
    SymmetricWholeness,
    /// `lists.range` and the searches of a string check their bounds first.
    CheckedRanges,
    /// `matches(text, pattern)` has the price of the method, in the estimate and when it runs.
    GlobalMatchPrice,
    /// A call of `startsWith` or `endsWith` costs by the length of its argument, not of its receiver.
    AffixPrice,
    /// `==` and `+` on a stored list go by its items as CEL sees them, and each item of a set must find its twin.
    DecodedListItems,
    /// A pod's affinity terms keep their `matchLabelKeys`.
    AffinityLabelKeys,
    /// The name of an environment variable may hold any printable character but `=`.
    PrintableEnvNames,
    /// The values in a pod's required node affinity must be label values.
    NodeSelectorValuesChecked,
    /// A pod's DNS search domains may hold `_`, or be `.`.
    RelaxedSearchDomains,
    /// A StatefulSet's `serviceName` must be a DNS label.
    StatefulSetServiceNameChecked,
    /// A pod keeps its `hostUsers`.
    UserNamespaces,
    /// An autoscaler's target must name its API group.
    ScaleTargetNeedsGroup,
    /// Any container may have a `restartPolicy`, though at first the server drops it.
    ContainerRestartRules,
    /// A StatefulSet's pod and claim templates are checked, and not only its pods' labels and restart policy.
    StatefulSetTemplatesChecked,
    /// A container keeps its `resources.claims`.
    ResourceClaims,
    /// Metadata leaves out a `creationTimestamp` that it lacks, and does not write null.
    ZeroTimeOmitted,
    /// A mount keeps its `recursiveReadOnly`.
    RecursiveReadOnlyMounts,
    /// A Job keeps its `successPolicy`.
    JobSuccessPolicy,
    /// A Service keeps its `trafficDistribution`.
    TrafficDistribution,
    /// A StatefulSet's `revisionHistoryLimit` may change.
    MutableStatefulSetHistory,
    /// A pod's `qosClass` may not change.
    FixedQosClass,
    /// The `data` of a ControllerRevision must be an object.
    RevisionsAreObjects,
    /// A persistent volume loses the fields of the gates that are off.
    VolumeFieldsGated,
    /// A pod's status loses the fields of the gates that are off.
    PodStatusGated,
    /// A Job keeps its `managedBy`, and its status must be one that a controller could have written.
    ManagedJobs,
    /// A claim may ask for less than before, if that is more than it has.
    ClaimShrinking,
    /// A container keeps its `resizePolicy`.
    ResizePolicies,
    /// A container keeps its `procMount`.
    ProcMounts,
    /// A pod keeps its `supplementalGroupsPolicy`.
    SupplementalGroupsPolicy,
    /// A pod keeps its `seLinuxChangePolicy`.
    SeLinuxChangePolicy,
    /// A container's hook may sleep for no time.
    ZeroSleep,
    /// An IPv6 address in an EndpointSlice must have its shortest spelling.
    CanonicalAddresses,
    /// A pod keeps the `resources` of its own.
    PodResources,
    /// A pod's status keeps its `observedGeneration`.
    PodGenerations,
    /// A pod without `hostUsers` may have no block devices.
    UserNamespacesWithoutDevices,
    /// The `matchLabelKeys` of a constraint on spread go into its selector, as those of an affinity term do.
    SpreadKeysMerged,
    /// Claims and volumes keep their `volumeAttributesClassName`.
    VolumeAttributesClasses,
    /// A Service may prefer the same zone or node, and an endpoint keeps its hints for nodes.
    SameNodeTraffic,
    /// A Service's name may start with a digit.
    ServiceNamesWithLeadingDigit,
}

impl Change {
    /// The first release that has it.
    pub const fn since(self) -> Release {
        Release(match self {
            Self::NetworkLibrary | Self::SelectableFields | Self::StatusInFields | Self::ComputedFormatCrashes => 31,
            Self::MoreThanWording
            | Self::ComputedFormatMended
            | Self::SearchPastTheEnd
            | Self::FormatLibrary
            | Self::UnescapedReservedWords
            | Self::LazyBindings
            | Self::LibraryEqualityEstimates => 32,
            Self::TwoVariableMacros
            | Self::OptionalListFunctions
            | Self::SizeTracking
            | Self::OptionalSizes
            | Self::StatusRatcheting
            | Self::CidrContainment
            | Self::CompactExponent => 33,
            Self::SearchInEmptyText
            | Self::JsonValues
            | Self::TidierWording
            | Self::SemverLibrary
            | Self::IntOrStringLengthEstimate => 34,
            Self::ListsLibrary | Self::NameFormats | Self::LabelWording | Self::RulesShowValues => 35,
            Self::NumberRanges => 36,
            Self::NameLengthEstimate
            | Self::IndexedOwners
            | Self::SymmetricWholeness
            | Self::CheckedRanges
            | Self::GlobalMatchPrice
            | Self::AffixPrice
            | Self::DecodedListItems => 37,
            // Those of built-in kinds.
            Self::AffinityLabelKeys | Self::VolumeFieldsGated | Self::RecursiveReadOnlyMounts => 31,
            Self::JobSuccessPolicy | Self::TrafficDistribution | Self::RevisionsAreObjects => 31,
            Self::PrintableEnvNames | Self::ManagedJobs | Self::ClaimShrinking | Self::FixedQosClass => 32,
            Self::ResizePolicies | Self::ProcMounts | Self::SupplementalGroupsPolicy | Self::SeLinuxChangePolicy => 33,
            Self::ZeroSleep | Self::CanonicalAddresses | Self::MutableStatefulSetHistory | Self::PodStatusGated => 33,
            Self::NodeSelectorValuesChecked | Self::RelaxedSearchDomains => 33,
            Self::StatefulSetServiceNameChecked | Self::UserNamespaces => 33,
            Self::ScaleTargetNeedsGroup | Self::ContainerRestartRules => 34,
            Self::StatefulSetTemplatesChecked | Self::ResourceClaims | Self::ZeroTimeOmitted => 34,
            Self::PodResources | Self::PodGenerations | Self::UserNamespacesWithoutDevices => 34,
            Self::SpreadKeysMerged | Self::VolumeAttributesClasses | Self::SameNodeTraffic => 34,
            Self::ServiceNamesWithLeadingDigit => 36,
        })
    }
}

impl Release {
    /// The oldest that crdc knows.
    pub const OLDEST: Self = Self(30);
    /// The one that is meant unless another is named.
    pub const DEFAULT: Self = Self(34);
    /// The newest that crdc knows.
    pub const NEWEST: Self = Self(37);

    /// Each of them, from the oldest.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Self)
    }

    /// The 33 of 1.33.
    pub const fn minor(self) -> u8 {
        self.0
    }

    /// For generated code, which names one that crdc has checked.
    #[doc(hidden)]
    pub const fn from_minor(minor: u8) -> Self {
        Self(minor)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn has(self, change: Change) -> bool {
        self.0 >= change.since().0
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

/// Text that names no [`Release`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRelease(String);

impl fmt::Display for UnknownRelease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a release of Kubernetes from {} to {}", self.0, Release::OLDEST, Release::NEWEST)
    }
}

impl std::error::Error for UnknownRelease {}

impl FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        // kubeconform's word for it.
        if text == "master" {
            return Ok(Self::NEWEST);
        }
        let mut parts = text.strip_prefix('v').unwrap_or(text).split('.');
        let major = parts.next();
        let release = parts.next().and_then(|minor| minor.parse().ok()).map(Self);
        match (major, release) {
            (Some("1"), Some(release)) if (Self::OLDEST..=Self::NEWEST).contains(&release) => Ok(release),
            _ => Err(UnknownRelease(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Release;

    #[test]
    fn a_release_is_read_as_people_and_clusters_write_it() {
        for text in ["1.33", "v1.33", "1.33.4", "v1.33.4-gke.1200"] {
            assert_eq!(text.parse::<Release>().unwrap().to_string(), "1.33");
        }
        assert_eq!("master".parse(), Ok(Release::NEWEST));
        for text in ["", "1", "1.29", "1.38", "2.33", "33", "1.x"] {
            assert!(text.parse::<Release>().is_err(), "{text}");
        }
    }
}
