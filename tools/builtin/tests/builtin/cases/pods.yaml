plural: pods
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: default}
  spec:
    containers:
    - {name: web, image: web, ports: [{containerPort: 80}], volumeMounts: [{name: data, mountPath: /data}]}
    volumes: [{name: data}]
creates:
- {}
- metadata.name: Web
- metadata: {generateName: web-}
- metadata.labels: {version: 1}
- metadata.labels: {version: null}
- metadata.finalizers: [cleanup]
- metadata.finalizers: [example.com/cleanup]
- metadata.annotations: {container.apparmor.security.beta.kubernetes.io/db: unconfined}
- metadata.annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}
- status: {phase: Sleeping}
- spec.containers: []
- spec.containers: [null]
- spec.initContainers: [{name: web, image: a}]
- spec.initContainers: [{name: init, image: a, readinessProbe: {tcpSocket: {port: 80}}}]
- spec.initContainers: [{name: init, image: a, restartPolicy: Always, readinessProbe: {tcpSocket: {port: 80}}}]
- spec.ephemeralContainers: [{name: debug, image: a}]
- spec.containers[0].name: My_App
- spec.containers[0].image: null
- spec.containers[0].image: "web "
- spec.containers[0].imagePullPolicy: always
- spec.containers[0].imagePullPolicy: ""
- spec.containers[0].restartPolicy: Always
- spec.containers[0].ports[0].containerPort: 70000
- spec.containers[0].ports[0].containerPort: "80"
- spec.containers[0].ports[0].containerPort: 4294967376
- spec.containers[0].ports[0].hostPort: 0
- spec.containers[0].ports[0].name: metrics-and-health
- spec.containers[0].ports[0].name: "8080"
- spec.containers[0].ports: [{containerPort: 80}, {containerPort: 80}]
- spec.containers[0].ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]
- spec.containers[0].ports: [{containerPort: 80, hostPort: 80}, {containerPort: 80, hostPort: 80, protocol: UDP}]
- spec.containers[0].ports[0].hostPort: 81
  spec.hostNetwork: true
- spec.containers[0].env: [{name: A, value: 1}]
- spec.containers[0].env: [{name: A}, {name: A}]
- spec.containers[0].env: [{name: 2 words}]
- spec.containers[0].env: [{name: A=B}]
- spec.containers[0].env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
- spec.containers[0].env: [{name: A, value: "", valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]
- spec.containers[0].env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]
- spec.containers[0].env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.gpu}}}]
- spec.containers[0].env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: a/b}}}]
- spec.containers[0].envFrom: [{secretRef: {name: a-}}]
- spec.containers[0].envFrom: [{secretRef: {name: a}, configMapRef: {name: a}}]
- spec.containers[0].resources: {limits: {memory: 1GB}}
- spec.containers[0].resources: {limits: {cpu: 1}, requests: {cpu: 0.5}}
- spec.containers[0].resources: {limits: {cpu: 1}, requests: {cpu: 1001m}}
- spec.containers[0].resources: {limits: {memory: 1G}, requests: {memory: 1Gi}}
- spec.containers[0].resources: {limits: {cpus: 1}}
- spec.containers[0].resources: {limits: {cpu: -1}}
- spec.containers[0].resources: {limits: {example.com/gpu: 1}}
- spec.containers[0].resources: {limits: {example.com/gpu: 0.5}}
- spec.containers[0].resources: {requests: {example.com/gpu: 1}}
- spec.containers[0].resources: {limits: {example.com/gpu: 2}, requests: {example.com/gpu: 1}}
- spec.containers[0].resources: {limits: {hugepages-2Mi: 2Mi}}
- spec.containers[0].resources: {claims: [{name: gpu}]}
- spec.containers[0].livenessProbe: {periodSeconds: 5}
- spec.containers[0].livenessProbe: {httpGet: {port: http}, successThreshold: 0}
- spec.containers[0].livenessProbe: {httpGet: {port: "80"}}
- spec.containers[0].livenessProbe: {httpGet: {port: 80}, successThreshold: 2}
- spec.containers[0].readinessProbe: {httpGet: {port: 80}, successThreshold: 2}
- spec.containers[0].readinessProbe: {httpGet: {port: 80}, exec: {command: [a]}}
- spec.containers[0].readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: Accept}]}}
- spec.containers[0].lifecycle: {preStop: {sleep: {seconds: 30}}}
- spec.containers[0].lifecycle: {preStop: {sleep: {seconds: 31}}}
- spec.containers[0].securityContext: {runAsUser: -1}
- spec.containers[0].securityContext: {seccompProfile: {type: Localhost}}
- spec.containers[0].securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}
- spec.containers[0].securityContext: {runAsUser: 1}
  spec.os: {name: windows}
