apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.queues.services.k8s.aws}
spec:
  group: queues.services.k8s.aws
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
              keyID: {type: string}
              keyName: {type: string}
              keyRef:
                type: object
                description: Reference field for KeyName
                properties: &from {from: {type: object, properties: {name: {type: string}, namespace: {type: string}}}}
              policies: {type: array, items: {type: string}}
              policyRefs: {type: array, items: {type: object, properties: *from}}
              routes:
                type: array
                items:
                  type: object
                  properties:
                    mailboxARN: {type: string}
                    mailboxRef: {type: object, properties: *from}
              vpcID: {type: string}
              vpcRef: {type: object, properties: *from}
          status:
            type: object
            properties:
              conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
