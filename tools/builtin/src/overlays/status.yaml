# What is written through the status subresource. The server takes any phase, and most other enums.

apps.v1.DeploymentStatus:
  availableReplicas: &count {minimum: 0}
  collisionCount: *count
  observedGeneration: *count
  readyReplicas: *count
  replicas: *count
  terminatingReplicas: *count
  unavailableReplicas: *count
  updatedReplicas: *count
core.v1.ReplicationControllerStatus: &replicas
  availableReplicas: *count
  fullyLabeledReplicas: *count
  observedGeneration: *count
  readyReplicas: *count
  replicas: *count
apps.v1.ReplicaSetStatus: {<<: *replicas, terminatingReplicas: *count}
apps.v1.StatefulSetStatus:
  availableReplicas: *count
  collisionCount: *count
  currentReplicas: *count
  observedGeneration: *count
  readyReplicas: *count
  replicas: *count
  updatedReplicas: *count
apps.v1.DaemonSetStatus:
  collisionCount: *count
  currentNumberScheduled: *count
  desiredNumberScheduled: *count
  numberAvailable: *count
  numberMisscheduled: *count
  numberReady: *count
  numberUnavailable: *count
  observedGeneration: *count
  updatedNumberScheduled: *count
batch.v1.JobStatus: {active: *count, failed: *count, ready: *count, succeeded: *count, terminating: *count}
batch.v1.UncountedTerminatedPods:
  failed: &pods {items: {format: not-empty}}
  succeeded: *pods

autoscaling.v1.HorizontalPodAutoscalerStatus: &scale {currentReplicas: *count, desiredReplicas: *count}
autoscaling.v2.HorizontalPodAutoscalerStatus: {<<: *scale, currentMetrics: &unchecked {unchecked: true}}
policy.v1.PodDisruptionBudgetStatus:
  conditions: &conditions
    uniqueBy: type
    items:
      properties:
        lastTransitionTime: &required {required: true}
        message: {maxLength: 32768}
        observedGeneration: *count
        reason: {required: true, format: condition-reason, maxLength: 1024}
        status: {required: true, enum: ["False", "True", Unknown]}
        type: {required: true, format: qualified-name}
  currentHealthy: *count
  desiredHealthy: *count
  disruptionsAllowed: *count
  expectedPods: *count

core.v1.PodStatus:
  hostIPs: &addresses {items: {properties: {ip: {required: true, format: ip}}}}
  nominatedNodeName: {format: dns-subdomain, ratchets: true}
  observedGeneration: *count
  phase: *unchecked
  podIPs: *addresses
  qosClass: *unchecked
  resourceClaimStatuses: {uniqueBy: name}
core.v1.PodCondition:
  observedGeneration: *count
  type: {required: true, format: qualified-name}
core.v1.PodResourceClaimStatus:
  resourceClaimName: {format: dns-subdomain}
core.v1.ContainerStatus: {resources: *unchecked, stopSignal: *unchecked}
core.v1.LinuxContainerUser:
  gid: &id {minimum: 0, maximum: 2147483647}
  supplementalGroups: {items: *id}
  uid: *id

core.v1.LoadBalancerIngress:
  hostname: {format: dns-name}
  ip: {format: ip}
  ipMode: {enum: [Proxy, VIP]}
  ports: *unchecked
networking.v1.IngressLoadBalancerIngress: {hostname: {format: dns-name}, ip: {format: ip}, ports: *unchecked}

core.v1.PersistentVolumeClaimStatus:
  accessModes: *unchecked
  allocatedResources: {values: *count}
  capacity: {values: *count}
  modifyVolumeStatus: *unchecked
  phase: *unchecked
core.v1.PersistentVolumeStatus: {phase: *unchecked}
storage.v1.VolumeAttachmentStatus:
  attachmentMetadata: {maxBytes: 262144}
storage.v1.VolumeError: {errorCode: *count, message: {maxLength: 1024}}
core.v1.NodeStatus: {phase: *unchecked}

admissionregistration.v1.ValidatingAdmissionPolicyStatus: {conditions: *conditions}
admissionregistration.v1.ExpressionWarning: {fieldRef: {required: true, format: not-blank}, warning: *required}
apiregistration.v1.APIServiceCondition:
  status: {required: true, enum: ["False", "True", Unknown]}
certificates.v1.CertificateSigningRequestCondition:
  status: {required: true, enum: ["False", "True", Unknown]}
  type: *required
flowcontrol.v1.FlowSchemaStatus: &typed {conditions: {uniqueBy: type, items: {properties: {type: *required}}}}
flowcontrol.v1.PriorityLevelConfigurationStatus: *typed
resource.v1.ResourceClaimStatus:
  allocation: {ratchets: true}
  reservedFor: {maxItems: 256, uniqueBy: uid}
resource.v1.ResourceClaimConsumerReference: {name: *required, resource: *required, uid: *required}
resource.v1.AllocatedDeviceStatus: {conditions: {<<: *conditions, maxItems: 8}}
resource.v1.DeviceAllocationConfiguration:
  opaque: *required
  source: {required: true, enum: [FromClaim, FromClass]}
resource.v1.DeviceRequestAllocationResult:
  device: {required: true, format: dns-label}
  driver: {required: true, format: csi-driver}
  pool: {required: true, format: pool-name}
  request: *required
  tolerations: *unchecked
