# Namespaces and their limits, nodes, classes, leases, events and requests for certificates.

core.v1.Namespace:
  metadata: {named: dns-label, properties: {finalizers: {items: {format: finalizer}}}}
  spec: {properties: {finalizers: {items: {format: qualified-name}}}}
core.v1.NamespaceSpec:
  finalizers: {items: {format: finalizer}}
core.v1.LimitRange:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
core.v1.LimitRangeSpec:
  limits: {uniqueBy: type}
core.v1.LimitRangeItem:
  type: {required: true, format: qualified-name}
core.v1.ResourceQuota:
  metadata: *metadata
core.v1.ScopedResourceSelectorRequirement:
  operator: &required {required: true}
  scopeName: *required

core.v1.Node:
  metadata: *metadata
core.v1.NodeSpec:
  configSource: {unchecked: true}
  externalID: &immutable {x-crdc-immutable: true}
  podCIDRs: {items: {format: cidr}}
core.v1.Taint:
  effect: *required
  key: {required: true, format: qualified-name}
  value: {format: label-value}

coordination.v1.Lease:
  metadata: &named {named: dns-subdomain}
coordination.v1.LeaseSpec:
  leaseDurationSeconds: {minimum: 1}
  leaseTransitions: {minimum: 0}
  strategy: {format: qualified-name}
node.v1.RuntimeClass:
  metadata: *named
  handler: {required: true, format: dns-label, x-crdc-immutable: true}
node.v1.Scheduling:
  nodeSelector: {keys: qualified-name, values: {format: label-value}}
scheduling.v1.PriorityClass:
  metadata: *metadata
  preemptionPolicy: *immutable
  value: *immutable

events.v1.Event:
  metadata: {properties: {finalizers: {items: {format: finalizer}}}}
  series: {ratchets: true}
events.v1.EventSeries:
  count: {required: true, minimum: 2}
  lastObservedTime: *required

certificates.v1.CertificateSigningRequest:
  metadata: {properties: {finalizers: {items: {format: finalizer}}}}
  spec: {ratchets: true}
certificates.v1.CertificateSigningRequestSpec:
  expirationSeconds: {minimum: 600}
  request: *required
  signerName: {required: true, format: signer-name}
  usages: {required: true, uniqueItems: true}
