# The kinds that run pods from a template.

apps.v1.Deployment:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
apps.v1.DeploymentSpec:
  minReadySeconds: &count {minimum: 0}
  progressDeadlineSeconds: {minimum: 0}
  replicas: *count
  revisionHistoryLimit: *count
  selector: &selector {required: true, x-crdc-immutable: true}
  template: &forever {properties: {spec: {properties: {restartPolicy: {enum: [Always]}}}}}
apps.v1.RollingUpdateDeployment:
  maxSurge: {format: percent}
  maxUnavailable: {format: percent-to-hundred}

apps.v1.ReplicaSet:
  metadata: *metadata
apps.v1.ReplicaSetSpec:
  minReadySeconds: *count
  replicas: *count
  selector: *selector
  template: *forever

core.v1.ReplicationController:
  metadata: *metadata
core.v1.ReplicationControllerSpec:
  minReadySeconds: *count
  replicas: *count
  selector: {required: true}
  template: {required: true, properties: {spec: {properties: {restartPolicy: {enum: [Always]}}}}}

apps.v1.DaemonSet:
  metadata: *metadata
apps.v1.DaemonSetSpec:
  minReadySeconds: *count
  revisionHistoryLimit: *count
  selector: *selector
  template: *forever

apps.v1.StatefulSet:
  # Some were stored before the name had to be a label, so a rule checks that of a new one.
  metadata: *metadata
apps.v1.StatefulSetSpec:
  minReadySeconds: *count
  replicas: *count
  selector: *selector
  serviceName: {format: dns-label, ratchets: true, checkedSince: StatefulSetServiceNameChecked}
  template:
    properties:
      spec:
        checkedSince: StatefulSetTemplatesChecked
        legacy: StatefulSetTemplate
        # The controller overwrites these.
        properties: {hostname: &unchecked {unchecked: true}, subdomain: *unchecked}
  volumeClaimTemplates:
    checkedSince: StatefulSetTemplatesChecked
    ratchets: true
    items: {properties: {metadata: *unchecked, status: *unchecked}}
apps.v1.StatefulSetOrdinals:
  start: *count
apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy:
  whenDeleted: &retention {enum: [Delete, Retain]}
  whenScaled: *retention
apps.v1.RollingUpdateStatefulSetStrategy:
  maxUnavailable: {format: percent-to-hundred}
  partition: *count

apps.v1.ControllerRevision:
  metadata: *metadata
  data: {required: true, x-crdc-immutable: true}
  revision: *count

batch.v1.Job:
  metadata: *metadata
  spec:
    properties:
      backoffLimitPerIndex: &immutable {x-crdc-immutable: true}
      completionMode: *immutable
      managedBy: *immutable
      podFailurePolicy: *immutable
      selector: *immutable
      successPolicy: *immutable
batch.v1.JobSpec:
  activeDeadlineSeconds: *count
  backoffLimit: *count
  backoffLimitPerIndex: *count
  completions: *count
  managedBy: {format: domain-path, maxLength: 63}
  maxFailedIndexes: *count
  parallelism: *count
  template: {properties: {spec: {properties: {restartPolicy: {enum: [Never, OnFailure]}}}}}
  ttlSecondsAfterFinished: *count
batch.v1.PodFailurePolicy:
  rules: {maxItems: 20}
batch.v1.PodFailurePolicyRule:
  .: {x-crdc-exclusive: [{fields: [onExitCodes, onPodConditions], required: true}]}
  action: {required: true}
  onPodConditions: {maxItems: 20}
batch.v1.PodFailurePolicyOnExitCodesRequirement:
  operator: {required: true}
  values: {required: true, maxItems: 255}
batch.v1.PodFailurePolicyOnPodConditionsPattern:
  status: {enum: ["False", "True", Unknown]}
  type: {required: true, format: qualified-name}
batch.v1.SuccessPolicy:
  rules: {required: true, maxItems: 20}
batch.v1.SuccessPolicyRule:
  succeededCount: *count
  succeededIndexes: {maxLength: 65536}

batch.v1.CronJob:
  metadata: *metadata
batch.v1.CronJobSpec:
  failedJobsHistoryLimit: *count
  schedule: {required: true, format: cron}
  startingDeadlineSeconds: *count
  successfulJobsHistoryLimit: *count
  timeZone: {format: time-zone, ratchets: true}
