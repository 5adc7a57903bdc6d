//! The fields that stand behind a feature gate which is off in some recorded release.

use crdc_core::support::Change;

use super::Gate::{self, Off, Since};
use super::{Effect, Gated};

const fn field(feature: &'static str, gate: Gate, owner: &'static str, path: &'static str) -> Gated {
    Gated { feature, gate, owner, path, effect: Effect::Field, dropped_since: None }
}

impl Gated {
    const fn with(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    const fn dropped_since(self, change: Change) -> Self {
        Self { dropped_since: Some(change), ..self }
    }
}

#[rustfmt::skip]
pub(crate) static ALL: &[Gated] = &[
    // Pods
    field("ClusterTrustBundleProjection", Off, "core.v1.VolumeProjection", "clusterTrustBundle"),
    field("ContainerRestartRules", Off, "core.v1.Container", "restartPolicy")
        .with(Effect::RestartPolicy).dropped_since(Change::ContainerRestartRules),
    field("ContainerRestartRules", Off, "core.v1.Container", "restartPolicyRules"),
    field("ContainerStopSignals", Off, "core.v1.Lifecycle", "stopSignal").with(Effect::FieldAndEmptyOwner),
    field("DynamicResourceAllocation", Since(Change::ResourceClaims), "core.v1.Container", "resources.claims"),
    field("DynamicResourceAllocation", Since(Change::ResourceClaims), "core.v1.PodSpec", "resourceClaims"),
    field("EnvFiles", Off, "core.v1.EnvVarSource", "fileKeyRef"),
    field("HostnameOverride", Off, "core.v1.PodSpec", "hostnameOverride"),
    field("ImageVolume", Off, "core.v1.Volume", "image").with(Effect::VolumeAndMounts),
    field("InPlacePodVerticalScaling", Since(Change::ResizePolicies), "core.v1.Container", "resizePolicy"),
    field("MatchLabelKeysInPodAffinity", Since(Change::AffinityLabelKeys), "core.v1.PodAffinityTerm", "matchLabelKeys"),
    field("MatchLabelKeysInPodAffinity", Since(Change::AffinityLabelKeys), "core.v1.PodAffinityTerm", "mismatchLabelKeys"),
    field("PodCertificateRequest", Off, "core.v1.VolumeProjection", "podCertificate"),
    field("PodLevelResources", Since(Change::PodResources), "core.v1.PodSpec", "resources"),
    field("ProcMountType", Since(Change::ProcMounts), "core.v1.SecurityContext", "procMount").with(Effect::Reset("Default")),
    field("RecursiveReadOnlyMounts", Since(Change::RecursiveReadOnlyMounts), "core.v1.VolumeMount", "recursiveReadOnly"),
    field("SELinuxChangePolicy", Since(Change::SeLinuxChangePolicy), "core.v1.PodSecurityContext", "seLinuxChangePolicy"),
    field("SupplementalGroupsPolicy", Since(Change::SupplementalGroupsPolicy), "core.v1.PodSecurityContext", "supplementalGroupsPolicy"),
    field("UserNamespacesSupport", Since(Change::UserNamespaces), "core.v1.PodSpec", "hostUsers"),
    // Workloads
    field("HPAConfigurableTolerance", Off, "autoscaling.v2.HPAScalingRules", "tolerance"),
    field("JobManagedBy", Since(Change::ManagedJobs), "batch.v1.Job", "spec.managedBy"),
    field("JobSuccessPolicy", Since(Change::JobSuccessPolicy), "batch.v1.Job", "spec.successPolicy"),
    field("MaxUnavailableStatefulSet", Off, "apps.v1.RollingUpdateStatefulSetStrategy", "maxUnavailable"),
    // Network
    field("PreferSameTrafficDistribution", Since(Change::SameNodeTraffic), "discovery.v1.EndpointHints", "forNodes"),
    field("ServiceTrafficDistribution", Since(Change::TrafficDistribution), "core.v1.ServiceSpec", "trafficDistribution"),
    // Storage
    field("CrossNamespaceVolumeDataSource", Off, "core.v1.PersistentVolumeClaim", "spec.dataSourceRef.namespace").with(Effect::Owner),
    field("MutableCSINodeAllocatableCount", Off, "storage.v1.CSIDriverSpec", "nodeAllocatableUpdatePeriodSeconds"),
    field("VolumeAttributesClass", Since(Change::VolumeAttributesClasses), "core.v1.PersistentVolume", "spec.volumeAttributesClassName")
        .dropped_since(Change::VolumeFieldsGated),
    field("VolumeAttributesClass", Since(Change::VolumeAttributesClasses), "core.v1.PersistentVolumeClaim", "spec.volumeAttributesClassName"),
    // Devices
    field("DRAConsumableCapacity", Off, "resource.v1.Device", "allowMultipleAllocations"),
    field("DRAConsumableCapacity", Off, "resource.v1.DeviceCapacity", "requestPolicy"),
    field("DRAConsumableCapacity", Off, "resource.v1.DeviceSubRequest", "capacity"),
    field("DRAConsumableCapacity", Off, "resource.v1.ExactDeviceRequest", "capacity"),
    field("DRADeviceBindingConditions", Off, "resource.v1.Device", "bindingConditions"),
    field("DRADeviceBindingConditions", Off, "resource.v1.Device", "bindingFailureConditions"),
    field("DRADeviceBindingConditions", Off, "resource.v1.Device", "bindsToNode"),
    field("DRADeviceTaints", Off, "resource.v1.Device", "taints"),
    field("DRAExtendedResource", Off, "resource.v1.DeviceClassSpec", "extendedResourceName"),
    field("DRAPartitionableDevices", Off, "resource.v1.Device", "allNodes"),
    field("DRAPartitionableDevices", Off, "resource.v1.Device", "consumesCounters"),
    field("DRAPartitionableDevices", Off, "resource.v1.Device", "nodeName"),
    field("DRAPartitionableDevices", Off, "resource.v1.Device", "nodeSelector"),
    field("DRAPartitionableDevices", Off, "resource.v1.ResourceSliceSpec", "perDeviceNodeSelection"),
    field("DRAPartitionableDevices", Off, "resource.v1.ResourceSliceSpec", "sharedCounters"),
    // Leases
    field("CoordinatedLeaderElection", Off, "coordination.v1.LeaseSpec", "preferredHolder"),
    field("CoordinatedLeaderElection", Off, "coordination.v1.LeaseSpec", "strategy"),
    // Statuses
    field("DeploymentReplicaSetTerminatingReplicas", Off, "apps.v1.DeploymentStatus", "terminatingReplicas"),
    field("DeploymentReplicaSetTerminatingReplicas", Off, "apps.v1.ReplicaSetStatus", "terminatingReplicas"),
    field("DRAConsumableCapacity", Off, "resource.v1.AllocatedDeviceStatus", "shareID"),
    field("DRAConsumableCapacity", Off, "resource.v1.DeviceRequestAllocationResult", "consumedCapacity"),
    field("DRAConsumableCapacity", Off, "resource.v1.DeviceRequestAllocationResult", "shareID"),
    field("DRADeviceBindingConditions", Off, "resource.v1.AllocationResult", "allocationTimestamp"),
    field("DRADeviceBindingConditions", Off, "resource.v1.DeviceRequestAllocationResult", "bindingConditions"),
    field("DRADeviceBindingConditions", Off, "resource.v1.DeviceRequestAllocationResult", "bindingFailureConditions"),
    field("DRAExtendedResource", Off, "core.v1.PodStatus", "extendedResourceClaimStatus"),
    field("DynamicResourceAllocation", Since(Change::ResourceClaims), "core.v1.PodStatus", "resourceClaimStatuses")
        .dropped_since(Change::PodStatusGated),
    field("MutableCSINodeAllocatableCount", Off, "storage.v1.VolumeError", "errorCode"),
    field("PodObservedGenerationTracking", Since(Change::PodGenerations), "core.v1.PodCondition", "observedGeneration"),
    field("PodObservedGenerationTracking", Since(Change::PodGenerations), "core.v1.PodStatus", "observedGeneration"),
    field("RecoverVolumeExpansionFailure", Since(Change::ClaimShrinking), "core.v1.PersistentVolumeClaimStatus", "allocatedResources"),
    field("RecoverVolumeExpansionFailure", Since(Change::ClaimShrinking), "core.v1.PersistentVolumeClaimStatus", "allocatedResourceStatuses"),
    field("ResourceHealthStatus", Off, "core.v1.ContainerStatus", "allocatedResourcesStatus")
        .dropped_since(Change::PodStatusGated),
    field("SupplementalGroupsPolicy", Since(Change::SupplementalGroupsPolicy), "core.v1.ContainerStatus", "user")
        .dropped_since(Change::PodStatusGated),
    field("VolumeAttributesClass", Since(Change::VolumeAttributesClasses), "core.v1.PersistentVolumeClaimStatus", "currentVolumeAttributesClassName"),
    field("VolumeAttributesClass", Since(Change::VolumeAttributesClasses), "core.v1.PersistentVolumeClaimStatus", "modifyVolumeStatus"),
];
