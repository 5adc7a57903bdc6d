# The defaults that depend on nothing else, by Go type. OpenAPI has a few more.

admissionregistration.v1.ValidatingWebhook: &webhook
  failurePolicy: Fail
  matchPolicy: Equivalent
  namespaceSelector: {}
  objectSelector: {}
  timeoutSeconds: 10
admissionregistration.v1.MutatingWebhook: {<<: *webhook, reinvocationPolicy: Never}
admissionregistration.v1.MatchResources: {matchPolicy: Equivalent, namespaceSelector: {}, objectSelector: {}}
admissionregistration.v1.NamedRuleWithOperations: {scope: "*"}
admissionregistration.v1.RuleWithOperations: {scope: "*"}
admissionregistration.v1.ServiceReference: {port: 443}
admissionregistration.v1.ValidatingAdmissionPolicySpec: {failurePolicy: Fail}
apiregistration.v1.ServiceReference: {port: 443}

apps.v1.DaemonSetSpec: {revisionHistoryLimit: 10}
apps.v1.DaemonSetUpdateStrategy: {type: RollingUpdate}
apps.v1.DeploymentSpec: {progressDeadlineSeconds: 600, replicas: 1, revisionHistoryLimit: 10}
apps.v1.DeploymentStrategy: {type: RollingUpdate}
apps.v1.ReplicaSetSpec: {replicas: 1}
apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
apps.v1.StatefulSetSpec:
  persistentVolumeClaimRetentionPolicy: {}
  podManagementPolicy: OrderedReady
  replicas: 1
  revisionHistoryLimit: 10

autoscaling.v1.HorizontalPodAutoscalerSpec: {minReplicas: 1}
autoscaling.v2.HorizontalPodAutoscalerSpec: {minReplicas: 1}

batch.v1.CronJobSpec: {concurrencyPolicy: Allow, failedJobsHistoryLimit: 1, successfulJobsHistoryLimit: 3, suspend: false}
batch.v1.PodFailurePolicyOnPodConditionsPattern: {status: "True"}

core.v1.Container: &container {terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
core.v1.EphemeralContainer: *container
core.v1.ConfigMapVolumeSource: &readable {defaultMode: 420}
core.v1.DownwardAPIVolumeSource: *readable
core.v1.ProjectedVolumeSource: *readable
core.v1.SecretVolumeSource: *readable
core.v1.EndpointPort: {protocol: TCP}
core.v1.GRPCAction: {service: ""}
core.v1.HostPathVolumeSource: {type: ""}
core.v1.HTTPGetAction: {path: /, scheme: HTTP}
core.v1.NamespaceStatus: {phase: Active}
core.v1.ObjectFieldSelector: {apiVersion: v1}
core.v1.PersistentVolumeClaimSpec: {volumeMode: Filesystem}
core.v1.PersistentVolumeClaimStatus: {phase: Pending}
core.v1.PersistentVolumeSpec: {persistentVolumeReclaimPolicy: Retain, volumeMode: Filesystem}
core.v1.PersistentVolumeStatus: {phase: Pending}
core.v1.PodSpec:
  dnsPolicy: ClusterFirst
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 30
core.v1.Probe: {failureThreshold: 3, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}
core.v1.ReplicationControllerSpec: {replicas: 1}
core.v1.Secret: {type: Opaque}
core.v1.ServiceAccountTokenProjection: {expirationSeconds: 3600}
core.v1.ServiceSpec: {sessionAffinity: None, type: ClusterIP}

discovery.v1.EndpointPort: {name: "", protocol: TCP}

flowcontrol.v1.ExemptPriorityLevelConfiguration: {lendablePercent: 0, nominalConcurrencyShares: 0}
flowcontrol.v1.FlowSchemaSpec: {matchingPrecedence: 1000}
flowcontrol.v1.LimitedPriorityLevelConfiguration: {lendablePercent: 0, nominalConcurrencyShares: 30}
flowcontrol.v1.QueuingConfiguration: {handSize: 8, queueLengthLimit: 50, queues: 64}

networking.v1.IngressClassParametersReference: {scope: Cluster}
networking.v1.NetworkPolicyPort: {protocol: TCP}

rbac.v1.RoleRef: {apiGroup: rbac.authorization.k8s.io}

resource.v1.DeviceSubRequest: &exact {allocationMode: ExactCount}
resource.v1.ExactDeviceRequest: *exact

scheduling.v1.PriorityClass: {preemptionPolicy: PreemptLowerPriority}

storage.v1.CSIDriverSpec:
  attachRequired: true
  fsGroupPolicy: ReadWriteOnceWithFSType
  podInfoOnMount: false
  requiresRepublish: false
  seLinuxMount: false
  storageCapacity: false
storage.v1.StorageClass: {reclaimPolicy: Delete, volumeBindingMode: Immediate}
