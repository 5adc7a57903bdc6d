//! The rules that an overlay cannot state, mostly because they read several fields. Each belongs to one Go type.

mod access;
mod cluster;
mod config;
mod container;
mod downward;
mod ingress;
mod job;
mod network_policy;
mod pod;
mod resources;
mod scaling;
mod selectors;
mod service;
mod storage;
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
    ("admissionregistration.v1.MutatingWebhook", cluster::webhook),
    ("admissionregistration.v1.ValidatingWebhook", cluster::webhook),
    ("apps.v1.DaemonSetSpec", workloads::daemon_set),
    ("apps.v1.DeploymentSpec", workloads::deployment),
    ("apps.v1.ReplicaSetSpec", workloads::replica_set),
    ("apps.v1.StatefulSetSpec", workloads::stateful_set),
    ("autoscaling.v1.HorizontalPodAutoscalerSpec", scaling::autoscaler),
    ("autoscaling.v2.HPAScalingRules", scaling::rules),
    ("autoscaling.v2.HorizontalPodAutoscalerSpec", scaling::autoscaler),
    ("autoscaling.v2.MetricSpec", scaling::metric),
    ("batch.v1.CronJob", job::cron_job),
    ("batch.v1.Job", job::job),
    ("batch.v1.JobSpec", job::spec),
    ("core.v1.AppArmorProfile", container::profile),
    ("core.v1.ConfigMap", config::config_map),
    ("core.v1.Container", container::container),
    ("core.v1.DownwardAPIVolumeFile", downward::volume_file),
    ("core.v1.EndpointSubset", service::endpoint_subset),
    ("core.v1.EnvVarSource", downward::variable),
    ("core.v1.LimitRangeItem", resources::limit_range),
    ("core.v1.Namespace", cluster::namespace),
    ("core.v1.NodeSelector", selectors::required_nodes),
    ("core.v1.NodeSelectorRequirement", selectors::requirement),
    ("core.v1.PersistentVolumeClaim", storage::claim),
    ("core.v1.PersistentVolumeClaimSpec", storage::claim_spec),
    ("core.v1.PersistentVolumeSpec", storage::volume_spec),
    ("core.v1.Pod", pod::pod),
    ("core.v1.PodAffinityTerm", selectors::label_keys),
    ("core.v1.PodSpec", pod::spec),
    ("core.v1.PodTemplateSpec", pod::template),
    ("core.v1.ProjectedVolumeSource", storage::projected),
    ("core.v1.ReplicationControllerSpec", workloads::replication_controller),
    ("core.v1.ResourceQuotaSpec", resources::quota),
    ("core.v1.ResourceRequirements", resources::requirements),
    ("core.v1.SeccompProfile", container::profile),
    ("core.v1.Secret", config::secret),
    ("core.v1.SecurityContext", container::security),
    ("core.v1.ServiceSpec", service::spec),
    ("core.v1.Toleration", selectors::toleration),
    ("core.v1.TopologySpreadConstraint", selectors::spread),
    ("meta.v1.LabelSelectorRequirement", selectors::requirement),
    ("networking.v1.HTTPIngressPath", ingress::path),
    ("networking.v1.IPBlock", network_policy::block),
    ("networking.v1.Ingress", ingress::ingress),
    ("networking.v1.NetworkPolicyPeer", network_policy::peer),
    ("networking.v1.NetworkPolicyPort", network_policy::port),
    ("rbac.v1.ClusterRole", access::cluster_role),
    ("rbac.v1.ClusterRoleBinding", access::cluster_binding),
    ("rbac.v1.Role", access::role),
    ("rbac.v1.Subject", access::subject),
    ("scheduling.v1.PriorityClass", cluster::priority_class),
];
