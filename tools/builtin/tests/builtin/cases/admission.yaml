# What is stored here matches no request.
plural: mutatingwebhookconfigurations
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: nothing}
  webhooks:
  - name: nothing.example.invalid
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: absent, namespace: absent, path: /mutate}}
    rules: [{apiGroups: [example.invalid], apiVersions: [v1], operations: [CREATE], resources: [things]}]
    matchConditions: [{name: never, expression: "false"}]
creates:
- webhooks[0].clientConfig.service.path: ""
- webhooks[0].clientConfig.service.path: /a/b/
- webhooks[0].clientConfig.service.path: /a//b
- webhooks[0].clientConfig.service.path: /Mutate
- webhooks[0].clientConfig: {url: "HTTPS://127.0.0.1:1/a?#"}
- webhooks[0].clientConfig: {url: "https:///a"}
- webhooks[0].clientConfig: {url: "https://me@127.0.0.1:1"}
- webhooks[0].clientConfig: {url: "https://127.0.0.1:1?a"}
- webhooks[0].clientConfig: {url: "https://127.0.0.1:1/#a"}
- webhooks[0].admissionReviewVersions: [v1, V2]
- webhooks[0].rules[0].apiVersions: [""]
- webhooks[0].rules[0].resources: [""]
- webhooks[0].rules[0].resources: ["*/*", things]
- webhooks[0].rules[0].resources: ["*", things]
- webhooks[0].rules[0].resources: [things, "*"]
- webhooks[0].rules[0].resources: ["*", things/status]
- webhooks[0].rules[0].resources: [things/*, things/status]
- webhooks[0].rules[0].resources: [things/status, things/*]
- webhooks[0].rules[0].resources: ["*/status", things/status]
- webhooks[0].matchConditions[0].expression: " "
- webhooks[0].matchConditions: {times: [{name: "c#", expression: "false"}, 65]}
- webhooks: {times: [{name: a.example.invalid, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://127.0.0.1:1"}}, 2]}
- metadata.finalizers: [plain]
updates:
- webhooks[0].timeoutSeconds: 5
- webhooks[0].sideEffects: Some
---
plural: validatingadmissionpolicies
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: nothing}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [example.invalid], apiVersions: [v1], operations: [CREATE], resources: [things], resourceNames: [a]}]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    variables: [{name: fine, expression: "true"}]
    validations: [{expression: "true", message: never, reason: Invalid}]
    auditAnnotations: [{key: seen, valueExpression: "'yes'"}]
creates:
- {}
- spec.validations: []
- {spec.validations: [], spec.auditAnnotations: []}
- spec.validations[0].message: "one\n"
- spec.validations[0].message: "one\ntwo"
- spec.validations[0].messageExpression: " "
- spec.validations[0].reason: Unauthorized
- spec.variables[0].name: namespace
- spec.variables[0].name: a-b
- spec.paramKind.apiVersion: a/b/c
- spec.paramKind.apiVersion: apps/
- spec.paramKind.kind: Config_Map
- spec.auditAnnotations[0].key: a/b
- spec.auditAnnotations[0].valueExpression: {repeat: ["1", 5121]}
- spec.auditAnnotations: {times: [{key: "k#", valueExpression: "'a'"}, 21]}
- spec.auditAnnotations[1]: {key: seen, valueExpression: "'no'"}
- spec.matchConstraints.resourceRules[0].resourceNames: [a, a]
- spec.matchConstraints.resourceRules[0].resourceNames: [a/b]
- spec.matchConstraints.resourceRules[0].operations: ["*", CREATE]
---
plural: validatingadmissionpolicybindings
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: nothing}
  spec: {policyName: absent, validationActions: [Deny], paramRef: {name: a, parameterNotFoundAction: Deny}, matchResources: {}}
creates:
- spec.validationActions: [Deny, Audit]
- spec.validationActions: [Deny, Warn]
- spec.paramRef.name: a/b
- spec.paramRef.selector: {}
---
plural: apiservices
object:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.example.invalid}
  spec: {group: example.invalid, version: v1, groupPriorityMinimum: 1, versionPriority: 1}
creates:
- {}
- spec.version: v2
- {metadata.name: v2., spec.version: v2, spec.group: ""}
- spec.insecureSkipTLSVerify: true
- spec.caBundle: YQ==
- spec.service: {name: absent}
- {spec.service: {name: absent, namespace: absent}, spec.insecureSkipTLSVerify: true}
- {spec.service: {name: absent, namespace: absent}, spec.insecureSkipTLSVerify: true, spec.caBundle: YQ==}
---
plural: flowschemas
object:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata: {name: nobody}
  spec:
    priorityLevelConfiguration: {name: slow}
    distinguisherMethod: {type: ByUser}
    rules:
    - subjects: [{kind: ServiceAccount, serviceAccount: {name: "*", namespace: absent}}, {kind: User, user: {name: nobody}}]
      resourceRules: [{verbs: [get], apiGroups: [""], resources: [pods], namespaces: ["*"]}]
      nonResourceRules: [{verbs: ["*"], nonResourceURLs: [/healthz/*]}]
creates:
- {}
- metadata.name: catch-all
- spec.matchingPrecedence: 1
- spec.matchingPrecedence: 10001
- spec.distinguisherMethod: {}
- spec.rules[0].subjects[0].serviceAccount.name: A
- spec.rules[0].subjects[0].serviceAccount.namespace: "*"
- spec.rules[0].subjects[1].kind: Group
- {"spec.rules[0].resourceRules": [], "spec.rules[0].nonResourceRules": []}
- spec.rules[0].resourceRules[0].verbs: [post]
- spec.rules[0].resourceRules[0].verbs: ["*", get]
- spec.rules[0].resourceRules[0].namespaces: []
- {"spec.rules[0].resourceRules[0].namespaces": [], "spec.rules[0].resourceRules[0].clusterScope": true}
- spec.rules[0].resourceRules[0].namespaces: [A]
- spec.rules[0].nonResourceRules[0].nonResourceURLs: [/health*]
- spec.rules[0].nonResourceRules[0].nonResourceURLs: [healthz]
---
plural: flowschemas
object:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata: {name: exempt}
  spec:
    priorityLevelConfiguration: {name: exempt}
    matchingPrecedence: 1
    rules:
    - subjects: [{kind: Group, group: {name: "system:masters"}}]
      resourceRules: [{verbs: ["*"], apiGroups: ["*"], resources: ["*"], namespaces: ["*"], clusterScope: true}]
      nonResourceRules: [{verbs: ["*"], nonResourceURLs: ["*"]}]
updates:
- {}
- spec.matchingPrecedence: 2
---
plural: prioritylevelconfigurations
object:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata: {name: slow}
  spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 64, handSize: 10}}}}
creates:
- {}
- metadata.name: catch-all
- spec: {type: Exempt}
- spec.exempt: {}
- spec.limited: null
- spec.limited.lendablePercent: 101
- spec.limited.nominalConcurrencyShares: 0
- spec.limited.limitResponse.type: Reject
- spec.limited.limitResponse.queuing: null
- spec.limited.limitResponse.queuing.handSize: 11
- spec.limited.limitResponse.queuing.queues: 9
---
plural: prioritylevelconfigurations
object:
  apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
  kind: PriorityLevelConfiguration
  metadata: {name: slow}
  spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}
creates:
- {}
- spec.limited.lendablePercent: 101
