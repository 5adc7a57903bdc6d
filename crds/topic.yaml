apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: topics.messaging.example.com
spec:
  group: messaging.example.com
  scope: Namespaced
  names: {kind: Topic, plural: topics, shortNames: [top]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        description: A stream of messages.
        type: object
        required: [spec]
        x-crdc-exempt-users: ["system:serviceaccount:messaging:migrator"]
        properties:
          metadata:
            type: object
            properties:
              annotations:
                type: object
                properties:
                  messaging.example.com/cluster:
                    type: string
                    x-crdc-immutable: {forbid: [unset, change]}
          spec:
            type: object
            required: [region, tenantRef]
            x-crdc-exclusive:
            - {fields: [retention, compaction], fixed: true}
            properties:
              tenantRef:
                description: The tenant that pays for the topic.
                type: object
                properties:
                  name: {type: string}
                  external:
                    description: The account number of a tenant that is not in this cluster.
                    type: string
                x-crdc-immutable: true
                x-crdc-reference:
                  to:
                  - {group: accounts.example.com, kind: Tenant, field: spec.account}
              region:
                description: Where the messages are stored.
                type: string
                enum: [eu-west, us-east, ap-south]
                x-crdc-immutable: true
              partitions:
                type: integer
                default: 1
                minimum: 1
                maximum: 512
                x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: partitions cannot be taken away
              retention:
                description: How long a message is kept, such as `72h`.
                type: string
                format: duration
                x-kubernetes-validations:
                - rule: self >= duration('10m')
                  message: must be ten minutes or more
              compaction:
                description: Keeps the latest message for each key, in place of a retention time.
                type: object
                required: [keyField]
                properties:
                  keyField: {type: string, minLength: 1, maxLength: 63}
              schemas:
                description: The versions of the message format. Consumers rely on them, so none may go.
                type: array
                maxItems: 64
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [version]
                x-crdc-immutable: {forbid: [remove-item]}
                items:
                  type: object
                  required: [version, encoding]
                  properties:
                    version: {type: integer, minimum: 1}
                    encoding: {type: string, enum: [avro, json, protobuf], x-crdc-immutable: true}
                    deprecated: {type: boolean}
          status:
            type: object
            properties:
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type, status, reason, message, lastTransitionTime]
                  properties:
                    type: {type: string}
                    status: {type: string, enum: ["True", "False", Unknown]}
                    reason: {type: string}
                    message: {type: string}
                    lastTransitionTime: {type: string, format: date-time}
                    observedGeneration: {type: integer, format: int64}
