//! The rules that an overlay cannot state, mostly because they read several fields. Each belongs to one Go type.

mod access;
mod addresses;
mod admission;
mod certificates;
mod claim;
mod cluster;
mod config;
mod devices;
mod endpoints;
mod events;
mod flow_control;
mod ingress;
mod job;
mod network_policy;
mod node;
mod persistent_volume;
mod pod;
mod quota;
mod resources;
mod scaling;
mod selectors;
mod service;
mod storage;
mod volumes;
mod workloads;

use super::faults::Faults;
use super::spot::Spot;

/// A struct that a rule judges.
#[derive(Clone, Copy)]
pub(super) struct Judged<'a> {
    pub new: Spot<'a>,
    /// In an update, its like in the old object. Nothing in a list has one.
    pub old: Option<Spot<'a>>,
}

pub(super) type Rule = fn(Judged<'_>, &mut Faults<'_, '_>);

pub(super) const ALL: &[(&str, Rule)] = &[
    ("admissionregistration.v1.MutatingWebhook", admission::webhook),
    ("admissionregistration.v1.MutatingWebhookConfiguration", admission::webhooks),
    ("admissionregistration.v1.NamedRuleWithOperations", admission::rule),
    ("admissionregistration.v1.RuleWithOperations", admission::rule),
    ("admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec", admission::binding),
    ("admissionregistration.v1.ValidatingAdmissionPolicySpec", admission::policy),
    ("admissionregistration.v1.ValidatingWebhook", admission::webhook),
    ("admissionregistration.v1.ValidatingWebhookConfiguration", admission::webhooks),
    ("apiregistration.v1.APIService", admission::api_service),
    ("apps.v1.ControllerRevision", workloads::revision),
    ("apps.v1.DaemonSetSpec", workloads::daemon_set),
    ("apps.v1.DaemonSetStatus", workloads::status),
    ("apps.v1.DeploymentSpec", workloads::deployment),
    ("apps.v1.DeploymentStatus", workloads::status),
    ("apps.v1.ReplicaSetSpec", workloads::replica_set),
    ("apps.v1.ReplicaSetStatus", workloads::status),
    ("apps.v1.StatefulSetSpec", workloads::stateful_set),
    ("apps.v1.StatefulSetStatus", workloads::status),
    ("autoscaling.v1.HorizontalPodAutoscalerSpec", scaling::autoscaler),
    ("autoscaling.v2.HorizontalPodAutoscalerSpec", scaling::autoscaler),
    ("autoscaling.v2.MetricSpec", scaling::metric),
    ("batch.v1.CronJob", job::cron_job),
    ("batch.v1.Job", job::job),
    ("batch.v1.JobSpec", job::spec::spec),
    ("batch.v1.JobStatus", job::status::status),
    ("certificates.v1.CertificateSigningRequestSpec", certificates::spec),
    ("coordination.v1.LeaseSpec", cluster::lease),
    ("core.v1.AppArmorProfile", pod::security::profile),
    ("core.v1.AzureDiskVolumeSource", volumes::azure_disk),
    ("core.v1.ConfigMap", config::config_map),
    ("core.v1.Container", pod::container::container),
    ("core.v1.DownwardAPIVolumeFile", pod::downward::volume_file),
    ("core.v1.EndpointSubset", endpoints::subset),
    ("core.v1.EnvVarSource", pod::downward::variable),
    ("core.v1.Event", events::core),
    ("core.v1.FCVolumeSource", volumes::fibre_channel),
    ("core.v1.FlockerVolumeSource", volumes::flocker),
    ("core.v1.ISCSIPersistentVolumeSource", volumes::iscsi),
    ("core.v1.ISCSIVolumeSource", volumes::iscsi),
    ("core.v1.LimitRangeItem", quota::limit_range),
    ("core.v1.Namespace", cluster::namespace),
    ("core.v1.NamespaceStatus", cluster::namespace_status),
    ("core.v1.Node", node::node),
    ("core.v1.NodeSelector", selectors::required_nodes),
    ("core.v1.NodeSelectorRequirement", selectors::requirement),
    ("core.v1.NodeSpec", node::spec),
    ("core.v1.NodeStatus", node::status),
    ("core.v1.PersistentVolumeClaim", claim::claim),
    ("core.v1.PersistentVolumeClaimSpec", claim::spec),
    ("core.v1.PersistentVolumeClaimStatus", claim::status),
    ("core.v1.PersistentVolumeClaimTemplate", volumes::claim_template),
    ("core.v1.PersistentVolumeSpec", persistent_volume::spec),
    ("core.v1.Pod", pod::pod),
    ("core.v1.PodSpec", pod::spec::spec),
    ("core.v1.PodStatus", pod::status::status),
    ("core.v1.PodTemplateSpec", pod::annotations::of_pod_or_template),
    ("core.v1.ProjectedVolumeSource", volumes::projected),
    ("core.v1.ReplicationControllerSpec", workloads::replication_controller),
    ("core.v1.ReplicationControllerStatus", workloads::status),
    ("core.v1.ResourceQuotaSpec", quota::spec),
    ("core.v1.ResourceQuotaStatus", quota::status),
    ("core.v1.ResourceRequirements", resources::requirements),
    ("core.v1.SeccompProfile", pod::security::profile),
    ("core.v1.Secret", config::secret),
    ("core.v1.SecurityContext", pod::security::container),
    ("core.v1.Service", service::service),
    ("core.v1.ServiceSpec", service::spec),
    ("core.v1.ServiceStatus", service::status),
    ("core.v1.Toleration", selectors::toleration),
    ("core.v1.TopologySpreadConstraint", selectors::spread),
    ("discovery.v1.Endpoint", endpoints::endpoint),
    ("events.v1.Event", events::strict),
    ("flowcontrol.v1.FlowSchema", flow_control::schema),
    ("flowcontrol.v1.LimitResponse", flow_control::response),
    ("flowcontrol.v1.PolicyRulesWithSubjects", flow_control::rules),
    ("flowcontrol.v1.PriorityLevelConfiguration", flow_control::level),
    ("flowcontrol.v1.Subject", flow_control::subject),
    ("meta.v1.LabelSelectorRequirement", selectors::requirement),
    ("networking.v1.HTTPIngressPath", ingress::path),
    ("networking.v1.IPBlock", network_policy::block),
    ("networking.v1.Ingress", ingress::ingress),
    ("networking.v1.IngressClassParametersReference", ingress::parameters),
    ("networking.v1.NetworkPolicyPeer", network_policy::peer),
    ("networking.v1.NetworkPolicyPort", network_policy::port),
    ("networking.v1.ServiceCIDRSpec", addresses::service_ranges),
    ("node.v1.RuntimeClass", node::runtime_class),
    ("rbac.v1.ClusterRole", access::cluster_role),
    ("rbac.v1.ClusterRoleBinding", access::cluster_binding),
    ("rbac.v1.Role", access::role),
    ("rbac.v1.Subject", access::subject),
    ("resource.v1.DeviceClaim", devices::claim),
    ("resource.v1.DeviceClassSpec", devices::class),
    ("resource.v1.DeviceConstraint", devices::constraint),
    ("resource.v1.DeviceSubRequest", devices::request),
    ("resource.v1.ExactDeviceRequest", devices::request),
    ("resource.v1.OpaqueDeviceConfiguration", devices::opaque),
    ("resource.v1.ResourceClaimStatus", devices::claim_status),
    ("resource.v1.ResourceClaimTemplateSpec", volumes::claim_template),
    ("resource.v1.ResourceSliceSpec", devices::slice),
    ("scheduling.v1.PriorityClass", cluster::priority_class),
    ("storage.v1.CSIDriverSpec", storage::driver),
    ("storage.v1.CSINodeSpec", storage::node),
    ("storage.v1.StorageClass", storage::class),
];
