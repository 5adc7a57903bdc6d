# Pods, and what every template of one holds.

core.v1.Pod:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
core.v1.PodTemplate:
  metadata: *metadata
core.v1.PodTemplateSpec:
  metadata:
    properties:
      labels: &labels {keys: qualified-name, values: {format: label-value}}
      annotations: {keys: annotation-key, maxBytes: 262144}

core.v1.PodSpec:
  activeDeadlineSeconds: {minimum: 1, maximum: 2147483647}
  containers: {required: true}
  # Only a subresource writes these.
  ephemeralContainers: {unchecked: true}
  hostname: {format: dns-label}
  hostnameOverride: {format: dns-subdomain, maxLength: 64}
  nodeName: {format: dns-subdomain}
  nodeSelector: *labels
  priorityClassName: {format: dns-subdomain}
  resourceClaims: {uniqueBy: name}
  runtimeClassName: {format: dns-subdomain}
  schedulingGates: {uniqueBy: name}
  serviceAccountName: {format: dns-subdomain}
  subdomain: {format: dns-label}
core.v1.HostAlias:
  ip: {required: true, format: ip}
  hostnames: {items: {format: dns-subdomain}}
core.v1.PodDNSConfig:
  nameservers: {maxItems: 3, items: {format: ip}}
  searches: {maxItems: 32, items: {format: search-domain, legacy: SearchDomains}}
core.v1.PodDNSConfigOption:
  name: {required: true}
core.v1.PodOS:
  name: {required: true, enum: [linux, windows]}
core.v1.PodReadinessGate:
  conditionType: {required: true, format: qualified-name}
core.v1.PodResourceClaim:
  name: {required: true, format: dns-label}
  resourceClaimName: {format: dns-subdomain}
  resourceClaimTemplateName: {format: dns-subdomain}
core.v1.PodSchedulingGate:
  name: {required: true, format: qualified-name}

# Containers

core.v1.Container:
  name: {required: true, format: dns-label}
  image: {required: true}
  livenessProbe: &once {properties: {successThreshold: {minimum: 1, maximum: 1}}}
  startupProbe: *once
  ports: {uniqueBy: name}
  resizePolicy: {uniqueBy: resourceName}
  restartPolicyRules: {maxItems: 20}
  volumeDevices: {uniqueBy: devicePath}
  volumeMounts: {uniqueBy: mountPath}
core.v1.ContainerPort:
  name: {format: port}
  containerPort: {required: true, format: port}
  hostPort: {format: port}
core.v1.ContainerResizePolicy:
  resourceName: {required: true, enum: [cpu, memory]}
  restartPolicy: {required: true, enum: [NotRequired, RestartContainer]}
core.v1.ContainerRestartRule:
  action: {required: true}
  exitCodes: {required: true}
core.v1.ContainerRestartRuleOnExitCodes:
  operator: {required: true, enum: [In, NotIn]}
  values: {maxItems: 255}
core.v1.ResourceClaim:
  name: {required: true}
  request: {format: dns-label}
core.v1.VolumeMount:
  .: {x-crdc-exclusive: [{fields: [subPath, subPathExpr]}]}
  name: {required: true}
  mountPath: {required: true}
  recursiveReadOnly: {enum: [Disabled, Enabled, IfPossible]}
  subPath: {format: relative-path}
  subPathExpr: {format: relative-path}
core.v1.VolumeDevice:
  name: {required: true}
  devicePath: {required: true, format: path-without-parent}

core.v1.EnvVar:
  .: {x-crdc-exclusive: [{fields: [value, valueFrom]}]}
  name: {required: true, format: env-name, legacy: EnvNames}
core.v1.EnvVarSource:
  .: {x-crdc-exclusive: [{fields: [fieldRef, resourceFieldRef, configMapKeyRef, secretKeyRef, fileKeyRef], required: true}]}
core.v1.ConfigMapKeySelector: &key-selector
  name: {required: true, format: dns-subdomain}
  key: {required: true, format: config-key}
