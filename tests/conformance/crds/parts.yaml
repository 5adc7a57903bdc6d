# A kind with defaults at every depth and conditions of its own form, and a kind with neither spec nor status.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.odd.example.com}
spec:
  group: odd.example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools, listKind: Pools}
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
            required: [size]
            properties:
              size: {type: integer}
              replicas: {type: integer, default: 2}
              note: {type: string}
              since: {type: string, format: date-time}
              owner: {type: string, nullable: true, default: nobody}
              limits: {type: object, default: {}, properties: {depth: {type: integer, default: 4}}}
              ports:
                type: array
                items: {type: object, properties: {protocol: {type: string, enum: [TCP, UDP], default: UDP}}}
              zones:
                type: object
                additionalProperties: {type: object, properties: {weight: {type: integer, default: 1}}}
          status:
            type: object
            properties:
              conditions:
                type: array
                items:
                  type: object
                  required: [type, status]
                  properties:
                    type: {type: string, enum: [Ready, Full]}
                    status: {type: string}
                    reason: {type: string}
                    severity: {type: string}
                    lastTransitionTime: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: flags.odd.example.com}
spec:
  group: odd.example.com
  scope: Cluster
  names: {kind: Flag, plural: flags}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          all: {type: string, x-crdc-reference: {to: [{kind: Pool}]}}
