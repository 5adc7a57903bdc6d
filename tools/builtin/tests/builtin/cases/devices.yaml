plural: deviceclasses
object:
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: gpu}
  spec: {selectors: [{cel: {expression: "true"}}], config: [{opaque: {driver: gpu.example.com, parameters: {mode: fast}}}]}
creates:
- {}
- spec.selectors: [{}]
- spec.selectors: {times: [{cel: {expression: "true"}}, 33]}
- spec.config: [{}]
- spec.config[0].opaque.parameters: [fast]
- spec.config[0].opaque.parameters.mode: {repeat: [a, 10229]}
- spec.config[0].opaque.parameters.mode: {repeat: [a, 10230]}
- spec.extendedResourceName: gpu
---
plural: resourceclaims
object:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata: {name: gpu, namespace: default}
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu, tolerations: [{key: hot, operator: Exists}]}}
      - {name: net, firstAvailable: [{name: fast, deviceClassName: nic, count: 2}]}
      constraints: [{requests: [gpu, net/fast], matchAttribute: example.com/bus}]
      config: [{requests: [net], opaque: {driver: nic.example.com, parameters: {}}}]
creates:
- {}
- spec.devices.requests[0].exactly.allocationMode: All
- spec.devices.requests[1].firstAvailable[0].allocationMode: All
- spec.devices.requests[1].firstAvailable[0].count: -1
- spec.devices.requests[1].firstAvailable[1]: {name: fast, deviceClassName: nic}
- spec.devices.requests[0].exactly.tolerations[0].value: very
- spec.devices.constraints[0].requests: [net/slow]
- spec.devices.constraints[0].requests: [gpu, gpu]
- spec.devices.constraints[0].matchAttribute: bus
- spec.devices.constraints[0].matchAttribute: example.com/pci-bus
- spec.devices.constraints[0]: {}
- spec.devices.constraints[0]: {distinctAttribute: example.com/bus}
- spec.devices.config[0].requests: [disk]
updates:
- metadata.labels: {app: web}
- spec.devices.requests[0].exactly.count: 2
statuses:
- status.devices: [{driver: gpu.example.com, pool: one, device: a}]
- status.allocation: {devices: {results: [{request: disk, driver: gpu.example.com, pool: one, device: a}]}}
- status.reservedFor: [{resource: pods, name: web, uid: a}]
- status.allocation: {devices: {results: [{request: gpu, driver: gpu.example.com, pool: one, device: a}]}}
- status.allocation: {devices: {results: [{request: gpu, driver: gpu.example.com, pool: one, device: A}]}}
---
plural: resourceclaimtemplates
object:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: gpu, namespace: default}
  spec: {metadata: {labels: {app: web}}, spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}
creates:
- {}
- spec.metadata.name: gpu
updates:
- spec.metadata.labels.app: shop
---
plural: resourceslices
object:
  apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: one}
  spec:
    driver: gpu.example.com
    nodeName: one
    pool: {name: rack/one, resourceSliceCount: 1}
    devices: [{name: a, attributes: {model: {string: x}, example.com/driver: {version: 1.2.3}}, capacity: {memory: {value: 1Gi}}}]
creates:
- {}
- spec.nodeName: null
- spec.allNodes: true
- {spec.nodeName: null, spec.allNodes: false}
- {spec.nodeName: null, spec.perDeviceNodeSelection: true}
- {spec.nodeName: null, spec.nodeSelector: {nodeSelectorTerms: [{}, {}]}}
- spec.pool.name: rack//one
- spec.pool.resourceSliceCount: 0
- spec.devices[0].attributes.model: {string: x, int: 0}
- spec.devices[0].attributes.model: {version: "1.2"}
- spec.devices[0].attributes.model.string: {repeat: [a, 65]}
- spec.devices[0].attributes: {the-model: {bool: false}}
- spec.devices[0].taints: [{}]
- spec.devices: {times: [{name: "d#"}, 129]}
updates:
- spec.pool.generation: 2
- spec.pool.name: two
- spec.nodeName: two