core.v1.SecretKeySelector: *key-selector
core.v1.FileKeySelector:
  key: {required: true, format: env-name}
  path: {required: true, format: path-without-parent}
  volumeName: {required: true, format: dns-label}
core.v1.EnvFromSource:
  .: {x-crdc-exclusive: [{fields: [configMapRef, secretRef], required: true}]}
  prefix: {format: env-name, legacy: EnvNames}
core.v1.ConfigMapEnvSource: &env-source
  name: {required: true, format: dns-subdomain-prefix}
core.v1.SecretEnvSource: *env-source
core.v1.ObjectFieldSelector:
  apiVersion: {enum: [v1]}
  fieldPath: {required: true}
core.v1.ResourceFieldSelector:
  resource: {required: true}

core.v1.Probe:
  .: {x-crdc-exclusive: [{fields: [exec, httpGet, tcpSocket, grpc], required: true}]}
  failureThreshold: {minimum: 0}
  initialDelaySeconds: {minimum: 0}
  periodSeconds: {minimum: 0}
  successThreshold: {minimum: 0}
  terminationGracePeriodSeconds: {minimum: 1}
  timeoutSeconds: {minimum: 0}
core.v1.LifecycleHandler:
  .: {x-crdc-exclusive: [{fields: [exec, httpGet, tcpSocket, sleep], required: true}]}
core.v1.ExecAction:
  command: {required: true}
core.v1.GRPCAction:
  port: &port {required: true, format: port}
core.v1.HTTPGetAction:
  port: *port
core.v1.HTTPHeader:
  name: {required: true, format: header-name}
core.v1.SleepAction:
  seconds: {minimum: 0}
core.v1.TCPSocketAction:
  port: *port

# Security

core.v1.PodSecurityContext:
  fsGroup: &id {minimum: 0, maximum: 2147483647}
  runAsGroup: *id
  runAsUser: *id
  seLinuxChangePolicy: {enum: [MountOption, Recursive]}
  supplementalGroups: {items: *id}
  sysctls: {uniqueBy: name}
core.v1.SecurityContext:
  runAsGroup: *id
  runAsUser: *id
core.v1.AppArmorProfile:
  type: {required: true}
  localhostProfile: {format: apparmor-name}
core.v1.SeccompProfile:
  type: {required: true}
  localhostProfile: {format: relative-path}
core.v1.Sysctl:
  name: {required: true, format: sysctl}
core.v1.WindowsSecurityContextOptions:
  gmsaCredentialSpec: {format: not-empty, maxLength: 65536}
  gmsaCredentialSpecName: {format: dns-subdomain}
  runAsUserName: {format: windows-user}

# Scheduling

meta.v1.LabelSelector:
  matchLabels: *labels
meta.v1.LabelSelectorRequirement:
  key: {required: true, format: qualified-name}
  operator: {required: true, enum: [In, NotIn, Exists, DoesNotExist]}
  values: {items: {format: label-value, legacy: SelectorValues}}
core.v1.NodeSelector:
  nodeSelectorTerms: {required: true}
core.v1.NodeSelectorTerm:
  matchFields:
    items:
      properties:
        key: {enum: [metadata.name]}
        operator: {enum: [In, NotIn]}
        values: {maxItems: 1, items: {format: dns-subdomain}}
core.v1.NodeSelectorRequirement:
  key: {required: true, format: qualified-name}
  operator: {required: true}
core.v1.PreferredSchedulingTerm:
  weight: &weight {required: true, minimum: 1, maximum: 100}
core.v1.WeightedPodAffinityTerm:
  weight: *weight
core.v1.PodAffinityTerm:
  matchLabelKeys: &label-keys {items: {format: qualified-name}}
  mismatchLabelKeys: *label-keys
  namespaces: {items: {format: dns-label}}
  topologyKey: {required: true, format: qualified-name}
core.v1.Toleration:
  key: {format: qualified-name}
core.v1.TopologySpreadConstraint:
  matchLabelKeys: *label-keys
  maxSkew: {required: true, minimum: 1}
  minDomains: {minimum: 1}
  topologyKey: {required: true}
  whenUnsatisfiable: {required: true}
