apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mailboxs.mail.services.k8s.aws}
spec:
  group: mail.services.k8s.aws
  scope: Namespaced
  names: {kind: Mailbox, plural: mailboxs}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              name: {type: string}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
              ackResourceMetadata: {type: object, properties: {arn: {type: string}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.mail.services.k8s.aws}
spec:
  group: mail.services.k8s.aws
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              name: {type: string}
              size: {type: integer}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
