# Namespaces, their limits, classes, and what extends the server.

core.v1.Namespace:
  metadata: {properties: {name: {format: dns-label}, finalizers: {items: {format: finalizer}}}}
core.v1.NamespaceSpec:
  finalizers: {items: {format: finalizer}}
core.v1.LimitRange:
  metadata: &metadata {properties: {name: {format: dns-subdomain}, finalizers: {items: {format: finalizer}}}}
core.v1.LimitRangeSpec:
  limits: {uniqueBy: type}
core.v1.LimitRangeItem:
  type: {required: true, format: qualified-name}
core.v1.ResourceQuota:
  metadata: *metadata
core.v1.ResourceQuotaSpec:
  hard: {keys: qualified-name, values: {minimum: 0}}
core.v1.ScopedResourceSelectorRequirement:
  operator: &required {required: true}
  scopeName: *required

coordination.v1.Lease:
  metadata: *metadata
coordination.v1.LeaseSpec:
  leaseDurationSeconds: {minimum: 1}
  leaseTransitions: {minimum: 0}
node.v1.RuntimeClass:
  metadata: &named {properties: {name: {format: dns-subdomain}}}
  handler: {required: true, format: dns-label, x-crdc-immutable: true}
scheduling.v1.PriorityClass:
  metadata: *metadata
  preemptionPolicy: {x-crdc-immutable: true}
  value: {x-crdc-immutable: true}
resource.v1.DeviceClass:
  metadata: *metadata
resource.v1.ResourceClaim:
  metadata: *metadata
resource.v1.ResourceClaimTemplate:
  metadata: *metadata
resource.v1.DeviceClaim:
  requests: {uniqueBy: name}
resource.v1.DeviceRequest:
  .: {x-crdc-exclusive: [{fields: [exactly, firstAvailable], required: true}]}
  name: {required: true, format: dns-label}
resource.v1.ExactDeviceRequest:
  allocationMode: {enum: [All, ExactCount]}
  count: {minimum: 0}
  deviceClassName: {required: true, format: dns-subdomain}

admissionregistration.v1.MutatingWebhookConfiguration: &webhooks
  metadata: *named
  webhooks: {uniqueBy: name}
admissionregistration.v1.ValidatingWebhookConfiguration: *webhooks
admissionregistration.v1.ValidatingWebhook: &webhook
  admissionReviewVersions: {required: true, uniqueItems: true}
  matchConditions: {uniqueBy: name, maxItems: 64}
  name: {required: true, format: dns-subdomain}
  sideEffects: {required: true, enum: [None, NoneOnDryRun]}
  timeoutSeconds: {minimum: 1, maximum: 30}
admissionregistration.v1.MutatingWebhook:
  <<: *webhook
  reinvocationPolicy: {enum: [IfNeeded, Never]}
admissionregistration.v1.WebhookClientConfig:
  .: {x-crdc-exclusive: [{fields: [url, service], required: true}]}
admissionregistration.v1.ServiceReference:
  name: *required
  namespace: *required
  path: {format: absolute-path}
  port: {format: port}
admissionregistration.v1.RuleWithOperations: &operations
  apiGroups: *required
  apiVersions: *required
  operations: *required
  resources: *required
  scope: {enum: ["*", Cluster, Namespaced]}
admissionregistration.v1.NamedRuleWithOperations: *operations
admissionregistration.v1.MatchCondition:
  expression: *required
  name: {required: true, format: qualified-name}
admissionregistration.v1.ValidatingAdmissionPolicy:
  metadata: *named
admissionregistration.v1.ValidatingAdmissionPolicySpec:
  matchConstraints: {required: true, properties: {resourceRules: *required}}
admissionregistration.v1.Validation:
  expression: *required
admissionregistration.v1.ValidatingAdmissionPolicyBinding:
  metadata: *named
admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec:
  policyName: {required: true, format: dns-subdomain}
  validationActions: {required: true, uniqueItems: true}
admissionregistration.v1.ParamRef:
  .: {x-crdc-exclusive: [{fields: [name, selector], required: true}]}
  parameterNotFoundAction: {required: true, enum: [Allow, Deny]}

apiregistration.v1.APIServiceSpec:
  groupPriorityMinimum: {required: true, minimum: 1, maximum: 20000}
  version: *required
  versionPriority: {required: true, minimum: 1, maximum: 1000}
