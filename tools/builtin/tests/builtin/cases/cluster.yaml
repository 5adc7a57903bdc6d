plural: resourcequotas
object:
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: scoped, namespace: limited}
  spec:
    hard: {pods: 1, cpu: 1}
    scopes: [Terminating, NotBestEffort]
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
creates:
- spec.scopes: [BestEffort]
- spec.scopes: [Terminating, NotTerminating]
- spec.hard.services: 1
- spec.hard[count/services]: 1
- spec.hard[count/services]: 1500m
- spec.hard[requests.example.com/gpu]: 1500m
- spec.scopeSelector.matchExpressions[0].values: []
- spec.scopeSelector.matchExpressions[0].scopeName: Terminating
- spec.scopeSelector.matchExpressions[0]: {scopeName: NotTerminating, operator: Exists}
- spec.scopeSelector.matchExpressions[0].scopeName: VolumeAttributesClass
updates:
- spec.scopes: [NotBestEffort, Terminating]
- spec.scopes: [Terminating]
- spec.scopeSelector: null
---
plural: limitranges
object:
  apiVersion: v1
  kind: LimitRange
  metadata: {name: ratios, namespace: limited}
  spec:
    limits:
    - {type: Container, min: {cpu: 100m}, max: {cpu: 1}, maxLimitRequestRatio: {cpu: 10}}
    - {type: PersistentVolumeClaim, max: {storage: 1Gi}}
creates:
- {}
- metadata.name: null
- spec.limits[0].maxLimitRequestRatio.cpu: 10001m
- spec.limits[0].maxLimitRequestRatio.cpu: 999m
- spec.limits[0].max.storage: 1Gi
- spec.limits[0].min.memory: -1
- {"spec.limits[0].default": {example.com/gpu: 2}, "spec.limits[0].defaultRequest": {example.com/gpu: 1}}
- spec.limits[1].max: {pods: 1}
- spec.limits[1].max.pods: 1
- spec.limits[1].max.cats: 1
---
plural: nodes
object:
  apiVersion: v1
  kind: Node
  metadata: {name: one}
  spec: {podCIDRs: [10.1.0.0/24], providerID: "cloud://one", taints: [{key: spot, value: "yes", effect: NoSchedule}]}
creates:
- metadata.name: One
- metadata.annotations: {scheduler.alpha.kubernetes.io/taints: spot}
- spec.podCIDRs: [10.1.0.0/24, "fd00::/64"]
- spec.podCIDRs: [10.1.0.0/24, 10.2.0.0/24]
- spec.podCIDR: 10.1.0.0
- spec.taints[0].effect: null
- spec.taints[0].value: not now
- spec.taints[1]: {key: spot, effect: NoSchedule}
- spec.taints[1]: {key: spot, effect: NoExecute}
- spec.configSource: {}
- status: {capacity: {cpu: -1}}
- status: {nodeInfo: {swap: {capacity: 0}}}
updates:
- spec.unschedulable: true
- {spec.podCIDR: 10.2.0.0/24, spec.podCIDRs: [10.2.0.0/24]}
- spec.providerID: null
- spec.externalID: one
---
plural: runtimeclasses
object:
  apiVersion: node.k8s.io/v1
  kind: RuntimeClass
  metadata: {name: sandbox}
  handler: runsc
  overhead: {podFixed: {cpu: 1}}
  scheduling: {nodeSelector: {sandbox: "yes"}, tolerations: [{key: sandbox, operator: Exists}]}
creates:
- overhead.podFixed.cats: 1
- overhead.podFixed.cpu: -1
- scheduling.nodeSelector.sandbox: not now
- scheduling.tolerations[1]: {key: sandbox, operator: Exists}
updates:
- overhead.podFixed.cpu: 2
- handler: runc
---
plural: priorityclasses
object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-node-critical}, value: 2000001000}
creates:
- value: 1
updates:
- description: first
---
plural: leases
object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: leader, namespace: default}, spec: {leaseDurationSeconds: 1}}
creates:
- spec.leaseDurationSeconds: 0
- spec.strategy: Loudest
- metadata.finalizers: [plain]
- metadata.generateName: Leader-
---
plural: controllerrevisions
object: {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: web-1, namespace: default}, revision: 1, data: {a: 1}}
creates:
- revision: -1
- data: null
- data: text
updates:
- revision: 2
- data.a: 2
---
plural: events
object:
  apiVersion: events.k8s.io/v1
  kind: Event
  metadata: {name: started, namespace: default}
  eventTime: "2025-01-02T00:00:00.000000Z"
  type: Normal
  action: Start
  reason: Started
  reportingController: example.com/web
  reportingInstance: one
  regarding: {kind: Pod, name: web, namespace: other}
creates:
- {}
- metadata.name: Started
- {eventTime: null, regarding.namespace: default}
- type: Odd
- action: null
- reportingController: the web
- note: {repeat: [a, 1024]}
- note: {repeat: [a, 1025]}
- series: {count: 1, lastObservedTime: "2025-01-02T00:00:00.000000Z"}
- deprecatedCount: 1
- deprecatedSource: {host: one}
updates:
- series: {count: 2, lastObservedTime: "2025-01-02T00:00:00.000000Z"}
- series: {count: 2}
- note: again
---
plural: events
object: {apiVersion: v1, kind: Event, metadata: {name: Old_Style, namespace: limited}, involvedObject: {namespace: limited}, type: Odd}
creates:
- {}
- involvedObject.namespace: other
- involvedObject.namespace: null
- eventTime: "2025-01-02T00:00:00.000000Z"
updates:
- message: again
---
plural: certificatesigningrequests
object:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: Any_Name}
  spec:
    signerName: example.com/web
    usages: [client auth]
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTk1FRUNBUUF3RGpFTU1Bb0dBMVVFQXd3RGQyVmlNQ293QlFZREsyVndBeUVBUGVlaDFobEJwY1M0dEVnTgpDcG01c2pvbEI0NGttVkU4WjJrQXh6cTF0N0NnQURBRkJnTXJaWEFEUVFDaWtPZ3RoclpvQnhsaUttNXNUSWxBClpIY2VMM2FOdTd4bUNMdzlNT3V2VGI3bUJKNGpGbGRXWjhobitIU3BNa3p3SEJibFlQN1dhbTJBdkpCVkNHVUEKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
creates:
- {}
- spec.request: YQ==
- spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KWVE9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
- spec.signerName: example/web
- spec.signerName: example.com/a/b
- spec.signerName: kubernetes.io/legacy-unknown
- spec.usages: []
- spec.usages: [any, any]
- spec.expirationSeconds: 599
- spec.expirationSeconds: 600
updates:
- spec.usages: []
