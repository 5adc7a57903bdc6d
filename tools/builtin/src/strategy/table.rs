//! The strategy of each kind, by the name of its struct. One that is not listed is plain.

use crdc_core::builtin::Habits;
use crdc_core::support::Serving;

use super::{Strategy, others, pod, service};

const USUAL: Habits = Habits { needs_version: false, unowned_by_status: &["spec"], ..Habits::CUSTOM };
const GUARDED: Habits = Habits { needs_version: true, ..USUAL };
const CREATED_BY_UPDATE: Habits = Habits { creates_on_update: true, ..USUAL };
const RETURNED: Habits = Habits { returns_deleted: true, ..USUAL };
const ORPHANING: Habits = Habits { orphans_by_default: true, ..USUAL };
const SEALED_BESIDE_STATUS: Habits = Habits { unowned_by_status: &["metadata", "spec"], ..USUAL };

pub(super) const PLAIN: Strategy = Strategy {
    habits: USUAL,
    serving: Serving::PLAIN,
    generation: &[],
    compares_strictly: false,
    is_born_with_status: false,
    prepare: None,
    complete: None,
    read: None,
};

/// A kind whose spec has generations.
const COUNTED: Strategy = Strategy { generation: &["spec"], ..PLAIN };

const WEBHOOKS: Strategy =
    Strategy { habits: GUARDED, serving: EXTENSION, generation: &["webhooks"], compares_strictly: true, ..PLAIN };

const EXTENSION: Serving = Serving { categories: &["api-extensions"], ..Serving::PLAIN };

const fn short(short_names: &'static [&'static str]) -> Serving {
    Serving { short_names, ..Serving::PLAIN }
}

/// For the kinds of `kubectl get all`.
const fn among_all(short_names: &'static [&'static str]) -> Serving {
    Serving { categories: &["all"], ..short(short_names) }
}

const fn with(habits: Habits) -> Strategy {
    Strategy { habits, ..PLAIN }
}

