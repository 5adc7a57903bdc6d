# Dynamic resource allocation: classes of devices, claims for them, and what drivers offer.

resource.v1.DeviceClass:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
resource.v1.DeviceClassSpec:
  config: &many {maxItems: 32}
  selectors: *many
resource.v1.DeviceClassConfiguration:
  opaque: &required {required: true}
resource.v1.DeviceSelector:
  cel: *required
resource.v1.CELDeviceSelector:
  expression: {required: true, format: not-blank, maxLength: 10240}
resource.v1.OpaqueDeviceConfiguration:
  driver: &driver {required: true, format: csi-driver}
  parameters: *required

resource.v1.ResourceClaim:
  metadata: *metadata
  spec: &immutable {x-crdc-immutable: true}
resource.v1.ResourceClaimTemplate:
  metadata: *metadata
  spec: *immutable
resource.v1.ResourceClaimTemplateSpec:
  metadata:
    properties:
      labels: {keys: qualified-name, values: {format: label-value}}
      annotations: {keys: annotation-key, maxBytes: 262144}
resource.v1.DeviceClaim:
  config: *many
  constraints: *many
  requests: {maxItems: 32, uniqueBy: name}
resource.v1.DeviceRequest:
  .: {x-crdc-exclusive: [{fields: [exactly, firstAvailable], required: true}]}
  firstAvailable: {maxItems: 8, uniqueBy: name}
  name: &name {required: true, format: dns-label}
resource.v1.ExactDeviceRequest: &request
  allocationMode: {enum: [All, ExactCount]}
  count: {minimum: 1}
  deviceClassName: {required: true, format: dns-subdomain}
  selectors: *many
resource.v1.DeviceSubRequest: {<<: *request, name: *name}
resource.v1.DeviceToleration:
  key: {format: qualified-name}
  value: {format: label-value}
resource.v1.DeviceConstraint:
  requests: &requests {maxItems: 32, uniqueItems: true}
resource.v1.DeviceClaimConfiguration:
  opaque: *required
  requests: *requests

resource.v1.ResourceSlice:
  metadata: *metadata
resource.v1.ResourceSliceSpec:
  .: {x-crdc-exclusive: [{fields: [nodeName, nodeSelector, allNodes, perDeviceNodeSelection], required: true}]}
  devices: {maxItems: 128, uniqueBy: name}
  driver: {<<: *driver, x-crdc-immutable: true}
  nodeName: {format: dns-subdomain, x-crdc-immutable: true}
  nodeSelector: {properties: {nodeSelectorTerms: {maxItems: 1}}}
  sharedCounters: {uniqueBy: name}
resource.v1.ResourcePool:
  generation: {minimum: 0}
  name: {required: true, format: pool-name, x-crdc-immutable: true}
  resourceSliceCount: {required: true, minimum: 1}
resource.v1.CounterSet:
  counters: &counters {required: true, keys: dns-label}
  name: *name
resource.v1.Device:
  .: {x-crdc-exclusive: [{fields: [nodeName, nodeSelector, allNodes]}]}
  attributes: {keys: attribute-name}
  bindingConditions: &conditions {maxItems: 4, uniqueItems: true, items: {format: qualified-name}}
  bindingFailureConditions: *conditions
  capacity: {keys: attribute-name}
  consumesCounters: {uniqueBy: counterSet}
  name: *name
  nodeName: {format: dns-subdomain}
  taints: {maxItems: 4}
resource.v1.DeviceAttribute:
  .: {x-crdc-exclusive: [{fields: [bool, int, string, version], required: true}]}
  string: {maxLength: 64}
  version: {format: semver, maxLength: 64}
resource.v1.DeviceCounterConsumption:
  counterSet: *required
  counters: *counters
resource.v1.DeviceTaint:
  effect: *required
  key: {required: true, format: qualified-name}
  value: {format: label-value}
resource.v1.CapacityRequestPolicy:
  .: {x-crdc-exclusive: [{fields: [validValues, validRange]}]}
  validRange: {properties: {min: *required}}
  validValues: {maxItems: 10}
