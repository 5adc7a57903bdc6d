plural: configmaps
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: web, namespace: default}
  immutable: true
  data: {a: b}
creates:
- {}
- data.port: 80
- data: {a/b: c}
- binaryData: {a: Yg==}
- binaryData: {b: Yg}
updates:
- metadata.labels: {a: b}
- data.a: c
- immutable: false
---
plural: secrets
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: web, namespace: default}
  immutable: true
  data: {a: Yg==}
creates:
- {}
- data.a: plain text
- data.a: "Yg\n==\n"
- type: kubernetes.io/tls
- type: kubernetes.io/tls
  stringData: {tls.crt: "", tls.key: ""}
- type: kubernetes.io/basic-auth
- type: kubernetes.io/service-account-token
- type: kubernetes.io/dockerconfigjson
  stringData: {.dockerconfigjson: "{"}
- type: kubernetes.io/dockerconfigjson
  data: {.dockerconfigjson: e30=}
updates:
- type: example.com/other
- type: Opaque
- stringData: {a: b}
- stringData: {a: c}
---
plural: roles
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: web, namespace: default}
  rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
creates:
- {}
- metadata.name: A:b
- metadata.name: a/b
- rules[0].apiGroups: null
- rules[0].verbs: []
- rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
plural: clusterroles
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: web}
  rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
creates:
- {}
- metadata.namespace: Not a name
- rules[0].resources: [pods]
- aggregationRule: {}
---
plural: clusterrolebindings
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: web}
  roleRef: {kind: ClusterRole, name: view}
  subjects: [{kind: User, name: a}]
creates:
- {}
- roleRef.kind: Role
- roleRef.apiGroup: rbac.authorization.k8s.io/v1
- subjects[0].kind: ServiceAccount
- subjects[0]: {kind: ServiceAccount, name: a, namespace: a, apiGroup: ""}
- subjects[0]: {kind: ServiceAccount, name: a, namespace: a, apiGroup: rbac.authorization.k8s.io}
updates:
- subjects[0].name: b
- roleRef.name: edit
- roleRef.apiGroup: rbac.authorization.k8s.io
---
plural: persistentvolumeclaims
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: web, namespace: default}
  spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}
creates:
- {}
- metadata.name: Data
- spec.storageClassName: ""
- spec.accessModes: [ReadWriteOncePod, ReadOnlyMany]
- spec.resources: null
- spec.resources.requests.storage: 0
updates:
- spec.storageClassName: slow
- spec.accessModes: [ReadWriteMany]
- spec.volumeName: disk
---
plural: persistentvolumes
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: web}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: a, path: /a}}
creates:
- {}
- spec.nfs: null
- spec.nfs.path: a
- spec.capacity: {size: 1Gi}
- spec.nfs: null
  spec.local: {path: /a}
updates:
- spec.capacity.storage: 2Gi
- spec.nfs.server: b
---
plural: storageclasses
object:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: web}
  provisioner: example.com/Disks
creates:
- {}
- provisioner: null
- reclaimPolicy: Recycle
updates:
- allowVolumeExpansion: true
- parameters: {type: ssd}
---
plural: horizontalpodautoscalers
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: default}
  spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
creates:
- {}
- spec.minReplicas: 4
- spec.minReplicas: 0
- spec.scaleTargetRef.apiVersion: v1
- spec.metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
- spec.metrics: [{type: Pods, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
- spec.metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization}}}]
- spec.behavior.scaleDown: {stabilizationWindowSeconds: 60}
- spec.behavior.scaleDown: {policies: []}
- spec.behavior.scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 3600}]}
---
plural: poddisruptionbudgets
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web, namespace: default}
  spec: {minAvailable: 1}
creates:
- {}
- spec.maxUnavailable: 0
- spec.minAvailable: 101%
---
plural: namespaces
object:
  apiVersion: v1
  kind: Namespace
  metadata: {name: web}
  spec: {}
creates:
- {}
- metadata.name: web.shop
- metadata.labels: {pod-security.kubernetes.io/enforce: strict}
- metadata.labels: {pod-security.kubernetes.io/enforce-version: v1.30}
---
plural: resourcequotas
object:
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: web, namespace: default}
  spec: {hard: {pods: 1, requests.storage: 1Gi, count/jobs.batch: 1}}
creates:
- {}
- spec.hard.deployments: 1
- spec.hard.pods: 1.5
---
plural: limitranges
object:
  apiVersion: v1
  kind: LimitRange
  metadata: {name: web, namespace: default}
  spec: {limits: [{type: Container, min: {cpu: 1}}]}
creates:
- {}
- spec.limits[0].default: {cpu: 500m}
- spec.limits[0].type: Node
---
plural: priorityclasses
object:
  apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: web}
  value: 10
creates:
- {}
- value: 1000000001
- metadata.name: system-web
updates:
- value: 11
---
plural: validatingwebhookconfigurations
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: web}
  webhooks:
  - name: pods.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: a, namespace: a}}
creates:
- {}
- webhooks[0].name: example.com
- webhooks[0].sideEffects: Some
- webhooks[0].timeoutSeconds: 31
- webhooks[0].clientConfig: {url: "http://example.com"}
- webhooks[0].rules: [{apiGroups: ["*", apps], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
---
plural: horizontalpodautoscalers
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: measured, namespace: default}
  spec:
    maxReplicas: 3
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    metrics:
    - {type: Object, object: {describedObject: {kind: Service, name: web}, metric: {name: hits}, target: {type: Value, value: 1}}}
    - {type: ContainerResource, containerResource: {name: cpu, container: web, target: {type: Utilization, averageUtilization: 1}}}
creates:
- spec.minReplicas: 0
- spec.metrics[0].object.describedObject.apiVersion: a/b/c
- spec.metrics[1].containerResource.name: cats
- spec.behavior.scaleUp.tolerance: -1
- spec.scaleTargetRef: {apiVersion: a/b/c, kind: ReplicationController, name: web}
updates:
- spec.scaleTargetRef.apiVersion: v1
---
plural: secrets
object: {apiVersion: v1, kind: Secret, metadata: {name: empty, namespace: default, uid: 5d3a2f0e-0000-4000-8000-000000000000}, immutable: true}
updates:
- data: {}
- stringData: {}
---
plural: configmaps
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: empty, namespace: default, uid: 5d3a2f0e-0000-4000-8000-000000000000}, immutable: true}
updates:
- data: {}
- binaryData: {}
