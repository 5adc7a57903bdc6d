# Cluster API 1.11, from v1beta1 to v1beta2. An entry applies to each of the CRDs that has its fields.
apiVersion: crdc/v1
kind: Conversion
crd:
- clusters.cluster.x-k8s.io
- machinedeployments.cluster.x-k8s.io
- machinehealthchecks.cluster.x-k8s.io
- machinepools.cluster.x-k8s.io
- machines.cluster.x-k8s.io
- machinesets.cluster.x-k8s.io
from: v1beta1
to: v1beta2
fields:
# References keep only a group. Going back, Cluster API asks the cluster for the version; here it is v1beta1.
- from: "**.apiVersion"
  to: "**.apiGroup"
  up: "self.contains('/') ? self.split('/')[0] : ''"
  down: "self == '' ? 'v1' : self + '/v1beta1'"
- {from: "**.fieldPath"}
- {from: "**.namespace"}
- {from: "**.resourceVersion"}
- {from: "**.uid"}
- {from: status.nodeRef.apiVersion}
- {from: status.nodeRef.kind}

# Machines, and their templates
- {from: "**.nodeDeletionTimeout", to: "**.deletion.nodeDeletionTimeoutSeconds", as: seconds}
- {from: "**.nodeDrainTimeout", to: "**.deletion.nodeDrainTimeoutSeconds", as: seconds}
- {from: "**.nodeVolumeDetachTimeout", to: "**.deletion.nodeVolumeDetachTimeoutSeconds", as: seconds}
- {from: spec.minReadySeconds, to: spec.template.spec.minReadySeconds}
- {to: spec.minReadySeconds}
- {from: spec.machineNamingStrategy, to: spec.machineNaming}
- {from: spec.deletePolicy, to: spec.deletion.order}

# Rollouts
- {from: "**.strategy", to: "**.rollout.strategy"}
- {from: "**.strategy.rollingUpdate.deletePolicy", to: "**.deletion.order"}
- {from: "**.strategy.remediation", to: "**.remediation"}
- {from: "**.strategy.remediation.maxInFlight", to: "**.healthCheck.remediation.maxInFlight"}
- {from: spec.rolloutAfter, to: spec.rollout.after}
- {from: spec.progressDeadlineSeconds}
- {from: spec.revisionHistoryLimit}

# Health checks, on their own and in a topology
- {from: "**.machineHealthCheck", to: "**.healthCheck"}
- {from: "**.enable", to: "**.enabled"}
- {from: "**.nodeStartupTimeout", to: "**.checks.nodeStartupTimeoutSeconds", as: seconds}
- {from: "**.unhealthyConditions", to: "**.checks.unhealthyNodeConditions"}
- {from: "**.timeout", to: "**.timeoutSeconds", as: seconds}
- {from: "**.maxUnhealthy", to: "**.remediation.triggerIf.unhealthyLessThanOrEqualTo"}
- {from: "**.unhealthyRange", to: "**.remediation.triggerIf.unhealthyInRange"}
- {from: "**.remediationTemplate", to: "**.remediation.templateRef"}

# Topologies
- {from: spec.topology.class, to: spec.topology.classRef.name}
- {from: spec.topology.classNamespace, to: spec.topology.classRef.namespace}
- {from: spec.topology.rolloutAfter}
- {from: "**.definitionFrom"}

# What stood under status.v1beta2 moves up, and what stood there moves under status.deprecated.
- {from: status.v1beta2.conditions, to: status.conditions}
- {from: status.v1beta2.controlPlane, to: status.controlPlane}
- {from: status.v1beta2.workers, to: status.workers}
- {from: status.v1beta2.availableReplicas, to: status.availableReplicas}
- {from: status.v1beta2.readyReplicas, to: status.readyReplicas}
- {from: status.v1beta2.upToDateReplicas, to: status.upToDateReplicas}
- {from: status.conditions, to: status.deprecated.v1beta1.conditions}
- {from: status.failureMessage, to: status.deprecated.v1beta1.failureMessage}
- {from: status.failureReason, to: status.deprecated.v1beta1.failureReason}
- {from: status.availableReplicas, to: status.deprecated.v1beta1.availableReplicas}
- {from: status.fullyLabeledReplicas, to: status.deprecated.v1beta1.fullyLabeledReplicas}
- {from: status.readyReplicas, to: status.deprecated.v1beta1.readyReplicas}
- {from: status.unavailableReplicas, to: status.deprecated.v1beta1.unavailableReplicas}
- {from: status.updatedReplicas, to: status.deprecated.v1beta1.updatedReplicas}
- {from: status.bootstrapReady, to: status.initialization.bootstrapDataSecretCreated}
- {from: status.controlPlaneReady, to: status.initialization.controlPlaneInitialized}
- {from: status.infrastructureReady, to: status.initialization.infrastructureProvisioned}
- {from: status.failureDomains, to: status.failureDomains, as: entries, key: name}