#[rustfmt::skip]
pub(crate) static ALL: &[(&str, Strategy)] = &[
    ("admissionregistration.v1.MutatingWebhookConfiguration", WEBHOOKS),
    ("admissionregistration.v1.ValidatingAdmissionPolicy", Strategy {
        habits: Habits { needs_version: true, ..SEALED_BESIDE_STATUS }, serving: EXTENSION, ..COUNTED
    }),
    ("admissionregistration.v1.ValidatingAdmissionPolicyBinding", Strategy { habits: GUARDED, serving: EXTENSION, ..COUNTED }),
    ("admissionregistration.v1.ValidatingWebhookConfiguration", WEBHOOKS),
    ("apiextensions.v1.CustomResourceDefinition", Strategy {
        habits: Habits { needs_version: true, ..SEALED_BESIDE_STATUS },
        serving: Serving { short_names: &["crd", "crds"], ..EXTENSION },
        ..COUNTED
    }),
    ("apiregistration.v1.APIService", Strategy { habits: GUARDED, serving: EXTENSION, ..PLAIN }),
    ("apps.v1.DaemonSet", Strategy { serving: among_all(&["ds"]), complete: Some(others::count_templates), ..COUNTED }),
    ("apps.v1.Deployment", Strategy {
        habits: Habits { unowned_by_status: &["spec", "metadata.labels"], ..USUAL },
        serving: among_all(&["deploy"]),
        generation: &["spec", "metadata.annotations"],
        ..PLAIN
    }),
    ("apps.v1.ReplicaSet", Strategy { serving: Serving { selectable: &["status.replicas"], ..among_all(&["rs"]) }, ..COUNTED }),
    ("apps.v1.StatefulSet", Strategy { serving: among_all(&["sts"]), ..COUNTED }),
    ("autoscaling.v1.HorizontalPodAutoscaler", Strategy { serving: among_all(&["hpa"]), ..PLAIN }),
    ("autoscaling.v2.HorizontalPodAutoscaler", Strategy { serving: among_all(&["hpa"]), ..PLAIN }),
    ("batch.v1.CronJob", Strategy { serving: among_all(&["cj"]), ..COUNTED }),
    ("batch.v1.Job", Strategy {
        habits: ORPHANING,
        serving: among_all(&[]),
        complete: Some(others::select_own_pods),
        read: Some(others::label_job),
        ..COUNTED
    }),
    ("certificates.v1.CertificateSigningRequest", Strategy {
        serving: Serving { selectable: &["spec.signerName"], ..short(&["csr"]) }, prepare: Some(others::keep_spec), ..PLAIN
    }),
    ("coordination.v1.Lease", with(Habits { needs_version: true, ..CREATED_BY_UPDATE })),
    ("core.v1.ConfigMap", Strategy { serving: short(&["cm"]), ..PLAIN }),
    ("core.v1.Endpoints", Strategy { habits: CREATED_BY_UPDATE, serving: short(&["ep"]), ..PLAIN }),
    ("core.v1.Event", Strategy {
        habits: CREATED_BY_UPDATE,
        serving: Serving {
            selectable: &[
                "involvedObject.apiVersion", "involvedObject.fieldPath", "involvedObject.kind", "involvedObject.name",
                "involvedObject.namespace", "involvedObject.resourceVersion", "involvedObject.uid", "reason",
                "reportingComponent", "type",
            ],
            ..short(&["ev"])
        },
        ..PLAIN
    }),
    ("core.v1.LimitRange", Strategy {
        habits: CREATED_BY_UPDATE, serving: short(&["limits"]), prepare: Some(others::name_limit_range), ..PLAIN
    }),
    ("core.v1.Namespace", Strategy {
        habits: RETURNED,
        serving: Serving { selectable: &["status.phase"], ..short(&["ns"]) },
        prepare: Some(others::hold_namespace),
        complete: Some(others::label_namespace),
        ..PLAIN
    }),
    ("core.v1.Node", Strategy {
        serving: Serving { selectable: &["spec.unschedulable"], ..short(&["no"]) },
        is_born_with_status: true,
        prepare: Some(others::drop_kubelet_config),
        ..PLAIN
    }),
    ("core.v1.PersistentVolume", Strategy { habits: RETURNED, serving: short(&["pv"]), complete: Some(others::date_phase), ..PLAIN }),
    ("core.v1.PersistentVolumeClaim", Strategy {
        habits: RETURNED,
        serving: short(&["pvc"]),
        prepare: Some(others::align_data_sources),
        read: Some(others::await_binding),
        ..PLAIN
    }),
    ("core.v1.Pod", Strategy {
        habits: Habits { unowned_by_status: &["spec", "metadata.deletionTimestamp", "metadata.ownerReferences"], ..RETURNED },
        serving: Serving {
            selectable: &[
                "spec.hostNetwork", "spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName",
                "status.nominatedNodeName", "status.phase", "status.podIP",
            ],
            ..among_all(&["po"])
        },
        prepare: Some(pod::prepare),
        complete: Some(pod::start),
        ..COUNTED
    }),
    ("core.v1.PodTemplate", Strategy { habits: RETURNED, generation: &["template"], ..PLAIN }),
    ("core.v1.ReplicationController", Strategy {
        habits: ORPHANING, serving: Serving { selectable: &["status.replicas"], ..among_all(&["rc"]) }, ..COUNTED
    }),
    ("core.v1.ResourceQuota", Strategy { habits: RETURNED, serving: short(&["quota"]), ..PLAIN }),
    ("core.v1.Secret", Strategy { serving: Serving { selectable: &["type"], ..Serving::PLAIN }, ..PLAIN }),
    ("core.v1.Service", Strategy {
        habits: Habits { returns_deleted: true, ..CREATED_BY_UPDATE },
        serving: Serving { selectable: &["spec.clusterIP", "spec.type"], ..among_all(&["svc"]) },
        prepare: Some(service::prepare),
        ..PLAIN
    }),
    ("core.v1.ServiceAccount", Strategy { habits: RETURNED, serving: short(&["sa"]), prepare: Some(others::name_secrets), ..PLAIN }),
    ("discovery.v1.EndpointSlice", Strategy {
        generation: &["addressType", "endpoints", "ports", "metadata.labels"], prepare: Some(others::drop_topology), ..PLAIN
    }),
    ("events.v1.Event", Strategy {
        habits: CREATED_BY_UPDATE,
        serving: Serving {
            selectable: &[
                "reason", "regarding.apiVersion", "regarding.fieldPath", "regarding.kind", "regarding.name",
                "regarding.namespace", "regarding.resourceVersion", "regarding.uid", "reportingController", "type",
            ],
            ..short(&["ev"])
        },
        ..PLAIN
    }),
    ("flowcontrol.v1.FlowSchema", Strategy { habits: SEALED_BESIDE_STATUS, ..COUNTED }),
    ("flowcontrol.v1.PriorityLevelConfiguration", Strategy { habits: SEALED_BESIDE_STATUS, ..COUNTED }),
    ("networking.v1.IPAddress", Strategy { serving: short(&["ip"]), ..PLAIN }),
    ("networking.v1.Ingress", Strategy { serving: short(&["ing"]), ..COUNTED }),
    ("networking.v1.IngressClass", COUNTED),
    ("networking.v1.NetworkPolicy", Strategy { serving: short(&["netpol"]), compares_strictly: true, ..COUNTED }),
    ("networking.v1.ServiceCIDR", Strategy { habits: SEALED_BESIDE_STATUS, is_born_with_status: true, ..PLAIN }),
    ("node.v1.RuntimeClass", with(Habits { needs_version: true, ..CREATED_BY_UPDATE })),
    ("policy.v1.PodDisruptionBudget", Strategy { habits: GUARDED, serving: short(&["pdb"]), ..COUNTED }),
    ("rbac.v1.ClusterRole", with(CREATED_BY_UPDATE)),
    ("rbac.v1.ClusterRoleBinding", with(CREATED_BY_UPDATE)),
    ("rbac.v1.Role", with(CREATED_BY_UPDATE)),
    ("rbac.v1.RoleBinding", with(CREATED_BY_UPDATE)),
    ("resource.v1.DeviceClass", Strategy { habits: RETURNED, ..COUNTED }),
    ("resource.v1.ResourceClaim", with(Habits { returns_deleted: true, ..SEALED_BESIDE_STATUS })),
    ("resource.v1.ResourceClaimTemplate", with(RETURNED)),
    ("resource.v1.ResourceSlice", Strategy {
        habits: RETURNED, serving: Serving { selectable: &["spec.driver", "spec.nodeName"], ..Serving::PLAIN }, ..COUNTED
    }),
    ("scheduling.v1.PriorityClass", Strategy { serving: short(&["pc"]), generation: &["value"], ..PLAIN }),
    ("storage.v1.CSIDriver", Strategy {
        habits: Habits { needs_version: true, ..RETURNED }, complete: Some(others::count_changes_only), ..COUNTED
    }),
    ("storage.v1.CSINode", with(Habits { needs_version: true, ..RETURNED })),
    ("storage.v1.CSIStorageCapacity", with(GUARDED)),
    ("storage.v1.StorageClass", Strategy { habits: RETURNED, serving: short(&["sc"]), ..PLAIN }),
    ("storage.v1.VolumeAttachment", with(Habits { needs_version: true, returns_deleted: true, ..SEALED_BESIDE_STATUS })),
    ("storage.v1.VolumeAttributesClass", Strategy { habits: RETURNED, serving: short(&["vac"]), ..PLAIN }),
];