- spec.containers[0].volumeMounts[0].name: date
- spec.containers[0].volumeMounts[0].subPath: ../a
- spec.containers[0].volumeMounts[0].mountPropagation: Bidirectional
- spec.containers[0].volumeMounts: [{name: data, mountPath: /a}, {name: data, mountPath: /a}]
- spec.containers[0].volumeDevices: [{name: data, devicePath: /dev/a}]
- spec.volumes: [{name: data}, {name: data}]
- spec.volumes[0]: {name: data, emptyDir: {}, hostPath: {path: /a}}
- spec.volumes[0].configMap: {name: a, defaultMode: 644}
- spec.volumes[0].configMap: {name: a, defaultMode: 420, items: [{key: a, path: a/b}]}
- spec.volumes[0].configMap: {name: a, items: [{key: a, path: /b}]}
- spec.volumes[0].secret: {}
- spec.volumes[0].hostPath: {path: /a, type: ""}
- spec.volumes[0].downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.nodeName}}]}
- spec.volumes[0].projected: {sources: [{serviceAccountToken: {path: a, expirationSeconds: 60}}]}
- spec.volumes[0].projected: {sources: [{secret: {name: a, items: [{key: a, path: a}, {key: b, path: a}]}}]}
- spec.dnsPolicy: None
- spec.dnsConfig: {nameservers: [10.0.0.01], searches: [_srv.example.com.]}
- spec.dnsConfig: {nameservers: [dns.example.com]}
- spec.serviceAccount: Web
- spec.nodeSelector: {disk: very fast}
- spec.securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}
- spec.securityContext: {sysctls: [{name: Net, value: "1"}]}
- spec.hostPID: true
  spec.shareProcessNamespace: true
- spec.tolerations: [{operator: Exists}]
- spec.tolerations: [{effect: NoSchedule}]
- spec.tolerations: [{key: a, operator: Exists, value: b}]
- spec.tolerations: [{key: a, effect: NoSchedule, tolerationSeconds: 1}]
- spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule}]
- spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: ScheduleAnyway, minDomains: 2}]
- spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}}]
- spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
  - matchExpressions: [{key: a, operator: In}]
- spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
  - matchExpressions: [{key: a, operator: In, values: [a b]}]
- spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution:
  - {weight: 1, preference: {matchExpressions: [{key: a, operator: In, values: [a b]}]}}
---
plural: pods
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: default, labels: {app: web}}
  spec:
    containers: [{name: web, image: web}]
    initContainers: [{name: setup, image: setup}]
creates:
- metadata.annotations: {kubernetes.io/config.mirror: a}
- metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: "-05"}
- metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: "05"}
- metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: "{}"}
- metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: strict}
- metadata.annotations: {container.seccomp.security.alpha.kubernetes.io/any: localhost/../a}
- {metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: docker/default}, spec.securityContext.seccompProfile.type: RuntimeDefault}
- {metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined}, spec.securityContext.seccompProfile.type: RuntimeDefault}
- metadata.annotations: {container.apparmor.security.beta.kubernetes.io/web: strict}
- {metadata.annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}, spec.securityContext.appArmorProfile.type: RuntimeDefault}
- metadata.annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}
  spec.containers[0].securityContext.appArmorProfile.type: RuntimeDefault
