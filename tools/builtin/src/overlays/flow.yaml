# Priority and fairness among requests to the server.

flowcontrol.v1.FlowSchema:
  metadata: &metadata {named: dns-subdomain, properties: {finalizers: {items: {format: finalizer}}}}
flowcontrol.v1.FlowSchemaSpec:
  matchingPrecedence: {minimum: 1, maximum: 10000}
flowcontrol.v1.FlowDistinguisherMethod:
  type: {required: true, enum: [ByNamespace, ByUser]}
flowcontrol.v1.PriorityLevelConfigurationReference:
  name: {required: true, format: dns-subdomain}
flowcontrol.v1.PolicyRulesWithSubjects:
  subjects: &required {required: true}
flowcontrol.v1.Subject:
  .: {x-crdc-exclusive: [{fields: [group, serviceAccount, user]}]}
  kind: {required: true, enum: [Group, ServiceAccount, User]}
flowcontrol.v1.GroupSubject: {name: *required}
flowcontrol.v1.UserSubject: {name: *required}
flowcontrol.v1.ServiceAccountSubject:
  name: *required
  namespace: {required: true, format: dns-label}
flowcontrol.v1.ResourcePolicyRule:
  apiGroups: *required
  resources: *required
  verbs: &verbs
    required: true
    items: {enum: ["*", create, delete, deletecollection, get, list, patch, proxy, update, watch]}
flowcontrol.v1.NonResourcePolicyRule:
  nonResourceURLs: {required: true, items: {format: url-pattern}}
  verbs: *verbs

flowcontrol.v1.PriorityLevelConfiguration:
  metadata: *metadata
flowcontrol.v1.PriorityLevelConfigurationSpec:
  type: {required: true, enum: [Exempt, Limited]}
flowcontrol.v1.ExemptPriorityLevelConfiguration: &shares
  lendablePercent: {minimum: 0, maximum: 100}
  nominalConcurrencyShares: {minimum: 0}
flowcontrol.v1.LimitedPriorityLevelConfiguration:
  <<: *shares
  borrowingLimitPercent: {minimum: 0}
flowcontrol.v1.LimitResponse:
  type: {required: true, enum: [Queue, Reject]}
flowcontrol.v1.QueuingConfiguration:
  handSize: {minimum: 1}
  queueLengthLimit: {minimum: 1}
  queues: {minimum: 1, maximum: 10000000}
