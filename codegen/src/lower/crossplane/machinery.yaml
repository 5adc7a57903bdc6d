# The fields that Crossplane adds to the kinds that an XRD defines. Releases differ, so this has those of 1.x and 2.x.
pieces:
- &string {type: string}
- &time {type: string, format: date-time}
- &strings {type: array, items: *string}
- &map {type: object, additionalProperties: *string}
- &open {type: object, x-kubernetes-preserve-unknown-fields: true}
- &named {type: object, required: [name], properties: {name: *string}}
- &selector {type: object, required: [matchLabels], properties: {matchLabels: *map}}
- &identity {apiVersion: *string, kind: *string, name: *string}
- &composition
  compositionRef: *named
  compositionSelector: *selector
  compositionRevisionRef: *named
  compositionRevisionSelector: *selector
  compositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}
- &composing
  <<: *composition
  compositionUpdatePolicy: {type: string, enum: [Automatic, Manual], default: Automatic}
  resourceRefs: &objects
    type: array
    items:
      type: object
      required: [apiVersion, kind]
      properties: {<<: *identity, namespace: *string, resourceName: *string, dependsOn: *strings}
- &publishing
  type: object
  required: [name]
  properties:
    name: *string
    configRef: {type: object, properties: {name: *string}}
    metadata: {type: object, properties: {labels: *map, annotations: *map, type: *string}}
- &conditions
  type: array
  x-kubernetes-list-type: map
  x-kubernetes-list-map-keys: [type]
  items:
    type: object
    required: [lastTransitionTime, reason, status, type]
    properties:
      type: *string
      status: *string
      reason: *string
      message: *string
      lastTransitionTime: *time
      observedGeneration: {type: integer, format: int64}
- &legacyStatus
  conditions: *conditions
  connectionDetails: {type: object, properties: {lastPublishedTime: *time}}
  claimConditionTypes: {<<: *strings, x-kubernetes-list-type: set}
  pendingResources: {type: array, items: *open}

composite:
  spec:
    crossplane: {type: object, properties: *composing}
  status:
    conditions: *conditions
    crossplane: *open

legacy:
  spec:
    <<: *composing
    environmentConfigRefs: *objects
    claimRef: {type: object, required: [apiVersion, kind, namespace, name], properties: {<<: *identity, namespace: *string}}
    writeConnectionSecretToRef: {type: object, required: [name, namespace], properties: {name: *string, namespace: *string}}
    publishConnectionDetailsTo: *publishing
  status: *legacyStatus

claim:
  spec:
    <<: *composition
    compositeDeletePolicy: {type: string, enum: [Background, Foreground], default: Background}
    resourceRef: {type: object, required: [apiVersion, kind, name], properties: *identity}
    writeConnectionSecretToRef: *named
    publishConnectionDetailsTo: *publishing
  status: *legacyStatus
