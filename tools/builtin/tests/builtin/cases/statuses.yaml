plural: deployments
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: observed, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
  status: {replicas: 2, readyReplicas: 1, collisionCount: 1}
statuses:
- status.availableReplicas: 1
- status.availableReplicas: 2
- status.updatedReplicas: 3
- status.replicas: 0
- status.unavailableReplicas: -1
- status.terminatingReplicas: -1
- status.collisionCount: 2
- status.collisionCount: null
- spec.replicas: -1
---
plural: statefulsets
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: observed, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
statuses:
- status: {replicas: 1, currentReplicas: 1}
- status: {replicas: 1, currentReplicas: 2}
- status: {observedGeneration: -1}
---
plural: daemonsets
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: observed, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
statuses:
- status: {numberReady: 5}
- status: {numberReady: -1}
---
plural: replicasets
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: observed, namespace: default}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
statuses:
- status: {replicas: 1, fullyLabeledReplicas: 1}
- status: {fullyLabeledReplicas: 1}
---
plural: jobs
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: observed, namespace: default}
  spec:
    completionMode: Indexed
    completions: 5
    backoffLimitPerIndex: 1
    template: {spec: {restartPolicy: Never, containers: [{name: work, image: work}]}}
  status: {startTime: "2025-01-02T00:00:00Z", succeeded: 1, failed: 1, completedIndexes: "0"}
statuses:
- status.active: -1
- {status.active: 1, status.ready: 1}
- status.ready: 1
- status.failed: 0
- status.succeeded: 0
- status.startTime: "2025-01-03T00:00:00Z"
- status.completedIndexes: 0,2-4
- status.completedIndexes: 0-5
- status.completedIndexes: 2,1
- status.failedIndexes: "1"
- status.failedIndexes: 0-1
- status.uncountedTerminatedPods: {succeeded: [a], failed: [a]}
- status.completionTime: "2025-01-03T00:00:00Z"
- status.conditions: [{type: Complete, status: "True"}]
  status.completionTime: "2025-01-03T00:00:00Z"
- status.conditions: &done [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
- {status.conditions: *done, status.completionTime: "2025-01-03T00:00:00Z"}
- {status.conditions: *done, status.completionTime: "2025-01-01T00:00:00Z"}
- {status.conditions: *done, status.completionTime: "2025-01-03T00:00:00Z", status.active: 1}
- status.conditions: [{type: Failed, status: "True"}]
- status.conditions: &failed [{type: FailureTarget, status: "True"}, {type: Failed, status: "True"}]
- {status.conditions: *failed, status.uncountedTerminatedPods: {failed: [a]}}
- status.conditions: [{type: FailureTarget, status: "True"}, {type: SuccessCriteriaMet, status: "True"}]
---
plural: jobs
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: failing, namespace: default}
  spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: work, image: work}]}}}
  status: {startTime: "2025-01-02T00:00:00Z", conditions: [{type: FailureTarget, status: "True"}]}
updates:
- spec.template.spec.nodeSelector: {disk: ssd}
statuses:
- status.conditions: []
- status.startTime: null
- {status.startTime: null, "status.conditions[1]": {type: Failed, status: "True"}}
- status.completedIndexes: "0"
- status.failedIndexes: ""
---
plural: cronjobs
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: observed, namespace: default}
  spec:
    schedule: "@daily"
    jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: work, image: work}]}}}}
statuses:
- status: {active: [{name: Any Name}]}
---
plural: pods
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: observed, namespace: default}
  spec: {restartPolicy: OnFailure, containers: [{name: done, image: a}, {name: crashed, image: a}]}
  status:
    qosClass: BestEffort
    containerStatuses: [{name: done, state: {terminated: {exitCode: 0}}}, {name: crashed, state: {terminated: {exitCode: 1}}}]
statuses:
- status.phase: Dancing
- status.qosClass: Guaranteed
- status.conditions: [{type: example.com/ready, status: Maybe}]
- status.conditions: [{type: not ready, status: "True"}]
- status.observedGeneration: -1
- status.nominatedNodeName: Big_Node
- status.podIP: pod
- status.podIPs: [{ip: 10.1.0.1}, {ip: "fd00::1"}]
- status.podIPs: [{ip: 10.1.0.1}, {ip: 10.1.0.2}]
- status.hostIP: host
- status.hostIPs: [{ip: 10.0.0.1}]
- status.resourceClaimStatuses: [{name: gpu}]
- status.containerStatuses[0].state: {running: {}}
- status.containerStatuses[1].state: {running: {}}
- status.containerStatuses[1].user: {linux: {uid: -1, gid: 0}}
- status.containerStatuses[1].resources: {requests: {cpu: 2}, limits: {cpu: 1}}
---
plural: poddisruptionbudgets
object: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: observed, namespace: default}, spec: {}}
statuses:
- status: {disruptionsAllowed: -1}
- status: {conditions: [{type: Allowed, status: "True", reason: Enough, lastTransitionTime: "2025-01-02T00:00:00Z"}]}
- status: {conditions: [{type: Allowed, status: "True", reason: not enough, lastTransitionTime: "2025-01-02T00:00:00Z"}]}
- status: {conditions: [{type: Allowed, status: "True", reason: Enough}]}
---
plural: services
object: {apiVersion: v1, kind: Service, metadata: {name: observed, namespace: default}, spec: {type: LoadBalancer, ports: [{port: 80}]}}
statuses:
- status.loadBalancer.ingress: [{ip: 192.0.2.1}, {hostname: example.com, ports: [{port: 0, protocol: QUIC}]}]
- status.loadBalancer.ingress: [{ip: example.com}]
- status.loadBalancer.ingress: [{hostname: 192.0.2.1}]
- status.loadBalancer.ingress: [{hostname: example.com, ipMode: VIP}]
- status.conditions: [{type: any thing}]
---
plural: services
object: {apiVersion: v1, kind: Service, metadata: {name: inner, namespace: default}, spec: {ports: [{port: 80}]}}
statuses:
- status.loadBalancer.ingress: [{ip: 192.0.2.1}]
---
plural: ingresses
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: observed, namespace: default}
  spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
statuses:
- status.loadBalancer.ingress: [{ip: 192.0.2.1, hostname: example.com}]
- status.loadBalancer.ingress: [{hostname: Example.com}]
---
plural: persistentvolumeclaims
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: observed, namespace: default}
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
statuses:
- status: {phase: Any, accessModes: [Any], capacity: {storage: 1Gi}}
- status: {capacity: {storage: -1}}
- status: {allocatedResources: {cpu: 1}}
- status: {allocatedResources: {example.com/iops: 1}}
- status: {allocatedResourceStatuses: {storage: Done}}
---
plural: namespaces
object: {apiVersion: v1, kind: Namespace, metadata: {name: observed}}
statuses:
- status.phase: Active
- status.phase: Terminating
- status.phase: Idle
---
plural: horizontalpodautoscalers
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: observed, namespace: default}
  spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
statuses:
- status: {desiredReplicas: -1}
- status: {desiredReplicas: 9, currentMetrics: [{type: Pods, pods: {metric: {}, current: {}}}]}
---
plural: nodes
object: {apiVersion: v1, kind: Node, metadata: {name: observed}}
statuses:
- status: {capacity: {pods: 1500m}}
- status: {addresses: [{type: Hostname, address: a}, {type: InternalDNS, address: a}]}
- status: {addresses: [{type: Hostname, address: a}, {type: Hostname, address: a}]}
---
plural: resourcequotas
object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: observed, namespace: limited}}
statuses:
- status: {used: {pods: 1}}
- status: {used: {cats: 1}}
