# A kind with two versions, and the conversion between them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.messaging.example.com
spec:
  group: messaging.example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - name: v1alpha1
    served: true
    storage: false
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        description: A queue that holds the messages of one topic until a consumer takes them.
        type: object
        properties:
          spec:
            type: object
            properties:
              topic: {type: string, description: Where the messages come from.}
              size: {type: string, description: "How much it holds, such as 10Gi."}
              retention: {type: string, description: "How long a message is kept, such as 24h."}
              order: {type: string, enum: [fifo, any], description: In which order messages are taken.}
              paused: {type: boolean, description: No consumer gets messages.}
              protocol: {type: string, description: The wire protocol. Later versions speak all of them.}
              settings:
                description: For the broker.
                type: object
                additionalProperties: {type: string}
              consumers:
                description: Who may take messages.
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items:
                  type: object
                  required: [id]
                  properties:
                    id: {type: string}
                    batch: {type: integer, description: How many messages it takes at once.}
          status:
            type: object
            properties:
              depth: {type: integer, description: How many messages wait.}
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        description: A queue that holds the messages of some topics until a consumer takes them.
        type: object
        properties:
          spec:
            type: object
            properties:
              topics:
                description: Where the messages come from.
                type: array
                items: {type: string}
              storage:
                type: object
                properties:
                  size: {type: string, description: "How much it holds, such as 10Gi."}
                  class: {type: string, default: standard, description: The StorageClass of its volume.}
              retentionSeconds: {type: integer, minimum: 0, description: How long a message is kept.}
              ordering:
                description: In which order messages are taken.
                type: string
                enum: [Strict, None]
                x-crdc-immutable: true
              delivering: {type: boolean, description: Consumers get messages.}
              encryption:
                description: How messages are encrypted on disk.
                type: string
                enum: [AES128, AES256]
                x-crdc-immutable: true
              settings:
                description: For the broker.
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    value: {type: string}
              consumers:
                description: Who may take messages.
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    batch: {type: integer, description: How many messages it takes at once.}
                    weight: {type: integer, minimum: 1, maximum: 100, description: Its share of the messages.}
          status:
            type: object
            properties:
              depth: {type: integer, description: How many messages wait.}
              broker: {type: string, description: The broker that holds it.}
---
apiVersion: crdc/v1
kind: Conversion
crd: queues.messaging.example.com
from: v1alpha1
to: v1
fields:
- {from: spec.size, to: spec.storage.size}
- {from: "spec.consumers[*].id", to: "spec.consumers[*].name"}
- {from: spec.topic, to: spec.topics, as: list}
- {from: spec.retention, to: spec.retentionSeconds, as: seconds}
- {from: spec.order, to: spec.ordering, values: {fifo: Strict, any: None}}
- {from: spec.settings, to: spec.settings, as: entries, key: name, value: value}
- {from: spec.paused, to: spec.delivering, up: "!self", down: "!self"}
- {from: spec.protocol}
- {to: spec.storage.class}
- {to: spec.encryption}
- {to: "spec.consumers[*].weight"}
- {to: status.broker}
