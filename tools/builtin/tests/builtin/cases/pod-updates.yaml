plural: pods
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: running, namespace: default, annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}}
  spec:
    activeDeadlineSeconds: 60
    containers: [{name: web, image: web, resources: {limits: {cpu: 1}}, securityContext: {runAsUser: 0}}]
    initContainers: [{name: setup, image: setup}, {name: side, image: side, restartPolicy: Always, startupProbe: {grpc: {port: 1}}}]
    tolerations: [{key: spot, operator: Exists, effect: NoExecute, tolerationSeconds: 5}]
updates:
- {}
- spec.containers[0].image: shop
- spec.containers[0].image: " shop"
- spec.initContainers[0].image: shop
- spec.containers[0].args: [serve]
- spec.containers[0].resources.limits.cpu: 1000m
- spec.containers[0].resources.limits.cpu: 2
- spec.containers[0].securityContext.runAsUser: null
- spec.containers[1]: {name: side, image: side}
- spec.initContainers: []
- spec.initContainers[1].startupProbe.grpc: {port: 1}
- spec.activeDeadlineSeconds: 30
- spec.activeDeadlineSeconds: 90
- spec.activeDeadlineSeconds: null
- spec.tolerations[0].tolerationSeconds: 9
- spec.tolerations[0].key: other
- spec.tolerations: [{key: spot, operator: Exists, effect: NoExecute}, {key: gpu, operator: Exists}]
- spec.tolerations: []
- spec.nodeSelector: {disk: ssd}
- spec.nodeName: one
- spec.schedulingGates: [{name: late}]
- spec.ephemeralContainers: [{name: debug, image: debug}]
- spec.priority: null
- metadata.labels: {app: web}
- metadata.annotations: {}
- metadata.annotations[container.apparmor.security.beta.kubernetes.io/web]: runtime/default
- metadata.annotations[container.apparmor.security.beta.kubernetes.io/setup]: unconfined
---
plural: pods
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: gated, namespace: default}
  spec:
    schedulingGates: [{name: quota}, {name: image}]
    nodeSelector: {disk: ssd}
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]
    containers: [{name: web, image: web}]
creates:
- spec.nodeName: one
updates:
- spec.schedulingGates: [{name: image}]
- spec.schedulingGates: [{name: other}]
- spec.nodeSelector.arch: arm64
- spec.nodeSelector.disk: hdd
- spec.affinity: null
- spec.affinity.podAffinity: {}
- spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]
- spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[1]: {}
- spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[1]: {key: os, operator: Exists}
- spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].key: os
