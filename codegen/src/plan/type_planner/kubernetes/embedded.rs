//! The Kubernetes types that CRDs embed, and how to know each.

pub(super) struct Embedded {
    pub name: &'static str,
    /// The fields that it has had in every release that serves v1 CRDs, or since it came.
    pub fields: &'static [&'static str],
    /// Whether Kubernetes may add fields. If not, any other field is a vendor's own, and so is the type.
    pub grows: bool,
    /// In a field's name or description, this word tells it from another type of the same shape.
    pub hint: Option<&'static str>,
}

const fn growing(name: &'static str, fields: &'static [&'static str]) -> Embedded {
    Embedded { name, fields, grows: true, hint: None }
}

const fn settled(name: &'static str, fields: &'static [&'static str]) -> Embedded {
    Embedded { name, fields, grows: false, hint: None }
}

impl Embedded {
    const fn hinted(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

const AFFINITY: &[&str] =
    &["preferredDuringSchedulingIgnoredDuringExecution", "requiredDuringSchedulingIgnoredDuringExecution"];
const CONTAINER: &[&str] = &[
    "args",
    "command",
    "env",
    "envFrom",
    "image",
    "imagePullPolicy",
    "lifecycle",
    "livenessProbe",
    "name",
    "ports",
    "readinessProbe",
    "resources",
    "securityContext",
    "volumeMounts",
    "workingDir",
];
const POD: &[&str] = &[
    "affinity",
    "containers",
    "dnsPolicy",
    "hostNetwork",
    "imagePullSecrets",
    "initContainers",
    "nodeSelector",
    "restartPolicy",
    "securityContext",
    "serviceAccountName",
    "tolerations",
    "volumes",
];

/// Of two that fit a schema equally well, the earlier is taken.
pub(super) const EMBEDDED: &[Embedded] = &[
    settled("LabelSelector", &["matchExpressions", "matchLabels"]),
    settled("OwnerReference", &["apiVersion", "blockOwnerDeletion", "controller", "kind", "name", "uid"]),
    settled("ObjectReference", &["apiVersion", "fieldPath", "kind", "name", "namespace", "resourceVersion", "uid"]),
    settled("LocalObjectReference", &["name"]),
    settled("TypedLocalObjectReference", &["apiGroup", "kind", "name"]),
    settled("SecretKeySelector", &["key", "name", "optional"]).hinted("secret"),
    settled("ConfigMapKeySelector", &["key", "name", "optional"]).hinted("configmap"),
    settled("ObjectFieldSelector", &["apiVersion", "fieldPath"]),
    settled("ResourceFieldSelector", &["containerName", "divisor", "resource"]),
    // Scheduling.
    growing("ResourceRequirements", &["limits", "requests"]),
    growing("Toleration", &["effect", "key", "operator", "tolerationSeconds", "value"]),
    growing("Taint", &["effect", "key", "timeAdded", "value"]),
    growing("Affinity", &["nodeAffinity", "podAffinity", "podAntiAffinity"]),
    growing("NodeAffinity", AFFINITY),
    growing("PodAffinity", AFFINITY).hinted("podaffinity"),
    growing("PodAntiAffinity", AFFINITY).hinted("anti"),
    growing("PodAffinityTerm", &["labelSelector", "namespaces", "topologyKey"]),
    settled("NodeSelector", &["nodeSelectorTerms"]),
    settled("NodeSelectorTerm", &["matchExpressions", "matchFields"]),
    growing("TopologySpreadConstraint", &["labelSelector", "maxSkew", "topologyKey", "whenUnsatisfiable"]),
    // Pods and containers.
    settled("PodTemplateSpec", &["spec"]),
    growing("PodSpec", POD),
    growing("Container", CONTAINER),
    growing("EphemeralContainer", CONTAINER),
    growing("ContainerPort", &["containerPort", "hostIP", "hostPort", "name", "protocol"]),
    growing("EnvVar", &["name", "value", "valueFrom"]),
    growing("EnvVarSource", &["configMapKeyRef", "fieldRef", "resourceFieldRef", "secretKeyRef"]),
    growing("EnvFromSource", &["configMapRef", "prefix", "secretRef"]),
    growing("Probe", &["exec", "failureThreshold", "httpGet", "initialDelaySeconds", "periodSeconds", "tcpSocket"]),
    growing("Lifecycle", &["postStart", "preStop"]),
    growing("SecurityContext", &["allowPrivilegeEscalation", "capabilities", "privileged", "runAsUser"]),
    growing("PodSecurityContext", &["fsGroup", "runAsNonRoot", "runAsUser", "supplementalGroups", "sysctls"]),
    settled("Capabilities", &["add", "drop"]),
    settled("SELinuxOptions", &["level", "role", "type", "user"]),
    settled("SeccompProfile", &["localhostProfile", "type"]).hinted("seccomp"),
    settled("AppArmorProfile", &["localhostProfile", "type"]).hinted("apparmor"),
    settled("HostAlias", &["hostnames", "ip"]),
    settled("PodDNSConfig", &["nameservers", "options", "searches"]),
    // Storage.
    growing("Volume", &["configMap", "downwardAPI", "emptyDir", "hostPath", "name", "persistentVolumeClaim", "secret"]),
    growing("VolumeMount", &["mountPath", "mountPropagation", "name", "readOnly", "subPath"]),
    settled("VolumeDevice", &["devicePath", "name"]),
    growing("EmptyDirVolumeSource", &["medium", "sizeLimit"]),
    settled("EphemeralVolumeSource", &["volumeClaimTemplate"]),
    growing("SecretVolumeSource", &["defaultMode", "items", "optional", "secretName"]),
    growing("ConfigMapVolumeSource", &["defaultMode", "items", "name", "optional"]),
    growing("ProjectedVolumeSource", &["defaultMode", "sources"]),
    growing("PersistentVolumeClaimSpec", &["accessModes", "resources", "selector", "storageClassName", "volumeName"]),
    settled("PersistentVolumeClaimTemplate", &["spec"]),
    // Workloads.
    growing("DeploymentSpec", &["paused", "replicas", "selector", "strategy", "template"]),
    growing("StatefulSetSpec", &["replicas", "selector", "serviceName", "template", "volumeClaimTemplates"]),
    growing("DaemonSetSpec", &["minReadySeconds", "selector", "template", "updateStrategy"]),
    growing("JobSpec", &["backoffLimit", "completions", "parallelism", "template"]),
    settled("JobTemplateSpec", &["spec"]),
    settled("DeploymentStrategy", &["rollingUpdate", "type"]).hinted("deployment"),
    settled("DaemonSetUpdateStrategy", &["rollingUpdate", "type"]).hinted("daemon"),
    settled("StatefulSetUpdateStrategy", &["rollingUpdate", "type"]).hinted("stateful"),
    settled("RollingUpdateDeployment", &["maxSurge", "maxUnavailable"]),
    settled("RollingUpdateStatefulSetStrategy", &["partition"]),
    growing("PodDisruptionBudgetSpec", &["maxUnavailable", "minAvailable", "selector"]),
    growing("MetricSpec", &["external", "object", "pods", "resource", "type"]),
    settled("HorizontalPodAutoscalerBehavior", &["scaleDown", "scaleUp"]),
    growing("HPAScalingRules", &["policies", "selectPolicy", "stabilizationWindowSeconds"]),
    // Network and access.
    growing("ServiceSpec", &["clusterIP", "externalName", "ports", "selector", "sessionAffinity", "type"]),
    growing("ServicePort", &["name", "nodePort", "port", "protocol", "targetPort"]),
    settled("IngressTLS", &["hosts", "secretName"]),
    growing("NetworkPolicySpec", &["egress", "ingress", "podSelector", "policyTypes"]),
    settled("NetworkPolicyPeer", &["ipBlock", "namespaceSelector", "podSelector"]),
    settled("PolicyRule", &["apiGroups", "nonResourceURLs", "resourceNames", "resources", "verbs"]),
];

#[cfg(test)]
mod tests {
    use super::super::structs::STRUCTS;
    use super::EMBEDDED;

    #[test]
    fn every_release_of_k8s_openapi_has_each_type_and_its_fields() {
        for embedded in EMBEDDED {
            let found = &STRUCTS[embedded.name];
            assert_ne!(found.module, "-", "{}", embedded.name);
            for key in embedded.fields {
                assert!(found.fields.iter().any(|field| field.key == *key), "{}.{key}", embedded.name);
            }
        }
    }
}