- spec.securityContext.appArmorProfile: {type: Localhost, localhostProfile: " a"}
- spec.securityContext.seLinuxChangePolicy: MountOption
- spec.securityContext.seLinuxChangePolicy: Recursive
- spec.securityContext.supplementalGroupsPolicy: Loose
- {spec.hostNetwork: true, spec.securityContext.sysctls: [{name: net/core/somaxconn, value: "1"}]}
- {spec.hostIPC: true, spec.securityContext.sysctls: [{name: kernel.shmmax, value: "1"}]}
- {spec.hostIPC: true, spec.securityContext.sysctls: [{name: net.core.somaxconn, value: "1"}]}
- spec.containers[0].securityContext.procMount: Unmasked
- {"spec.containers[0].securityContext.procMount": Unmasked, spec.hostUsers: false}
- spec.securityContext.windowsOptions: {runAsUserName: 'NT AUTHORITY\LOCAL SERVICE', gmsaCredentialSpecName: web}
- spec.securityContext.windowsOptions: {runAsUserName: 'a\b\c'}
- spec.securityContext.windowsOptions: {runAsUserName: '.a\b'}
- spec.securityContext.windowsOptions: {runAsUserName: ". ."}
- spec.securityContext.windowsOptions: {gmsaCredentialSpec: ""}
- spec.securityContext.windowsOptions: {hostProcess: true}
- {spec.hostNetwork: true, "spec.containers[0].securityContext.windowsOptions.hostProcess": true}
- {spec.securityContext.windowsOptions.hostProcess: true, "spec.containers[0].securityContext.windowsOptions.hostProcess": false}
- {spec.os.name: windows, spec.shareProcessNamespace: false}
- {spec.os.name: windows, spec.hostPID: false}
- spec.initContainers[0].ports: [{containerPort: 1, hostPort: 1}, {containerPort: 2, hostPort: 1}]
- {"spec.initContainers[0].ports": [{containerPort: 1, hostPort: 1}], "spec.containers[0].ports": [{containerPort: 1, hostPort: 1}]}
- {"spec.initContainers[0].restartPolicy": Never, "spec.initContainers[0].lifecycle": {}}
- spec.containers[0].restartPolicy: Sometimes
- {spec.restartPolicy: Never, "spec.containers[0].resizePolicy": [{resourceName: cpu, restartPolicy: RestartContainer}]}
- spec.containers[0].lifecycle: {preStop: {sleep: {seconds: 0}}}
- spec.initContainers[0].lifecycle: {stopSignal: SIGNOPE}
- spec.containers[0].env: [{name: A, valueFrom: {fileKeyRef: {key: a, path: a, volumeName: a}}}]
- spec.hostnameOverride: Not A Name
- spec.dnsConfig.searches: [_a.b_c.example.com]
- spec.dnsConfig.searches: [a_.example.com]
- spec.dnsConfig.searches: {times: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, 32]}
- spec.dnsConfig.searches: {times: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, 32]}
- spec.containers[0].resources.limits: {cpu: 1, hugepages-2Mi: 4Mi}
- spec.containers[0].resources.limits: {cpu: 1, hugepages-2Mi: 3Mi}
- spec.containers[0].resources.limits: {cpu: 1, hugepages-big: 4Mi}
- spec.resourceClaims: [{name: gpu}]
- spec.resourceClaims: &claims [{name: gpu, resourceClaimName: gpu}]
  spec.containers[0].resources.claims: [{name: gpu, request: a}, {name: gpu, request: b}]
- {spec.resourceClaims: *claims, "spec.containers[0].resources.claims": [{name: gpu, request: a}, {name: gpu}]}
- spec.resources: {limits: {ephemeral-storage: 1Gi}}
- spec.resources: {claims: []}
- {spec.resources: {limits: {cpu: 1}}, spec.os.name: windows}
- {spec.resources: {limits: {cpu: 1}}, "spec.containers[0].resources.limits": {cpu: 2}}
- {spec.resources: {limits: {cpu: 1}}, "spec.initContainers[0].resources.requests": {cpu: 2}}
- {spec.resources.requests.cpu: 1, "spec.containers[0].resources.requests.cpu": 1, "spec.initContainers[0].resources.requests.cpu": 1}
- spec.resources.requests.cpu: 1
  spec.containers[0].resources.requests.cpu: 1
  spec.initContainers[0]: {name: side, image: side, restartPolicy: Always, resources: {requests: {cpu: 1m}}}
- spec.topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [app], labelSelector: {matchLabels: {app: web}}}
- spec.topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [tier], labelSelector: {matchLabels: {tier: web}}}
- spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution:
  - {topologyKey: zone, matchLabelKeys: [app], labelSelector: {matchLabels: {app: web}}}
- spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution:
  - {topologyKey: zone, matchLabelKeys: [app], labelSelector: {}}
- spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution:
  - {weight: 1, podAffinityTerm: {topologyKey: zone, matchLabelKeys: [tier], mismatchLabelKeys: [tier], labelSelector: {}}}
