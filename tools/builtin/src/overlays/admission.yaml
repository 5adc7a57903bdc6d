# What extends the server: webhooks, admission policies and aggregated APIs.

admissionregistration.v1.MutatingWebhookConfiguration:
  metadata: &named {named: dns-subdomain}
admissionregistration.v1.ValidatingWebhookConfiguration:
  metadata: *named
admissionregistration.v1.ValidatingWebhook: &webhook
  admissionReviewVersions: {required: true, uniqueItems: true, items: {format: letter-label}}
  matchConditions: &conditions {uniqueBy: name, maxItems: 64}
  name: {required: true, format: dns-subdomain}
  sideEffects: {required: true, enum: [None, NoneOnDryRun], legacy: SideEffects}
  timeoutSeconds: {minimum: 1, maximum: 30}
admissionregistration.v1.MutatingWebhook:
  <<: *webhook
  reinvocationPolicy: {enum: [IfNeeded, Never]}
admissionregistration.v1.WebhookClientConfig:
  .: {x-crdc-exclusive: [{fields: [url, service], required: true}]}
  url: {format: webhook-url}
admissionregistration.v1.ServiceReference:
  name: &required {required: true}
  namespace: *required
  path: {format: webhook-path}
  port: {format: port}
admissionregistration.v1.RuleWithOperations: &operations
  apiGroups: *required
  apiVersions: {required: true, items: {format: not-empty}}
  operations: *required
  resources: {required: true, items: {format: not-empty}}
  scope: {enum: ["*", Cluster, Namespaced]}
admissionregistration.v1.NamedRuleWithOperations:
  <<: *operations
  resourceNames: {uniqueItems: true, items: {format: path-segment}}
admissionregistration.v1.MatchCondition:
  expression: &expression {required: true, format: not-blank}
  name: {required: true, format: qualified-name}

admissionregistration.v1.ValidatingAdmissionPolicy:
  metadata: *named
admissionregistration.v1.ValidatingAdmissionPolicySpec:
  auditAnnotations: {maxItems: 20, uniqueBy: key}
  matchConditions: *conditions
  matchConstraints: {required: true, properties: {resourceRules: *required}}
admissionregistration.v1.AuditAnnotation:
  valueExpression: *expression
admissionregistration.v1.ParamKind:
  apiVersion: {required: true, format: group-version}
  kind: {required: true, format: kind}
admissionregistration.v1.Validation:
  expression: *expression
  message: {format: line}
  messageExpression: {format: not-blank}
  reason: {enum: [Forbidden, Invalid, RequestEntityTooLarge]}
admissionregistration.v1.Variable:
  expression: *expression
  name: {required: true, format: cel-identifier}

admissionregistration.v1.ValidatingAdmissionPolicyBinding:
  metadata: *named
admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec:
  policyName: {required: true, format: dns-subdomain}
  validationActions: {required: true, uniqueItems: true}
admissionregistration.v1.ParamRef:
  .: {x-crdc-exclusive: [{fields: [name, selector], required: true}]}
  name: {format: path-segment}
  parameterNotFoundAction: {required: true, enum: [Allow, Deny]}

apiregistration.v1.APIServiceSpec:
  group: {format: dns-subdomain}
  groupPriorityMinimum: {required: true, minimum: 1, maximum: 20000}
  version: {required: true, format: letter-label}
  versionPriority: {required: true, minimum: 1, maximum: 1000}
apiregistration.v1.ServiceReference:
  name: *required
  namespace: *required
  port: {format: port}
